"""Count the pairs of sparse data straight from the baskets."""

from dataclasses import dataclass

from arules_sql.engines import Workspace
from arules_sql.mining.baskets import Baskets
from arules_sql.mining.counting import WORD_BITS

MOST_ARRAY_KEYS = 1 << 23
# A slot of the array takes 9 bytes in each thread's copy.
BYTES_PER_KEY = 200
# Below this many pairs in all baskets, a hash table is quick whatever the number of keys.
FEW_PAIRS = 1_000_000
# Listing and counting one pair costs as much as ANDing and counting this many words.
WORDS_PER_PAIR = 3


@dataclass(frozen=True)
class FrequentItems:
    """The size of the work table `items`, over all segments."""

    items: int
    occurrences: int
    pair_keys: int
    top_pair_keys: int
    most_partners: int
    least_count: int

    def pair_occurrences(self, baskets: Baskets) -> float:
        """About how many pairs of frequent items all baskets hold."""
        return baskets.pair_occurrences * (self.occurrences / max(baskets.occurrences, 1)) ** 2

    def suit_bitmaps(self, baskets: Baskets) -> bool:
        """Whether ANDing the bitmaps of all pairs is less work than listing each basket's pairs."""
        words = self.pair_keys * baskets.transactions / WORD_BITS
        listed = self.pair_occurrences(baskets)
        return baskets.segments == 1 and listed > max(FEW_PAIRS, words / WORDS_PER_PAIR)


def count_pairs(work: Workspace, baskets: Baskets, items: FrequentItems) -> None:
    """Create pair_counts: in arrays for the commoner anchors, in a hash table for the rest."""
    memory = work.engine.memory_bytes()
    pairs = items.pair_occurrences(baskets)
    done = 0
    if memory and pairs > FEW_PAIRS:
        # A slot costs about as much to clear and read as two pairs cost to count.
        worthwhile = items.pair_keys + 1 if items.pair_keys < pairs else int(pairs / 2)
        slots = min(MOST_ARRAY_KEYS, 1 << (memory // BYTES_PER_KEY).bit_length() - 1)
        step = slots - items.most_partners - 2
        while step > slots // 2 and done < worthwhile:
            end = min(done + step, worthwhile)
            keys = end - done + items.most_partners
            with work.array_aggregation(keys):
                _count(work, items, done, end, keys)
            done = end
    if done <= items.pair_keys:
        _count(work, items, done, None, None)


def _count(
    work: Workspace, items: FrequentItems, low: int, high: int | None, packed: int | None
) -> None:
    work.append(
        "pair_counts",
        "itemsets/pair_counts",
        low=low,
        high=high,
        packed=packed,
        least_count=items.least_count,
        top_pair_keys=items.top_pair_keys,
    )

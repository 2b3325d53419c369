"""Choose how to count, from totals that earlier steps have found. Any choice gives one result."""

from dataclasses import dataclass

from arules_sql.engines import Workspace
from arules_sql.mining import counting, pairs
from arules_sql.mining.baskets import Baskets
from arules_sql.mining.counting import WORD_BITS, Counter
from arules_sql.mining.pairs import FrequentItems

# ANDing and counting one word of two bitmaps, in the cost of listing and counting one pair.
WORD_COST = 0.4
# All later levels together, in the cost of counting the triples.
LEVELS_AHEAD = 5
# Remainders merge well where a basket holds this share of the items, and masks are few words.
DENSE_SHARE = 0.1
MOST_MASK_ITEMS = 6 * WORD_BITS


@dataclass(frozen=True)
class Outlook:
    """The next level's candidates before the prune, and the mean count of their prefixes."""

    joined: int
    prefix_count: float


def pairs_suit_bitmaps(baskets: Baskets, items: FrequentItems) -> bool:
    """Whether ANDing the bitmaps of all pairs is less work than listing each basket's pairs."""
    cost = max(pairs.FEW_PAIRS, _bitmap_cost(baskets, items.slots))
    return baskets.segments == 1 and cost < items.pair_occurrences


def choose_counter(
    work: Workspace,
    method: str,
    baskets: Baskets,
    items: FrequentItems,
    triples: Outlook,
    item_bitmaps: Counter | None,
) -> Counter:
    """The counter for all sizes from 3. `item_bitmaps` is the one that counted pairs, if any."""
    if method != "vertical":
        [(width,)] = work.fetch("itemsets/projected/width")
        dense = items.occurrences / baskets.transactions >= DENSE_SHARE * width
        if method == "projected" or (dense and width <= MOST_MASK_ITEMS):
            return counting.basket_masks(work, width)
    if item_bitmaps:
        if _bitmap_cost(baskets, triples.joined * LEVELS_AHEAD) < items.pair_occurrences:
            return item_bitmaps
        item_bitmaps.close()
    return counting.pair_bitmaps(work, baskets, triples.prefix_count)


def _bitmap_cost(baskets: Baskets, candidates: int) -> float:
    return candidates * baskets.transactions / WORD_BITS * WORD_COST

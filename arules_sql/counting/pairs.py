"""Count the pairs of sparse data straight from the baskets."""

from dataclasses import dataclass
from functools import partial

from arules_sql.counting.baskets import Baskets
from arules_sql.engines import Steps, Table, Workspace

MOST_SLOTS = 1 << 23
CACHED_SLOTS = 1 << 20
# A slot takes 9 bytes in each thread's copy of the array, which cannot spill.
BYTES_PER_SLOT = 200
# Below this many pairs in all baskets, a hash table is quick whatever the number of items.
FEW_PAIRS = 1_000_000
# Shared slots are filled to this fraction of min_count on average, so that few fill by chance.
SHARED_LOAD = 0.2
# What steps cost, counted in pairs listed: clearing and reading a slot, a pair in a hash table,
# and the second look at a pair that sharing slots calls for.
SLOT_COST = 4
HASH_COST = 6
RECOUNT_COST = 0.4


@dataclass(frozen=True)
class FrequentItems:
    """A table of items, its size over all segments, and that of the pairs that they can form."""

    table: Table
    occurrences: int
    pair_occurrences: float
    fold: float
    slots: int
    folded_slots: int
    top_slots: int
    most_partners: int
    least_count: int


def measure_items(work: Workspace, items: Table, baskets: Baskets) -> FrequentItems:
    occurrences = max(baskets.occurrences, 1)
    fold = 2 * baskets.pair_occurrences / occurrences / SHARED_LOAD
    frequent, *totals = map(
        int, work.fetch("counting/pairs/item_totals", items=items, fold=fold)[0]
    )
    pairs = baskets.pair_occurrences * (frequent / occurrences) ** 2
    return FrequentItems(items, frequent, pairs, fold, *totals)


def hash_pairs(work: Steps, baskets: Table, items: Table, *, only_top: bool) -> Table:
    """The counts of the pairs that are frequent or join two top items, from a hash table."""
    anchors = work.table("counting/pairs/anchors", items=items, fold=None, only_top=only_top)
    tables = {"baskets": baskets, "items": items, "anchors": anchors}
    return work.table("counting/pairs/pair_counts", **tables, counted_slots=0, fold=None, rest=True)


def count_pairs(work: Workspace, baskets: Table, items: FrequentItems, *, only_top: bool) -> Table:
    """The same counts, in arrays of slots as far as that pays."""
    pairs = items.pair_occurrences
    if not work.counts_in_arrays or pairs <= FEW_PAIRS:
        return hash_pairs(work, baskets, items.table, only_top=only_top)
    folded = (items.slots - items.folded_slots) * SLOT_COST > pairs * RECOUNT_COST
    fold, slots = (items.fold, items.folded_slots) if folded else (None, items.slots)
    anchors = work.table("counting/pairs/anchors", items=items.table, fold=fold, only_top=only_top)
    inputs = {"baskets": baskets, "anchors": anchors, "fold": fold}
    worthwhile = min(slots, int(pairs * HASH_COST / SLOT_COST / 2))
    array = min(MOST_SLOTS, 1 << (int(work.memory) // BYTES_PER_SLOT).bit_length() - 1)
    # An array that stays in the processor's cache is worth more passes over few baskets.
    if items.occurrences < 2 * CACHED_SLOTS and items.most_partners < CACHED_SLOTS // 4:
        array = min(array, CACHED_SLOTS)
    step = array - items.most_partners - 2
    done = worthwhile if step > array // 2 else 0
    passes = [(low, min(low + step, done)) for low in range(0, done, max(step, 1))]

    def count_slots(bounds: list[tuple[int, int]], steps: Workspace) -> Table | None:
        slot_counts = None
        for low, high in bounds:
            width = high - low + items.most_partners
            with steps.array_aggregation(width):
                slot_counts = steps.table(
                    "counting/pairs/slot_counts",
                    slot_counts,
                    **inputs,
                    low=low,
                    high=high,
                    slots=width,
                    top_slots=items.top_slots,
                    least_count=items.least_count,
                )
        return slot_counts

    halves = work.side_by_side(
        partial(count_slots, passes[::2]), partial(count_slots, passes[1::2])
    )
    slot_counts = work.fused("union", tables=list(filter(None, halves)))
    counts = work.table(
        "counting/pairs/pair_counts",
        **inputs,
        items=items.table,
        slot_counts=slot_counts,
        counted_slots=done,
        rest=not done or done < slots,
    )
    work.drop(*halves)
    return counts

"""Count given itemsets in any baskets, by walking a prefix tree with bitmaps of baskets.

The work grows with the matches, and never pairs every basket with every itemset.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from arules_sql.engines import Steps, Table, Workspace

# A batch of baskets should come to about this many words over all its bitmaps.
MOST_BATCH_WORDS = 20_000_000
BYTES_PER_WORD = 200
# Later baskets may match far more than earlier ones, so batches widen only by this factor.
MOST_GROWTH = 4


@dataclass(frozen=True)
class Question:
    """Which baskets hold the itemsets `wanted` (id)?

    `nodes` (id, size, prefix_id, item_id) has them and their prefixes, and `item_words` the bitmap
    of each item, from item_words.sql.
    """

    item_words: Table
    nodes: Table
    wanted: Table


@dataclass(frozen=True)
class Batch:
    """The bitmaps of the blocks of 64 baskets from `low` to below `high`."""

    holders: Table
    singles: Table
    words: int
    low: int
    high: int | None


@dataclass(frozen=True)
class Worth:
    """What to sum for `itemsets`: the `lines` of their `members`, and whole `baskets`."""

    itemsets: Table
    members: Table
    lines: Table
    baskets: Table


def walk(work: Workspace, question: Question) -> Iterator[Batch]:
    """One batch of baskets after another, each of which fits the memory. There is at least one."""
    [(low, last, longest)] = work.fetch("counting/recount/extent", **vars(question))
    if low is None or longest is None:
        low, last, longest = 0, 0, 1
    tree = _tree(work, question, longest)
    budget = int(min(MOST_BATCH_WORDS, work.memory / BYTES_PER_WORD))
    blocks = max(1, budget // max(sum(level.rows for level in tree), 1))
    while low <= last:
        for batch in _batch(work, question, tree, low, low + blocks):
            yield batch
            low += blocks
            blocks = max(1, int(blocks * min(MOST_GROWTH, budget / max(batch.words, 1))))
    work.drop(*tree)


def at_once(work: Steps, question: Question, longest: int) -> Iterator[Batch]:
    """All baskets as one batch, for itemsets of up to so many items."""
    return _batch(work, question, _tree(work, question, longest), 0, None)


def recount(
    work: Steps,
    batches: Iterable[Batch],
    wanted: Table,
    worth: Worth | None = None,
    check: Callable[[int], None] = lambda counts: None,
) -> tuple[Table, Table | None]:
    """The count of each wanted itemset in each segment and, with `worth`, its items' values.

    `check` is told how many counts there are at least, as they grow.
    """
    counts, values = _Totals(work, "count", "merge"), _Totals(work, "values", "merge_values")
    for batch in batches:
        counts.add(holders=batch.holders, wanted=wanted)
        check(counts.keys)
        if worth:
            values.add(**vars(batch), worth=worth)
    merged = counts.merged()
    check(counts.keys)
    return merged, values.merged() if worth else None


def _tree(work: Steps, question: Question, longest: int) -> list[Table]:
    """The itemsets to walk through, for each size from 2."""
    tree: list[Table] = []
    for size in range(longest, 1, -1):
        inputs = {**vars(question), "size": size, "longer": tree[0] if tree else None}
        tree.insert(0, work.table("counting/recount/tree", **inputs))
    return tree


def _batch(
    work: Steps, question: Question, tree: list[Table], low: int, high: int | None
) -> Iterator[Batch]:
    singles = work.table("counting/recount/first", **vars(question), low=low, high=high)
    sizes = [singles]
    for level in tree:
        sizes.append(
            work.table("counting/recount/extend", previous=sizes[-1], tree=level, singles=singles)
        )
    holders = work.fused("union", tables=sizes)
    yield Batch(holders, singles, sum(size.rows for size in sizes), low, high)
    work.drop(*sizes)


class _Totals:
    """A table that each batch adds rows to, and in which rows of one key are summed."""

    def __init__(self, work: Steps, adding: str, merging: str) -> None:
        self.work, self.adding, self.merging = work, adding, merging
        self.table: Table | None = None
        # How many rows are known to have a key of their own.
        self.keys = 0

    def add(self, **inputs: object) -> None:
        self.table = self.work.table(f"counting/recount/{self.adding}", self.table, **inputs)
        self.keys = self.keys or self.table.rows
        if self.table.rows > 2 * self.keys:
            self.merged()

    def merged(self) -> Table:
        assert self.table is not None
        if self.table.rows > self.keys:
            parts = self.table
            self.table = self.work.table(f"counting/recount/{self.merging}", totals=parts)
            self.keys = self.table.rows
            self.work.drop(parts)
        return self.table

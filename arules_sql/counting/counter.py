"""The two ways to count candidates. Each keeps one table of state for each itemset size."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from arules_sql.engines import Steps, Table, Workspace

WORD_BITS = 64
# Among fewer bitmaps than this, planning a join for each width costs more than it saves.
FEW_BITMAPS = 20_000
# Cells are packed in lists, which cannot spill.
BYTES_PER_CELL = 150
# Wide rows take long to plan, and are no wider than it takes to join about this many.
JOINED_ROWS = 250_000


@dataclass
class Counter:
    """`state` has the bitmaps or masks of the itemsets of `size`, to count the next from."""

    work: Steps
    method: str
    state: Table
    words: int
    size: int
    # Of masks: the bit that stands for each item.
    bits: Table | None = None

    def inputs_after(self, levels: Sequence[Table]) -> dict[str, object]:
        """What counted.sql takes to count the candidates that follow the last of `levels`."""
        while self.size < len(levels):
            self.advance(levels)
        tables = {"previous": levels[-1], "singles": levels[0]}
        shares = (4, 2, 1) if self.state.rows > FEW_BITMAPS and self.work.has_room else ()
        widths = [self.words // share for share in shares if self.words // share >= 4]
        way = {"method": self.method, "widths": widths, "size": self.size + 1}
        return {**self._inputs(), **tables, **way}

    def advance(self, levels: Sequence[Table]) -> None:
        """Replace the state with that of the next size."""
        template, level = f"counting/{self.method}/advance", levels[self.size]
        state = self.work.table(template, level=level, size=self.size + 1, **self._inputs())
        self.work.drop(self.state)
        self.state, self.size = state, self.size + 1

    def close(self) -> None:
        self.work.drop(self.state, self.bits)

    def _inputs(self) -> dict[str, object]:
        state = "bitmaps" if self.method == "vertical" else "masks"
        return {state: self.state, "bits": self.bits, "words": self.words}


def item_bitmaps(
    work: Steps, baskets: Table, first_row: int, singles: Table, words: int
) -> Counter:
    """Vertical counting over all baskets."""
    tables = {"baskets": baskets, "singles": singles}
    found = work.table("counting/vertical/item_bitmaps", **tables, first_row=first_row, slice=0)
    return _packed(work, found, singles, 1, words)


def pair_bitmaps(
    work: Steps,
    baskets: Table,
    pairs: Table,
    slices: Iterable[tuple[int | Table, int | None]],
    words: int,
) -> Counter:
    """Vertical counting over the baskets of each anchor. It drops `baskets`, to make room.

    A slice is the first and the last of some row numbers, or the very first and None.
    """
    pair_keys, found = work.table("counting/vertical/pair_keys", pairs=pairs), None
    tables = {"baskets": baskets, "pair_keys": pair_keys}
    for number, (low, high) in enumerate(slices):
        found = work.table(
            "counting/vertical/pair_bitmaps", found, **tables, low=low, high=high, slice=number
        )
    assert found is not None
    work.drop(baskets)
    return _packed(work, found, pairs, 2, words)


def _packed(work: Steps, bitmap_cells: Table, level: Table, size: int, words: int) -> Counter:
    inputs = {"bitmap_cells": bitmap_cells, "level": level, "size": size, "words": words}
    parts, bitmaps = 1 + int(bitmap_cells.rows * BYTES_PER_CELL / work.memory), None
    for part in range(parts):
        bitmaps = work.table("counting/vertical/pack", bitmaps, **inputs, part=part, parts=parts)
    assert bitmaps is not None
    work.drop(bitmap_cells)
    return Counter(work, "vertical", bitmaps, words, size)


def basket_masks(work: Steps, baskets: Table, first_row: int, pairs: Table, items: int) -> Counter:
    """Projected counting, where no segment's frequent pairs hold more than so many items."""
    words = math.ceil(items / WORD_BITS)
    bits = work.table("counting/projected/bits", pairs=pairs, words=words)
    masks = work.table(
        "counting/projected/basket_masks",
        baskets=baskets,
        first_row=first_row,
        bits=bits,
        words=words,
    )
    return Counter(work, "projected", masks, words, size=0, bits=bits)


def block_words(work: Workspace, bits: float, candidates: int) -> int:
    """The words in a row, as a power of two, for so many bitmaps of a mean length of `bits`."""
    mean = bits / WORD_BITS
    wanted = min(2 * mean, mean * candidates / JOINED_ROWS, work.most_words)
    return 1 << (max(2, math.ceil(wanted)) - 1).bit_length()

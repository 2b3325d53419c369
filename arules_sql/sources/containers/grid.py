"""Rows of text cells: what delimited files, worksheets and ARFF files have in common."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from arules_sql.sources.table import SAMPLED_CELLS, SAMPLED_ROWS

# The line on which a row starts, and its cells.
Record = tuple[int, list[str]]


@dataclass(frozen=True)
class Grid:
    name: str
    records: Callable[[], Iterator[Record]]
    # How it was read, where that is not the usual way.
    remark: str | None = None
    # Where the format leaves no doubt.
    header: bool | None = None
    layout: str | None = None
    categories: frozenset[str] = frozenset()
    # The file and its delimiter, if it is standard CSV that DuckDB may read as it is.
    csv: tuple[Path, str] | None = None


def head(records: Iterator[Record]) -> Iterator[Record]:
    """The first records that are not blank, trimmed."""
    rows = cells = 0
    for line, row in records:
        if any(trimmed := [cell.strip() for cell in row]):
            yield line, trimmed
            rows, cells = rows + 1, cells + len(row)
            if rows >= SAMPLED_ROWS or (cells > SAMPLED_CELLS and rows > 25):
                return

"""One or more grids with the same columns, as a table.

Python's reader takes anything and knows the line of each fault. It writes a regular copy for
DuckDB. A large file is offered to DuckDB as it is first, which is many times as fast.
"""

import csv
import glob
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import compress
from pathlib import Path

from arules_sql.engines.duck import DuckWorkspace
from arules_sql.errors import Error, StatementError
from arules_sql.sources import clues
from arules_sql.sources.clues import Rows
from arules_sql.sources.columns import find_columns, listing, mentioned_columns
from arules_sql.sources.containers.files import Scratch, reading
from arules_sql.sources.containers.grid import Grid, Record
from arules_sql.sources.containers.headers import NoRowsError, Top, find_later_top, find_top
from arules_sql.sources.limits import MOST_COLUMNS, MOST_LINE_BYTES, check_columns
from arules_sql.sources.spec import Source
from arules_sql.sources.table import PACKED, Container, Plan, Result, Table

LEAST_DIRECT_BYTES = 2**18
# Parts the items of a row in the copy: ASCII's unit separator.
UNIT = "\x1f"
_TOTAL = re.compile(r"(grand )?totals?:?", re.IGNORECASE)
_presence = lru_cache(maxsize=10_000)(clues.presence)


class GridFiles(Container):
    raw = True

    def __init__(
        self, work: DuckWorkspace, grids: list[Grid], source: Source, origin: str, scratch: Scratch
    ) -> None:
        self.work, self.source, self.scratch = work, source, scratch
        self.grids, self.top = _from_first_with_rows(grids, source)
        first = self.grids[0]
        self.origin = f"{origin} ({first.remark})" if first.remark else origin
        self.layout, self.categories = first.layout, first.categories
        self.header = self.top.header is not None
        self.places = _column_places(self.top, first.name)
        self.types = dict.fromkeys(self.places, "VARCHAR")

    def sample(self, columns: Sequence[str]) -> Rows:
        places = [self.places[name] for name in columns]
        rows = _without_total(self.top.rows) if self.header else self.top.rows
        rows = [row for row in rows if row != self.top.header] or rows
        return [[row[place] if place < len(row) else "" for place in places] for row in rows]

    def has_longer_rows(self) -> bool:
        width = max(self.places.values()) + 1
        return sum(any(row[width:]) for row in self.top.rows) > len(self.top.rows) / 4

    def scan(self, plan: Plan | None, use: Callable[[Table], Result]) -> Result:
        packs = plan is not None and plan.layout in ("baskets", "one-hot")
        if not packs and (direct := self._direct()):
            try:
                return use(direct)
            except StatementError as error:
                if "CSV" not in str(error):
                    raise
        with reading(self.origin):
            copy = self._copy(plan, packs=packs)
        return use(copy)

    def _tops(self) -> Iterator[tuple[Grid, Top]]:
        yield self.grids[0], self.top
        for grid in self.grids[1:]:
            if top := find_later_top(grid, self.source, self.top):
                yield grid, top

    def _direct(self) -> Table | None:
        """The files themselves, if they are large and alike."""
        files = [grid.csv for grid in self.grids if grid.csv]
        if len(files) < len(self.grids) or len({delimiter for _, delimiter in files}) > 1:
            return None
        paths = [path for path, _ in files]
        # A refusal by DuckDB's reader would abort the caller's transaction.
        if (
            sum(p.stat().st_size for p in paths) < LEAST_DIRECT_BYTES
            or self.work.engine.in_transaction()
        ):
            return None
        tops = {(top.line, *(top.header or ())) for _, top in self._tops()}
        if len(tops) > 1 or self.top.line > 2 or any(map(_may_end_in_total, paths)):
            return None
        width = len(self.top.header or self.top.rows[0])
        if width <= max(self.places.values()):
            return None
        return self._table(paths, self.places, width, files[0][1], skip=self.top.line - 1)

    def _copy(self, plan: Plan | None, *, packs: bool) -> Table:
        kept = list(self.places)
        if plan:
            wanted = {
                *plan.transaction,
                *plan.by,
                plan.item,
                plan.label,
                *(() if packs else plan.cells),
            }
            for sql in (self.source.where, self.source.value):
                wanted.update(mentioned_columns(sql, kept))
            wanted.update(find_columns(self.source.value or "", kept))
            kept = [name for name in kept if name in wanted]
        path = self.scratch.path()
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, lineterminator="\n")
            for grid, top in self._tops():
                writer.writerows(self._regular_rows(grid, top, kept, plan))
        # The first cell keeps a row of empty cells from being a blank line.
        places = {name: place for place, name in enumerate([*kept, *[PACKED] * packs], 1)}
        return self._table([path], places, len(places) + 1)

    def _regular_rows(
        self, grid: Grid, top: Top, kept: list[str], plan: Plan | None
    ) -> Iterator[list[str]]:
        places = _matching_places(self.places, top, grid.name) if self.header else self.places
        chosen = [places[name] for name in kept]
        pack = _packer(plan, places, top, grid.name) if plan else None
        ragged = plan is None or plan.layout == "baskets"
        width = max(places.values()) + 1
        for line, row in _data_records(grid, top):
            if len(row) != width:
                if (len(row) < width and not ragged) or (
                    any(map(str.strip, row[width:])) and not (plan and ragged)
                ):
                    raise Error(
                        f"{grid.name}, line {line:,}: expected {width} cells, found {len(row)} "
                        f"({listing(row)}). A cell that holds the delimiter needs quotes."
                    )
                if chosen and len(row) <= max(chosen):
                    row = row + [""] * (width - len(row))
            cells = ["-", *[row[place] for place in chosen]]
            yield [*cells, UNIT.join(pack(line, row))] if pack else cells

    def _table(
        self,
        paths: list[Path],
        places: dict[str, int],
        width: int,
        delimiter: str = ",",
        skip: int | None = None,
    ) -> Table:
        relation = self.work.render(
            "sources/csv",
            paths=[glob.escape(str(path.absolute())) for path in paths],
            places=places,
            width=width,
            delimiter=delimiter,
            skip=skip,
            header=None if skip is None else self.top.header,
            packed=PACKED,
            unit=UNIT,
            longest=2 * MOST_LINE_BYTES if skip is None else None,
        )
        types = {name: "VARCHAR[]" if name == PACKED else "VARCHAR" for name in places}
        return Table(f"({relation}\n)", types, raw=True, rescan=False)


def _from_first_with_rows(grids: list[Grid], source: Source) -> tuple[list[Grid], Top]:
    for place, grid in enumerate(grids[:-1]):
        with suppress(NoRowsError):
            return grids[place:], find_top(grid, source)
    return grids[-1:], find_top(grids[-1], source)


def _column_places(top: Top, name: str) -> dict[str, int]:
    """Each column's name, made unique. One with neither name nor content is left out."""
    header = top.header or []
    if top.header:
        check_columns(len(header), name)
    width = len(header) or min(max(map(len, top.rows)), MOST_COLUMNS)
    places: dict[str, int] = {}
    taken = set()
    for place in range(width):
        title = header[place] if header else f"column{place + 1}"
        if not (header and title) and not any(any(row[place : place + 1]) for row in top.rows):
            continue
        title = title or f"Unnamed: {place}"
        while title.casefold() in taken:
            title += f"_{place + 1}"
        taken.add(title.casefold())
        places[title] = place
    return places


def _matching_places(wanted: dict[str, int], top: Top, name: str) -> dict[str, int]:
    """Where a file has the first file's columns, whatever their order and case."""
    own = _column_places(top, name)
    if list(own) == list(wanted):
        return own
    by_name = {title.casefold(): place for title, place in own.items()}
    if by_name.keys() != {title.casefold() for title in wanted}:
        raise Error(
            f"{name} has the columns {listing(own)}, but the first file has {listing(wanted)}."
        )
    return {title: by_name[title.casefold()] for title in wanted}


def _packer(
    plan: Plan, places: dict[str, int], top: Top, name: str
) -> Callable[[int, list[str]], Iterator[str]] | None:
    """What gathers a row's items, so that no wide table is ever built."""
    holds_items = [False] * (max(places.values()) + 1)
    for column in plan.cells:
        holds_items[places[column]] = True
    others = sorted(set(places.values()) - {places[column] for column in plan.cells}, reverse=True)
    titles = list(compress(top.header or [], holds_items)) or list(plan.cells)

    def basket(line: int, row: list[str]) -> Iterator[str]:
        for place in others:
            del row[place : place + 1]
        return filter(None, row)

    def one_hot(line: int, row: list[str]) -> Iterator[str]:
        cells = list(compress(row, holds_items))
        states = {cell: _presence(cell) for cell in set(cells)}
        for cell in (cell for cell, state in states.items() if state is None):
            raise Error(
                f"{name}, line {line:,}: {cell[:60]!r} in column {titles[cells.index(cell)]} is "
                "not true, false or a quantity. If that column is no item, name it in ignore."
            )
        return compress(titles, map(states.get, cells))

    return {"baskets": basket, "one-hot": one_hot}.get(plan.layout)


def _data_records(grid: Grid, top: Top) -> Iterator[Record]:
    """All rows but blank ones, repeats of the header, and a closing total."""
    header = top.header if top.header and clues.number(top.header[-1]) is None else None
    last = None
    for record in grid.records():
        line, row = record
        if line < top.line or not (any(row) and any(map(str.strip, row))):
            continue
        if header and row[0].strip() == header[0] and list(map(str.strip, row)) == header:
            continue
        if last:
            yield last
        last = record
    if last and not (top.header and _is_total(last[1])):
        yield last


def _is_total(row: Sequence[str]) -> bool:
    first, *rest = filter(None, map(str.strip, row))
    return bool(_TOTAL.fullmatch(first)) and all(clues.number(cell) is not None for cell in rest)


def _without_total(rows: Rows) -> Rows:
    return rows[:-1] if len(rows) > 1 and _is_total(rows[-1]) else rows


def _may_end_in_total(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - 2**14, 0))
        return b"total" in file.read().rstrip(b",;|\t\r\n ").lower().rpartition(b"\n")[2]

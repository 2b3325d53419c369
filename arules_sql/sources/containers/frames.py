"""Tables and baskets that are already in memory."""

import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import duckdb

from arules_sql.engines.duck import DuckWorkspace
from arules_sql.errors import Error
from arules_sql.sources.clues import Rows
from arules_sql.sources.columns import find_columns, mentioned_columns
from arules_sql.sources.spec import Source
from arules_sql.sources.table import PACKED, Plan, Relation, Result, Table, column_types


class Stream(Relation):
    """Rows that can be read only once."""

    def sample(self, columns: Sequence[str]) -> Rows:
        self._keep()
        return super().sample(columns)

    def scan(self, plan: Plan | None, use: Callable[[Table], Result]) -> Result:
        if plan and plan.layout == "attributes":  # Finding the bins is a scan of its own.
            self._keep()
        return super().scan(plan, use)

    def _keep(self) -> None:
        if not self.table.rescan:
            self.work.create("stream", "sources/plain", table=self.table)
            self.table = replace(self.table, relation=self.work.qualify("stream"), rescan=True)


def open_frame(work: DuckWorkspace, source: Source) -> Relation:
    data = source.source
    library = type(data).__module__.partition(".")[0]
    origin = f"a {library} {type(data).__name__}".replace(" builtins ", " ")
    layout = None
    if isinstance(data, duckdb.DuckDBPyRelation):
        return _open_relation(work, data)
    if hasattr(data, "to_frame") and not hasattr(data, "columns"):
        data = data.to_frame()
    if hasattr(data, "iloc"):
        data, layout = _from_pandas(data, source)
    elif library == "polars":
        data = data.lazy().collect().to_arrow()
    elif library == "pyarrow" and hasattr(data, "num_rows"):
        data = _pyarrow().table(data)
    elif hasattr(data, "__arrow_c_stream__") or hasattr(data, "to_reader"):
        return _open_stream(work, data.to_reader() if hasattr(data, "to_reader") else data, origin)
    elif library != "pyarrow":
        data, layout = _from_python(data, source)
    names = getattr(data, "column_names", getattr(data, "columns", None))
    if names is not None and not (len(data) and len(names)):
        raise Error(f"The source ({origin}) has no rows.")
    relation = work.upload(data)
    types = column_types(work, relation)
    # DuckDB renames columns that differ only in case.
    titles = {} if names is None else dict(zip(types, names, strict=True))
    return Relation(work, Table(relation, types, titles=titles), origin, layout)


def _pyarrow() -> Any:
    import pyarrow

    return pyarrow


def _open_relation(work: DuckWorkspace, relation: Any) -> Relation:
    origin = "a DuckDB relation"
    try:
        name = work.upload(relation)
    except Error:  # It belongs to another connection.
        return _open_stream(work, relation, origin)
    return Relation(work, Table(name, column_types(work, name), rescan=False), origin)


def _open_stream(work: DuckWorkspace, stream: Any, origin: str) -> Stream:
    try:
        name = work.upload(_pyarrow().RecordBatchReader.from_stream(stream))
    except (duckdb.Error, ValueError, OSError) as error:
        raise Error(f"Cannot read {origin}: {error}") from None
    return Stream(work, Table(name, column_types(work, name), rescan=False), origin)


def _from_pandas(frame: Any, source: Source) -> tuple[Any, str | None]:
    import pandas

    # A named index holds ids, as after a pivot or a groupby.
    levels = [name for name in frame.index.names if name is not None and name not in frame]
    names = [str(name[-1] if isinstance(name, tuple) else name) for name in frame.columns]
    frame = frame.set_axis(names, axis="columns")
    sparse = [isinstance(dtype, pandas.SparseDtype) for dtype in frame.dtypes]
    layout = None
    if any(sparse):
        frame, layout = _without_sparse(frame, sparse, source)
    if levels:
        ids = frame.index.to_frame(index=False)[levels].rename(columns=str)
        frame = pandas.concat([ids, frame.reset_index(drop=True)], axis="columns")
    for place, dtype in enumerate(frame.dtypes):
        # pandas turns integers into floats to make room for a missing value.
        if dtype == "float64" and (column := frame.iloc[:, place]).hasnans:
            known = column.dropna()
            if ((known % 1 == 0) & (known.abs() < 2**53)).all():
                frame.isetitem(place, column.astype("Int64"))
    return _pyarrow().Table.from_pandas(frame, preserve_index=False) if layout else frame, layout


def _without_sparse(frame: Any, sparse: list[bool], source: Source) -> tuple[Any, str | None]:
    """The sparse columns as one list of items a row, built from the stored cells alone."""
    import numpy
    import pandas

    names = list(frame.columns)
    named = {*mentioned_columns(source.where, names)}
    for name in (*source.transaction, *source.by):
        named.update(find_columns(name, names))
    ignored = {found for name in source.ignore for found in find_columns(name, names)}
    one_hot = source.layout in (None, "one-hot") and not source.item
    plain, items, rows = {}, [], []
    for (name, column), is_sparse in zip(frame.items(), sparse, strict=True):
        cells = column.array
        is_item = one_hot and name not in ignored and column.dtype.kind in "biuf"
        if is_item and is_sparse and not find_columns(name, [*source.transaction, *source.by]):
            items.append(name)
            if pandas.notna(cells.fill_value) and cells.fill_value > 0:
                rows.append(numpy.flatnonzero(cells.to_dense() > 0))
            else:
                rows.append(cells.sp_index.indices[cells.sp_values > 0])
            if name not in named:
                continue
        plain[name] = cells.to_dense() if is_sparse else cells
    rest = pandas.DataFrame(plain, index=frame.index)
    if not items:
        return rest, None
    pyarrow = _pyarrow()
    row_of_cell = numpy.concatenate(rows)
    item_of_cell = numpy.repeat(numpy.arange(len(items)), list(map(len, rows)))
    ends = numpy.bincount(row_of_cell, minlength=len(frame)).cumsum()
    lists = pyarrow.LargeListArray.from_arrays(
        numpy.append(0, ends), pyarrow.array(items).take(item_of_cell[row_of_cell.argsort()])
    )
    rest[PACKED] = pandas.arrays.ArrowExtensionArray(lists)
    return rest, "one-hot"


def _from_python(data: Any, source: Source) -> tuple[Any, str | None]:
    """Baskets, or rows as dictionaries or (with a layout or columns) as tuples."""
    if isinstance(data, Mapping | bytes) or not isinstance(data, Iterable):
        hint = " Give its values as baskets, or a DataFrame." if isinstance(data, Mapping) else ""
        raise Error(f"Cannot read a source of type {type(data).__name__}.{hint}")
    rows = list(data)
    for row in rows:
        if isinstance(row, str | bytes) or not isinstance(row, Iterable):
            raise Error(f"Each basket must be a list of items, not {reprlib.repr(row)}.")
    pyarrow = _pyarrow()
    try:
        if rows and all(isinstance(row, Mapping) for row in rows):
            names = dict.fromkeys(name for row in rows for name in row)
            columns = {str(name): [row.get(name) for row in rows] for name in names}
        elif source.layout not in (None, "baskets"):
            columns = {f"column{n}": list(c) for n, c in enumerate(zip(*rows, strict=True), 1)}
        else:
            columns = {PACKED: list(map(list, rows))}
        arrays = {name: pyarrow.array(cells, from_pandas=True) for name, cells in columns.items()}
    except (ValueError, TypeError, OverflowError, pyarrow.ArrowException) as error:
        raise Error(
            f"Items must be all text or all integers ({error}). "
            "If the rows are pairs of transaction and item, give layout='long'."
        ) from None
    if PACKED in arrays and rows:
        item_type = arrays[PACKED].type.value_type
        if pyarrow.types.is_boolean(item_type):
            raise Error("True and False are no items. Give one-hot data as a frame with names.")
        if pyarrow.types.is_null(item_type):
            arrays[PACKED] = arrays[PACKED].cast(pyarrow.list_(pyarrow.string()))
    return pyarrow.table(arrays), "baskets" if PACKED in arrays else None

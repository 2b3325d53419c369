"""Find the true cells of a one-hot frame, without ever making a sparse one dense."""

from typing import Any

import numpy
import pandas
import pyarrow
from pandas.arrays import SparseArray

from arules_sql.mlxtend.errors import BadValueError

SCHEMA = pyarrow.schema({"key_1": pyarrow.int32(), "item": pyarrow.int32()})

Cells = tuple[Any, Any]  # Row numbers and column numbers.


def long_rows(frame: pandas.DataFrame) -> pyarrow.Table:
    """key_1 is a row's number and item a column's. A row with no true cell has a NULL item."""
    if not isinstance(frame, pandas.DataFrame):
        raise BadValueError(f"df must be a one-hot pandas DataFrame, not {type(frame).__name__}.")
    rows, columns = _true_cells(frame)
    is_empty = numpy.ones(len(frame), bool)
    is_empty[rows] = False
    parts = [rows, columns], [numpy.flatnonzero(is_empty), pyarrow.nulls(is_empty.sum())]
    return pyarrow.concat_tables(pyarrow.table(part, schema=SCHEMA) for part in parts)


def _true_cells(frame: Any) -> Cells:
    # The public ways build a Series for each of thousands of columns, which outlasts the mining.
    arrays = list(frame._iter_column_arrays())
    if all(isinstance(array, numpy.ndarray) and array.dtype == bool for array in arrays):
        cells = frame.to_numpy()
        # One pass in the order of memory is many times quicker than numpy.nonzero.
        order: Any = "F" if cells.flags.f_contiguous else "C"
        rows, columns = numpy.unravel_index(
            numpy.flatnonzero(cells.ravel(order)), cells.shape, order
        )
        return rows, columns
    found = list(map(_true_rows, arrays))
    return numpy.concatenate(found), numpy.repeat(numpy.arange(len(found)), list(map(len, found)))


def _true_rows(column: Any) -> Any:
    fill: Any = column.fill_value if isinstance(column, SparseArray) else pandas.NA
    if fill is not pandas.NA and fill == 0:
        return column.sp_index.indices[_as_booleans(column.sp_values)]
    return numpy.flatnonzero(_as_booleans(numpy.asarray(column)))


def _as_booleans(cells: Any) -> Any:
    if cells.dtype == bool:
        return cells
    if pandas.isna(cells).any():
        raise BadValueError("df has missing values. If they mean absent, use df.fillna(False).")
    is_true = cells == 1
    others = cells[~is_true & (cells != 0)]
    if others.size:
        raise BadValueError(
            f"df may hold only True, False, 1 and 0, not {others[:1].tolist()[0]!r}. "
            "For quantities, use df > 0."
        )
    return is_true

"""Arrow data on its way to and from a server."""

from collections.abc import Sequence
from typing import Any

import pyarrow
from pyarrow import types

# How many rows cross the network at a time.
BATCH_ROWS = 20_000


def plain_schema(schema: pyarrow.Schema) -> pyarrow.Schema:
    """The nearest types that PostgreSQL and Spark both have."""
    return pyarrow.schema((field.name, _plain(field.type)) for field in schema)


def _plain(kind: pyarrow.DataType) -> pyarrow.DataType:
    if types.is_dictionary(kind):
        return _plain(kind.value_type)
    if types.is_list(kind) or types.is_large_list(kind) or types.is_fixed_size_list(kind):
        return pyarrow.list_(_plain(kind.value_type))
    if types.is_null(kind) or types.is_large_string(kind) or types.is_string_view(kind):
        return pyarrow.string()
    if types.is_timestamp(kind):
        return pyarrow.timestamp("us", kind.tz and "UTC")
    wider = {
        pyarrow.int8(): pyarrow.int16(),
        pyarrow.uint8(): pyarrow.int16(),
        pyarrow.uint16(): pyarrow.int32(),
        pyarrow.uint32(): pyarrow.int64(),
        pyarrow.uint64(): pyarrow.decimal128(20),
    }
    return wider.get(kind, kind)


def batch_of(rows: Sequence[Sequence[Any]], schema: pyarrow.Schema) -> pyarrow.RecordBatch:
    columns = [
        pyarrow.array([row[place] for row in rows], field.type)
        for place, field in enumerate(schema)
    ]
    return pyarrow.RecordBatch.from_arrays(columns, schema=schema)

"""Which Arrow type stands for which type of PostgreSQL."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

import psycopg
import pyarrow
from psycopg.types.string import TextLoader

from arules_sql.engines.base import Row
from arules_sql.errors import Error

ARROW_TYPES = {
    "bool": pyarrow.bool_(),
    "int2": pyarrow.int16(),
    "int4": pyarrow.int32(),
    "int8": pyarrow.int64(),
    "float4": pyarrow.float32(),
    "float8": pyarrow.float64(),
    "text": pyarrow.string(),
    "bytea": pyarrow.binary(),
    "date": pyarrow.date32(),
    "time": pyarrow.time64("us"),
    "timestamp": pyarrow.timestamp("us"),
    "timestamptz": pyarrow.timestamp("us", "UTC"),
    "interval": pyarrow.duration("us"),
}
MOST_DIGITS = 38


def column_type(kind: pyarrow.DataType) -> str:
    """The type of a column that holds such Arrow values."""
    if pyarrow.types.is_list(kind):
        return f"{column_type(kind.value_type)}[]"
    if pyarrow.types.is_decimal(kind):
        return f"numeric({kind.precision}, {kind.scale})"
    for name, known in ARROW_TYPES.items():
        if kind == known:
            return name
    raise Error(f"Values of type {kind} cannot be sent to PostgreSQL. Cast them to text.")


def read_others_as_text(cursor: psycopg.Cursor[Row]) -> None:
    for known in psycopg.postgres.types:
        if known.name not in (*ARROW_TYPES, "numeric"):
            cursor.adapters.register_loader(known.oid, TextLoader)


def arrow_schema(columns: Sequence[psycopg.Column], rows: Sequence[Row]) -> pyarrow.Schema:
    """A numeric column rarely declares its scale, so that comes from these rows."""
    fields = []
    for place, column in enumerate(columns):
        known = psycopg.postgres.types.get(column.type_code)
        kind = ARROW_TYPES.get(known.name if known else "", pyarrow.string())
        if known and known.name == "numeric":
            kind = _decimal_type(list(_numbers([row[place] for row in rows])))
        if known and known.array_oid == column.type_code:
            kind = pyarrow.list_(kind)
        fields.append((column.name, kind))
    return pyarrow.schema(fields)


def _numbers(values: list[Any]) -> Iterator[Decimal]:
    for value in values:
        if isinstance(value, list):
            yield from _numbers(value)
        elif value is not None:
            yield value


def _decimal_type(numbers: list[Decimal]) -> pyarrow.DataType:
    if not all(number.is_finite() for number in numbers):
        raise Error("Arrow has no decimal for NaN or infinity. Cast it to double precision.")
    scale = max((-int(number.as_tuple().exponent) for number in numbers), default=0)
    return pyarrow.decimal128(MOST_DIGITS, min(scale, MOST_DIGITS))

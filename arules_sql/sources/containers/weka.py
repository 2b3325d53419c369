"""Weka's ARFF files, dense or sparse."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from arules_sql.errors import Error
from arules_sql.extras import need
from arules_sql.sources import clues
from arules_sql.sources.containers.decoding import Text
from arules_sql.sources.containers.grid import Grid, Record
from arules_sql.sources.limits import check_columns

_FLAG_WORDS = (clues.PRESENT | clues.ABSENT) - {"yes", "y", "no", "n"}


def open_arff(text: Text) -> Grid:
    with _decoded(text) as (content, _):
        attributes = content["attributes"]
    check_columns(len(attributes), text.name)
    nominal = {name: values for name, values in attributes if isinstance(values, list)}
    flags = all({value.lower() for value in values} <= _FLAG_WORDS for values in nominal.values())
    return Grid(
        text.name,
        partial(_records, text),
        header=True,
        # Numbers may be quantities or measurements, which only the cells can tell.
        layout=None if flags else "attributes",
        categories=frozenset(nominal),
    )


def _records(text: Text) -> Iterator[Record]:
    with _decoded(text) as (content, position):
        yield 0, [name for name, _ in content["attributes"]]
        for row in content["data"]:
            yield position[0], [_cell(value) for value in row]


def _cell(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return "?" if value is None else str(value)


@contextmanager
def _decoded(text: Text) -> Iterator[tuple[dict[str, Any], list[int]]]:
    """The file with its rows still to be read, and the line that has been reached."""
    arff = need("arff", "arff")
    position = [0]

    def counted(lines: Iterator[str]) -> Iterator[str]:
        for position[0], line in enumerate(lines, 1):
            yield line

    try:
        with text.open() as file:
            yield arff.load(counted(file), return_type=arff.DENSE_GEN), position
    except (arff.ArffException, ValueError) as error:
        problem = type(error).__name__
        raise Error(f"{text.name}, line {position[0]:,}: not valid ARFF ({problem}).") from None

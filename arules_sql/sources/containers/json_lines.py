"""JSON Lines, or one JSON array: each value an object, or a basket as a list."""

import glob
import json
import re
from collections.abc import Iterable
from typing import Any

from arules_sql.engines.duck_work import DuckWorkspace
from arules_sql.errors import Error, StatementError
from arules_sql.sources.containers.decoding import Text
from arules_sql.sources.containers.files import Scratch
from arules_sql.sources.limits import MOST_LINE_BYTES, check_columns
from arules_sql.sources.table import PACKED, Relation, Table, column_types, kind

# Any other type is read as text: a guessed DOUBLE would merge long ids.
_KEPT_TYPES = ("BOOLEAN", "BIGINT", "UBIGINT", "BIGINT[]", "UBIGINT[]")


def open_json(work: DuckWorkspace, texts: list[Text], origin: str) -> Relation:
    scratch = Scratch(work)
    options: dict[str, Any] = {
        "paths": [glob.escape(str(_plain_path(text, scratch))) for text in texts],
        "format": "array" if _is_array(texts[0]) else "newline_delimited",
    }
    try:
        guessed = column_types(work, work.render("sources/json", types=None, **options))
    except StatementError:
        for text in texts:
            _find_fault(text)
        raise
    check_columns(len(guessed), origin)
    types = {
        name: found if found in _KEPT_TYPES else "VARCHAR" + "[]" * (kind(found) == "list")
        for name, found in guessed.items()
    }
    for name, found in guessed.items():
        if found.startswith(("STRUCT", "MAP")):
            types[name] = found
    baskets = list(types) == ["json"] and kind(types["json"]) == "list"
    if baskets:
        types = {PACKED: types["json"]}
    relation = work.render("sources/json", types=types, records=not baskets, **options)
    table = Table(relation, types, raw=True, rescan=False)
    return Relation(work, table, origin, "baskets" if baskets else None)


def _plain_path(text: Text, scratch: Scratch) -> object:
    """DuckDB's JSON reader takes no byte order mark, and no bare CR as a line end."""
    with text.path.open("rb") as file:
        start = file.read(2**16)
    if not re.search(rb"^\xef\xbb\xbf|\r[^\n]", start):
        return text.path.absolute()
    with text.open() as lines:
        return scratch.write(line.encode() for line in lines)


def _is_array(text: Text) -> bool:
    with text.open() as file:
        return bool(re.match(r"\s*\[\s*[\[{]", file.read(1000)))


def _find_fault(text: Text) -> None:
    """DuckDB's own message gives a line number that may be off."""
    with text.open() as file:
        whole = _is_array(text)
        if whole and text.path.stat().st_size > MOST_LINE_BYTES:
            return
        documents: Iterable[str] = [file.read()] if whole else file
        for line, document in enumerate(documents):
            try:
                json.loads(document.strip() or "0", parse_constant=str)
            except json.JSONDecodeError as error:
                place = f"{text.name}, line {line + error.lineno:,}"
                raise Error(f"{place}: not valid JSON ({error.msg}).") from None

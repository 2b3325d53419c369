"""Read a table that has a row for each item of a transaction."""

import os
from importlib import import_module
from typing import Any

from arules_sql.engines import Workspace
from arules_sql.engines.duck import DuckWorkspace
from arules_sql.sources import lakes
from arules_sql.sources.columns import find_columns, match_column
from arules_sql.sources.spec import LongRows, Source


def read_table(work: Workspace, source: Any) -> tuple[str, list[str]]:
    """A file or frame as a plain table: what follows FROM, and the names of its columns."""
    assert isinstance(work, DuckWorkspace)
    relation = lakes.lake_relation(work, source)
    if relation is None and isinstance(source, str | os.PathLike):
        path = work.engine.dialect.literal(os.fspath(source))
        relation = f"read_csv({path}, header = true, all_varchar = true)"
    relation = relation or work.upload(source)
    return relation, list(work.engine.columns(f"SELECT * FROM {relation}"))


def read(work: Workspace, source: Source) -> LongRows:
    """Define the work view `long_rows`."""
    if source.source is None:
        parts = (source.table or "").split(".")
        name = ".".join(map(work.engine.dialect.identifier, parts))
        relation = name if source.table else f"({source.query}\n)"
        columns = list(work.engine.columns(f"SELECT * FROM {relation} AS source"))
    elif isinstance(work, DuckWorkspace):
        relation, columns = read_table(work, source.source)
    else:
        remote: LongRows = import_module("arules_sql.sources.remote").read_remote(work, source)
        return remote
    keys = source.transaction or ("transaction_id",)
    rows = LongRows(
        origin=source.table or source.query or lakes.origin(source.source),
        layout="long",
        transaction=tuple(match_column(key, columns, "transaction") for key in keys),
        item=match_column(source.item or "item", columns, "item"),
        label=source.label and match_column(source.label, columns, "label"),
        by=tuple(match_column(name, columns, "by") for name in source.by),
    )
    value = source.value
    if value and (named := find_columns(value, columns)):
        value = work.engine.dialect.identifier(named[0])
    work.view(
        "long_rows", "sources/long", relation=relation, rows=rows, where=source.where, value=value
    )
    return rows

"""Read a table that has a row for each item of a transaction."""

import os

from arules_sql.engines import Workspace
from arules_sql.engines.duck import DuckWorkspace
from arules_sql.sources.spec import LongRows, Source


def read(work: Workspace, source: Source) -> LongRows:
    """Define the work view `long_rows`."""
    if source.table or source.query:
        relation = source.table or f"({source.query})"
    elif isinstance(source.source, str | os.PathLike):
        relation = work.engine.dialect.literal(os.fspath(source.source))
    else:
        assert isinstance(work, DuckWorkspace)
        relation = work.upload(source.source)
    rows = LongRows(
        origin=relation,
        layout="long",
        transaction=source.transaction or ("transaction_id",),
        item=source.item or "item",
        label=source.label,
        by=source.by,
    )
    work.view("long_rows", "sources/long", relation=relation, rows=rows, where=source.where)
    return rows

"""Bring files and frames to an engine that is not DuckDB."""

from contextlib import closing
from dataclasses import replace
from importlib import import_module

from arules_sql.engines import Workspace, connect
from arules_sql.sources import LongRows, Source, lakes, read


def read_remote(work: Workspace, source: Source) -> LongRows:
    """Define the work view `long_rows`, by reading in place or else by reading here and sending."""
    if work.engine.dialect.name == "spark":
        view = import_module("arules_sql.sources.remote_spark").read_in_place(work, source.source)
        if view:
            rows = read(work, replace(source, source=None, table=view))
            return replace(rows, origin=lakes.origin(source.source))
    with closing(connect(None)) as engine, engine.workspace() as local:
        rows = read(local, source)
        table = work.upload(engine.batches(f"SELECT * FROM {local.qualify('long_rows')}"))
    work.define("long_rows", f"SELECT * FROM {table}")
    return rows

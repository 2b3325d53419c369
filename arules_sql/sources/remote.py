"""Bring files and frames to an engine that is not DuckDB."""

from dataclasses import replace
from importlib import import_module

from arules_sql.engines import Workspace, local_workspace
from arules_sql.sources import LongRows, Source, lakes, read


def read_remote(work: Workspace, source: Source) -> LongRows:
    """Define the work view `long_rows`, by reading in place or else by reading here and sending."""
    if work.engine.dialect.name == "spark":
        in_place = import_module("arules_sql.sources.remote_spark").in_place(work, source)
        if in_place:
            return replace(read(work, in_place), origin=lakes.origin(source.source))
    with local_workspace() as local:
        rows = read(local, source)
        # Stored first, so that a bad row fails here and not halfway through the sending.
        local.store("sent", f"SELECT * FROM {local.qualify('long_rows')}")
        table = work.upload(local.engine.batches(f"SELECT * FROM {local.qualify('sent')}"))
    work.define("long_rows", f"SELECT * FROM {table}")
    return rows

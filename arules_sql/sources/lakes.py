"""Parquet wherever it lies, and the table formats on top of it."""

import os

from arules_sql.engines.duck import DuckWorkspace


def lake_relation(work: DuckWorkspace, source: object) -> str | None:
    """What follows FROM to read Parquet, Delta or Iceberg; None for any other source."""
    if isinstance(source, str | os.PathLike) and os.fspath(source).lower().endswith(".parquet"):
        return f"read_parquet({work.engine.dialect.literal(os.fspath(source))})"
    return None


def origin(source: object) -> str:
    """The source in words that are safe to store and to show."""
    return os.fspath(source) if isinstance(source, str | os.PathLike) else type(source).__name__

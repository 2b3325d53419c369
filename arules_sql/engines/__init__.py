"""Open the engine that a `database` argument stands for."""

from typing import Any

from arules_sql.engines.base import Engine, Row, Workspace
from arules_sql.engines.duck import DuckDB

__all__ = ["Engine", "Row", "Workspace", "connect"]


def connect(
    database: Any,
    *,
    create: bool = False,
    read_only: bool = False,
    memory_limit: str | None = None,
    threads: int | None = None,
) -> Engine:
    return DuckDB.connect(
        database, create=create, read_only=read_only, memory_limit=memory_limit, threads=threads
    )

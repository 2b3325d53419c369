"""Open the engine that a `database` argument stands for."""

import re
from typing import Any

from arules_sql.engines.base import Engine, Row, Workspace
from arules_sql.engines.duck import DuckDB
from arules_sql.errors import Error
from arules_sql.extras import need

__all__ = ["Engine", "Row", "Workspace", "connect"]


def connect(
    database: Any,
    *,
    create: bool = False,
    read_only: bool = False,
    memory_limit: str | None = None,
    threads: int | None = None,
) -> Engine:
    kind = _kind(database)
    if kind == "postgresql":
        need("psycopg", "postgresql")
        from arules_sql.engines.postgres import PostgreSQL

        return PostgreSQL.connect(
            database, read_only=read_only, memory_limit=memory_limit, threads=threads
        )
    if kind == "spark":
        from arules_sql.engines.spark import Spark

        return Spark.connect(database, memory_limit=memory_limit, threads=threads)
    return DuckDB.connect(
        database, create=create, read_only=read_only, memory_limit=memory_limit, threads=threads
    )


def _kind(database: Any) -> str:
    """The engine's name, found without importing any driver."""
    if isinstance(database, str) and (url := re.match(r"([\w+:]{2,})://", database)):
        if url[1] in ("postgresql", "postgres"):
            return "postgresql"
        # The rest may hold a password, so it is not shown.
        raise Error(
            f"database cannot be a {url[0]} URL. Give a DuckDB file, a postgresql:// URL, "
            "a connection or a SparkSession."
        )
    packages = {kind.__module__.partition(".")[0] for kind in type(database).__mro__}
    if packages & {"psycopg", "psycopg2", "sqlalchemy"}:
        return "postgresql"
    return "spark" if "pyspark" in packages else "duckdb"

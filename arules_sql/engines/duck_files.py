"""Open and create DuckDB files so that others can still open them."""

from contextlib import suppress
from pathlib import Path

import duckdb

from arules_sql.errors import Error
from arules_sql.files import is_duckdb_file

# DuckDB 2.0 would otherwise write files that 1.5 cannot read.
STORAGE_VERSION = "v1.4.0"


def open_file(path: Path, *, create: bool, read_only: bool) -> duckdb.DuckDBPyConnection:
    """Connect with DuckDB's default configuration, which a process can share."""
    try:
        if path.exists():
            # Given a CSV or Parquet file, DuckDB would open a database in memory and lose a model.
            if not is_duckdb_file(path):
                raise Error(f"{path} is not a DuckDB database.")
        elif create:
            config = {"storage_compatibility_version": STORAGE_VERSION}
            duckdb.connect(path.absolute(), config=dict(config)).close()
        else:
            raise Error(f"There is no database at {path}.")
        if not create and not read_only:
            # Reading needs no write access, which another process or the file's mode may deny.
            with suppress(duckdb.IOException, duckdb.ConnectionException):
                return duckdb.connect(path.absolute())
        return duckdb.connect(path.absolute(), read_only=not create)
    except (duckdb.Error, OSError) as error:
        if "lock" in str(error).lower().split():
            raise Error(f"{path} is locked by another program; close it there. ({error})") from None
        raise Error(f"Cannot open the database {path}: {error}") from None


def remove_file(path: Path) -> None:
    path.unlink(missing_ok=True)
    path.with_name(f"{path.name}.wal").unlink(missing_ok=True)

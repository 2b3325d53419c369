"""DuckDB: in memory, in a file, or through the caller's own connection."""

import os
import re
import tempfile
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

import duckdb

from arules_sql.engines.base import Engine, Row
from arules_sql.engines.duck_files import close_and_remove_if_unused, open_file
from arules_sql.engines.duck_signals import interruptible
from arules_sql.engines.statements import Definition, Kind, Statements
from arules_sql.errors import Error, StatementError
from arules_sql.settings import whole_number

if TYPE_CHECKING:
    import pyarrow

DIALECT = Statements.dialect
BATCH_ROWS = 100_000
# It would be printed among the results. A locked configuration refuses this.
NO_PROGRESS_BAR = "SET enable_progress_bar = false"

Result = TypeVar("Result")


class DuckDB(Engine):
    version = duckdb.__version__

    def __init__(self, connection: Any, *, owned: bool, created: Path | None = None) -> None:
        self.connection = connection
        self.owned = owned
        self._created = created
        self._readers: dict[str, Any] = {}
        [(self.catalog,)] = self.fetch("SELECT current_database()")
        self.statements = Statements(self.catalog)

    @classmethod
    def connect(
        cls,
        database: Any,
        *,
        create: bool = False,
        read_only: bool = False,
        memory_limit: str | None = None,
        threads: int | None = None,
    ) -> Self:
        threads = whole_number("threads", threads)
        # By its methods, not its type: dbt hands over a wrapper.
        if hasattr(database, "execute") and hasattr(database, "sql"):
            return cls(database, owned=False)
        settings: dict[str, object] = {"memory_limit": memory_limit, "threads": threads}
        if database is None or database == ":memory:":
            engine = cls(duckdb.connect(), owned=True)
            engine.private = True
            # Binding every view takes longer than a small run, and only other clients need it.
            if not cls.version.startswith("1."):
                engine.statements = Statements(engine.catalog, view_options=" WITH (DEFER_BINDING)")
            # DuckDB would spill into the working directory. It makes and removes this folder.
            spill = Path(tempfile.gettempdir()) / f"arules-sql-{uuid.uuid4().hex}"
            settings["temp_directory"] = str(spill)
        elif isinstance(database, str) and database.startswith(":memory:"):
            # It lasts as long as any connection of this process to that name.
            engine = cls(duckdb.connect(database), owned=True)
        elif isinstance(database, str | os.PathLike):
            path = Path(database).expanduser()
            created = None if path.exists() else path.absolute()
            connection = open_file(path, create=create, read_only=read_only)
            engine = cls(connection, owned=True, created=created)
        else:
            raise Error(f"database must be a path or a connection, not {type(database).__name__}.")
        engine.attempt(NO_PROGRESS_BAR)
        for name, value in settings.items():
            try:
                if value is not None:
                    engine.fetch(f"SET {name} = {DIALECT.literal(value)}")
            except StatementError as error:
                engine.close(failed=True)
                raise Error(f"{name} cannot be {value!r}: {error}") from None
        return engine

    def fetch(self, sql: str) -> list[Row]:
        with self.translated(sql):
            rows: list[Row] = self.connection.execute(sql).fetchall()
        return rows

    def run(self, statements: list[str]) -> int | None:
        written = [self.fetch(sql) for sql in statements]
        return written[0][0][0] if written and written[0] else None

    def arrow(self, sql: str, schema: str | None = None) -> "pyarrow.Table":
        rows = self._query(sql, schema)
        with self.translated(sql):
            return rows.to_arrow_table()

    def columns(self, sql: str) -> dict[str, str]:
        return {name: kind for name, kind, *_ in self.fetch(f"DESCRIBE {sql}")}

    def batches(self, sql: str, schema: str | None = None) -> "pyarrow.RecordBatchReader":
        rows = self._query(sql, schema)
        with self.translated(sql):
            return rows.to_arrow_reader(BATCH_ROWS)

    def _query(self, sql: str, schema: str | None) -> Any:
        rows = self.relation(sql, schema)
        if rows is None:
            raise Error("This statement gives no rows; give a query.")
        return rows

    def relation(self, sql: str, schema: str | None = None) -> Any:
        with self.translated(sql):
            if schema is None:
                return self.connection.sql(sql)
            path = ",".join(self.statements.schema_name(name) for name in (schema, "main"))
            if not self.in_transaction():
                with suppress(*(() if self.owned else (duckdb.CatalogException,))):
                    return self._reader(path).sql(sql)
            # Only the caller's own connection sees its open transaction and its TEMP tables. It
            # must get its search path back, so the result is computed now.
            with self.setting("search_path", path):
                rows = self.connection.sql(sql)
                table = None if rows is None else rows.to_arrow_table()
            return None if table is None else self.connection.from_arrow(table)

    def _reader(self, path: str) -> Any:
        """A second connection with this search path, so that the first keeps its own."""
        if path not in self._readers:
            reader = self.connection.cursor()
            with suppress(duckdb.InvalidInputException):
                reader.execute(NO_PROGRESS_BAR)
            reader.execute(f"SET search_path = {DIALECT.literal(path)}")
            self._readers[path] = reader
        return self._readers[path]

    @contextmanager
    def translated(self, sql: str) -> Iterator[None]:
        """Turn DuckDB's failures into ours."""
        try:
            with interruptible([self.connection, *self._readers.values()]):
                yield
        except duckdb.Error as error:
            raise StatementError(_explain(error), sql) from error

    @contextmanager
    def setting(self, name: str, value: object, scope: str = "SESSION") -> Iterator[None]:
        """Change a setting for a while, unless it is locked or this version lacks it."""
        ask = f"SELECT current_setting('{name}')"
        before = None
        with suppress(StatementError):
            before = self.fetch(ask)
            self.fetch(f"SET {scope} {name} = {DIALECT.literal(value)}")
        try:
            yield
        finally:
            with suppress(StatementError):
                # A session's own value, even the old one, would hide the caller's later SET.
                self.fetch(f"RESET {scope} {name}")
                if before and self.fetch(ask) != before:
                    self.fetch(f"SET {scope} {name} = {DIALECT.literal(before[0][0])}")

    def in_transaction(self) -> bool:
        ask = "SELECT txid_current()"
        return not self.owned and self.fetch(ask) == self.fetch(ask)

    def objects(self, schema: str) -> set[str]:
        return self._names("table", schema) | self._names("view", schema)

    def macros(self, schema: str) -> set[str]:
        return self._names("function", schema) if self._names("schema", schema) else set()

    def _names(self, kind: str, schema: str) -> set[str]:
        found = self.fetch(
            f"SELECT {kind}_name FROM duckdb_{kind}s() "
            f"WHERE database_name = {DIALECT.literal(self.catalog)} "
            f"AND lower(schema_name) = lower({DIALECT.literal(schema)})"
        )
        return {name.lower() for (name,) in found}

    def publish(self, schema: str, definitions: Sequence[Definition]) -> None:
        def script(*kinds: Kind) -> str:
            chosen = [each for each in definitions if each.kind in kinds]
            return "\n;\n".join(self.statements.publish(schema, chosen))

        if not self.statements.view_options:
            with self._transaction():
                self.fetch(script("TABLE", "VIEW", "MACRO"))
            return
        # Views that are bound later need no tables, so they are parsed on a core of their own.
        self.fetch(script())
        with closing(self.twin()) as twin:
            views = partial(twin.fetch, f"BEGIN;\n{script('VIEW')}")
            with self._transaction(), twin.meanwhile(views):
                self.fetch(script("TABLE"))
            twin.fetch("COMMIT")
        self.fetch(script("MACRO"))

    def twin(self) -> "DuckDB":
        """Another connection to the same database, for another thread."""
        twin = DuckDB(self.connection.cursor(), owned=True)
        twin.attempt(NO_PROGRESS_BAR)
        return twin

    @contextmanager
    def meanwhile(self, job: Callable[[], Result]) -> Iterator[Future[Result]]:
        """Run a job of this connection beside the block. It ends with the block, or is stopped."""
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(job)
            try:
                yield running
                running.result()
            finally:
                # An interruption between two statements is lost.
                while not running.done():
                    self.connection.interrupt()
                    wait([running], timeout=0.01)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        """The caller's, if one is open."""
        if self.in_transaction():
            yield
            return
        try:
            self.fetch("BEGIN")
            yield
            self.fetch("COMMIT")
        except BaseException:
            self.attempt("ROLLBACK")  # A failed COMMIT has rolled back already.
            raise

    def close(self, *, failed: bool = False) -> None:
        while self._readers:
            self._readers.popitem()[1].close()
        if failed and self._created:
            close_and_remove_if_unused(self.connection, self._created)
        elif self.owned:
            self.connection.close()


def _explain(error: duckdb.Error) -> str:
    message = re.split(r"\n+LINE \d+:|\n+Possible solutions", str(error))[0].strip()
    if isinstance(error, duckdb.OutOfMemoryException):
        return f"{message}\nRaise memory_limit or min_support, or lower threads."
    return message

"""Spark, through the caller's SparkSession."""

import re
import uuid
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC
from functools import reduce
from itertools import islice
from typing import Any, Self

import pyarrow
from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import DataFrame, SparkSession, types
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema

from arules_sql.engines.arrow import BATCH_ROWS, batch_of, plain_schema
from arules_sql.engines.base import Engine, Row, Workspace
from arules_sql.engines.statements import NEW, OLD, Queries, SparkStatements
from arules_sql.errors import Error, StatementError

STATEMENTS = SparkStatements()
# A work table up to this size becomes one partition, and may be broadcast.
SMALL_BYTES = 10 << 20
# A shuffle gets a partition for so many bytes of the largest work table, whose rows fan out.
PARTITION_BYTES = 8 << 20
FIELD_BYTES: Mapping[type, int] = {types.ArrayType: 96, types.StringType: 32}
WORD_BYTES = 8
MINING_SETTINGS = {
    # Inferring filters from our chains of joins takes long and finds none.
    "spark.sql.constraintPropagation.enabled": "false",
    # Hash a partition that turns out to be this small, and sort neither side of its join.
    "spark.sql.adaptive.maxShuffledHashJoinLocalMapThreshold": "64MB",
}


class Spark(Engine):
    dialect = STATEMENTS.dialect

    def __init__(self, session: SparkSession) -> None:
        self.session = session
        self.version = session.version

    @classmethod
    def connect(cls, database: Any, *, memory_limit: str | None, threads: int | None) -> Self:
        for name, value in {"memory_limit": memory_limit, "threads": threads}.items():
            if value is not None:
                raise Error(f"{name} does not apply to Spark. Size the session's executors.")
        if type(database).__module__.startswith("pyspark.sql.connect"):
            raise Error("Spark Connect is not supported. Give a classic SparkSession.")
        if not isinstance(database, SparkSession):
            raise Error(f"database must be a SparkSession, not {type(database).__name__}.")
        if database.sparkContext._jsc is None:
            raise Error("This SparkSession has been stopped.")
        legacy = "spark.sql.parser.escapedStringLiterals"
        if database.conf.get(legacy) == "true":
            raise Error(f"With {legacy}, text cannot be quoted safely. Set it to false.")
        return cls(database)

    def fetch(self, sql: str) -> list[Row]:
        with translated(sql):
            return [tuple(row) for row in self.session.sql(sql).collect()]

    def run(self, statements: list[str]) -> None:
        for sql in statements:
            self.relation(sql)

    def attempt(self, statements: list[str]) -> None:
        with suppress(StatementError):
            self.run(statements)

    def relation(self, sql: str, schema: str | None = None) -> DataFrame:
        with translated(sql):
            if not schema:
                return self.session.sql(sql)
            # Names are resolved at once, so the DataFrame keeps them when the schema changes back.
            catalog = self.session.catalog
            before = catalog.currentDatabase()
            catalog.setCurrentDatabase(self.dialect.identifier(schema))
            try:
                return self.session.sql(sql)
            finally:
                catalog.setCurrentDatabase(before)

    def _query(self, sql: str, schema: str | None) -> DataFrame:
        frame = self.relation(sql, schema)
        if not frame.columns:
            raise Error("This statement gives no rows; give a query.")
        return frame

    def arrow(self, sql: str, schema: str | None = None) -> pyarrow.Table:
        frame = self._query(sql, schema)
        with translated(sql):
            table = frame.toArrow()
        # Spark knows which columns have no NULL, and no other engine does.
        return table.cast(plain_schema(table.schema))

    def batches(self, sql: str, schema: str | None = None) -> pyarrow.RecordBatchReader:
        frame = self._query(sql, schema)
        columns = plain_schema(to_arrow_schema(frame.schema, timezone="UTC"))
        zoned = [isinstance(field.dataType, types.TimestampType) for field in frame.schema]

        def in_utc(row: Row) -> list[Any]:
            # A zoned time arrives in this machine's zone, and does not say so.
            pairs = zip(row, zoned, strict=True)
            return [value.astimezone(UTC) if zone and value else value for value, zone in pairs]

        def parts() -> Iterator[pyarrow.RecordBatch]:
            with translated(sql):
                rows = map(in_utc, frame.toLocalIterator())
                while part := list(islice(rows, BATCH_ROWS)):
                    yield batch_of(part, columns)

        return pyarrow.RecordBatchReader.from_batches(columns, parts())

    def columns(self, sql: str) -> dict[str, str]:
        return dict(self.relation(sql).dtypes)

    @contextmanager
    def setting(self, name: str, value: str) -> Iterator[None]:
        """Change a setting for a while. One that was never set ends up so again."""
        conf = self.session.conf
        before = conf.get(name, None)
        conf.set(name, value)
        try:
            yield
        finally:
            conf.unset(name) if before is None else conf.set(name, before)

    @contextmanager
    def workspace(self) -> Iterator[Workspace]:
        with ExitStack() as cleanup:
            yield SparkWorkspace(self, cleanup)

    def objects(self, schema: str) -> set[str]:
        if not re.fullmatch(r"\w+", schema, re.ASCII):
            raise Error(f"On Spark, name may hold only letters, digits and _, not {schema!r}.")
        quoted = self.dialect.identifier(schema)
        with translated(quoted):
            if not self.session.catalog.databaseExists(quoted):
                return set()
        found = self.fetch(f"SHOW TABLES IN {quoted}")
        names = {name.lower() for _, name, temporary, *_ in found if not temporary}
        # A driver that was killed may have left these, and the next run replaces them.
        return {name for name in names if not name.startswith((NEW, OLD))}

    def qualify(self, schema: str, name: str) -> str:
        return STATEMENTS.qualify(schema, name)

    def publish(
        self,
        schema: str,
        tables: Queries,
        views: Queries,
        macros: Queries | None = None,
        obsolete_views: Collection[str] = (),
    ) -> None:
        """With no transactions, write every table aside, then rename; a failure is undone."""
        existing = self.objects(schema)
        with ExitStack() as leftovers:
            for name in tables:
                aside = self.qualify(schema, NEW + name)
                leftovers.callback(self.attempt, STATEMENTS.discard(aside))
            self.run(STATEMENTS.build_aside(schema, tables))
            with ExitStack() as undo:
                # Undone last, because an old view needs its old tables.
                old_views = undo.enter_context(ExitStack())
                for name in tables:
                    self._swap_table(schema, name, name in existing, undo)
                restores = [self._restorer(schema, name, name in existing) for name in views]
                for restore in reversed(restores):
                    old_views.callback(self.attempt, restore)
                self.run([STATEMENTS.create_view(schema, *view) for view in views.items()])
                undo.pop_all()
        for name in existing.intersection(tables):
            self.run(STATEMENTS.discard(self.qualify(schema, OLD + name)))
        self.run(STATEMENTS.drop_views(schema, existing.intersection(obsolete_views)))

    def _swap_table(self, schema: str, name: str, exists: bool, undo: ExitStack) -> None:
        table, new, old = (self.qualify(schema, prefix + name) for prefix in ("", NEW, OLD))
        self.run(STATEMENTS.discard(old))
        for source, target in [(table, old), (new, table)] if exists else [(new, table)]:
            undo.callback(self.attempt, [STATEMENTS.rename(target, source)])
            self.run([STATEMENTS.rename(source, target)])

    def _restorer(self, schema: str, view: str, exists: bool) -> list[str]:
        """The statements that make a view what it is now."""
        if not exists:
            return STATEMENTS.drop_views(schema, [view])
        [(definition,)] = self.fetch(f"SHOW CREATE TABLE {self.qualify(schema, view)}")
        return [definition.replace("CREATE VIEW", "CREATE OR REPLACE VIEW", 1)]

    def close(self, *, failed: bool = False) -> None:
        """The session is the caller's."""


@dataclass(frozen=True)
class Part:
    """Rows of a work table on the executors, and the RDDs that hold them there."""

    frame: DataFrame
    rdds: list[Any]

    def release(self) -> None:
        for rdd in self.rdds:
            rdd.unpersist(False)


class SparkWorkspace(Workspace):
    """A work table is a temporary view of checkpoints, so no plan grows from level to level."""

    engine: Spark

    def __init__(self, engine: Spark, cleanup: ExitStack) -> None:
        super().__init__(engine)
        self.cleanup = cleanup
        self._token = uuid.uuid4().hex[:8]
        self._parts: dict[str, list[Part]] = {}
        self._views: set[str] = set()
        self._largest_bytes = 0
        self._most_partitions: int | None = None
        cleanup.callback(self._discard_all)

    def qualify(self, name: str) -> str:
        return STATEMENTS.work_name(f"{self._token}_{name}")

    def store(self, name: str, sql: str) -> int:
        replaced = self._parts.get(name, [])
        rows = self._add(name, sql, [])
        for part in replaced:
            part.release()
        return rows

    def insert(self, name: str, sql: str) -> int:
        return self._add(name, sql, self._parts[name])

    def _add(self, name: str, sql: str, kept: list[Part]) -> int:
        with translated(sql):
            part, rows = self._checkpoint(self.engine.session.sql(sql))
            self._parts[name] = [*kept, part]
            self._register(name, reduce(DataFrame.union, (p.frame for p in self._parts[name])))
        return rows

    def _checkpoint(self, query: DataFrame) -> tuple[Part, int]:
        frame = query.localCheckpoint(eager=False)
        rdds = [_rdd_of(frame)]
        self.cleanup.callback(Part(frame, rdds).release)
        # The job that counts the rows also stores them.
        rows = int(rdds[0].count())
        widths = (FIELD_BYTES.get(type(field.dataType), WORD_BYTES) for field in frame.schema)
        size = rows * (WORD_BYTES + sum(widths))
        if size <= SMALL_BYTES:
            # A checkpoint keeps its query's estimated size, which after a join is vast. This
            # limit cuts nothing, and tells the planner the truth. It runs on first use.
            frame = frame.coalesce(1).limit(rows).localCheckpoint(eager=False)
            rdds.append(_rdd_of(frame))
        self._largest_bytes = max(self._largest_bytes, size)
        self._fit_shuffles()
        return Part(frame, rdds), rows

    def _register(self, name: str, frame: DataFrame) -> None:
        self._views.add(name)
        frame.createOrReplaceTempView(self.qualify(name))

    def define(self, name: str, sql: str) -> None:
        self._views.add(name)
        self.engine.run(STATEMENTS.define(self.qualify(name), sql))

    def discard(self, name: str) -> None:
        self.engine.session.catalog.dropTempView(self.qualify(name))
        self._views.discard(name)
        for part in self._parts.pop(name, []):
            part.release()

    def _discard_all(self) -> None:
        for name in list(self._views):
            self.discard(name)

    def upload(self, rows: pyarrow.Table | pyarrow.RecordBatchReader) -> str:
        table = rows if isinstance(rows, pyarrow.Table) else rows.read_all()
        table = table.cast(plain_schema(table.schema))
        with translated("the uploaded rows"):
            schema = from_arrow_schema(table.schema, prefer_timestamp_ntz=True)
            # As a local relation, the rows would be part of every plan that reads them.
            with self.engine.setting("spark.sql.execution.arrow.localRelationThreshold", "0"):
                frame = self.engine.session.createDataFrame(table, schema)
            return self.adopt(self._checkpoint(frame)[0].frame)

    def adopt(self, frame: DataFrame) -> str:
        """A name under which SQL reads a DataFrame until the workspace closes."""
        if frame.sparkSession._jsparkSession != self.engine.session._jsparkSession:
            raise Error("The DataFrame belongs to another SparkSession than database.")
        name = f"frame_{uuid.uuid4().hex[:8]}"
        self._register(name, frame)
        return self.qualify(name)

    def tune_for_mining(self) -> None:
        partitions = "spark.sql.shuffle.partitions"
        theirs = str(self.engine.session.conf.get(partitions))
        for name, value in {**MINING_SETTINGS, partitions: theirs}.items():
            self.cleanup.enter_context(self.engine.setting(name, value))
        if theirs.isdigit() and self._most_partitions is None:
            self._most_partitions = int(theirs)
        self._fit_shuffles()

    def _fit_shuffles(self) -> None:
        """Use fewer partitions than the session asks for while the data is small."""
        if self._most_partitions:
            session = self.engine.session
            cores = session.sparkContext.defaultParallelism
            wanted = max(cores, self._largest_bytes // PARTITION_BYTES)
            session.conf.set("spark.sql.shuffle.partitions", min(wanted, self._most_partitions))


def _rdd_of(checkpoint: DataFrame) -> Any:
    """PySpark has no call that frees a checkpoint, or counts it in one job."""
    return checkpoint._jdf.queryExecution().analyzed().rdd()


@contextmanager
def translated(sql: str) -> Iterator[None]:
    """Turn Spark's failures into ours, without the plan and the JVM's stack."""
    try:
        yield
    except (PySparkException, Py4JJavaError) as error:
        java = isinstance(error, Py4JJavaError)
        message = str(error.java_exception.getMessage() if java else error)
        raise StatementError(message.strip().splitlines()[0].rstrip(";"), sql) from error

"""Work tables on PostgreSQL."""

import uuid
from contextlib import ExitStack
from typing import TYPE_CHECKING

from arules_sql.engines.base import Workspace
from arules_sql.engines.statements import PostgreSQLStatements

if TYPE_CHECKING:
    import pyarrow

    from arules_sql.engines.postgres import PostgreSQL

STATEMENTS = PostgreSQLStatements()


class PostgreSQLWorkspace(Workspace):
    """Work tables are temporary: unlogged, private, and gone even if the client is killed."""

    engine: "PostgreSQL"

    def __init__(self, engine: "PostgreSQL", cleanup: ExitStack, snapshot: ExitStack) -> None:
        super().__init__(engine)
        self.cleanup = cleanup
        self._snapshot = snapshot
        self._token = uuid.uuid4().hex[:8]

    def qualify(self, name: str) -> str:
        return STATEMENTS.work_name(f"{self._token}_{name}")

    def store(self, name: str, sql: str) -> int:
        self.cleanup.callback(self.engine.attempt, STATEMENTS.discard(self.qualify(name)))
        return self.engine.run(STATEMENTS.store(self.qualify(name), sql))

    def insert(self, name: str, sql: str) -> int:
        return self.engine.run(STATEMENTS.insert(self.qualify(name), sql))

    def define(self, name: str, sql: str) -> None:
        self.cleanup.callback(self.engine.attempt, STATEMENTS.undefine(self.qualify(name)))
        self.engine.run(STATEMENTS.define(self.qualify(name), sql))

    def discard(self, name: str) -> None:
        self.engine.run(STATEMENTS.discard(self.qualify(name)))

    def tune_for_mining(self) -> None:
        """The source has been read, so its snapshot and its locks can go."""
        self._snapshot.close()
        # Left to reorder our joins, the planner may pair every event with every other.
        self.cleanup.enter_context(self.engine.settings({"join_collapse_limit": "1"}))

    def upload(self, rows: "pyarrow.Table | pyarrow.RecordBatchReader") -> str:
        import pyarrow

        from arules_sql.engines.arrow import BATCH_ROWS, plain_schema
        from arules_sql.engines.postgres_types import column_type

        table = self.qualify(f"upload_{uuid.uuid4().hex[:8]}")
        schema = plain_schema(rows.schema)
        quoted = self.engine.dialect.identifier
        columns = ", ".join(f"{quoted(field.name)} {column_type(field.type)}" for field in schema)
        self.cleanup.callback(self.engine.attempt, STATEMENTS.discard(table))
        self.engine.run([f"CREATE TEMPORARY TABLE {table} ({columns})"])
        sql = f"COPY {table} FROM STDIN"
        with self.engine.transaction(sql) as cursor, cursor.copy(sql) as copy:
            for batch in rows.to_batches(BATCH_ROWS) if isinstance(rows, pyarrow.Table) else rows:
                values = (column.to_pylist() for column in batch.cast(schema).columns)
                for row in zip(*values, strict=True):
                    copy.write_row(row)
        self.engine.run([f"ANALYZE {table}"])
        return table

"""How each engine spells the statements around a query, with no driver and no connection.

A script writer takes `STATEMENTS[engine]`, renders templates with its `dialect`, giving
`work=Tables(statements.work_name)` and `model=Tables(partial(statements.name_in_view, schema))`,
and writes `begin()`, then what `store`, `insert`, `define` and `discard` return, then `publish`,
then `undefine` and `discard` for what is left, and `end()`. Each returns a list of statements
without semicolons. A statement may end in a comment, so its semicolon goes on a new line.
"""

from collections.abc import Mapping

from arules_sql.engines.base import Queries
from arules_sql.templates import DIALECTS

OURS = "arules_sql_"
# A model's next and previous tables have these prefixes while one replaces the other.
NEW = f"{OURS}new_"
OLD = f"{OURS}old_"


class Statements:
    """DuckDB's spelling. `table` and `view` are names that `work_name` gave."""

    dialect = DIALECTS["duckdb"]

    def work_name(self, name: str) -> str:
        return f"{OURS}work_{name}"

    def qualify(self, schema: str, name: str) -> str:
        return f"{self.dialect.identifier(schema)}.{self.dialect.identifier(name)}"

    def name_in_view(self, schema: str, name: str) -> str:
        return self.dialect.identifier(name)

    def begin(self) -> list[str]:
        return []

    def end(self) -> list[str]:
        return []

    def store(self, table: str, sql: str) -> list[str]:
        """Create or replace a work table. The query may read the table that it replaces."""
        return [f"CREATE OR REPLACE TEMP TABLE {table} AS\n{sql}"]

    def insert(self, table: str, sql: str) -> list[str]:
        return [f"INSERT INTO {table}\n{sql}"]

    def discard(self, table: str) -> list[str]:
        return [f"DROP TABLE IF EXISTS {table}"]

    def define(self, view: str, sql: str) -> list[str]:
        return [f"CREATE OR REPLACE TEMPORARY VIEW {view} AS\n{sql}"]

    def undefine(self, view: str) -> list[str]:
        return [f"DROP VIEW IF EXISTS {view}"]

    def publish(
        self, schema: str, tables: Queries, views: Queries, macros: Queries | None = None
    ) -> list[str]:
        """What `Engine.publish` does, transaction included."""
        quoted = self.dialect.identifier(schema)
        return [
            "BEGIN",
            f"CREATE SCHEMA IF NOT EXISTS {quoted}",
            *self.drop_unwanted(schema, tables, views),
            *(
                f"CREATE OR REPLACE {kind} {self.qualify(schema, name)} AS\n{sql}"
                for kind, queries in (("TABLE", tables), ("VIEW", views))
                for name, sql in wanted(queries).items()
            ),
            *(
                f"CREATE OR REPLACE MACRO {quoted}.{signature} AS TABLE\n{sql}"
                for signature, sql in (macros or {}).items()
            ),
            "COMMIT",
        ]

    def drop_unwanted(self, schema: str, tables: Queries, views: Queries) -> list[str]:
        return [
            f"DROP {kind} IF EXISTS {self.qualify(schema, name)}"
            for kind, queries in (("VIEW", views), ("TABLE", tables))
            for name, sql in queries.items()
            if not sql
        ]


class PostgreSQLStatements(Statements):
    """Work tables are temporary, so a CASCADE from one reaches only work views."""

    dialect = DIALECTS["postgresql"]
    # The planner cannot estimate unnested lists and computed filters, so it would loop or sort
    # where it should hash. And compiling a statement takes longer than running most of ours.
    settings: Mapping[str, str] = dict.fromkeys(
        ["enable_nestloop", "enable_mergejoin", "jit"], "off"
    )

    def work_name(self, name: str) -> str:
        return f"pg_temp.{super().work_name(name)}"

    def name_in_view(self, schema: str, name: str) -> str:
        return self.qualify(schema, name)

    def begin(self) -> list[str]:
        return [f"SET {name} = {value}" for name, value in self.settings.items()]

    def end(self) -> list[str]:
        return [f"RESET {name}" for name in self.settings]

    def store(self, table: str, sql: str) -> list[str]:
        aside = f"pg_temp.{NEW}work"
        return [
            f"CREATE TEMPORARY TABLE {aside} AS\n{sql}",
            *self.discard(table),
            f"ALTER TABLE {aside} RENAME TO {table.removeprefix('pg_temp.')}",
            f"ANALYZE {table}",
        ]

    def insert(self, table: str, sql: str) -> list[str]:
        return [*super().insert(table, sql), f"ANALYZE {table}"]

    def discard(self, table: str) -> list[str]:
        return [f"DROP TABLE IF EXISTS {table} CASCADE"]

    def define(self, view: str, sql: str) -> list[str]:
        return [*self.undefine(view), f"CREATE TEMPORARY VIEW {view} AS\n{sql}"]

    def undefine(self, view: str) -> list[str]:
        return [f"DROP VIEW IF EXISTS {view} CASCADE"]

    def publish(
        self, schema: str, tables: Queries, views: Queries, macros: Queries | None = None
    ) -> list[str]:
        """One statement, and so one transaction."""
        self.dialect.identifier(schema)
        block = self.dialect.render(
            "dialects/postgresql_publish",
            schema=schema,
            objects=[
                *(("TABLE", name, sql) for name, sql in tables.items()),
                *(("VIEW", name, sql) for name, sql in views.items()),
            ],
            new=NEW,
            old=OLD,
            quote=_dollar_quoted,
        )
        return [f"DO {_dollar_quoted(block)}"]


class SparkStatements(Statements):
    """Plain SQL cuts a lineage only by writing a table, so a script's work tables are Parquet.

    Two scripts must therefore not run at once in one current database. A live session
    checkpoints instead.
    """

    dialect = DIALECTS["spark"]

    def name_in_view(self, schema: str, name: str) -> str:
        return self.qualify(schema, name)

    def store(self, table: str, sql: str) -> list[str]:
        aside = f"{NEW}work"
        return [*self.create(aside, sql), *self.discard(table), self.rename(aside, table)]

    def publish(
        self, schema: str, tables: Queries, views: Queries, macros: Queries | None = None
    ) -> list[str]:
        """The catalog has no transactions, so every table is written before any is replaced."""
        statements = self.build_aside(schema, tables)
        for name in wanted(tables):
            table = self.qualify(schema, name)
            statements += [
                *self.discard(table),
                self.rename(self.qualify(schema, NEW + name), table),
            ]
        return [
            *statements,
            *(self.create_view(schema, name, sql) for name, sql in wanted(views).items()),
            *self.drop_unwanted(schema, tables, views),
        ]

    def build_aside(self, schema: str, tables: Queries) -> list[str]:
        statements = [f"CREATE SCHEMA IF NOT EXISTS {self.dialect.identifier(schema)}"]
        for name, sql in wanted(tables).items():
            statements += self.create(self.qualify(schema, NEW + name), sql)
        return statements

    def create(self, table: str, sql: str) -> list[str]:
        return [*self.discard(table), f"CREATE TABLE {table} USING parquet AS\n{sql}"]

    def create_view(self, schema: str, name: str, sql: str) -> str:
        return f"CREATE OR REPLACE VIEW {self.qualify(schema, name)} AS\n{sql}"

    def rename(self, table: str, to: str) -> str:
        return f"ALTER TABLE {table} RENAME TO {to}"


def wanted(queries: Queries) -> Queries:
    return {name: sql for name, sql in queries.items() if sql}


def _dollar_quoted(text: str) -> str:
    """Text as PostgreSQL reads it with nothing escaped, under a tag that it does not hold."""
    tag = "$sql$"
    while tag in text:
        tag = f"{tag[:-1]}_$"
    return f"{tag}\n{text}\n{tag}"


STATEMENTS = {
    statements.dialect.name: statements
    for statements in (Statements(), PostgreSQLStatements(), SparkStatements())
}

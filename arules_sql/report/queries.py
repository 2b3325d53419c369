"""Run a query of sql/report/ on a model, and keep its SQL beside its rows."""

from collections.abc import Iterable
from typing import Any

from arules_sql.stored.schema import Schema
from arules_sql.templates import Tables

Row = dict[str, Any]


class Rows(list[Row]):
    """`sql` has bare names, as in `model.sql`, so that a reader can run it anywhere."""

    def __init__(self, rows: Iterable[Row], sql: str) -> None:
        super().__init__(rows)
        self.sql = sql

    def of(self, segment: int) -> list[Row]:
        return [row for row in self if row.get("segment_number", 1) == segment]


def query(model: Schema, template: str, narrowed: Tables | None = None, **inputs: object) -> Rows:
    """`narrowed` is a shortcut to the same rows, which the SQL that is shown does not take."""
    sql = model.render(f"report/{template}", narrowed=narrowed, **inputs)
    return Rows(model.engine.arrow(sql).to_pylist(), shown_sql(model, template, **inputs))


def shown_sql(model: Schema, template: str, **inputs: object) -> str:
    bare = {"model": Tables(str), "by": model.by, "narrowed": None}
    return model.engine.dialect.render(f"report/{template}", **bare, **inputs)

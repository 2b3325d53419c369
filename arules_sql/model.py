"""A stored result, and what can be asked of it."""

from functools import partial
from typing import Any, Self

from arules_sql.engines import Engine
from arules_sql.templates import Tables


class View:
    """A view of the model as an attribute, in the engine's own lazy form."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, model: "Model | None", owner: type) -> Any:
        if model is None:
            return self
        return model.engine.relation(f"SELECT * FROM {model.engine.qualify(model.name, self.name)}")


class Model:
    """The itemsets and rules of one run, held in the schema `name`."""

    run = View()
    levels = View()
    items = View()
    itemsets = View()
    rules = View()
    rule_items = View()

    def __init__(self, engine: Engine, name: str, by: tuple[str, ...]) -> None:
        self.engine = engine
        self.name = name
        self.by = by

    def sql(self, query: str) -> Any:
        """Run SQL in which the model's views need no prefix."""
        return self.engine.relation(query, self.name)

    def render(self, template: str, **context: object) -> str:
        """A template of sql/ as a query on this model, whose objects it names as `model.rules`."""
        tables = Tables(partial(self.engine.qualify, self.name))
        return self.engine.dialect.render(template, model=tables, by=self.by, **context)

    def close(self) -> None:
        """Release the database. A connection that the caller gave stays open."""
        self.engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

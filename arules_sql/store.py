"""A stored model: which tables and views it has, and how it is recognised and published."""

import json
from collections.abc import Mapping
from functools import partial

from arules_sql.engines import Engine, Workspace
from arules_sql.errors import Error
from arules_sql.mining.levels import Levels
from arules_sql.templates import Tables
from arules_sql.usage import stored as usage

FORMAT_VERSION = 1
# The table that marks a schema as one of our models.
MARKER = "arules_sql_model"
# Up to this size, rows are stored in the order of their ids, so that output is repeatable.
MOST_ORDERED_ITEMSETS = 20_000

# Each name and its template in sql/, in the order of creation.
TABLES = {
    MARKER: "model/marker",
    "model_run": "model/run",
    "model_levels": "model/levels",
    "model_items": "model/items",
    "model_itemsets": "model/itemsets",
    "model_rules": "model/rules",
    "model_pairs": "model/pairs",
}
VIEWS = {
    "model_item_lists": "views/item_lists",
    "model_sides": "views/sides",
    "run": "views/run",
    "levels": "views/levels",
    "items": "views/items",
    "itemsets": "views/itemsets",
    "rules": "views/rules",
    "rule_items": "views/rule_items",
}

# A column of `run`: its kind (text, double or integer) and its value.
Facts = Mapping[str, tuple[str, object]]


def check_replaceable(engine: Engine, name: str) -> None:
    """Refuse a schema that holds anything but a model that we can read."""
    if not isinstance(name, str) or not name.strip():
        raise Error(f"name must be the name of a schema, not {name!r}.")
    objects = engine.objects(name)
    if MARKER in objects:
        _read_marker(engine, name)
    elif objects:
        raise Error(
            f"The schema {name!r} is not an arules-sql model, so it is left alone. "
            "Choose another name."
        )


def segment_columns(engine: Engine, name: str) -> tuple[str, ...]:
    """The `by` columns of a stored model, which must exist and be of a format that we know."""
    if MARKER not in engine.objects(name):
        raise Error(f"This database holds no model named {name!r}. Mine one, or give its name.")
    return _read_marker(engine, name)


def _read_marker(engine: Engine, name: str) -> tuple[str, ...]:
    marker = engine.qualify(name, MARKER)
    [(version,)] = engine.fetch(f"SELECT max(format_version) FROM {marker}")
    if version > FORMAT_VERSION:
        raise Error(
            f"The model {name!r} has format {version}, and this arules-sql knows formats up to "
            f"{FORMAT_VERSION}. Upgrade arules-sql."
        )
    return tuple(json.loads(engine.fetch(f"SELECT segment_columns FROM {marker}")[0][0]))


def publish(work: Workspace, name: str, levels: Levels, facts: Facts) -> None:
    """Replace the model with what the work tables hold, in one transaction."""
    engine = work.engine
    render = partial(
        work.render,
        model=Tables(partial(engine.name_in_view, name)),
        format_version=FORMAT_VERSION,
        facts=facts,
        in_order=sum(levels.frequent) <= MOST_ORDERED_ITEMSETS,
        seconds=levels.seconds,
        tallied=work.has("tallies"),
    )
    groups = (TABLES | usage.TABLES, VIEWS | usage.VIEWS, usage.MACROS)
    engine.publish(name, *({key: render(path) for key, path in group.items()} for group in groups))

"""Each feature through Python and by command, on a shop and on one of ten times the baskets."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import duckdb

from benchmarks.harness import Bench, command
from benchmarks.layouts import write_layout

SHOPS = ("shop-100k", "shop")
SUPPORT = {"min_support": 0.001}
SALES = {"transaction": "transaction_id", "item": "item"}
VISITS = {"sequence": "customer", "time": "transaction_id", "item": "item"}
LINES = """
    *, transaction_id // 4 AS customer, transaction_id % 20 AS store,
    'aisle ' || item % 100 AS aisle, 1 + item % 9 AS price
"""
# Of a basket's twelve commonest items, whether it holds each.
TRAITS = """
    PIVOT (SELECT transaction_id, 'has_' || rank AS name FROM lines JOIN (
        SELECT item, row_number() OVER (ORDER BY count(*) DESC, item) AS rank
        FROM lines GROUP BY item
    ) USING (item) WHERE rank <= 12) ON name USING CAST(count(*) AS BOOLEAN)
"""


@dataclass(frozen=True)
class Feature:
    """A function of the package or, with `model`, a method of what that feature stored."""

    action: str
    # A name of `_sources`, or a query.
    argument: str
    options: dict[str, Any] = field(default_factory=dict)
    model: str | None = None


def _views(model: str, *views: str) -> dict[str, Feature]:
    return {view: Feature("sql", f"FROM {view}", model=model) for view in views}


FEATURES = {
    "load a long CSV": Feature("load", "long.csv"),
    "load a basket file": Feature("load", "baskets.csv", {"layout": "baskets"}),
    "given support": Feature("mine", "lines", SALES | SUPPORT),
    "no options": Feature("mine", "lines", SALES),
    "category": Feature("mine", "lines", SALES | SUPPORT | {"category": "aisle"}),
    "value": Feature("mine", "lines", SALES | SUPPORT | {"value": "price"}),
    "by": Feature("mine", "lines", SALES | {"min_support": 0.003, "by": "store"}),
    "target": Feature("mine", "traits", {"target": "has_12", "ignore": "transaction_id"}),
    "sequences": Feature("mine_sequences", "lines", VISITS | {"min_support": 0.005}),
    **_views("no options", "selected_rules", "rule_quality", "rule_measures"),
    **_views("no options", "related_items", "substitutes"),
    **_views("value", "bundles"),
    **_views("by", "rule_segments", "differences"),
    **_views("sequences", "selected_sequence_rules"),
    "recommend": Feature("recommend", "lines", SALES, "no options"),
    "evaluate": Feature("evaluate", "lines", SALES, "no options"),
    "validate": Feature("validate", "lines", SALES, "no options"),
}
COMMANDS = {"mine_sequences": "sequences", "sql": "query"}


def run(bench: Bench) -> None:
    for shop in SHOPS:
        print(shop, flush=True)
        sources = _sources(bench.file(shop), bench.scratch)
        for name, feature in FEATURES.items():
            if bench.wants(name):
                argument = sources.get(feature.argument, feature.argument)
                database = feature.model and _stored(feature.model, sources)
                bench.ours(f"{name}: Python", partial(call, feature, argument, database))
                words = _command_line(feature, argument, database)
                bench.ours(f"{name}: command", partial(command, *words))


def _sources(shop: Path, folder: Path) -> dict[str, Path]:
    paths = {name: folder / f"{shop.stem}-{name}.parquet" for name in ("lines", "traits")}
    lines = duckdb.read_parquet(str(shop)).select(LINES)
    lines.to_parquet(str(paths["lines"]))
    lines.create_view("lines")
    duckdb.sql(TRAITS).to_parquet(str(paths["traits"]))
    return paths | {
        name: write_layout(shop, name, folder)[0] for name in ("long.csv", "baskets.csv")
    }


def _stored(name: str, sources: dict[str, Path]) -> Path:
    import arules_sql

    feature = FEATURES[name]
    source = sources[feature.argument]
    database = source.with_name(f"{source.stem}-{name}.duckdb")
    if not database.exists():
        getattr(arules_sql, feature.action)(source, database=database, **feature.options).close()
    return database


def _command_line(feature: Feature, argument: object, database: Path | None) -> list[object]:
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in feature.options.items()]
    opening = [COMMANDS.get(feature.action, feature.action), *([database] if database else [])]
    return [*opening, argument, *flags]


def call(feature: Feature, argument: object, database: Path | None) -> Callable[[], int]:
    import pyarrow  # noqa: F401

    import arules_sql

    owner = arules_sql.open(database, read_only=True) if database else arules_sql

    def rows() -> int:
        result = getattr(owner, feature.action)(argument, **feature.options)
        view = {"mine": "rules", "mine_sequences": "sequences"}.get(feature.action)
        return len((getattr(result, view) if view else result).to_arrow_table())

    return rows

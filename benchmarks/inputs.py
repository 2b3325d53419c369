"""Seeded synthetic data, written once as Parquet files of (transaction_id, item) rows."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa

Rows = tuple[np.ndarray, np.ndarray]


def shop(baskets: int, size: float = 10, items: int = 20_000, recipes: int = 2000) -> Rows:
    """Baskets of popular items, and of recipes whose ingredients are mostly bought together."""
    rng = np.random.default_rng([baskets, items])
    popularity = (np.arange(items) + 20.0) ** -0.95
    popularity /= popularity.sum()
    loose = np.repeat(np.arange(baskets), rng.geometric(1 / (0.65 * size), baskets))
    ingredients = rng.choice(items, (recipes, 6), p=popularity)
    recipe_size = rng.integers(2, 7, recipes)
    fame = rng.pareto(1.5, recipes) + 0.2
    cooks = np.repeat(np.arange(baskets), rng.poisson(0.35 * size / 3, baskets))
    cooked = rng.choice(recipes, len(cooks), p=fame / fame.sum())
    bought = (np.arange(6) < recipe_size[cooked, None]) & (rng.random((len(cooks), 6)) < 0.75)
    basket = np.r_[loose, np.repeat(cooks, bought.sum(axis=1))]
    item = np.r_[rng.choice(items, len(loose), p=popularity), ingredients[cooked][bought]]
    return basket, rng.permutation(items)[item]


def giants(baskets: int) -> Rows:
    """A shop that also serves five wholesalers."""
    basket, item = shop(baskets)
    rng = np.random.default_rng(baskets)
    orders = [rng.choice(20_000, 3000, replace=False) for _ in range(5)]
    return np.r_[basket, np.repeat(baskets + np.arange(5), 3000)], np.r_[item, *orders]


def attributes(rows: int, columns: int, values: int) -> Rows:
    """A table of categories: each row mostly follows one of twelve profiles."""
    rng = np.random.default_rng([rows, columns])
    skew = 1 / np.arange(1, values + 1) ** 1.5
    draw = partial(rng.choice, values, p=skew / skew.sum())
    cells = draw((12, columns))[rng.integers(12, size=rows)]
    strays = rng.random((rows, columns)) < rng.uniform(0.02, 0.5, columns)
    cells[strays] = draw(strays.sum())
    return np.repeat(np.arange(rows), columns), (cells + np.arange(columns) * values).ravel()


def deep(baskets: int, patterns: int = 400) -> Rows:
    """A sparse shop in which long, rare sets recur some twenty times each."""
    basket, item = shop(baskets, size=5, recipes=200)
    rng = np.random.default_rng(patterns)
    for _ in range(patterns):
        members = rng.choice(20_000, rng.integers(6, 13), replace=False)
        holders = rng.choice(baskets, rng.integers(15, 40), replace=False)
        kept = rng.random((len(holders), len(members))) < 0.93
        basket = np.r_[basket, np.repeat(holders, kept.sum(axis=1))]
        item = np.r_[item, np.broadcast_to(members, kept.shape)[kept]]
    return basket, item


CLEAN = "SELECT DISTINCT * FROM generated ORDER BY ALL"
SHUFFLED = "SELECT DISTINCT * FROM generated ORDER BY hash(transaction_id, item)"
REPEATED = (
    "SELECT generated.* FROM generated, range(3) WHERE range <= hash(transaction_id, item) % 3 "
    "ORDER BY transaction_id"
)
TEXT = (
    "SELECT DISTINCT md5(transaction_id::VARCHAR) AS transaction_id, "
    "'product number ' || item AS item FROM generated ORDER BY 1"
)

# Each input: how its rows are made, and the query that shapes them.
INPUTS: dict[str, tuple[Callable[[], Rows], str]] = {
    "small": (partial(shop, 10_000, 5, 300, 60), CLEAN),
    "medium": (partial(shop, 100_000, 5, 300, 60), CLEAN),
    "large": (partial(shop, 1_000_000, 5, 300, 60), CLEAN),
    "shop-10m": (partial(shop, 10_000_000), CLEAN),
    "shop-3m": (partial(shop, 3_000_000), CLEAN),
    "shop": (partial(shop, 1_000_000), CLEAN),
    "shop-100k": (partial(shop, 100_000), CLEAN),
    "text": (partial(shop, 500_000), TEXT),
    "shuffled": (partial(shop, 700_000), SHUFFLED),
    "repeated": (partial(shop, 400_000), REPEATED),
    "baskets-of-25": (partial(shop, 300_000, 25), CLEAN),
    "baskets-of-100": (partial(shop, 30_000, 100), CLEAN),
    "giants": (partial(giants, 400_000), CLEAN),
    "million-items": (partial(shop, 1_000_000, 10, 3_000_000, 5000), CLEAN),
    "dense-50k": (partial(attributes, 50_000, 30, 5), CLEAN),
    "dense-1m": (partial(attributes, 1_000_000, 20, 20), CLEAN),
    "deep": (partial(deep, 200_000), CLEAN),
}


def input_file(name: str, folder: Path) -> Path:
    path = folder / f"{name}.parquet"
    if not path.exists():
        make, shape = INPUTS[name]
        basket, item = make()
        generated = pa.table({"transaction_id": basket, "item": item.astype("int32")})
        duckdb.execute("SET enable_progress_bar = false")
        duckdb.from_arrow(generated).query("generated", shape).to_parquet(str(path))
    return path

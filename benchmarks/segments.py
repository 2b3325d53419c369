"""What segments, `top` and an automatic support cost, beside a plain run."""

from functools import partial

import duckdb

from benchmarks import mining
from benchmarks.harness import Bench

SUPPORT = 0.003


def run(bench: Bench) -> None:
    shop = bench.file("shop")
    stores, apart = bench.scratch / "stores.parquet", bench.scratch / "apart.parquet"
    rows = duckdb.read_parquet(str(shop)).select("*, transaction_id % 100 AS store")
    rows.to_parquet(str(stores))
    # With its own copy of each item, a store gives the same itemsets in one plain run.
    rows.select("transaction_id, item * 100 + store AS item").to_parquet(str(apart))
    settings = mining.options(SUPPORT)
    plain = bench.ours("one run", partial(mining.ours, apart, mining.options(SUPPORT / 100)))
    by_store = bench.ours("100 segments", partial(mining.ours, stores, {**settings, "by": "store"}))
    if plain and by_store:
        print(f"  segments take {by_store.seconds / plain.seconds:.2f}x the time")
    files = dict.fromkeys(file for file, _ in [*mining.PUBLIC.values(), ("shop", {})])
    for name in files:
        if path := bench.file(name):
            bench.ours(f"{name}, no options", partial(mining.ours, path, {}))
            bench.ours(f"{name}, top=1000", partial(mining.ours, path, {"top": 1000}))

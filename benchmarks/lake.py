"""More data than memory: ten days of a large shop, beside one day."""

from functools import partial

import duckdb

from benchmarks import mining
from benchmarks.harness import Bench

DAYS = 10
SETTINGS = {**mining.options(0.0005), "memory_limit": "4GB"}


def run(bench: Bench) -> None:
    # A lake of the user's own, or else days that repeat one day under new transaction ids.
    lake = bench.folder / "lake"
    if not lake.exists():
        day = duckdb.read_parquet(str(bench.file("shop-3m")))
        for number in range(DAYS):
            folder = lake / f"day={number}"
            folder.mkdir(parents=True)
            shifted = day.select(f"transaction_id + {number * 10**7} AS transaction_id, item")
            shifted.to_parquet(str(folder / "data.parquet"))
    one = bench.ours("one day", partial(mining.ours, lake, {**SETTINGS, "where": "day = 0"}))
    whole = bench.ours("every day", partial(mining.ours, lake, SETTINGS))
    if one and whole:
        print(f"  every day takes {whole.seconds / one.seconds:.1f}x the time of one")
    for name in ("text", "shuffled"):
        for limit in (None, "300MB"):
            job = partial(mining.ours, bench.file(name), {**SETTINGS, "memory_limit": limit})
            bench.ours(f"{name}, memory_limit={limit}", job)

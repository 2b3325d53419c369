"""Sequential patterns, beside the prefixspan package and rusket."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import duckdb

from benchmarks.harness import Bench


def jobs(bench: Bench) -> dict[str, tuple[Path, int]]:
    """Files in SPMF's format with one item at a time, which is all that the peers can mine."""
    visits = bench.scratch / "visits.txt"
    duckdb.read_parquet(str(bench.file("medium"))).aggregate(
        "string_agg(item + 1, ' -1 ' ORDER BY transaction_id, item) || ' -1 -2'",
        "transaction_id // 4",
    ).to_csv(str(visits), header=False)
    found = {"visits": (visits, 100)}
    if sign := bench.file("wild/SIGN.txt"):
        found |= {f"SIGN at {count}": (sign, count) for count in (292, 146)}
    return {name: job for name, job in found.items() if bench.wants(name)}


def run(bench: Bench) -> None:
    for name, (path, count) in jobs(bench).items():
        peers = {peer.__name__: partial(peer, path, count) for peer in (prefixspan, rusket)}
        bench.race(name, partial(ours, path, count), peers)


def read_sequences(path: Path) -> list[list[int]]:
    lines = [line.split() for line in path.read_text().splitlines()]
    return [[int(word) for word in words if word[0] != "-"] for words in lines if words]


def ours(path: Path, count: int, **options: object) -> Callable[[], int]:
    import pyarrow  # noqa: F401

    from arules_sql import mine_sequences

    return lambda: len(mine_sequences(path, min_count=count, **options).sequences.to_arrow_table())


def prefixspan(path: Path, count: int) -> Callable[[], int]:
    from prefixspan import PrefixSpan

    return lambda: len(PrefixSpan(read_sequences(path)).frequent(count))


def rusket(path: Path, count: int) -> Callable[[], int]:
    import pandas  # noqa: F401
    from rusket import PrefixSpan

    return lambda: len(PrefixSpan(read_sequences(path), count).mine())

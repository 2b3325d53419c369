"""Each layout at two sizes, and a large CSV file beside DuckDB's own reader."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.harness import Bench, command
from benchmarks.layouts import LAYOUTS, write_layout
from benchmarks.mining import Options


def run(bench: Bench) -> None:
    for layout in filter(bench.wants, LAYOUTS):
        timings = []
        # A sheet holds a million rows, and a dense table has 200 cells for each basket.
        bulky = any(word in layout for word in ("xlsx", "one-hot", "attributes"))
        for size in ("small", "medium") if bulky else ("medium", "large"):
            path, options = write_layout(bench.file(size), layout, bench.scratch)
            timings.append(bench.ours(f"{layout}, {size}", partial(load, path, options)))
            path.unlink()
        if all(timings):
            print(f"  ten times the data: {timings[1].seconds / timings[0].seconds:.1f}x the time")
    if bench.wants("30M-row CSV"):
        path, _ = write_layout(bench.file("shop-3m"), "long.csv", bench.scratch)
        bench.race("30M-row CSV", partial(load, path, {}), {"read_csv": partial(read_csv, path)})
        bench.ours("arules-sql load", partial(command, "load", path))
        path.unlink()


def load(path: Path, options: Options) -> Callable[[], int]:
    from arules_sql import load

    return lambda: load(path, **options).count("*").fetchall()[0][0]


def read_csv(path: Path) -> Callable[[], int]:
    import duckdb

    statement = "CREATE TABLE lines AS FROM read_csv(?)"
    return lambda: duckdb.connect().execute(statement, [str(path)]).fetchall()[0][0]

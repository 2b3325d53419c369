import sys
import tempfile
from importlib import import_module
from pathlib import Path

import click

from benchmarks.harness import Bench

SUITES = [
    "mining", "counting", "loading", "views", "segments", "sequences",
    "features", "selling", "trust", "bundles", "notebook", "lake", "engines",
]  # fmt: skip


@click.command()
@click.argument("suites", nargs=-1, type=click.Choice(SUITES))
@click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    envvar="ARULES_SQL_DATA",
    help="A folder of public data sets; docs/performance.md lists them.",
)
@click.option(
    "--folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the generated inputs here for the next run.",
)
@click.option("--only", multiple=True, help="Run only the jobs whose name holds this text.")
@click.option("--runs", default=3, show_default=True, help="The median of so many runs is shown.")
def main(suites: tuple[str, ...], data: Path, folder: Path, only: tuple[str], runs: int) -> None:
    """Time SUITES (by default all), and check that the contestants' results agree."""
    with tempfile.TemporaryDirectory(prefix="arules-benchmark-") as scratch:
        bench = Bench(data, folder or Path(scratch), Path(scratch), only, runs)
        bench.folder.mkdir(parents=True, exist_ok=True)
        for suite in suites or SUITES:
            print(f"\n## {suite}", flush=True)
            import_module(f"benchmarks.{suite}").run(bench)
    for fault in bench.faults:
        print(f"FAULT: {fault}")
    sys.exit(bool(bench.faults))


if __name__ == "__main__":
    main()

"""How close `auto` comes to the better way of counting."""

from functools import partial

from benchmarks import mining
from benchmarks.harness import PEER_PATIENCE, START_SECONDS, Bench


def run(bench: Bench) -> None:
    for name, path, settings in mining.jobs(bench, mining.PUBLIC | mining.GENERATED):
        print(name, flush=True)
        auto = bench.ours("auto", partial(mining.ours, path, settings))
        if not auto:
            continue
        patience = auto.seconds * PEER_PATIENCE + START_SECONDS
        timings = [
            bench.time(way, partial(mining.ours, path, {**settings, "counting": way}), patience)
            for way in ("vertical", "projected")
        ]
        if finished := [timing for timing in timings if timing]:
            best = min(timing.seconds for timing in finished)
            print(f"  auto takes {auto.seconds / best:.2f}x the better way's time")
        if any(timing.result != auto.result for timing in finished):
            bench.faults.append(f"{name}: the ways of counting disagree")

"""Time a job in a process of its own. Peak memory is read as Linux reports it."""

import gc
import multiprocessing
import re
import statistics
import subprocess
import sys
import time
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from pathlib import Path

from benchmarks.inputs import input_file

# Imports and prepares, and returns what is to be timed. That returns the size of its result.
Job = Callable[[], Callable[[], int]]
OURS = "arules-sql"
PATIENCE = 900
# A peer gets this many times the best peer's seconds, and a few more to start in.
PEER_PATIENCE = 2
START_SECONDS = 5


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: int
    result: int

    def __str__(self) -> str:
        memory = f"{self.megabytes:6} MB" if self.megabytes else " " * 9
        return f"{self.seconds:7.2f} s {memory} {self.result:11,}"


@dataclass
class Bench:
    data: Path | None
    folder: Path
    scratch: Path
    only: tuple[str, ...]
    runs: int
    faults: list[str] = field(default_factory=list)

    def file(self, name: str) -> Path | None:
        """A generated input, or a public file (a name with an ending) if we were given it."""
        if "." not in name:
            return input_file(name, self.folder)
        return self.data / name if self.data and (self.data / name).exists() else None

    def wants(self, name: str) -> bool:
        return not self.only or any(part in name for part in self.only)

    def time(self, name: str, job: Job, patience: float = PATIENCE) -> Timing | None:
        """Print and return the median run; None if the job fails or runs out of time."""
        timings = []
        for _ in range(self.runs):
            outcome = _apart(job, patience)
            if isinstance(outcome, str):
                print(f"  {name:44} {outcome}", flush=True)
                return None
            timings.append(outcome)
        timing = sorted(timings, key=lambda run: run.seconds)[len(timings) // 2]
        print(f"  {name:44} {timing}", flush=True)
        return timing

    def ours(self, name: str, job: Job) -> Timing | None:
        """Like `time`, where a failure is a fault of ours."""
        timing = self.time(name, job)
        if timing is None:
            self.faults.append(f"{name} gave no result")
        return timing

    def race(self, name: str, ours: Job, peers: Mapping[str, Job]) -> float | None:
        """The fastest peer's time over ours. Some peer that finishes must have our result."""
        print(name, flush=True)
        timing = self.ours(OURS, ours)
        finished: list[Timing] = []
        for peer, job in peers.items():
            best = min((other.seconds for other in finished), default=PATIENCE)
            if other := self.time(peer, job, best * PEER_PATIENCE + START_SECONDS):
                finished.append(other)
        if not timing or not finished:
            return None
        if timing.result not in {other.result for other in finished}:
            self.faults.append(f"{name}: no peer has our result")
        ratio = min(other.seconds for other in finished) / timing.seconds
        memory = timing.megabytes / min(other.megabytes for other in finished)
        print(f"  {ratio:.2f}x the fastest peer's speed, {memory:.2f}x the leanest's memory")
        return ratio


def command(*arguments: object) -> Callable[[], int]:
    """A job that runs `arules-sql`, start-up included. Its result is the lines printed."""
    line = [sys.executable, "-m", "arules_sql", *map(str, arguments)]
    return lambda: subprocess.run(line, check=True, capture_output=True).stdout.count(b"\n")


def report_mean(ratios: list[float], of: str) -> None:
    if ratios:
        mean = statistics.geometric_mean(ratios)
        print(f"{of}: geometric mean {mean:.2f}x, worst {min(ratios):.2f}x")


def _apart(job: Job, patience: float) -> Timing | str:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_here, args=(job, theirs))
    process.start()
    theirs.close()
    try:
        return ours.recv() if ours.poll(patience) else "no result in time"
    except EOFError:
        return "crashed"
    finally:
        process.join(1)
        process.kill()
        process.join()


def _here(job: Job, parent: Connection) -> None:
    warnings.simplefilter("ignore")
    try:
        timed = job()
        gc.disable()  # It would slow the peers, which build millions of Python objects.
        started = time.perf_counter()
        result = timed()
        seconds = time.perf_counter() - started
    except Exception as error:
        parent.send(f"failed: {type(error).__name__}: {str(error)[:200]}")
        return
    peak = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]
    in_a_child = getattr(job, "func", None) is command
    parent.send(Timing(seconds, 0 if in_a_child else int(peak) >> 10, result))

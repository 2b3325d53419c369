"""Two jobs at once share their work tables, and neither outlives a failure of the other."""

import threading

import duckdb
import pytest

from arules_sql.engines import Table, connect, local_workspace, workspace
from arules_sql.errors import StatementError

ENDLESS = Table("(SELECT sum(hash(range)) AS total FROM range(1e15::BIGINT))")


def numbers(steps):
    return steps.table("copy", table=Table("range(5)")), threading.current_thread()


def test_each_job_can_read_what_the_other_made():
    with workspace(connect(None, threads=2)) as work:
        (first, here), (second, there) = work.side_by_side(numbers, numbers)
        assert here is not there
        assert sorted(work.fetch("union", tables=[first, second])) == [(n // 2,) for n in range(10)]
        assert {table.sql for table in work.made()} == {first.sql, second.sql}


@pytest.mark.parametrize(
    "opened",
    [
        lambda: connect(duckdb.connect()),
        lambda: connect(None, threads=1),
        lambda: connect(None, memory_limit="200MB"),
    ],
    ids=["a caller's connection", "one thread", "little memory"],
)
def test_jobs_take_turns_on(opened):
    with workspace(opened()) as work:
        (_, here), (_, there) = work.side_by_side(numbers, numbers)
    assert here is there


@pytest.mark.parametrize("failure", [KeyboardInterrupt, MemoryError])
def test_a_failure_stops_the_other_job(failure):
    started, ended = threading.Event(), []

    def fail(_):
        started.wait(60)
        raise failure

    def endless(steps):
        started.set()
        with pytest.raises(StatementError, match=r"(?i)interrupt"):
            steps.table("copy", table=ENDLESS)
        ended.append(True)

    with workspace(connect(None, threads=2)) as work, pytest.raises(failure):
        work.side_by_side(fail, endless)
    assert ended


def test_a_failure_of_the_second_job_is_raised():
    with local_workspace() as work, pytest.raises(StatementError, match="nowhere"):
        work.side_by_side(numbers, lambda steps: steps.table("copy", table=Table("nowhere")))

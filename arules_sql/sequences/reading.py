"""Whatever holds events becomes `long_rows`, with the time as its last key."""

from dataclasses import replace

from arules_sql.engines import Workspace
from arules_sql.errors import Error
from arules_sql.sources import LongRows, Source, read


def read_events(
    work: Workspace, source: Source, sequence: tuple[str, ...], time: str | None
) -> LongRows:
    if not (sequence and time):
        raise Error("Name the columns of the events with sequence, time and item.")
    return read(work, replace(source, transaction=(*sequence, time)))

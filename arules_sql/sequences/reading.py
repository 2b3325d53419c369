"""Whatever holds events becomes `long_rows`, with the time as its last key."""

import os
from dataclasses import replace

from arules_sql.engines import Workspace
from arules_sql.errors import Error
from arules_sql.sequences.local import parsed_by_duckdb
from arules_sql.sources import LongRows, Source, read

NAME_COLUMNS = "Name the columns of the events with sequence, time and item."


def check_source(source: Source) -> None:
    """Refuse the options of `mine` that mean nothing here."""
    remedies = {
        "transaction": "Give sequence and time: the items of one time form a step.",
        "by": "Mine one segment at a time with where, each under its own name.",
        "value": "A pattern counts sequences.",
    }
    for option, remedy in remedies.items():
        if getattr(source, option):
            raise Error(f"Sequences have no option {option}. {remedy}")


def read_events(
    work: Workspace, source: Source, sequence: tuple[str, ...], time: str | None
) -> LongRows:
    if sequence and time and (source.item or source.layout):
        if time in sequence:
            raise Error(f"{time} cannot be both the sequence and the time.")
        try:
            return read(work, replace(source, transaction=(*sequence, time)))
        except Error as error:
            # The reader knows both columns as the transaction, which is no option here.
            error.args = (str(error).replace("(for transaction)", "(for sequence or time)"),)
            raise
    if sequence or time or source.item or not _may_be_text(source.source):
        raise Error(NAME_COLUMNS)
    return _read_spmf(work, source)


def _read_spmf(work: Workspace, source: Source) -> LongRows:
    from arules_sql.sequences.spmf import OtherFormat, read_spmf

    try:
        query, origin = parsed_by_duckdb(work, lambda local: read_spmf(local, source))
    except OtherFormat as doubt:
        raise Error(f"{NAME_COLUMNS} Only an SPMF file needs none. {doubt}".strip()) from None
    events = Source(
        query=query,
        layout="long",
        transaction=("sequence", "time"),
        item="item",
        label=source.label,
        where=source.where,
    )
    return replace(read(work, events), origin=origin)


def _may_be_text(source: object) -> bool:
    first = source[0] if isinstance(source, list | tuple) and source else source
    return isinstance(first, str | os.PathLike) or hasattr(type(first), "readline")

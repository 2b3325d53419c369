"""What a user says about their data, and what reading it gives."""

from dataclasses import dataclass
from typing import Any

from arules_sql.errors import Error
from arules_sql.settings import as_names


@dataclass(frozen=True)
class Source:
    """Where the data is and how to read it."""

    source: Any = None
    table: str | None = None
    query: str | None = None
    transaction: tuple[str, ...] = ()
    item: str | None = None
    label: str | None = None
    by: tuple[str, ...] = ()
    where: str | None = None
    value: str | None = None
    layout: str | None = None
    encoding: str | None = None
    sheet: str | int | None = None

    def __post_init__(self) -> None:
        for name in ("transaction", "by"):
            object.__setattr__(self, name, as_names(getattr(self, name)))
        if sum(given is not None for given in (self.source, self.table, self.query)) != 1:
            raise Error("Give exactly one of source, table and query.")


@dataclass(frozen=True)
class LongRows:
    """Describes the work view `long_rows`.

    Its columns are key_1... (the transaction), item, segment_1... (one for each of `by`) and,
    where `label` is set, label as text; with `Source.value`, value as a DOUBLE.
    A transaction without items is a row with a NULL item.
    The names here are the source's own.
    """

    origin: str  # Safe to store and to show: no credentials.
    layout: str
    transaction: tuple[str, ...]
    item: str | None
    label: str | None = None
    by: tuple[str, ...] = ()

    @property
    def keys(self) -> int:
        """The number of key columns; layouts with a basket a row number their rows."""
        return max(len(self.transaction), 1)

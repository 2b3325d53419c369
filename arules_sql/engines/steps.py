"""Templates as steps: each is handed the tables that it reads, and returns a table."""

import math
import uuid
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, Self, TypeVar

from arules_sql.engines.base import Engine, Row
from arules_sql.engines.statements import Kind, Statements
from arules_sql.errors import StatementError

if TYPE_CHECKING:
    import pyarrow

ROOMY_BYTES = 500_000_000

First = TypeVar("First")
Second = TypeVar("Second")


@dataclass(frozen=True)
class Table:
    """In a template it is what follows FROM."""

    sql: str
    # Rows are counted only where they are stored, and never in a script.
    counted_rows: int | None = None

    def __str__(self) -> str:
        return self.sql

    @property
    def rows(self) -> int:
        """How many rows it is known to have."""
        return self.counted_rows or 0

    @property
    def is_empty(self) -> bool:
        """Whether it is known to have none."""
        return self.counted_rows == 0


class Steps(ABC):
    """Makes work tables, and cannot look into them. A compiled script can do all of this."""

    # What the statements that cannot spill must fit in, in bytes.
    memory: float = math.inf

    def __init__(self, statements: Statements, prefix: str = "") -> None:
        self.statements = statements
        self.dialect = statements.dialect
        self._prefix = prefix
        self._numbers = count(1)
        self._made: dict[str, Kind] = {}

    @property
    def has_room(self) -> bool:
        """For a statement of many joins, each of which holds buffers however much it spills."""
        return self.memory >= ROOMY_BYTES

    def render(self, template: str, /, **inputs: object) -> str:
        return self.dialect.render(template, **inputs)

    def table(self, template: str, onto: Table | None = None, /, **inputs: object) -> Table:
        """Store a template's rows as a new table, or add them to `onto`."""
        query = self.render(template, **inputs)
        with _step(template):
            if not onto:
                name = self._new("TABLE", template)
                return Table(name, self._create("TABLE", name, query))
            added = self._insert(onto.sql, query)
        return Table(onto.sql, None if added is None else onto.rows + added)

    def fused(self, template: str, /, **inputs: object) -> Table:
        """A template's rows as a subquery of each statement that reads them. It needs an alias."""
        return Table(f"(\n{self.render(template, **inputs)}\n)")

    def view(self, template: str, /, **inputs: object) -> Table:
        """Like `fused`, for the user's own SQL, whose names must not meet those of our queries."""
        name = self._new("VIEW", template)
        with _step(template):
            self._create("VIEW", name, self.render(template, **inputs))
        return Table(name)

    def side_by_side(
        self, first: Callable[[Self], First], second: Callable[[Self], Second]
    ) -> tuple[First, Second]:
        """Two independent jobs. The second may run meanwhile, on the steps that it is given."""
        return first(self), second(self)

    def drop(self, *tables: Table | None) -> None:
        for table in tables:
            if table and table.sql in self._made:
                self._drop(self._made.pop(table.sql), table.sql)

    def made(self) -> list[Table]:
        """The tables and views that there are now, the newest first."""
        return [Table(name) for name in reversed(self._made)]

    def _new(self, kind: Kind, template: str) -> str:
        step = template.rpartition("/")[2]
        name = self.statements.work_name(f"{self._prefix}{step}_{next(self._numbers)}")
        self._made[name] = kind
        return name

    def _create(self, kind: Kind, name: str, query: str) -> int | None:
        return self._run(self.statements.create(kind, name, query))

    def _insert(self, table: str, query: str) -> int | None:
        return self._run(self.statements.insert(table, query))

    def _drop(self, kind: Kind, name: str) -> None:
        self._run(self.statements.drop(kind, name))

    @abstractmethod
    def _run(self, statements: list[str]) -> int | None:
        """How many rows the first statement wrote, if that is known."""


class Workspace(Steps):
    """Steps on a live engine. All that they made is gone when `cleanup` closes."""

    # Whether a GROUP BY on a small integer can count in a plain array; see `array_aggregation`.
    counts_in_arrays = False
    # Whether a range of row numbers is read without the rest of its table.
    reads_slices = False
    # The widest row of a bitmap. Spark generates no code for a join of over 100 columns.
    most_words = 32

    def __init__(self, engine: Engine, cleanup: ExitStack) -> None:
        super().__init__(engine.statements, f"t{uuid.uuid4().hex[:8]}_")
        self.engine = engine
        self.cleanup = cleanup

    def fetch(self, template: str, /, **inputs: object) -> list[Row]:
        with _step(template):
            return self.engine.fetch(self.render(template, **inputs))

    @abstractmethod
    def upload(self, rows: "pyarrow.Table") -> Table: ...

    def room_here(self) -> float:
        """How many bytes of baskets may come to this process without being asked for."""
        return 0

    def stores_in_order(self) -> bool:
        """Whether a table's `rowid` would now follow the order in which its rows were read."""
        return False

    def tune_for_mining(self) -> None:
        """From here on only our own SQL runs, which joins each smaller table to a larger one."""

    def array_aggregation(self, keys: int) -> AbstractContextManager[None]:
        """Inside this, a GROUP BY on one integer below `keys` may count in a plain array."""
        return nullcontext()

    def _run(self, statements: list[str]) -> int | None:
        return self.engine.run(statements)

    def _drop_all(self) -> None:
        for table in self.made():
            # A lost connection or a failed transaction has taken it already.
            with suppress(StatementError):
                self.drop(table)


@contextmanager
def _step(template: str) -> Iterator[None]:
    try:
        yield
    except StatementError as error:
        error.step = template
        raise

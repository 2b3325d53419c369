"""Work tables on DuckDB, and the settings under which mining runs."""

import uuid
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, closing
from copy import copy
from dataclasses import replace
from functools import cached_property, partial
from typing import Self

from arules_sql.engines.duck import DuckDB
from arules_sql.engines.steps import First, Second, Table, Workspace

# DuckDB takes an unnested list for one row, and would build hash tables of billions of pairs. The
# other three take longer to plan and prepare than they save on our many short statements.
IDLE_OPTIMIZERS = (
    "join_order,build_side_probe_side,"
    "compressed_materialization,join_filter_pushdown,common_subplan"
)
ASK_THREADS = "SELECT current_setting('threads')"


class DuckWorkspace(Workspace):
    """Work tables live in memory and spill to temporary files, never into the user's database."""

    engine: DuckDB
    counts_in_arrays = reads_slices = True
    most_words = 64

    def __init__(self, engine: DuckDB, cleanup: ExitStack) -> None:
        super().__init__(engine, cleanup)
        if not engine.owned:
            cleanup.enter_context(engine.setting("enable_progress_bar", False))
        # A transaction writes to one database only, so inside the caller's we use TEMP tables.
        if engine.in_transaction():
            cleanup.callback(self._drop_all)
        else:
            catalog = f"arules_sql_work_{uuid.uuid4().hex[:12]}"
            engine.fetch(f"ATTACH ':memory:' AS {catalog} (READ_WRITE)")
            cleanup.callback(engine.attempt, f"DETACH {catalog}")
            self.statements = replace(self.statements, work_catalog=catalog)
        [(limit,)] = engine.fetch("SELECT current_setting('memory_limit')")
        amount, unit = limit.split()
        self.memory = float(amount) * 1024 ** "bKMGTP".index(unit[0])

    def upload(self, rows: object) -> Table:
        """DuckDB reads pandas and Polars frames and Arrow datasets in place too."""
        name = f"arules_sql_upload_{uuid.uuid4().hex[:12]}"
        with self.engine.translated(name):
            self.engine.connection.register(name, rows)
        self.cleanup.callback(self.engine.attempt, f"DROP VIEW IF EXISTS {name}")
        return Table(name)

    def stores_in_order(self) -> bool:
        return self.engine.fetch("SELECT current_setting('preserve_insertion_order')") == [(True,)]

    def tune_for_mining(self) -> None:
        """All that leans on DuckDB's internals. A version that refuses any of it is only slower."""
        engine, until_closed = self.engine, self.cleanup.enter_context
        until_closed(engine.setting("preserve_insertion_order", False))
        # These settings reach every connection to the database, and a caller may open more.
        if engine.owned and engine.fetch("FROM duckdb_connection_count()") == [(1,)]:
            until_closed(engine.setting("disabled_optimizers", IDLE_OPTIMIZERS, "GLOBAL"))
            # Checkpoints would repack work tables that are about to be dropped.
            until_closed(engine.setting("max_vacuum_tasks", 0, "GLOBAL"))
        # Threads would otherwise share a table by groups of 122,880 rows. Most of ours are
        # smaller, and one thread would compute all that they fan out to.
        engine.attempt("PRAGMA verify_parallelism")
        self.cleanup.callback(engine.attempt, "PRAGMA disable_verify_parallelism")

    def side_by_side(
        self, first: Callable[[Self], First], second: Callable[[Self], Second]
    ) -> tuple[First, Second]:
        """Planning and the last steps of a statement take one thread, and leave the others idle."""
        if not (twin := self._twin):
            return super().side_by_side(first, second)
        with twin.engine.meanwhile(partial(second, twin)) as running:
            done = first(self)
        return done, running.result()

    @cached_property
    def _twin(self) -> Self | None:
        """The same work tables through another connection, if there is room for two statements."""
        engine = self.engine
        if not (engine.owned and self.has_room) or engine.fetch(ASK_THREADS) == [(1,)]:
            return None
        twin = copy(self)
        twin.engine = self.cleanup.enter_context(closing(engine.twin()))
        twin.tune_for_mining()
        return twin

    def array_aggregation(self, keys: int) -> AbstractContextManager[None]:
        # Left high, this setting slows other statements many times over.
        return self.engine.setting("perfect_ht_threshold", (keys + 2).bit_length())

"""The loop over itemset sizes: join, prune, count."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from arules_sql.counting.counter import Counter
from arules_sql.engines import Steps, Table
from arules_sql.mining import limits
from arules_sql.mining.plan import Plan
from arules_sql.mining.transactions import Encoded
from arules_sql.settings import Settings

# How many of the most frequent items keep all their pair counts, for the cooccurrence view.
TOP_ITEMS = 30

Progress = Callable[[str], None]


def frequent_items(
    work: Steps, encoded: Encoded, settings: Settings, thresholds: Table, item_sizes: Table
) -> Table:
    inputs = {"thresholds": thresholds, "item_sizes": item_sizes, "settings": settings}
    return work.table("mining/itemsets/items", **vars(encoded), **inputs, top_items=TOP_ITEMS)


class Apriori:
    """Finds the frequent itemsets, as a table for each size in `levels`."""

    item_sizes: Table
    items: Table
    pair_counts: Table

    def __init__(self, work: Steps, settings: Settings, plan: Plan, progress: Progress) -> None:
        self.work, self.settings, self.plan, self.progress = work, settings, plan, progress
        self.levels: list[Table] = []
        self.seconds: list[float] = []
        # How many candidates outlived the prune.
        self.tallies: list[Table] = []
        self.counting = "vertical"
        self._started = time.perf_counter()

    def run(self, encoded: Encoded, thresholds: Table, lineage: Table | None = None) -> None:
        """`lineage` is a taxonomy's links, if its categories are mined beside their items."""
        work, plan, settings = self.work, self.plan, self.settings
        baskets = work.table("counting/baskets", **vars(encoded), thresholds=thresholds)
        plan.take(baskets)
        self.item_sizes = plan.item_sizes or work.table("counting/item_sizes", baskets=baskets)
        self.items = frequent_items(work, encoded, settings, thresholds, self.item_sizes)
        self._add(work.table("mining/itemsets/singles", **vars(encoded), items=self.items))
        pairs, counter = plan.pair_counts(self.items, self.levels[0]), None
        if not isinstance(pairs, Table):
            counter, pairs = pairs[0], self._count_candidates(*pairs, stored=True)
        self.pair_counts = pairs
        counts = self._wanted_pairs(lineage)
        while len(self.levels) != settings.max_length:
            tables = {"counts": counts, "previous": self.levels[-1], "singles": self.levels[0]}
            self._add(work.table("mining/itemsets/level", **tables, size=len(self.levels) + 1))
            work.drop(counts)
            if not (parts := plan.next_parts(self.levels)):
                break
            if len(self.levels) == 2 or not counter:
                counter = plan.counter(self.levels)
                self.counting = counter.method
            counts = self._count_candidates(counter, parts, stored=parts > 1 or not work.has_room)
        if counter:
            counter.close()
        work.drop(baskets)

    def _wanted_pairs(self, lineage: Table | None) -> Table:
        tables: dict[str, Any] = {"items": self.items, "pair_counts": self.pair_counts}
        constrained = self.settings.antecedent or self.settings.consequent
        return self.work.fused(
            "mining/itemsets/wanted_pairs",
            **tables,
            singles=self.levels[0],
            related=lineage and self.work.table("mining/taxonomy/related", links=lineage, **tables),
            useful_items=constrained and self.work.table("mining/itemsets/useful_items", **tables),
        )

    def _count_candidates(self, counter: Counter, parts: int, *, stored: bool) -> Table:
        """Unless they are `stored`, the counts become part of the statement that numbers them."""
        work, size, counts = self.work, len(self.levels) + 1, None

        def extend(part: int, steps: Steps) -> Table:
            inputs = {"previous": self.levels[-1], "size": size, "part": part, "parts": parts}
            return steps.table("mining/itemsets/extensions", **inputs)

        inputs, first_extensions = work.side_by_side(
            lambda _: counter.inputs_after(self.levels), partial(extend, 0)
        )
        for part in range(parts):
            extensions = inputs["extensions"] = extend(part, work) if part else first_extensions
            step = work.table if stored else work.fused
            self.tallies.append(step("mining/itemsets/tally", extensions=extensions, size=size))
            if not stored:
                return work.fused("counting/counted", **inputs)
            counts = work.table("counting/counted", counts, **inputs)
            work.drop(extensions)
            if size > 2:
                limits.check_itemsets(self.settings, self.found + counts.rows)
        assert counts is not None
        return counts

    @property
    def found(self) -> int:
        return sum(level.rows for level in self.levels)

    def _add(self, level: Table) -> None:
        now = time.perf_counter()
        self.levels.append(level)
        self.seconds.append(now - self._started)
        self._started = now
        limits.check_itemsets(self.settings, self.found)
        self.progress(f"size {len(self.levels)}: {level.rows:,} frequent itemsets")

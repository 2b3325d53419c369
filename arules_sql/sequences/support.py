"""Choose a support that gives a readable result, whatever the data."""

from arules_sql.engines import Workspace
from arules_sql.mining.levels import Progress
from arules_sql.sequences.histories import Histories
from arules_sql.sequences.levels import Levels
from arules_sql.settings import Settings

# The most patterns of two or more items that a chosen support lets through.
READABLE_PATTERNS = 1000
# Pairs are the costly level, so a search begins with the commonest items and widens if it must.
FIRST_ITEMS = 200
WIDENING = 5


class Search(Levels):
    """Mines with a threshold that rises as soon as too many patterns meet it, so no level is large."""

    def __init__(self, work: Workspace, settings: Settings, sequences: int, count: int) -> None:
        super().__init__(work, settings, sequences, count, settings.max_length, lambda step: None)
        self.counts: list[int] = []

    def counted(self, table: str) -> None:
        counts = self.counts + _top_counts(self.work, table, READABLE_PATTERNS + 1)
        self.counts = sorted(counts, reverse=True)[: READABLE_PATTERNS + 1]
        if self.is_full:
            self.min_count = min(self.counts[-1] + 1, self.counts[0])
            if self.counts[-1] == self.counts[0]:
                # They all tie, as in copies of one long sequence: only a length can bound them.
                self.max_length = len(self.frequent) + 1

    @property
    def is_full(self) -> bool:
        return len(self.counts) > READABLE_PATTERNS

    def check_limit(self, at_least: int) -> None:
        """The limit is for the result. What a search counts on its way is soon left behind."""


def choose_support(
    work: Workspace, settings: Settings, histories: Histories, progress: Progress
) -> tuple[int, int | None]:
    """The lowest min_count that stays readable, and the max_length that it needs."""
    items = FIRST_ITEMS
    while True:
        counts = _top_counts(work, "item_counts", items + 1)
        start = max([histories.min_count, *counts[items:]])
        search = Search(work, settings, histories.sequences, start)
        search.run()
        if search.is_full or start == histories.min_count:
            progress(f"chose a min_count of {search.min_count:,}")
            return search.min_count, search.max_length
        items *= WIDENING


def _top_counts(work: Workspace, table: str, most: int) -> list[int]:
    rows = work.fetch("sequences/patterns/top_counts", counted=table, most=most)
    return [count for (count,) in rows]

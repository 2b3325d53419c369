"""Cut transactions down to baskets: the items that may be frequent, each once."""

from dataclasses import dataclass

from arules_sql.engines import Workspace


@dataclass(frozen=True)
class Baskets:
    """The size of the work table `baskets`, over all segments."""

    count: int
    segments: int
    occurrences: int
    pair_occurrences: int
    longest: int
    had_repeats: bool


def trim(work: Workspace) -> Baskets:
    """Create baskets from transactions, at the work table `thresholds`."""
    count = work.create("baskets", "itemsets/baskets")
    segments, occurrences, pairs, longest, rows = map(int, work.fetch("itemsets/basket_totals")[0])
    return Baskets(count, segments, occurrences, pairs, longest, had_repeats=occurrences != rows)

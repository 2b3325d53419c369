"""Count each rule in every segment, also where it is infrequent."""

from arules_sql.engines import Workspace


def count_across_segments(work: Workspace, by: tuple[str, ...]) -> None:
    """Runs after mining, while the work tables baskets, items, itemsets and rules exist."""

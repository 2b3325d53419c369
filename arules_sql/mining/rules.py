"""Split frequent itemsets into rules, one consequent size after another."""

from arules_sql.engines import Workspace
from arules_sql.mining import limits
from arules_sql.mining.levels import Levels, Progress
from arules_sql.settings import Settings


def find_rules(work: Workspace, settings: Settings, levels: Levels, progress: Progress) -> None:
    """Define the work view `rules` over the itemsets."""
    longest = len(levels.frequent)
    most_items = max(1, min(longest - 1, settings.max_consequent or longest))
    parents = sum(levels.frequent)
    size = total = 0
    while size == 0 or (parents and size < most_items):
        size += 1
        room = settings.max_rules - total
        # Where the limit is within reach, the statement stops as soon as it is passed.
        limit = room + 1 if parents * longest > room else None
        template = "rules/first" if size == 1 else "rules/grow"
        parents = work.create(f"rules_{size}", template, size=size, limit=limit)
        total += parents
        limits.check_rules(settings, total)
        progress(f"consequents of size {size}: {parents:,} rules")
    work.view("rules", "rules/wanted", longest_consequent=size)

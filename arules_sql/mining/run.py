"""One run of mining, from long rows to work tables of itemsets and rules."""

from dataclasses import asdict

from arules_sql.engines import Workspace
from arules_sql.mining.baskets import encode
from arules_sql.mining.levels import Apriori, Levels, Progress
from arules_sql.mining.rules import find_rules
from arules_sql.settings import Settings
from arules_sql.sources import LongRows
from arules_sql.usage.segments import count_across_segments

# A segment is never mined below this count, unless min_count says so.
LEAST_SEGMENT_COUNT = 5


def mine_rows(work: Workspace, rows: LongRows, settings: Settings, progress: Progress) -> Levels:
    work.context.update(
        asdict(settings), by=rows.by, keys=rows.keys, labelled=bool(rows.label), ancestors=False
    )
    baskets = encode(work)
    progress(f"read {baskets.transactions:,} transactions")
    least_count = settings.min_count or (LEAST_SEGMENT_COUNT if rows.by else 1)
    work.create("thresholds", "itemsets/thresholds", chosen=None, least_count=least_count)
    levels = Apriori(work, settings, baskets, progress).run()
    find_rules(work, settings, levels, progress)
    count_across_segments(work, rows.by)
    return levels

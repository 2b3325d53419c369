"""Lay out rule_segments as a grid: a rule a row, a segment a column."""

from dataclasses import dataclass

from arules_sql.pictures.queries import Row, query
from arules_sql.pictures.results import Results, one_an_itemset

CANDIDATES = 40
REVERSALS = 4
MOST_ROWS = 14


@dataclass(frozen=True)
class Comparison:
    rules: list[list[Row]]  # For each rule, its row in each pictured segment.
    sql: str


def compare_segments(results: Results) -> Comparison:
    """Reversals come first, then the selected rules that the fewest segments share."""
    keys = [rule["rule_key"] for rule in one_an_itemset(results.selected)[:CANDIDATES]]
    numbers = [segment.number for segment in results.pictured]
    rows = query(results.model, "segment_rules", segments=numbers, keys=keys, reversals=REVERSALS)
    grid: dict[str, list[Row]] = {}
    for row in sorted(rows, key=lambda row: (row["segment_number"], row["rule_key"])):
        grid.setdefault(row["rule_key"], []).append(row)

    def interest(key: str) -> tuple[bool, int, int]:
        reverses = key not in keys or any(
            cell["finding"] in ("reverses when pooled", "opposite here") for cell in grid[key]
        )
        return not reverses, grid[key][0]["segments_found"], keys.index(key) if key in keys else 0

    return Comparison([grid[key] for key in sorted(grid, key=interest)[:MOST_ROWS]], rows.sql)

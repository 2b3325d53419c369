"""How large the parts of a source may be. docs/input.md states the same numbers."""

from arules_sql.errors import Error

MOST_LINE_BYTES = 16 * 2**20
MOST_COLUMNS = 20_000
MOST_WORKBOOK_BYTES = 2**30
MOST_SHEET_CELLS = 50_000_000


def check_columns(count: int, origin: str) -> None:
    if count > MOST_COLUMNS:
        raise Error(
            f"{origin} has {count:,} columns, and the limit is {MOST_COLUMNS:,}. "
            "Give it as baskets, as long rows or as a sparse frame."
        )

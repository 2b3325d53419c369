"""Whatever users bring becomes one long table: the work view `long_rows`."""

from arules_sql.sources.columns import match_column
from arules_sql.sources.long import read, read_table
from arules_sql.sources.spec import LongRows, Source

__all__ = ["LongRows", "Source", "match_column", "read", "read_table"]

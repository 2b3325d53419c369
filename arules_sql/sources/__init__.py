"""Whatever users bring becomes one long table: the work view `long_rows`."""

from arules_sql.sources.long import read
from arules_sql.sources.spec import LongRows, Source

__all__ = ["LongRows", "Source", "read"]

"""A lazy query for an engine that has none of its own, with the methods of DuckDB's relations."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from arules_sql.engines.base import Engine, Row

if TYPE_CHECKING:
    import pandas
    import pyarrow

SHOWN_ROWS = 20


@dataclass(frozen=True, repr=False)
class Relation:
    """Runs on the server whenever rows are asked for. Conditions and columns are SQL."""

    engine: Engine
    sql: str
    schema: str | None = None

    def filter(self, condition: str) -> Self:
        return self._then("*", f"WHERE {condition}")

    def select(self, *columns: str) -> Self:
        return self._then(", ".join(columns))

    def order(self, order: str) -> Self:
        return self._then("*", f"ORDER BY {order}")

    def limit(self, rows: int) -> Self:
        return self._then("*", f"LIMIT {rows:d}")

    def _then(self, columns: str, clause: str = "") -> Self:
        return replace(self, sql=f"SELECT {columns}\nFROM (\n{self.sql}\n) AS relation\n{clause}")

    @property
    def columns(self) -> list[str]:
        return list(self.limit(0).to_arrow_table().column_names)

    def to_arrow_table(self) -> "pyarrow.Table":
        return self.engine.arrow(self.sql, self.schema)

    def to_arrow_reader(self) -> "pyarrow.RecordBatchReader":
        return self.engine.batches(self.sql, self.schema)

    def df(self) -> "pandas.DataFrame":
        frame: pandas.DataFrame = self.to_arrow_table().to_pandas()
        return frame

    def fetchall(self) -> list[Row]:
        columns = self.to_arrow_table().columns
        return list(zip(*(column.to_pylist() for column in columns), strict=True))

    def __len__(self) -> int:
        return int(self.select("count(*)").fetchall()[0][0])

    def __repr__(self) -> str:
        first = self.limit(SHOWN_ROWS + 1).df()
        more = f"\n(the first {SHOWN_ROWS} rows)" if len(first) > SHOWN_ROWS else ""
        return first.head(SHOWN_ROWS).to_string(index=False) + more

"""Let DuckDB scan, as often as it needs, a library's reader that can be read only once."""

from collections.abc import Callable, Iterable
from typing import Any

import pyarrow
import pyarrow.dataset

Batches = Callable[[list[str]], Iterable[pyarrow.RecordBatch]]


class Streamed(pyarrow.dataset.InMemoryDataset):  # type: ignore[misc]
    """DuckDB asks a dataset for a scanner of the columns that it needs; each gets a new reader."""

    def __init__(self, schema: pyarrow.Schema, batches: Batches) -> None:
        super().__init__(schema.empty_table())
        self._batches = batches

    def scanner(self, columns: list[str] | None = None, filter: Any = None) -> Any:
        # An expression tells which columns it reads only through its text.
        names = [n for n in self.schema.names if not columns or n in columns or n in str(filter)]
        schema = pyarrow.schema([self.schema.field(name) for name in names])
        batches = (batch.select(names).cast(schema) for batch in self._batches(names))
        return pyarrow.dataset.Scanner.from_batches(
            batches, schema=schema, columns=columns, filter=filter
        )

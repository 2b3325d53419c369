"""CSV, with the settings in a second file beside it."""

import csv
from pathlib import Path

import pyarrow
import pyarrow.csv

from arules_sql.errors import Error
from arules_sql.files import written_aside
from arules_sql.text import FORMULA_STARTS, spreadsheet_text
from arules_sql.usage.formats.contents import Contents, as_cells

HEADER_END = b",exported_view,exported_condition"


def write(contents: Contents, path: Path) -> int:
    beside = contents.output.with_name(f"{contents.output.stem}.run.csv")
    with written_aside(beside) as settings_path:
        _check_is_ours(beside)
        _write_rows(contents.settings.to_reader(), settings_path)
        return _write_rows(contents.rows(), path)


def _check_is_ours(settings_path: Path) -> None:
    """The user named the other file, not this one."""
    if settings_path.exists():
        with settings_path.open("rb") as file:
            if not file.readline().rstrip().endswith(HEADER_END):
                raise Error(
                    f"The run's settings would replace {settings_path}, which no export wrote. "
                    "Choose another path."
                )


def _write_rows(rows: pyarrow.RecordBatchReader, path: Path) -> int:
    with path.open("w", encoding="utf-8", newline="") as header:
        csv.writer(header, lineterminator="\n").writerow(map(spreadsheet_text, rows.schema.names))
    total = 0
    with path.open("ab") as file:
        for cells in as_cells(rows, FORMULA_STARTS):
            pyarrow.csv.write_csv(cells, file, pyarrow.csv.WriteOptions(include_header=False))
            total += len(cells)
    return total

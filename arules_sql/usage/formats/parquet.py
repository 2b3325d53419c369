"""Parquet, with the settings in the file's metadata."""

from pathlib import Path

from pyarrow.parquet import ParquetWriter

from arules_sql.usage.formats.contents import Contents

METADATA_KEY = "arules_sql.run"


def write(contents: Contents, path: Path) -> int:
    metadata = {METADATA_KEY: contents.settings_json()}
    rows, total = contents.rows(), 0
    with (
        path.open("wb") as file,
        ParquetWriter(file, rows.schema.with_metadata(metadata)) as writer,
    ):
        for batch in rows:
            writer.write_batch(batch)
            total += len(batch)
    return total

"""Delta and Iceberg tables. Only their own libraries know which rows are current."""

import os
import re
from collections.abc import Iterator
from typing import Any

from arules_sql.engines import Workspace
from arules_sql.errors import Error
from arules_sql.extras import need
from arules_sql.sources.lakes.listing import DELTA, ICEBERG_METADATA, TableFolder
from arules_sql.sources.lakes.stores import Disk

# Iceberg's files then come through the same libraries and settings as all our other files.
_ICEBERG_IO = {"py-io-impl": "pyiceberg.io.fsspec.FsspecFileIO"}
_METADATA_VERSION = re.compile(r"v?(\d+)[-.].*metadata\.json")


def is_table(source: object) -> bool:
    """Whether this is a deltalake or pyiceberg object, told with no import of either."""
    return _is_delta(source) or _is_a(source, "pyiceberg", "Table", "DataScan")


def table_location(table: Any) -> str:
    if _is_delta(table):
        return str(table.table_uri)
    return str(_iceberg_scan(table).table_metadata.location)


def open_table(store: Disk, folder: TableFolder) -> Any:
    if folder.format == DELTA:
        plain = os.environ.get("AWS_ENDPOINT_URL", "").startswith("http://")
        options = {"allow_http": "true"} if plain else None
        return need("deltalake", "delta").DeltaTable(
            store.url(folder.path), storage_options=options
        )
    tables = need("pyiceberg.table", "iceberg")
    metadata = _current_metadata(store, folder.path)
    return tables.StaticTable.from_metadata(store.url(metadata), _ICEBERG_IO)


def read_table(work: Workspace, table: Any) -> str:
    """A relation that gives the same version of the table at every scan."""
    return work.upload(_delta_rows(table) if _is_delta(table) else _iceberg_rows(table))


def _delta_rows(table: Any) -> Any:
    import pyarrow
    from deltalake.exceptions import DeltaProtocolError

    from arules_sql.sources.lakes.streams import Streamed

    try:
        return table.to_pyarrow_dataset()
    except DeltaProtocolError:
        # Only this reader applies deletion vectors and renamed columns, but it prunes no files.
        def batches(columns: list[str]) -> Any:
            return pyarrow.RecordBatchReader.from_stream(table.scan(columns=columns))

        return Streamed(pyarrow.schema(table.schema().to_arrow()), batches)


def _iceberg_rows(table: Any) -> Any:
    from pyiceberg.io.pyarrow import ArrowScan, schema_to_pyarrow

    from arules_sql.sources.lakes.streams import Streamed

    scan = _iceberg_scan(table)
    if scan.limit is not None:
        return scan.to_arrow()  # Which rows a limit takes may differ from scan to scan.
    schema, tasks = scan.projection(), list(scan.plan_files())

    def batches(columns: list[str]) -> Iterator[Any]:
        reader = ArrowScan(
            scan.table_metadata,
            scan.io,
            schema.select(*columns),
            scan.row_filter,
            scan.case_sensitive,
        )
        # Given all the files at once, pyiceberg reads ahead until memory holds them all.
        for task in tasks:
            yield from reader.to_record_batches([task])

    return Streamed(schema_to_pyarrow(schema, include_field_ids=False), batches)


def _current_metadata(store: Disk, path: str) -> str:
    """The metadata file to read, or the table's folder where a hint in it names that file."""
    if path.endswith(ICEBERG_METADATA):
        return path
    names = store.names(f"{path}/metadata")
    if "version-hint.text" in names:
        return path
    versions = sorted((int(m[1]), m[0]) for m in map(_METADATA_VERSION.fullmatch, names) if m)
    numbers = [number for number, _ in versions]
    # Two first versions are two tables in one folder; of two last ones, one was never committed.
    if not numbers or numbers.count(numbers[0]) > 1 or numbers.count(numbers[-1]) > 1:
        raise Error(
            f"Only its catalog knows the current version of the Iceberg table {store.url(path)}. "
            f"Give its current {ICEBERG_METADATA} file, or the table that pyiceberg loads."
        )
    return f"{path}/metadata/{versions[-1][1]}"


def _iceberg_scan(table: Any) -> Any:
    return table.scan() if _is_a(table, "pyiceberg", "Table") else table


def _is_delta(source: object) -> bool:
    return _is_a(source, "deltalake", "DeltaTable")


def _is_a(source: object, package: str, *names: str) -> bool:
    return any(
        kind.__name__ in names and kind.__module__.startswith(package)
        for kind in type(source).__mro__
    )

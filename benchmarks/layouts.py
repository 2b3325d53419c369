"""Write the same transactions in each layout and container."""

from pathlib import Path
from typing import Any

import duckdb

from arules_sql.engines.duck import DIALECT

LAYOUTS = (
    "long.parquet",
    "long.csv",
    "long.csv.gz",
    "long.jsonl",
    "long.xlsx",
    "baskets.csv",
    "baskets.dat",
    "padded.csv",
    "list.parquet",
    "list.csv",
    "list.jsonl",
    "one-hot.parquet",
    "one-hot.csv",
    "one-hot.arff",
    "attributes.csv",
)
# A dense table of every item would measure the writing of zeros.
MOST_COLUMNS = 200
MOST_SHEET_ROWS = 1_048_575


def write_layout(long_file: Path, name: str, folder: Path) -> tuple[Path, dict[str, Any]]:
    """Rewrite a Parquet file of transaction_id and item as one of LAYOUTS.

    Returns the new file and the options that reading it needs. One-hot and attribute tables keep
    the commonest MOST_COLUMNS items; baskets.dat numbers the items.
    """
    if name not in LAYOUTS:
        raise ValueError(f"name must be one of {', '.join(LAYOUTS)}")
    layout, _, container = name.partition(".")
    path = folder / f"{long_file.stem}-{name}"
    target = DIALECT.literal(path)
    with duckdb.connect() as connection:
        connection.read_parquet(str(long_file)).create_view("long")
        query = _query(connection, layout, container)
        if container == "xlsx":
            frame = connection.sql(query).df()
            if len(frame) > MOST_SHEET_ROWS:
                raise ValueError(f"a sheet holds at most {MOST_SHEET_ROWS:,} rows")
            frame.to_excel(path, index=False)
        elif container == "arff":
            _write_arff(connection.sql(query), path)
        elif layout == "baskets":
            connection.execute(f"COPY ({query}) TO {target} (FORMAT csv, HEADER false, QUOTE '')")
        else:
            file_format = container.removesuffix(".gz").removesuffix("l")
            connection.execute(f"COPY ({query}) TO {target} (FORMAT {file_format})")
    return path, {"layout": layout} if layout in ("attributes", "baskets") else {}


def _query(connection: duckdb.DuckDBPyConnection, layout: str, container: str) -> str:
    if layout == "long":
        return "FROM long"
    item = "CAST(item AS VARCHAR)"
    rows = "long"
    if container == "dat":
        rows = "(SELECT transaction_id, dense_rank() OVER (ORDER BY item) AS item FROM long)"
    elif layout == "baskets":
        item = f"""'"' || replace({item}, '"', '""') || '"'"""
    lists = (
        f"(SELECT transaction_id, list({item}) AS items FROM {rows} GROUP BY 1 ORDER BY 1) AS lists"
    )
    if layout == "baskets":
        return f"SELECT array_to_string(items, '{' ' if container == 'dat' else ','}') FROM {lists}"
    if layout == "list":
        items = "array_to_string(items, '|')" if container == "csv" else "items"
        return f"SELECT transaction_id, {items} AS items FROM {lists}"
    if layout == "padded":
        [(longest,)] = connection.sql(f"SELECT max(len(items)) FROM {lists}").fetchall()
        cells = [f'items[{place}] AS "Item {place}"' for place in range(1, longest + 1)]
    else:
        commonest = f"SELECT {item} FROM long GROUP BY 1 ORDER BY count(*) DESC, 1"
        cell = "CAST({} AS INTEGER)" if layout == "one-hot" else "CASE WHEN {} THEN 'yes' END"
        cells = [
            f"{cell.format(f'list_contains(items, {DIALECT.literal(name)})')} "
            f"AS {DIALECT.identifier(name)}"
            for (name,) in connection.sql(commonest).limit(MOST_COLUMNS).fetchall()
        ]
    return f"SELECT transaction_id, {', '.join(cells)} FROM {lists}"


def _write_arff(rows: duckdb.DuckDBPyRelation, path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.write("@relation baskets\n")
        file.writelines(f'@attribute "{name}" {{t}}\n' for name in rows.columns[1:])
        file.write("@data\n")
        for batch in rows.to_arrow_reader(10_000):
            for row in zip(*(column.to_pylist() for column in batch.columns[1:]), strict=True):
                file.write(",".join("t" if cell else "?" for cell in row) + "\n")

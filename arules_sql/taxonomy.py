"""Read a taxonomy: a table of item, parent, grandparent and so on."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from arules_sql.engines import Workspace, local_workspace
from arules_sql.errors import Error
from arules_sql.sources import lakes, match_column, read_table
from arules_sql.sources.containers import table_name

if TYPE_CHECKING:
    import pyarrow


def read_taxonomy(work: Workspace, taxonomy: Any, level: str | None) -> str:
    """Create the work tables taxonomy_links and taxonomy, and return where they came from."""
    if isinstance(taxonomy, str) and _names_table(taxonomy):
        relation = table_name(work.engine.dialect, taxonomy)
    else:
        relation = work.upload(_as_table(taxonomy))
    item, *categories = work.engine.columns(f"SELECT * FROM {relation} AS taxonomy")
    if not categories:
        raise Error(f"A taxonomy needs an item column and one of categories, not only {item}.")
    if level is not None:
        categories = [match_column(level, categories, "level")]
    work.create("taxonomy_rows", "taxonomy/columns", relation=relation, columns=[item, *categories])
    work.create("taxonomy_links", "taxonomy/links", categories=categories, level=level)
    work.create("taxonomy", "taxonomy/mined_as", level=level)
    return lakes.origin(taxonomy)


def _names_table(name: str) -> bool:
    file_endings = (".csv", ".tsv", ".txt", ".gz", ".parquet", ".xlsx", ".json", ".jsonl")
    looks_like_path = "/" in name or os.sep in name or name.lower().endswith(file_endings)
    return not (looks_like_path or Path(name).exists())


def _as_table(taxonomy: Any) -> "pyarrow.Table":
    """Files and frames are read here, whichever engine mines."""
    if isinstance(taxonomy, Mapping):
        import pyarrow

        parents = [parent if parent is None else str(parent) for parent in taxonomy.values()]
        return pyarrow.table({"item": list(map(str, taxonomy)), "category": parents})
    with local_workspace() as local:
        return local.engine.arrow(f"SELECT * FROM {read_table(local, taxonomy)[0]} AS taxonomy")

"""Read other data as baskets of a model's items."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any

from arules_sql.engines import Workspace
from arules_sql.errors import Error
from arules_sql.model import Model
from arules_sql.settings import from_arguments
from arules_sql.sources import LongRows, Source, read
from arules_sql.templates import Tables

# What results call their own columns, which a transaction's column must not be confused with.
RESULT_COLUMNS = {
    *("rank", "item", "label", "rule_id", "rule", "antecedent", "count"),
    *("confidence", "lift", "leverage", "transaction_value"),
}


def describe(source: Any, reading: Mapping[str, Any]) -> Source:
    return from_arguments(Source, {"source": source}, reading)


@contextmanager
def model_workspace(model: Model) -> Iterator[Workspace]:
    """A workspace whose templates read the model too."""
    with model.engine.workspace() as work:
        work.context.update(
            model=Tables(partial(model.engine.qualify, model.name)),
            by=model.by,
            has_taxonomy=model.has("model_taxonomy"),
        )
        yield work


def read_baskets(work: Workspace, model: Model, source: Source) -> int:
    """Create new_baskets and what `holders.walk` needs, but for `wanted`.

    Returns 0 if no basket holds a frequent item of the model.
    """
    rows = _read_like_the_run(work, model, source)
    work.context.update(
        keys=rows.keys, key_names=_key_names(rows, model.by), valued=bool(source.value)
    )
    work.create("new_baskets", "usage/baskets/numbered")
    work.view("held_items", "usage/baskets/held_items")
    if source.value:
        work.create("item_values", "usage/validate/item_values")
    words = work.create("item_words", "usage/holders/item_words")
    work.view("nodes", "usage/baskets/nodes")
    work.tune_for_mining()
    return words


def _read_like_the_run(work: Workspace, model: Model, source: Source) -> LongRows:
    """Columns that the user does not name are those of the run, as far as the source has them."""
    if source.by and len(source.by) != len(model.by):
        segments = f"by {', '.join(model.by)}" if model.by else "without segments"
        raise Error(f"by must name one column for each of the model's, which was mined {segments}.")
    source = replace(source, by=source.by or model.by)
    [(transaction, item)] = work.fetch("usage/baskets/run_columns")
    stored = {"transaction": tuple(json.loads(transaction or "[]")), "item": item}
    defaults = [(name, value) for name, value in stored.items() if value and not vars(source)[name]]
    problems = []
    for size in range(len(defaults), -1, -1):
        for tried in combinations(defaults, size):
            try:
                return read(work, replace(source, **dict(tried)))
            except Error as error:
                if not tried or "There is no column" not in str(error):
                    problems.append(error)
    raise problems[0]


def _key_names(rows: LongRows, by: tuple[str, ...]) -> dict[int, str]:
    """The key columns that a result shows, by number. A segment column is there already."""
    taken = RESULT_COLUMNS | {name.lower() for name in by}
    return {
        number: f"transaction_{name}" if name.lower() in taken else name
        for number, name in enumerate(rows.transaction or ("transaction_id",), 1)
        if name not in rows.by
    }

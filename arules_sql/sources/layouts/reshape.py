"""Take from a table what a plan asks for: long rows, or a list of items a row."""

import math
import re
from dataclasses import replace
from typing import Any, NamedTuple

from arules_sql.engines import Table, Workspace
from arules_sql.errors import Error
from arules_sql.sources import clues
from arules_sql.sources.layouts.bins import Cuts, find_bins
from arules_sql.sources.layouts.checks import check_in_every_file, check_numbering
from arules_sql.sources.layouts.conditions import typed_columns, value_expression
from arules_sql.sources.layouts.missing import find_missing
from arules_sql.sources.spec import Source
from arules_sql.sources.table import PACKED, Container, Plan, SourceTable, kind


class Extract(NamedTuple):
    table: Table
    # The words for "missing" that each of its columns still holds.
    missing: dict[str, list[str]]
    cuts: Cuts | None


def extract(
    work: Workspace,
    container: Container,
    plan: Plan,
    source: Source,
    *,
    scan_once: bool,
    earlier_cuts: Cuts | None = None,
) -> Extract:
    check_in_every_file(container, plan)
    if plan.layout != "long" and plan.transaction and not source.transaction:
        check_numbering(container, plan)

    def use(table: SourceTable) -> Extract:
        rescan = table.rescan and not scan_once and not has_subquery(source)
        table = replace(table, missing=plan.missing, rescan=rescan)
        inputs = _inputs(work, table, plan, source)
        layout, cuts = inputs["plan"].layout, None
        if layout == "attributes":
            numeric = [name for name in plan.cells if name not in container.categories]
            bins = inputs["bins"] = find_bins(work, inputs, numeric, source.bins, earlier_cuts)
            cuts = {name: list(filter(math.isfinite, b.cuts)) for name, b in bins.items() if b.cuts}
        # Row numbers and anything parsed must be stored; a native list with ids need not be.
        native = plan.transaction and inputs["kinds"].get(inputs["plan"].item) == "list"
        step = work.view if rescan and (layout == "long" or native) else work.table
        template = f"sources/{layout.replace('-', '_')}"
        if plan.transaction or not work.stores_in_order():
            rows = step(template, **inputs)
        else:
            # Numbering the rows on their way would leave all the parsing to one thread.
            stored = work.table("sources/unnumbered", rows=work.fused(template, **inputs))
            rows = replace(work.view("sources/numbered", rows=stored), counted_rows=stored.rows)
        return Extract(rows, find_missing(work, rows, plan, report=source.missing is None), cuts)

    return container.scan(plan, use)


def has_subquery(source: Source) -> bool:
    """In a work view, a subquery would look for the user's tables among ours."""
    return bool(re.search(r"\b(select|from)\b", f"{source.where} {source.value}", re.IGNORECASE))


def _inputs(work: Workspace, table: SourceTable, plan: Plan, source: Source) -> dict[str, Any]:
    """What the template of any layout reads."""
    if PACKED in table.types:
        plan = replace(plan, layout="list", item=PACKED)
    if plan.layout not in ("long", "list") and work.engine.dialect.name != "duckdb":
        raise Error(f"The layout {plan.layout} needs DuckDB. Other engines read long and list.")
    kinds = {name: kind(type_name) for name, type_name in table.types.items()}
    value = value_expression(work, table, source.value)
    return {
        "table": table,
        "plan": plan,
        "kinds": kinds,
        "where": source.where,
        "value": value,
        "typed": typed_columns(work, table, kinds, source.where, value),
        "present": sorted(clues.PRESENT),
        "absent": sorted(clues.ABSENT),
        "all_numbers": all(kinds.get(name) in ("number", "float") for name in plan.cells),
    }

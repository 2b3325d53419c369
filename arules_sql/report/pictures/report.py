"""A model as one HTML file that a manager can read, offline."""

import json
import os
from operator import itemgetter
from pathlib import Path
from typing import Any

from arules_sql.extras import need
from arules_sql.report.inputs import inputs_of_model
from arules_sql.report.pictures import figures, labels, theme
from arules_sql.report.pictures.catalogue import Catalogue
from arules_sql.report.pictures.comparison import compare_segments
from arules_sql.report.pictures.network import LEAST_PIXELS, NETWORK_RULES, network
from arules_sql.report.pictures.packing import packed, packed_tables
from arules_sql.report.pictures.page import page_output, render_page, write_page
from arules_sql.report.pictures.results import Results, one_an_itemset
from arules_sql.report.queries import Row, Rows, query, shown_sql
from arules_sql.report.summary import opening, outcome
from arules_sql.report.summary.findings import FEW_TRANSACTIONS, all_fates, varied
from arules_sql.report.summary.sequences import find_sequences
from arules_sql.stored.cutoffs import FATES
from arules_sql.stored.schema import Schema

MOST_BYTES = 11_900_000
FINDINGS = 25
SEQUENCE_RULES = 8
SEQUENCE_PATTERNS = 15
# Bundles and substitutes get so many lines, picked from so many rows.
LINES = 8
SHORTLIST = 1000


def report(
    model: Schema,
    path: str | os.PathLike[str],
    *,
    title: str | None = None,
    overwrite: bool = False,
) -> Path:
    """Write the model as one self-contained HTML file, and return its path."""
    output = page_output(path, inputs_of_model(model), overwrite)
    context: dict[str, Any] = {"rules": None, "sequences": None, "title": title}
    context.update(name=model.name, is_outdated=bool(model.stand_ins), given=opening.given)
    if model.has("sequences"):
        context["sequences"] = find_sequences(model, SEQUENCE_PATTERNS, SEQUENCE_RULES)
    if model.has("rules") or not context["sequences"]:
        context["plotly"] = need("plotly.offline", "plot").get_plotlyjs()
        rules = Results(model)
        catalogue = Catalogue(rules)
        for segment in rules.segments:
            segment.fates = catalogue.fates[segment.facts["segment_id"]]
        context.update(_findings(rules), **_other_sections(rules, catalogue))
        context["data"] = {"page": packed(_for_scripts(rules, catalogue))}
        room = MOST_BYTES - len(render_page("report", **context).encode())
        context["data"].update(packed_tables(catalogue.tables(), room))
    return write_page("report", output, **context)


def _findings(rules: Results) -> dict[str, Any]:
    misleading = [rule for rule in rules.shown if rule["zone"] == "misleading"]
    misleading.sort(key=lambda rule: (-rule["count"], -rule["confidence"]))
    return {
        "rules": rules,
        "runs": rules.query("run"),
        "funnel": Rows([], shown_sql(rules.model, "pictures/funnel", fates=FATES)),
        "fates": all_fates(rules.segments),
        "outcome": outcome,
        "best": rules.varied(rules.selected, FINDINGS),
        "others": one_an_itemset(rules.others),
        "misleading": one_an_itemset(misleading),
        "few_transactions": FEW_TRANSACTIONS,
    }


def _other_sections(rules: Results, catalogue: Catalogue) -> dict[str, Any]:
    return {
        "catalogue": catalogue,
        "substitutes": varied(catalogue.substitutes, itemgetter("item_a", "item_b"), LINES),
        "bundles": _bundles(rules) if rules.model.has("model_bundles") and rules.segments else None,
        "comparison": compare_segments(rules, catalogue) if rules.by and rules.segments else None,
        "levels": rules.query("levels"),
        "networked": len(_networked(rules)),
        "network_pixels": LEAST_PIXELS,
    }


def _bundles(rules: Results) -> dict[str, Any]:
    numbers = {segment.facts["segment_id"]: segment.number for segment in rules.pictured}
    found = query(rules.model, "summary/bundles", segment_ids=list(numbers), most=SHORTLIST)
    for row in found:
        row["segment_number"] = numbers[row["segment_id"]]
    lines = {n: varied(found.of(n), itemgetter("items"), LINES) for n in numbers.values()}
    return {"found": found, "lines": lines}


def _networked(rules: Results) -> list[Row]:
    return one_an_itemset(rules.selected)[:NETWORK_RULES]


def _for_scripts(rules: Results, catalogue: Catalogue) -> dict[str, Any]:
    drawn = {
        "space": figures.rule_space(rules.shown, rules.cutoffs),
        "network": network(_networked(rules)),
    }
    for number in (segment.number for segment in rules.pictured):
        drawn[f"items-{number}"] = figures.item_frequencies(rules.commonest.of(number))
        drawn[f"sensitivity-{number}"] = figures.sensitivity(rules.sensitivity.of(number))
    tests = outcome.applied_tests(rules.segments) if rules.segments else []
    return {
        "figures": {name: json.loads(figure.to_json()) for name, figure in drawn.items()},
        "darkColours": theme.DARK,
        "segments": [
            {
                "name": rules.name_of(segment),
                "values": labels.listed(segment.values),
                "baskets": segment.facts["transactions"],
                "rules": segment.fates.total(),
                "selected": segment.fates["selected"],
            }
            for segment in rules.segments
        ],
        "itemCount": len(catalogue.items),
        "faults": {test.fate: test.fault for test in tests},
        "queries": catalogue.queries(),
    }

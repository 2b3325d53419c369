"""All that a reader can look up: items, their rules, their partners and their substitutes."""

from collections import Counter
from functools import cached_property
from typing import Any

from arules_sql.report.pictures import labels, words
from arules_sql.report.pictures.packing import Table
from arules_sql.report.pictures.results import Results
from arules_sql.report.queries import Row, Rows
from arules_sql.stored.cutoffs import FATES
from arules_sql.templates import Tables

MOST_RULES = 100_000
MOST_PARTNERS = 300_000
# Every item gets this many of its rules before any gets more.
FIRST_RULES = 5
# Items take so many turns, and any room that is left goes to the best rules.
MOST_TURNS = 100
# Marks a place in a query for the page's script to fill. No engine allows it in a name.
SLOT = "\0"
ASKED = ("rule_quality", "selected_rules", "with_item", "partners", "substitutes")


class Catalogue:
    def __init__(self, results: Results) -> None:
        self._results = results
        self.has_related = bool(results.facts.get("related"))
        self.items = results.query("lookup/items", has_related=self.has_related)
        numbers = {each.facts["segment_id"]: each.number for each in results.segments}
        for item in self.items:
            item.update(segment_number=numbers[item["segment_id"]], selected=0)
        self.by_id = {item["item_id"]: item for item in self.items}
        judged = results.query(
            "lookup/rules", fates=FATES, few=FIRST_RULES, most_turns=MOST_TURNS, limit=MOST_RULES
        )
        self.rules = [row for row in judged if row["rule_id"] is not None]
        # How many rules met each fate in each segment.
        self.fates: dict[int, Counter[str]] = {segment_id: Counter() for segment_id in numbers}
        for row in judged:
            if row["item_id"] is None:
                self.fates[row["segment_id"]][row["fate"]] = row["rules"]
            else:
                self.by_id[row["item_id"]]["selected"] = row["rules"]

    @cached_property
    def substitutes(self) -> Rows:
        return self._results.query("substitutes") if self.has_related else Rows([], "")

    def tables(self) -> dict[str, Table]:
        """Each has the rows that matter most first. An item is named by its place in `items`."""
        place = {item["item_id"]: place for place, item in enumerate(self.items)}
        substitutes = self._substitute_rows()
        shunned = Counter(row[side] for row in substitutes for side in ("item", "other"))
        partners: list[Row] = []
        if self.has_related:
            partners = self._results.query("lookup/partners", limit=MOST_PARTNERS)
        return {
            "items": [self._item_row(item, shunned[n]) for n, item in enumerate(self.items)],
            "rules": [_rule_row(rule, place) for rule in self.rules],
            "partners": [
                {
                    "item": place[pair["item_id"]],
                    "other": place[pair["related_id"]],
                    "count": pair["count"],
                    "adjusted": words.rounded(pair["adjusted_lift"]),
                }
                for pair in partners
            ],
            "substitutes": substitutes,
        }

    def queries(self) -> dict[str, str]:
        return {part: self._asked(part) for part in ASKED}

    def _asked(self, part: str) -> str:
        model = self._results.model
        return model.engine.dialect.render(
            "report/pictures/lookup/asked",
            part=part,
            model=Tables(str),
            by=model.by,
            has_related=self.has_related,
            slot=Tables(lambda name: f"{SLOT}{name}{SLOT}"),
        )

    def _item_row(self, item: Row, substitutes: int) -> Row:
        code = item["code"]
        if len(code) <= labels.MOST_CHARACTERS and code.isprintable():
            literal = self._results.model.engine.dialect.literal(code)
        else:
            literal = self._asked("long_item").replace(f"{SLOT}items{SLOT}", str(item["item_id"]))
        return {
            "label": labels.label(item["label"]),
            "code": "" if code == item["label"] else labels.label(code),
            "literal": literal,
            "segment": item["segment_number"],
            **{name: item[name] for name in ("count", "rules", "selected", "partners")},
            "substitutes": substitutes,
        }

    def _substitute_rows(self) -> Table:
        place: dict[tuple[int, Any], int] = {
            (item["segment_number"], item["item"]): place for place, item in enumerate(self.items)
        }
        return [
            {
                "item": place[pair.get("segment_number", 1), pair["item_a"]],
                "other": place[pair.get("segment_number", 1), pair["item_b"]],
                "count": pair["count"],
                "expected": round(pair["expected"]),
            }
            for pair in self.substitutes
        ]


def _rule_row(rule: Row, place: dict[int, int]) -> Row:
    return {
        **{side: [place[item] for item in rule[side]] for side in ("antecedent", "consequent")},
        **{name: rule[name] for name in ("place", "count", "verdict", "fate")},
        "antecedentCount": rule["antecedent_count"],
        "consequentCount": rule["consequent_count"],
        "adjusted": words.rounded(rule["adjusted_lift"]),
    }

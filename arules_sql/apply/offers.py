"""Work out the offers for a table of baskets."""

import math

from arules_sql.apply.baskets import NewBaskets
from arules_sql.apply.ranking import Ranking
from arules_sql.counting.recount import walk
from arules_sql.engines import Table

# Scores are summed for so many of the baskets' items at a time, which the processor's cache holds.
MOST_PART_ITEMS = 40_000
BYTES_PER_ITEM = 4_000


def make_offers(
    source: NewBaskets, baskets: Table, held_items: Table, ranking: Ranking
) -> tuple[Table, dict[str, Table]]:
    """The offers for these of a source's baskets, and the reasons of each basis that they name."""
    work = source.work
    inputs = {**source.inputs, **ranking.inputs, "held_items": held_items}
    reasons = {
        basis: work.table("apply/recommend/reasons", **inputs, basis=basis)
        for basis in ranking.bases
    }
    offers = None
    if rules := reasons.get("rule"):
        for batch in walk(work, source.ask(held_items, rules, "antecedent_id")):
            offers = work.table(
                "apply/recommend/winners", offers, **vars(batch), **inputs, reasons=rules
            )
    elif pairs := reasons.get("related"):
        work.tune_for_mining()
        most = math.ceil(min(MOST_PART_ITEMS, work.memory / BYTES_PER_ITEM))
        for low, high in work.fetch("apply/recommend/part_bounds", **inputs, most=most) or [(0, 0)]:
            offers = work.table(
                "apply/recommend/scored", offers, **inputs, reasons=pairs, low=low, high=high
            )
    if ranking.predicts:
        tables = {"baskets": baskets, "offers": offers, "classes": reasons["seller"]}
        return work.table("apply/recommend/predictions", **inputs, **tables, rules=rules), reasons
    by_basis = [offers] if offers else []
    if sellers := reasons.get("seller"):
        inputs["offers"] = work.fused("apply/recommend/all_offers", by_basis=by_basis)
        by_basis.append(
            work.table("apply/recommend/padding", **inputs, baskets=baskets, sellers=sellers)
        )
    return work.fused("apply/recommend/all_offers", by_basis=by_basis), reasons

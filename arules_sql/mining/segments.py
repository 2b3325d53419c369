"""Count each rule in every segment, also where it is infrequent."""

from dataclasses import dataclass

from arules_sql.counting.recount import Question, recount
from arules_sql.engines import Steps, Table
from arules_sql.errors import LimitError
from arules_sql.mining.plan import Plan
from arules_sql.mining.transactions import Encoded


@dataclass(frozen=True)
class AcrossSegments:
    counts: Table
    nodes: Table
    known: Table
    transactions: Table


def count_across_segments(
    work: Steps,
    plan: Plan,
    encoded: Encoded,
    max_rules: int,
    *,
    items: Table,
    itemsets: Table,
    rules: Table,
) -> AcrossSegments:
    def check(counts: int) -> None:
        # A rule needs three counts in each segment.
        if counts > 3 * max_rules:
            raise LimitError(
                f"Counting each rule in every segment would pass max_rules ({max_rules:,}). Use "
                "fewer segments, raise min_support or min_confidence, or raise max_rules."
            )

    shared_ids = work.table("mining/segments/shared_ids", itemsets=itemsets)
    nodes = work.table("mining/segments/nodes", itemsets=itemsets, shared_ids=shared_ids)
    wanted = work.table("mining/segments/wanted", rules=rules, shared_ids=shared_ids)
    known = work.table(
        "mining/segments/known", **vars(encoded), items=items, itemsets=itemsets, wanted=wanted
    )
    held_items = work.fused("mining/segments/held_items", **vars(encoded), known=known)
    question = Question(
        work.table("counting/recount/item_words", held_items=held_items), nodes, wanted
    )
    counts, _ = recount(work, plan.batches(question), wanted, check=check)
    return AcrossSegments(counts, nodes, known, encoded.transactions)

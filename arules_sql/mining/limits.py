"""Refuse a result that will be too large, as early as that is certain."""

from collections.abc import Mapping
from math import comb

from arules_sql.errors import LimitError
from arules_sql.settings import Settings

# The subsets of this many items pass any limit, so there is no need to count further.
PLENTY = 64


def check_itemsets(settings: Settings, at_least: int) -> None:
    if at_least > settings.max_itemsets:
        raise LimitError(
            f"The result would pass max_itemsets ({settings.max_itemsets:,}). Raise min_support "
            "or min_count, set max_length, leave out dominant items with exclude or max_support, "
            "or raise max_itemsets."
        )


def check_rules(settings: Settings, at_least: int) -> None:
    if at_least > settings.max_rules:
        raise LimitError(
            f"The result would pass max_rules ({settings.max_rules:,}). Raise min_confidence, "
            "min_support or min_count, set max_consequent or max_length, or raise max_rules."
        )


def subsets(items: int, max_length: int | None) -> int:
    """How many subsets so many items have, or else a number that passes any limit."""
    longest = min(items, max_length or items, PLENTY)
    return sum(comb(items, size) for size in range(1, longest + 1))


def check_outlook(settings: Settings, found: int, prefix: int, perfect: Mapping[int, int]) -> None:
    """`perfect` says how many prefixes of length `prefix` have each number of perfect extensions.

    Such a prefix is frequent with any set of them, and implies any set of them with certainty.
    """
    room = min(PLENTY, settings.max_length - prefix) if settings.max_length else PLENTY
    itemsets = rules = 0
    for extensions, prefixes in perfect.items():
        for added in range(2, min(extensions, room) + 1):
            ways = prefixes * comb(extensions, added)
            longest = min(added, settings.max_consequent or added)
            itemsets += ways
            rules += ways * sum(comb(added, moved) for moved in range(1, longest + 1))
    check_itemsets(settings, found + itemsets)
    if not (settings.antecedent or settings.consequent):
        check_rules(settings, rules)

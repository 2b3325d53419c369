"""The measures of rules and itemsets, against R's arules and against their definitions."""

import csv
import math
import re
from itertools import combinations

import pytest

from judgement.oracle import Oracle, by_sides, mine, mine_file, records, tangled_baskets
from support import ROOT, brute_itemsets, random_baskets, rows


def snake_case(name):
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()


def test_measures_match_r(data, groceries):
    path = data.parent / "expected" / "groceries_measures.csv"
    if not path.exists():
        pytest.skip("the measures that R's arules gives are not beside the public data")
    model = groceries(min_support=0.005, max_consequent=1)
    found, quality = by_sides(model, "rule_measures"), by_sides(model, "rule_quality")
    with path.open(newline="") as file:
        expected = list(csv.DictReader(file))
    assert len(found) == len(expected) == 482
    for row in expected:
        sides = tuple(
            tuple(sorted(row.pop(side).split("|"))) for side in ("antecedent", "consequent")
        )
        assert quality[sides]["is_redundant"] == (row.pop("is_redundant") == "TRUE")
        assert len(row) == 43
        values = {snake_case(name): float(value) for name, value in row.items()}
        assert {name: found[sides][name] for name in values} == pytest.approx(values, rel=1e-6)
        assert quality[sides]["p_value"] == pytest.approx(values["fishers_exact_test"], 1e-6, 0)


@pytest.mark.parametrize("options", [{}, {"min_lift": 1.5}, {"min_confidence": 0.9}])
def test_measures_that_follow_their_published_definitions(options):
    baskets = [[*basket, "j"] if "a" in basket else basket for basket in tangled_baskets(1, 120)]
    oracle, n = Oracle(baskets), len(baskets)
    with mine(baskets, min_count=9, **options) as model:
        found = by_sides(model, "rule_measures")
    assert max(len(antecedent) for antecedent, _ in found) >= 5
    for (antecedent, consequent), row in found.items():
        a, b = oracle.count(antecedent) / n, oracle.count(consequent) / n
        both = oracle.count(antecedent, consequent) / n
        violation, by_chance = a + b - 2 * both, a * (1 - b) + b * (1 - a)
        best = oracle.best_shorter(antecedent, consequent)
        expected = {
            "casual_support": 1 - violation,
            "casual_confidence": (both / a + (1 - a - b + both) / (1 - b)) / 2,
            "least_contradiction": (both - (a - both)) / b,
            "collective_strength": (1 - violation) / (1 - by_chance) * by_chance / violation
            if violation
            else math.inf,
            "zhang": (both - a * b) / max(both * (1 - a), a * (b - both)),
            "improvement": best and both / a - best,
            "lic": best and (both / a / b) / (best / b),
            "boost": best and both / a / best,
        }
        assert {name: row[name] for name in expected} == pytest.approx(expected)


def test_zero_over_zero_is_null_and_more_over_zero_is_infinite():
    with mine([["p", "q", "all"], ["p", "q", "all"], ["all"]], min_count=1) as model:
        found = by_sides(model, "rule_measures")
    endless = ("conviction", "odds_ratio", "relative_risk", "sebag", "collective_strength")
    assert {found[("p",), ("q",)][name] for name in endless} == {math.inf}
    undefined = ("conviction", "odds_ratio", "phi", "chi_squared", "certainty", "yule_y", "lambda")
    assert {found[("p",), ("all",)][name] for name in undefined} == {None}


@pytest.mark.parametrize(("seed", "max_length"), [(0, None), (1, None), (2, 3)])
def test_itemset_flags_and_measures(seed, max_length):
    baskets = [[*basket, "always"] for basket in random_baskets(seed, 50, 8)]
    counts = brute_itemsets(baskets, min_count=3, max_length=max_length)
    with mine(baskets, min_count=3, max_length=max_length) as model:
        found = records(model, "itemsets")
    assert len(found) == len(counts)
    for row in found:
        items, count = set(row["items"]), row["count"]
        above = [counts[other] for other in counts if items < set(other)]
        below = [len(baskets), *(counts[other] for other in counts if items > set(other))]
        singles = [counts[item,] for item in items]
        assert row["is_closed"] == (count not in above)
        assert row["is_maximal"] == (not above)
        assert row["is_generator"] == (count not in below)
        assert row["all_confidence"] == count / max(singles)
        assert row["cross_support"] == min(singles) / max(singles)


FLAGS = """
    SELECT count(*), count_if(is_closed), count_if(is_maximal), count_if(is_generator) FROM itemsets
"""


def test_flags_of_groceries(groceries):
    assert rows(groceries(), FLAGS) == [(13_492, 13_464, 7_794, 13_464)]


@pytest.mark.parametrize(
    ("name", "support", "expected"),
    [
        ("mushroom", 0.1, (574_431, 4_885, 547)),
        ("chess", 0.8, (8_227, 5_083, 226)),
        ("retail", 0.001, (7_589, 7_572, 3_452)),
    ],
)
def test_closed_and_maximal_counts(data, name, support, expected):
    options = {"min_support": support, "min_confidence": 1, "max_consequent": 1}
    with mine_file(data / f"{name}.parquet", **options) as model:
        assert rows(model, FLAGS)[0][:3] == expected


def test_cooccurrence_holds_every_pair_of_the_top_items():
    baskets = random_baskets(3, 200, 40)
    oracle = Oracle(baskets)
    items = sorted({item for basket in baskets for item in basket})
    top = sorted(sorted(items, key=lambda item: -oracle.count([item]))[:30])
    expected = [
        (a, b, a, b, both, both * 200 / (oracle.count([a]) * oracle.count([b])))
        for a, b in combinations(top, 2)
        for both in [oracle.count([a, b])]
    ]
    assert {0, 1} < {row[4] for row in expected}
    with mine(baskets, min_count=2) as model:
        assert rows(model, "SELECT * FROM cooccurrence") == expected


def test_every_measure_is_documented():
    page = (ROOT / "docs" / "measures.md").read_text()
    documented = set(re.findall(r"`(\w+)`", "".join(re.findall(r"^\|[^|]+", page, re.MULTILINE))))
    with mine([["p", "q"]], min_count=1) as model:
        columns = model.rule_measures.columns
    measures = set(columns[columns.index("support") :])
    assert measures | {"count", "all_confidence", "cross_support"} == documented

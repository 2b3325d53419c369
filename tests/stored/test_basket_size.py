"""No rule is selected that the sizes of baskets explain, and real ones stay."""

import random
from collections import Counter
from itertools import combinations

import duckdb
import pyarrow.parquet
import pytest

import arules_sql

from stored.oracle import Oracle, by_sides, mine, records, tangled_baskets
from support import cli, long_table, rows, scalar


def unrelated(rng, items, skew, baskets=3000, mean=5):
    """Baskets of geometric sizes, whose items are drawn with no regard to each other."""
    weights = [1 / (rank + 1) ** skew for rank in range(items)]
    return [
        sorted(range(items), key=lambda item: rng.expovariate(weights[item]))[
            : 1 + int(rng.expovariate(1 / mean))
        ]
        for _ in range(baskets)
    ]


def shuffled(baskets, rng, sweeps=20):
    """Every basket keeps its size, and every item its count."""
    baskets = [list(basket) for basket in baskets]
    cells = [(basket, place) for basket in baskets for place in range(len(basket))]
    for _ in range(sweeps):
        for (one, i), (other, j) in zip(cells, rng.sample(cells, len(cells)), strict=True):
            if one[i] not in other and other[j] not in one:
                one[i], other[j] = other[j], one[i]
    return baskets


def selected_pairs(model):
    found = rows(model, "SELECT antecedent, consequent FROM selected_rules")
    return {frozenset(left + right) for left, right in found}


@pytest.mark.parametrize(("items", "skew"), [(8, 0), (15, 1), (40, 0), (100, 1)])
def test_sizes_alone_select_nothing(items, skew):
    with mine(unrelated(random.Random(items), items, skew)) as model:
        [funnel] = records(model, "funnel")
        assert "large baskets hold more of everything" in str(model.summary())
        model.select(adjust_for_size=False)
        assert scalar(model, "SELECT count(*) FROM selected_rules") == funnel["basket_size"] > 50
    assert funnel["selected"] == 0


def test_the_expected_count_is_the_mean_of_all_equally_likely_data():
    """Every basket of each size once: the counts are then their own expectation."""
    baskets = [list(basket) for size in (1, 2, 5) for basket in combinations("abcdefg", size)]
    with mine(baskets, min_count=1, min_confidence=0) as model:
        found = rows(model, "SELECT count, expected_count FROM rule_quality WHERE lift > 1")
    assert len(found) > 100
    assert [expected for _, expected in found] == pytest.approx([count for count, _ in found])


def test_wide_bands_repeats_and_rare_items_match_brute_force():
    rng = random.Random(0)
    baskets = [[*basket, *basket[:2]] for basket in unrelated(rng, 90, 1, baskets=200, mean=15)]
    oracle = Oracle(baskets)
    with mine(baskets, min_count=65, max_length=3, exclude=[1]) as model:
        found = by_sides(model, "rule_quality")
    assert len(found) > 20
    for sides, row in found.items():
        assert row["adjusted_lift"] == pytest.approx(oracle.adjusted_lift(*sides))


def test_an_item_of_small_baskets_is_not_expected_in_large_ones():
    small = [["gum", "milk"]] * 30 + [["gum", "tea"], ["jam", "tea"], ["jam"]] * 10
    large = [["milk", *(f"{n} of {m}" for n in range(40))] for m in range(5)]
    baskets = small + large + [[f"alone {n}"] for n in range(100)]
    with mine(baskets, min_count=30) as model:
        found = by_sides(model, "rule_quality")
    assert len(found) == 2
    for sides, row in found.items():
        assert row["adjusted_lift"] == pytest.approx(Oracle(baskets).adjusted_lift(*sides))


def test_with_one_size_nothing_changes():
    rng = random.Random(0)
    flags = [[rng.random() < 0.4 for _ in range(3)] for _ in range(400)]
    table = [(a, b, c, a and b, c != (rng.random() < 0.2)) for a, b, c in flags]
    baskets = [
        [f"{name}={value}" for name, value in zip("abcde", row, strict=True)] for row in table
    ]
    with mine(baskets, min_count=20) as model:
        assert rows(model, "SELECT DISTINCT adjusted_lift = lift FROM rule_quality") == [(True,)]
        adjusted = selected_pairs(model)
        assert adjusted == selected_pairs(model.select(adjust_for_size=False)) != set()


def test_planted_pairs_are_selected_and_nothing_else():
    rng = random.Random(1)
    baskets = unrelated(rng, 100, 0.7, baskets=6000, mean=3)
    planted = [(10, 40), (11, 55), (12, 70)]
    for first, second in planted:
        for basket in baskets:
            basket += [second] * (first in basket and rng.random() < 0.3)
    with mine(baskets) as model:
        assert selected_pairs(model) == set(map(frozenset, planted))


def test_the_summary_is_varied_and_explains():
    rng = random.Random(2)
    colours = [f"mug {colour}" for colour in ("red", "blue", "green", "pink", "grey")]
    baskets = [list(map(str, basket)) for basket in unrelated(rng, 200, 0.5, mean=3)]
    for basket in baskets:
        basket += rng.sample(colours, 2) * (rng.random() < 0.2)
        basket += ["tea", "lemon"] * (rng.random() < 0.01)
    with mine(baskets, min_count=10, min_confidence=0.1, max_length=2) as model:
        text, [best, *_] = str(model.summary()), records(model, "selected_rules")
        assert len(selected_pairs(model)) == 11
    shown = [
        line.split("ROBUST")[1].strip().split(" => ") for line in text.split("\n") if "=>" in line
    ]
    assert max(Counter(item for rule in shown for item in rule).values()) == 2
    assert {"tea", "lemon"} in map(set, shown)
    words = f"{best['adjusted_lift']:.1f} times the rate in baskets of the same size"
    assert words in text
    assert words in best["reasons"]


def test_only_a_run_with_no_threshold_lowers_the_confidence():
    given = [{}, {"min_lift": 1.1}, {"min_count": 30}, {"top": 5}, {"min_confidence": 0.3}]
    models = (mine(tangled_baskets(0), **options) for options in given)
    found = [scalar(model, "SELECT min_confidence FROM run") for model in models]
    assert found == [0.1, 0.1, 0.3, 0.3, 0.3]


@pytest.mark.parametrize("name", ["basket_size", "Adjusted_Lift", "expected_count"])
def test_a_segment_may_have_the_name_of_a_new_column(name, tmp_path):
    lines = long_table(tangled_baskets(0))
    lines = lines.append_column(name, [["small"] * len(lines)])
    with arules_sql.mine(lines, by=name, min_count=30, database=tmp_path / "a.duckdb") as model:
        view = "funnel" if name == "basket_size" else "selected_rules"
        [(segment, number), *_] = rows(model, f"SELECT {name}, {name.lower()}_ FROM {view}")
        assert (segment, number > 0) == ("small", True)
        assert "=>" in str(model.summary())
        model.report(tmp_path / "report.html")


def test_the_command_turns_it_off(tmp_path):
    mine(tangled_baskets(0), min_count=30, database=tmp_path / "a.duckdb").close()
    done = cli("select", tmp_path / "a.duckdb", "--no-adjust-for-size")
    assert (done.returncode, "basket size" in done.stdout) == (0, False), done.stderr
    with duckdb.connect(tmp_path / "a.duckdb") as client:
        assert client.sql("SELECT adjust_for_size FROM arules.selection").fetchall() == [(False,)]


def test_groceries_with_no_options(data):
    model = arules_sql.mine(data / "groceries.parquet")
    pairs = [("flour", "sugar"), ("ham", "white bread"), ("berries", "whipped/sour cream")]
    assert selected_pairs(model) >= set(map(frozenset, pairs))
    first = rows(model, "SELECT consequent FROM selected_rules WHERE rank <= 15")
    assert sum(not {"whole milk", "other vegetables"}.isdisjoint(side) for (side,) in first) <= 4


def test_groceries_without_the_adjustment(data):
    model = arules_sql.mine(data / "groceries.parquet", min_support=0.001)
    assert len(model.select(adjust_for_size=False).selected_rules) == 101


def test_shuffled_groceries_selects_nothing(data):
    table = pyarrow.parquet.read_table(data / "groceries.parquet")
    baskets = table.group_by("transaction_id", use_threads=False).aggregate([("item", "list")])
    with mine(shuffled(baskets["item_list"].to_pylist(), random.Random(0))) as model:
        [funnel] = records(model, "funnel")
    assert funnel["basket_size"] > 50
    assert funnel["selected"] == 0

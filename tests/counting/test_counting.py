"""Each way of counting agrees with brute force."""

import random

import pytest

import arules_sql
from arules_sql.counting import counter, pairs
from arules_sql.engines import Steps
from arules_sql.mining import measured_plan, transactions

from support import (
    brute_itemsets,
    brute_rules,
    long_table,
    mined_itemsets,
    mined_rules,
    random_baskets,
    steps_run,
)

pytestmark = pytest.mark.parametrize("method", ["vertical", "projected"])


def assert_exact(baskets, method, min_confidence=0.5, max_consequent=None, **thresholds):
    expected = brute_itemsets(baskets, **thresholds)
    assert max(map(len, expected)) >= 3, "the case does not reach the counting of candidates"
    with arules_sql.mine(
        long_table(baskets),
        counting=method,
        min_confidence=min_confidence,
        max_consequent=max_consequent,
        **thresholds,
    ) as model:
        assert mined_itemsets(model) == expected
        assert mined_rules(model) == brute_rules(expected, min_confidence, max_consequent)


@pytest.mark.parametrize("seed", range(8))
def test_thresholds_that_sit_on_a_count(method, seed):
    rng = random.Random(seed)
    baskets = random_baskets(seed, rng.randint(30, 150), rng.randint(6, 14), longest=9)
    everything = brute_itemsets(baskets)
    count = rng.choice([count for items, count in everything.items() if len(items) == 3])
    both, antecedent, _ = rng.choice(
        sorted(brute_rules(brute_itemsets(baskets, min_count=count), 0).values())
    )
    assert_exact(
        baskets,
        method,
        min_support=count / len(baskets),
        min_confidence=both / antecedent,
        max_consequent=rng.choice([None, 1, 2]),
        max_length=rng.choice([None, 3, 4]),
    )


@pytest.mark.parametrize("size", [63, 64, 65, 126, 127, 128, 129, 255, 513, 2500])
def test_baskets_across_word_boundaries(method, size):
    baskets = [["a", "b", "c", *extra] for extra in random_baskets(size, size, 5, longest=3)]
    assert_exact(baskets, method, min_count=2)


def test_bitmaps_of_every_width(method, monkeypatch):
    monkeypatch.setattr(counter, "FEW_BITMAPS", 0)
    monkeypatch.setattr(counter, "BYTES_PER_CELL", 2e8)
    monkeypatch.setattr(counter, "block_words", lambda *_: 16)
    monkeypatch.setattr(measured_plan, "WORD_COST", 1e9)
    rng = random.Random(0)
    shares = [0.9, 0.8, 0.7, 0.6, 0.4, 0.3, 0.2, 0.12, 0.05]
    baskets = [[n for n, share in enumerate(shares) if rng.random() < share] for _ in range(2600)]
    assert_exact(baskets, method, min_count=20, max_consequent=1)


@pytest.mark.parametrize("size", [63, 64, 65, 128, 129, 200])
def test_items_across_word_boundaries(method, size):
    rng = random.Random(size)
    ring = [[(first + step) % size for step in (0, 1, 2, 5)] for first in range(size)]
    assert_exact(ring * 2 + [rng.sample(range(size), 6) for _ in range(90)], method, min_count=2)


@pytest.mark.parametrize("copies", [3, 100])
def test_repeats_do_not_make_an_item_frequent(method, copies):
    baskets = [[*basket, None] * copies for basket in random_baskets(copies, 80, 12, longest=7)]
    expected = brute_itemsets(
        [[item for item in basket if item] for basket in baskets], min_count=9
    )
    with arules_sql.mine(long_table(baskets), counting=method, min_count=9) as model:
        assert mined_itemsets(model) == expected
    assert sum(len(items) == 1 for items in expected) < 12


@pytest.mark.parametrize("dense", [False, True])
def test_work_in_batches(method, dense, monkeypatch):
    """Small budgets send a small input down the paths that large inputs take."""
    monkeypatch.setattr(transactions, "MOST_BATCH_ROWS", 500)
    monkeypatch.setattr(measured_plan, "SLICE_OCCURRENCES", 250)
    monkeypatch.setattr(measured_plan, "PART_CANDIDATES", 200)
    monkeypatch.setattr(pairs, "FEW_PAIRS", 0)
    monkeypatch.setattr(pairs, "MOST_SLOTS", 128)
    monkeypatch.setattr(counter, "FEW_BITMAPS", 0)
    monkeypatch.setattr(measured_plan, "WORD_COST", 0 if dense else 1e9)
    with steps_run() as steps:
        assert_exact(random_baskets(1, 700, 40, longest=9), method, min_count=4)
    ran = [template for template, _ in steps]
    assert ran.count("mining/encode/transactions") > 1
    assert any(inputs.get("parts", 0) > 1 for _, inputs in steps)
    assert ("counting/vertical/item_bitmaps" in ran) == dense
    assert (ran.count("counting/pairs/slot_counts") > 1) != dense
    assert (ran.count("counting/vertical/pair_bitmaps") > 1) == (method == "vertical" and not dense)
    assert ("counting/projected/advance" in ran) == (method == "projected")


@pytest.mark.parametrize("dense", [False, True])
def test_the_fast_counts_equal_the_plain_query(method, dense, monkeypatch):
    monkeypatch.setattr(pairs, "FEW_PAIRS", 0)
    monkeypatch.setattr(measured_plan, "WORD_COST", 0 if dense else 1e9)
    table, inputs_of, sizes = Steps.table, {}, []

    def compare(work, template, *onto, **inputs):
        made = table(work, template, *onto, **inputs)
        inputs_of[template] = {**inputs, "made": made}
        extensions = inputs_of.get("mining/itemsets/extensions")
        if template == "mining/itemsets/level" and extensions:
            plain = work.fetch(
                "counting/plain",
                **extensions,
                extensions=extensions["made"],
                items=inputs_of["mining/itemsets/items"]["made"],
                baskets=inputs_of["counting/baskets"]["made"],
            )
            size = inputs["size"]
            fast = work.engine.fetch(f"SELECT without_{size}, last_code, count FROM {made}")
            assert set(fast) == {row for row in plain if row[2] >= 4}
            sizes.append(size)
        return made

    monkeypatch.setattr(Steps, "table", compare)
    monkeypatch.setattr(Steps, "drop", lambda *_: None)
    assert_exact(random_baskets(2, 300, 14, longest=10), method, min_count=4)
    assert {3, 4, 5} <= set(sizes)
    assert (2 in sizes) == dense


def test_pairs_that_share_slots_in_two_segments(method, monkeypatch):
    monkeypatch.setattr(pairs, "FEW_PAIRS", 0)
    monkeypatch.setattr(measured_plan, "WORD_COST", 1e9)
    rng = random.Random(0)
    recipes = [rng.sample(range(400), 3) for _ in range(150)]
    baskets = [rng.choice(recipes) + rng.sample(range(400), 2) for _ in range(1400)]
    table = long_table(baskets)
    table = table.append_column("store", [[n % 2 for n in table["transaction_id"].to_pylist()]])
    with (
        steps_run() as steps,
        arules_sql.mine(table, by="store", counting=method, min_count=4) as model,
    ):
        found = model.sql("SELECT store, items, count FROM itemsets").fetchall()
    assert dict(steps)["counting/pairs/slot_counts"]["fold"], "no slot was shared"
    assert {(store, frozenset(items)): count for store, items, count in found} == {
        (store, frozenset(items)): count
        for store in (0, 1)
        for items, count in brute_itemsets(baskets[store::2], min_count=4).items()
    }


def test_auto_takes_masks_only_where_remainders_merge(method):
    rng = random.Random(0)
    rows = [[(column, rng.random() < 0.5) for column in range(24)] for _ in range(400)]
    if method == "projected":
        rows = rows[:8] * 50
    baskets = [[f"{column}={value}" for column, value in row] for row in rows]
    with arules_sql.mine(long_table(baskets), min_count=70, max_length=3) as model:
        assert model.sql("SELECT counting_used FROM run").fetchall() == [(method,)]
        assert mined_itemsets(model) == brute_itemsets(baskets, min_count=70, max_length=3)

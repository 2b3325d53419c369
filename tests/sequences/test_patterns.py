"""Patterns and rules equal brute force, by every route."""

import pytest
from sequences.events import (
    brute_patterns,
    brute_sequence_rules,
    mine,
    mined_patterns,
    mined_sequence_rules,
    random_events,
)

from arules_sql.mining import pairs
from arules_sql.sequences import levels, routes

GAPS = [(None, None), (2, None), (None, 1), (None, 3), (2, 3)]


def check(events, min_count, min_gap=None, max_gap=None, max_length=None):
    limits = {"min_gap": min_gap, "max_gap": max_gap, "max_length": max_length}
    expected = brute_patterns(events, min_count, **limits)
    assert expected
    with mine(events, min_count=min_count, min_confidence=0.5, **limits) as model:
        assert mined_patterns(model) == expected
        assert mined_sequence_rules(model) == brute_sequence_rules(expected, 0.5)


@pytest.mark.parametrize(("min_gap", "max_gap"), GAPS)
@pytest.mark.parametrize("seed", range(4))
def test_patterns_and_rules_equal_brute_force(seed, min_gap, max_gap):
    events = random_events(seed, items=3 + seed % 3, longest=10, times=[5, 9, 14, 7][seed])
    check(events, 1 + seed % 3, min_gap, max_gap, 3 if seed == 3 else None)


@pytest.mark.parametrize(("min_gap", "max_gap"), [(None, None), (2, None), (2, 3)])
@pytest.mark.parametrize("event_cost", [0, 1e9])
def test_every_route_in_small_parts(monkeypatch, event_cost, min_gap, max_gap):
    monkeypatch.setattr(routes, "FEW_LOOKUPS", 0)
    monkeypatch.setattr(routes, "EVENT_COST", event_cost)
    monkeypatch.setattr(routes, "SMALL_SHARE", 2)
    monkeypatch.setattr(levels, "PART_CANDIDATES", 60)
    monkeypatch.setattr(pairs, "FEW_PAIRS", 0)
    monkeypatch.setattr(pairs, "MOST_SLOTS", 24)
    check(random_events(7, sequences=20, longest=9, times=7), 2, min_gap, max_gap)

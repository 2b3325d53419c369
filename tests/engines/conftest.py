import uuid

import pytest


@pytest.fixture
def name():
    """A schema that no other test uses."""
    return f"model_{uuid.uuid4().hex[:8]}"


@pytest.fixture(
    scope="module", params=["duckdb", "postgresql", pytest.param("spark", marks=pytest.mark.spark)]
)
def database(request):
    """What `database=` takes, for each engine."""
    return None if request.param == "duckdb" else request.getfixturevalue(request.param)

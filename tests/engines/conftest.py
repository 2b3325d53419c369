import uuid

import pytest
import servers


@pytest.fixture(scope="session")
def postgresql():
    servers.require("postgresql")
    with servers.postgresql() as url:
        yield url


@pytest.fixture(scope="session")
def spark():
    servers.require("spark")
    with servers.spark() as session:
        yield session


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


@pytest.fixture(
    scope="module", params=["postgresql", pytest.param("spark", marks=pytest.mark.spark)]
)
def server(request):
    """The same, for the engines that are compared with DuckDB."""
    return request.getfixturevalue(request.param)

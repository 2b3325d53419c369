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
    # Tests are over before the optimising compiler has paid for itself.
    quick = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC"
    settings = {f"spark.{role}.extraJavaOptions": quick for role in ("driver", "executor")}
    with servers.spark(settings=settings | {"spark.sql.shuffle.partitions": "4"}) as session:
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

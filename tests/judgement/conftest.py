import pytest

from judgement.oracle import mine_file


@pytest.fixture(scope="package")
def groceries(data):
    """Groceries at support .001, mined once for each set of other options."""
    models = {}

    def model(**options):
        key = repr(sorted(options.items()))
        if key not in models:
            models[key] = mine_file(data / "groceries.parquet", **{"min_support": 0.001, **options})
        return models[key]

    yield model
    for opened in models.values():
        opened.close()

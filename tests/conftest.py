import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def data():
    """The folder of public data sets, which are not part of the project."""
    folder = os.environ.get("ARULES_SQL_DATA")
    if not folder:
        pytest.skip("ARULES_SQL_DATA does not name the folder of public data")
    return Path(folder)

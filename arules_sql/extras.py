"""Optional dependencies."""

from importlib import import_module
from typing import Any

from arules_sql.errors import Error


def need(module: str, extra: str) -> Any:
    """Import a module, or say how to install the extra that brings it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise Error(
            f"This needs {error.name}, which is not installed. In a clone of arules-sql, run: "
            f'pip install ".[{extra}]"'
        ) from None

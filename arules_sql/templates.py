"""Turn the templates in sql/ into statements of one dialect."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import jinja2


class Tables:
    """Lets a template write `work.baskets` or `model.rules` and get a qualified name."""

    def __init__(self, qualify: Callable[[str], str]) -> None:
        self._qualify = qualify

    def __getitem__(self, name: str) -> str:
        return self._qualify(name)


class Dialect:
    """How one engine spells SQL: its quoting here, its expressions in sql/dialects/."""

    def __init__(self, name: str) -> None:
        self.name = name

    def identifier(self, name: str) -> str:
        return '"' + name.replace('"', '""') + '"'

    def text(self, value: str) -> str:
        return "'" + value.replace("'", "''") + "'"

    def literal(self, value: object) -> str:
        if value is None:
            return "NULL"
        if isinstance(value, bool):
            return str(value).upper()
        if isinstance(value, int):
            return str(value)
        if isinstance(value, float):
            # Read from text, a DOUBLE keeps every bit; a decimal literal may not.
            spelled = repr(value) if math.isfinite(value) else str(value).replace("inf", "Infinity")
            return f"CAST('{spelled}' AS {_macros(self).double})"
        return self.text(str(value))

    def render(self, template: str, **context: object) -> str:
        return _environment(self).get_template(f"{template}.sql").render(context).strip()


@cache
def _environment(dialect: Dialect) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("arules_sql", "sql"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    # Compiling the templates would be a third of a small run; without a temp folder we do it.
    with suppress(OSError, RuntimeError):
        environment.bytecode_cache = jinja2.FileSystemBytecodeCache(pattern="arules_sql_%s.cache")
    environment.filters.update(identifier=dialect.identifier, literal=dialect.literal)
    environment.globals["d"] = environment.get_template(f"dialects/{dialect.name}.sql").module
    environment.globals["m"] = environment.get_template("macros.sql").module
    return environment


def _macros(dialect: Dialect) -> Any:
    return _environment(dialect).globals["d"]

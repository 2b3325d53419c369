"""Match the items that `exclude`, `antecedent` and `consequent` name to those of the data."""

import warnings
from difflib import get_close_matches

from arules_sql.engines import Workspace
from arules_sql.errors import Error, UnknownItemWarning
from arules_sql.settings import Settings

# Near matches are sought among this many of the commonest items, for this many unknown names.
SUGGESTION_ITEMS = 20_000
MOST_REPORTED = 10


def resolve_items(work: Workspace, settings: Settings) -> dict[str, tuple[str, ...]]:
    """Each constraint's items as text. A name is an item or, failing that, a label."""
    named = {side: getattr(settings, side) for side in ("exclude", "antecedent", "consequent")}
    wanted = sorted({name for names in named.values() for name in names})
    if not wanted:
        return named
    known: dict[str, list[str]] = {}
    found = work.fetch("constraints/names", wanted=wanted)
    for item, label in found:
        known.setdefault(label, []).append(item)
    known |= {item: [item] for item, _ in found}
    resolved = {}
    for side, names in named.items():
        resolved[side] = tuple(item for name in names for item in known.get(name, ()))
        if unknown := [name for name in names if name not in known]:
            message = f"{side} names what the data does not hold: {_describe(work, unknown)}."
            if side != "exclude" and not resolved[side]:
                raise Error(f"{message} That leaves the {side} with no item.")
            warnings.warn(message, UnknownItemWarning, stacklevel=4)
    return resolved


def _describe(work: Workspace, unknown: list[str]) -> str:
    rows = work.fetch("constraints/names", wanted=None, limit=SUGGESTION_ITEMS)
    spellings = {name.casefold(): name for row in rows for name in row}
    parts = []
    for name in unknown[:MOST_REPORTED]:
        near = get_close_matches(name.casefold(), spellings)
        near = near or [other for other in spellings if name.casefold() in other][:3]
        hint = " or ".join(repr(spellings[match]) for match in near)
        parts.append(f"{name!r} (did you mean {hint}?)" if hint else repr(name))
    more = len(unknown) - len(parts)
    return ", ".join(parts) + (f" and {more:,} more" if more else "")

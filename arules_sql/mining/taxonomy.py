"""Mine categories in place of items, or beside them."""

from arules_sql.engines import Workspace
from arules_sql.errors import Error
from arules_sql.templates import Tables


def apply(work: Workspace) -> None:
    """Have every later template read the categorised rows where it names `long_rows`."""
    work.view("categorised_rows", "taxonomy/rows")
    renamed = {"long_rows": "categorised_rows"}
    tables = Tables(lambda name: work.qualify(renamed.get(name, name)))
    work.context.update(work=tables, ancestors=True)


def check_matches(work: Workspace) -> None:
    if not work.fetch("taxonomy/matches"):
        raise Error(
            "No item of the data is in the taxonomy. Its first column must hold the same values "
            "as the item column."
        )

"""Options of the commands that use a stored model's rules."""

from click import option

import arules_sql
from arules_sql.cli.options import together

choice_options = together(
    option("--view", help="The view to take the rules from, such as selected_rules."),
    option("--condition", help='A SQL condition on that view, such as "lift > 2".'),
)
by_option = option("--by", multiple=True, help="A segment column, if not named as in the model.")


def open_for_work(database: str, name: str) -> "arules_sql.Model":
    """A file is only read. A read-only PostgreSQL session could make no temporary table."""
    return arules_sql.open(database, name, read_only="://" not in database)

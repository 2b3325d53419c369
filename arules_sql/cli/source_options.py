"""The options that say where the data is and how to read it."""

import click
from click import option

from arules_sql.cli.options import together

source_options = together(
    click.argument("source", required=False),
    option("--table", help="A table or view of the database, in place of SOURCE."),
    option("--query", help="A SELECT on the database, in place of SOURCE."),
    option("--transaction", multiple=True, help="A column that identifies a transaction."),
    option("--item", help="The column that holds the items."),
    option("--label", help="A column that names the items."),
    option("--where", help="A SQL condition on the source's rows."),
)

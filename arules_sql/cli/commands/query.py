import click

import arules_sql
from arules_sql.cli.options import format_option, model_options
from arules_sql.cli.output import print_rows


@click.command("query")
@model_options
@click.argument("sql")
@format_option
def command(database: str, name: str, sql: str, output_format: str) -> None:
    """Run SQL on a stored model, whose views need no prefix."""
    with arules_sql.open(database, name, read_only=True) as model:
        print_rows(model.engine.arrow(sql, name), output_format)

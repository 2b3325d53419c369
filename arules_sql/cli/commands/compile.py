from typing import Any

import click

import arules_sql
from arules_sql.cli.options import given, limit_options, name_option, rule_options


@click.command("compile")
@click.option("--engine", help="duckdb (the default), postgresql or spark.")
@click.option("--table", help="The long table or view that the script reads.")
@click.option("--query", help="A SELECT that the script reads, in place of a table.")
@click.option("--transaction", multiple=True, help="A column that identifies a transaction.")
@click.option("--item", help="The column that holds the items.")
@click.option("--label", help="A column that names the items.")
@click.option("--by", multiple=True, help="Mine each value of this column by itself.")
@click.option("--where", help="A SQL condition on the source's rows.")
@rule_options
@limit_options
@name_option
def command(**options: Any) -> None:
    """Print a SQL script that makes a model with no Python."""
    click.echo(arules_sql.compile(**given(options)), nl=False)

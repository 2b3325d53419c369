from typing import Any

import click

import arules_sql
from arules_sql.cli.options import database_options, given, mining_options
from arules_sql.cli.output import progress
from arules_sql.cli.source_options import source_options


@click.command("mine")
@source_options
@click.option("--by", multiple=True, help="Mine each value of this column by itself.")
@mining_options
@database_options
def command(**options: Any) -> None:
    """Find the rules of SOURCE and print the best."""
    with progress() as report_step:
        model = arules_sql.mine(**given(options), progress=report_step)
    with model:
        click.echo(model.summary())

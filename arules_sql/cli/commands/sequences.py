from typing import Any

import click
from click import option

import arules_sql
from arules_sql.cli.options import database_options, given
from arules_sql.cli.output import progress
from arules_sql.settings import Settings


@click.command("sequences")
@click.argument("source", required=False)
@option("--table", help="A table or view of the database that holds the events.")
@option("--query", help="A SELECT on the database that gives the events.")
@option("--sequence", multiple=True, help="A column that says whose event it is.")
@option("--time", help="The column that orders the events: numbers, dates or timestamps.")
@option("--item", help="The column that says what happened.")
@option("--label", help="A column that names the items.")
@option("--where", help="A SQL condition on the events.")
@option("--encoding", help="A text file's encoding, such as cp1250.")
@option("--delimiter", help="What stands between a text file's cells.")
@option("--header/--no-header", default=None, help="Whether a file opens with its column names.")
@option("--skip", type=int, help="Lines before a file's table begins.")
@option("--layout", help="list, where one cell holds all the items of a step.")
@option("--separator", help="What stands between the items of such a cell.")
@option("--sheet", help="The sheet of a workbook.")
@option("--date-order", metavar="[dmy|mdy|ymd]", help="How to read a date such as 03/04/2026.")
@option("--time-format", help="How times are spelled, such as '%d.%m.%Y %Hh%M'.")
@option("--min-support", type=float, help="Least share of sequences, such as 0.01.")
@option("--min-count", type=int, help="Least number of sequences.")
@option("--min-gap", help="Least time from a step to the next: a number, or such as '2 hours'.")
@option("--max-gap", help="Most time from a step to the next: a number, or such as '7 days'.")
@option("--max-length", type=int, help="Most items in a pattern.")
@option("--exclude", multiple=True, help="Leave out this item.")
@option("--max-support", type=float, help="Leave out items in a greater share of sequences.")
@option("--min-confidence", type=float, help=f"[default: {Settings.min_confidence}]")
@option("--min-lift", type=float, help="Least lift of a rule.")
@option("--max-consequent", type=int, help="Most items in a consequent.")
@option("--max-itemsets", type=int, help=f"Most patterns. [default: {Settings.max_itemsets}]")
@option("--max-rules", type=int, help=f"[default: {Settings.max_rules}]")
@database_options
def command(**options: Any) -> None:
    """Find what follows what in the events of SOURCE."""
    from arules_sql.sequences.summary import summary

    with progress() as report_step:
        model = arules_sql.mine_sequences(**given(options), progress=report_step)
    with model:
        click.echo(summary(model))

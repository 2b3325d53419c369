from typing import Any

import click
from click import option

from arules_sql.cli.options import format_option, given, model_options
from arules_sql.cli.output import print_rows
from arules_sql.cli.source_options import source_options
from arules_sql.cli.usage_options import by_option, choice_options, open_for_work
from arules_sql.text import counted

# The whole result is too wide for a terminal.
TABLE_COLUMNS = (
    *("rule", "outcome", "count", "new_count", "confidence", "new_confidence"),
    *("lift", "new_lift", "value"),
)


@click.command("validate")
@model_options
@source_options
@by_option
@option("--value", help="A column or SQL expression to sum behind each rule, such as revenue.")
@choice_options
@option(
    "--transactions-for",
    "rule",
    help="List the transactions that support this rule_id, rule_key or rule instead.",
)
@format_option
def command(database: str, name: str, rule: str | None, output_format: str, **options: Any) -> None:
    """Count a model's rules again in SOURCE, and show which held."""
    with open_for_work(database, name) as model:
        if rule is not None:
            print_rows(
                model.transactions_for(rule, **given(options)).to_arrow_table(), output_format
            )
            return
        rows = model.validate(**given(options)).to_arrow_table()
    shown = [column for column in (*model.by, *TABLE_COLUMNS) if column in rows.column_names]
    print_rows(rows.select(shown) if output_format == "table" else rows, output_format)
    outcomes = sorted(rows["outcome"].value_counts().to_pylist(), key=lambda row: -row["counts"])
    tally = "".join(f", {row['counts']:,} {row['values']}" for row in outcomes)
    click.echo(f"{counted(len(rows), 'rule')}{tally}.", err=True)

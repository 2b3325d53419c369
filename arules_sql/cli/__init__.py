"""The command line: it parses, calls the API and prints."""

import io
import pkgutil
import sys
import warnings
from importlib import import_module
from typing import Any

import click

from arules_sql.cli import commands
from arules_sql.errors import Error
from arules_sql.version import __version__


class Commands(click.Group):
    """Each module of `commands` holds one, as `command`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # Whatever the locale, labels must survive.
        warnings.showwarning = lambda message, *where: click.echo(f"Warning: {message}", err=True)
        try:
            return super().invoke(ctx)
        except Error as error:
            raise click.ClickException(str(error)) from None
        except KeyboardInterrupt:
            click.echo("Stopped.", err=True)
            ctx.exit(130)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="arules-sql")
def main() -> None:
    """Find association rules in SQL, and see which ones deserve belief."""

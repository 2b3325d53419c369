"""Fill a template of pages/ and write it as one HTML file that needs nothing else."""

import os
from functools import cache
from importlib.resources import files
from pathlib import Path

import jinja2
from markupsafe import Markup

from arules_sql.errors import Error
from arules_sql.files import written_aside
from arules_sql.pictures import words
from arules_sql.text import counted
from arules_sql.version import __version__

Output = str | os.PathLike[str]
# Every page opens with this, and only a file that does is ever replaced.
SIGNATURE = b'<meta name="generator" content="arules-sql'


def check_output(output: Output) -> None:
    """Refuse a path that holds anything but an earlier page of ours: it may be the user's data."""
    if not isinstance(output, str | os.PathLike):
        raise Error(f"Give the path of the HTML file to write, not {output!r}.")
    path = Path(output).expanduser()
    try:
        if not path.is_file():
            return
        with path.open("rb") as file:
            start = file.read(500)
    except OSError as error:
        raise Error(f"Cannot write {output}: {error.strerror}.") from None
    if start and SIGNATURE not in start:
        raise Error(
            f"{output} is not a page that arules-sql wrote, so it is left alone. "
            "Choose another path, or remove that file."
        )


def write_page(template: str, output: Output, **context: object) -> Path:
    html = _environment().get_template(f"{template}.html").render(context)
    with written_aside(output) as aside:
        aside.write_text(html, encoding="utf-8")
    return Path(output).expanduser()


def _asset(name: str) -> Markup:
    return Markup((files(__package__) / "pages" / name).read_text(encoding="utf-8"))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "pages"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(asset=_asset, version=__version__)
    environment.filters.update(
        whole=words.whole,
        counted=counted,
        percent=words.percent,
        decimal=words.decimal,
        against_usual=words.against_usual,
        joined=words.joined,
        listed=words.listed,
        short_source=words.short_source,
    )
    return environment

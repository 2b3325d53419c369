"""Write output files so that a failure loses nothing."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arules_sql.errors import Error


@contextmanager
def written_aside(output: str | os.PathLike[str]) -> Iterator[Path]:
    """A temporary path with the suffix of `output`, which it replaces if the block succeeds.

    An OSError in the block becomes an Error that names `output`.
    """
    try:
        # Through a link, it is the linked file that is replaced.
        path = Path(os.path.realpath(Path(output).expanduser()))
        _check_replaceable(path)
        aside = path.with_name(f".arules-sql-{uuid.uuid4().hex[:12]}{Path(output).suffix}")
        aside.touch(exist_ok=False)
        try:
            if path.exists():
                shutil.copymode(path, aside)
            yield aside
            aside.replace(path)
        finally:
            aside.unlink(missing_ok=True)
    except OSError as error:
        raise Error(f"Cannot write {output}: {error.strerror or error}.") from None


def _check_replaceable(path: Path) -> None:
    if not path.exists():
        return
    if not path.is_file():
        raise Error(f"{path} is not a regular file. Give the name of a file to write.")
    if is_duckdb_file(path):
        raise Error(f"{path} is a DuckDB database, so it is left alone. Choose another path.")


def is_duckdb_file(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK"

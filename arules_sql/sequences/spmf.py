"""SPMF's sequence files: a sequence a line, where -1 ends a step and -2 the sequence."""

import glob
import re
from collections.abc import Iterator

from arules_sql.engines.duck_work import DuckWorkspace
from arules_sql.errors import Error
from arules_sql.sources import Source, lakes
from arules_sql.sources.containers.decoding import Text, decode
from arules_sql.sources.containers.files import Scratch, find_files, reading
from arules_sql.sources.limits import MOST_LINE_BYTES

_ITEMS = r"(?:[0-9]{1,18} )*+"
_PLAIN = re.compile(rf"(?:{_ITEMS}-1 )*+{_ITEMS}-2")
_TIMED = re.compile(rf"(?:<[0-9]{{1,18}}> {_ITEMS}(?:-1 |(?=-2)))*+-2")
_REMARKS = ("@", "#", "%")


class OtherFormat(Error):
    """The source is no SPMF file at all."""


def read_spmf(work: DuckWorkspace, source: Source) -> tuple[str, str]:
    """A query of (sequence, time, item), and the files' origin."""
    if lakes.lake_relation(work, source.source):
        raise OtherFormat
    scratch, origin, lines = Scratch(work), lakes.origin(source.source), _Lines()
    with reading(origin):
        files = list(find_files(work, source.source, scratch))
    if any(file.suffix == ".xlsx" for file in files):
        raise OtherFormat
    texts = [decode(file, source.encoding, scratch) for file in files]
    path = scratch.write(line for text in texts for line in lines.checked(text))
    query = work.render(
        "sequences/load/spmf",
        path=glob.escape(str(path)),
        names=lines.names,
        most_line_bytes=2 * MOST_LINE_BYTES,
    )
    return query, files[0].name if len(files) == 1 else origin


class _Lines:
    """Numbers the sequences of one file after another, and gathers the items' names."""

    def __init__(self) -> None:
        self.names: dict[int, str] = {}
        self.sequences = 0
        self.form: re.Pattern[str] | None = None

    def checked(self, text: Text) -> Iterator[bytes]:
        with text.open() as file:
            for number, content in enumerate(file, 1):
                place, line = f"{text.name}, line {number:,}", " ".join(content.split())
                if named := re.fullmatch(r"@ITEM=([0-9]{1,18})=(.*)", content.strip()):
                    if self.names.setdefault(int(named[1]), named[2]) != named[2]:
                        raise Error(f"{place}: the item {named[1]} has another name already.")
                elif line and not line.startswith(_REMARKS):
                    self._check(line, place)
                    self.sequences += 1
                    yield f"{self.sequences},{line}\n".encode()

    def _check(self, line: str, place: str) -> None:
        if line == "-2":
            return
        form = self.form or (_TIMED if line.startswith("<") else _PLAIN)
        if not form.fullmatch(line):
            example = "<0> 1 2 -1 <5> 3 -1 -2" if form is _TIMED else "1 2 -1 3 -1 -2"
            problem = f"{place}: this is not an SPMF sequence, such as {example}."
            raise Error(problem) if self.form else OtherFormat(problem)
        self.form = form

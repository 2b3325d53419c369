"""Turn a file into UTF-8 on the local disk, checking it on the way."""

import codecs
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from arules_sql.errors import Error
from arules_sql.sources.containers.files import CHUNK_BYTES, File, Scratch, chunks_of, reading
from arules_sql.sources.limits import MOST_LINE_BYTES

# In order of preference: bytes that are valid UTF-8 are hardly ever meant as anything else.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


@dataclass(frozen=True)
class Text:
    name: str
    suffix: str
    path: Path
    encoding: str  # Of the original.

    def open(self) -> TextIO:
        """Every kind of line end is read as one, and a byte order mark is dropped."""
        return self.path.open(encoding="utf-8-sig")


def decode(file: File, encoding: str | None, scratch: Scratch) -> Text:
    """A plain UTF-8 file stays where it is; any other is copied."""
    with reading(file.name):
        encoding = codecs.lookup(encoding or _encoding_of(file)).name
        chunks = _checked(_as_utf8(file, encoding), file.name)
        if encoding != "utf-8" or file.unpack:
            return Text(file.name, file.suffix, scratch.write(chunks), encoding)
        # Bad bytes must not reach DuckDB 1.5, where they invalidate the whole database.
        for _ in chunks:
            pass
    return Text(file.name, file.suffix, file.path, encoding)


def _encoding_of(file: File) -> str:
    sample = _telling_bytes(file)
    if not sample:
        return "utf_8"
    from charset_normalizer import from_bytes

    matches = from_bytes(sample, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
    if not matches:
        raise Error(
            f"{file.name} is not text in UTF-8, UTF-16 or cp1252. If it is text, give its encoding."
        )
    return min((match.encoding for match in matches), key=ENCODINGS.index)


def _telling_bytes(file: File) -> bytes:
    """The first stretch that is not ASCII, ending between two characters."""
    with file.open() as stream:
        for chunk in _checked(chunks_of(stream), file.name):
            if not chunk.isascii():
                sample = bytearray(chunk)
                while len(sample) < 2 * CHUNK_BYTES and not sample[-2:].isascii():
                    if not (more := stream.read(2)):
                        break
                    sample += more
                return bytes(sample)
    return b""


def _as_utf8(file: File, encoding: str) -> Iterator[bytes]:
    decoder = codecs.getincrementaldecoder(encoding)()
    with file.open() as stream:
        try:
            for number, chunk in enumerate(chunks_of(stream)):
                text = decoder.decode(chunk)
                if number == 0 and text.count("\0", 0, 1000) > min(len(text), 1000) / 4:
                    raise Error(
                        f"{file.name} is not text, or is UTF-16 with no byte order mark. "
                        "For that, give encoding utf-16-le or utf-16-be."
                    )
                yield chunk if encoding == "utf-8" else text.encode()
            decoder.decode(b"", final=True)
        except UnicodeError:
            raise Error(
                f"{file.name}, line {_first_bad_line(file, encoding):,}: this is not {encoding} "
                "text. Give the file's encoding, such as cp1252."
            ) from None


def _first_bad_line(file: File, encoding: str) -> int:
    line = 1
    with file.open() as stream:
        for text in codecs.iterdecode(chunks_of(stream), encoding, "replace"):
            good, bad, _ = text.partition("\N{REPLACEMENT CHARACTER}")
            line += good.count("\n")
            if bad:
                break
    return line


def _checked(chunks: Iterator[bytes], name: str) -> Iterator[bytes]:
    """The same chunks, unless a line passes the limit."""
    unbroken = 0
    for chunk in chunks:
        end = max(chunk.rfind(b"\n"), chunk.rfind(b"\r", -1000))
        unbroken = unbroken + len(chunk) if end < 0 else len(chunk) - end
        if unbroken > MOST_LINE_BYTES:
            raise Error(f"{name} has a line longer than the limit of {MOST_LINE_BYTES >> 20} MiB.")
        yield chunk

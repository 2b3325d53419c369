"""Text for people to read, in which users' own text acts as nothing but text."""

import re

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# A spreadsheet that opens a CSV file runs a cell that starts with one of these.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def printable(text: str) -> str:
    """Control characters spelled out, so that a label cannot command a terminal."""
    return _CONTROL.sub(lambda match: repr(match[0])[1:-1], text)


def spreadsheet_text(text: str) -> str:
    """A CSV cell that spreadsheets show instead of running it."""
    return f"'{text}" if text.startswith(FORMULA_STARTS) else text


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

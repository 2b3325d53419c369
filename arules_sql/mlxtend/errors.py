"""Our errors, which are also of the kinds that programs written for mlxtend catch."""

from arules_sql.errors import Error


class BadValueError(Error, ValueError):
    """An argument or a frame that cannot be used."""


class MissingKeyError(Error, KeyError):
    """An item or an itemset that is needed is not there."""

    __str__ = Error.__str__  # KeyError would show the message in quotes.

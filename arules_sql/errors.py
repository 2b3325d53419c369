"""What goes wrong, in words that a user can act on."""


class Error(Exception):
    """Any failure that a user can cause."""


class StatementError(Error):
    """The engine refused a statement. `sql` holds it and `step` names its template."""

    def __init__(self, message: str, sql: str, step: str | None = None) -> None:
        super().__init__(message)
        self.sql = sql
        self.step = step


class LimitError(Error):
    """The result would pass `max_itemsets` or `max_rules`."""

"""What using rules adds to a stored model: each name and its template in sql/."""

TABLES: dict[str, str] = {}
VIEWS: dict[str, str] = {}
MACROS: dict[str, str] = {}

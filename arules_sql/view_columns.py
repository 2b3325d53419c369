VIEW_COLUMNS: frozenset[str] = frozenset()

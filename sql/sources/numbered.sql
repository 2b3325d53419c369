-- Reads unnumbered rows. One row: one of them, with its place as its key. DuckDB only.
SELECT rowid - (SELECT min(rowid) FROM {{ rows }}) + 1 AS key_1, * FROM {{ rows }}

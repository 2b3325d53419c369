-- Reads extracted rows. One row: one of them, without its number. DuckDB only.
SELECT * EXCLUDE (key_1) FROM {{ rows }}

-- Reads DuckDB's catalog. One row: a database and schema in which the user's name finds a table.
SELECT database_name, schema_name
FROM (
    SELECT database_name, schema_name, table_name AS name FROM duckdb_tables()
    UNION ALL
    SELECT database_name, schema_name, view_name FROM duckdb_views()
)
WHERE lower(name) = lower({{ parts[-1] | literal }}) AND
    {% if parts | length == 1 %}
    in_search_path(database_name, schema_name)
    {% else %}
    lower({{ parts[0] | literal }}) IN (
        CASE WHEN database_name = current_database() THEN lower(schema_name) END,
        CASE WHEN schema_name = 'main' THEN lower(database_name) END
    )
    {% endif %}

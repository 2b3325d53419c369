-- Reads the user's table, with their own SQL. It is only described, to see whether that SQL binds.
{% import 'sources/cells.sql' as c %}
SELECT ({{ value or 1 }}
) AS value
{{ c.chosen_rows(table, where, typed) }}

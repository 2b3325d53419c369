-- Reads tables with the same columns. One row: a row of any of them.
{% for table in tables %}
SELECT * FROM {{ table }} AS part{{ ' UNION ALL' if not loop.last }}
{% endfor %}

-- Reads a query. One row: the same, with a quote before text that a spreadsheet would run.
-- Reading the file takes that quote off again.
SELECT
    {% for name, type in types.items() %}
    {% set column = name | identifier %}
    {% if type == 'VARCHAR' %}
    regexp_replace({{ column }}, '^[\t\r]*([-=+@])', '''\1')
    {% else %}
    {{ column }}
    {% endif %}
    AS {{ ("'" ~ name if name[0] in '-=+@' else name) | identifier }}{{ ',' if not loop.last }}
    {% endfor %}
FROM ({{ query }}) AS loaded

-- Reads the user's taxonomy. One row: one of its rows, numbered, with the wanted columns as text.
SELECT
    {% for name in columns %}
    trim(CAST({{ name | identifier }} AS {{ d.text }})) AS column_{{ loop.index0 }},
    {% endfor %}
    row_number() OVER (ORDER BY {{ columns[0] | identifier }}) AS entry
FROM {{ relation }} AS taxonomy

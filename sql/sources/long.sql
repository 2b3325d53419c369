-- Reads the user's table. One row: an item of a transaction, under the names that mining expects.
{% import 'sources/cells.sql' as c %}
SELECT
{{ c.keys_and_segments(table, kinds, typed, plan) }}
    {% if plan.label %}
    CAST({{ c.plain(table, kinds, typed, plan.label) }} AS {{ d.text }}) AS label,
    {% endif %}
    {% if value %}
    CAST(({{ value }}
    ) AS {{ d.double }}) AS value,
    {% endif %}
    {{ c.plain(table, kinds, typed, plan.item) }} AS item
{{ c.chosen_rows(table, where, typed) }}

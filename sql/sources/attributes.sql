-- Reads the user's table. One row: a transaction, with an item column=value for each cell that
-- has a value. DuckDB only.
{% import 'sources/cells.sql' as c %}
SELECT
{{ c.keys_and_segments(table, kinds, typed, plan) }}
    list_filter([
        {% for name in plan.cells %}
        {{ (table.titles.get(name, name) ~ '=') | literal }} ||
        {% if name in bins and bins[name].cuts %}
        {% set number = c.measurement(name, typed, bins[name].reading) %}
        {% set labels = bins[name].labels %}
        CASE
            {% for cut in bins[name].cuts %}
            WHEN {{ number }} <= {{ cut | literal }} THEN {{ labels[loop.index0] | literal }}
            {% endfor %}
            WHEN {{ number }} IS NOT NULL THEN {{ labels[-1] | literal }}
        END,
        {% elif kinds[name] == 'float' %}
        regexp_replace(CAST({{ c.plain(table, kinds, typed, name) }} AS VARCHAR), '\.0$', ''),
        {% elif name in bins and bins[name].reading %}
        CASE WHEN {{ c.measurement(name, typed, bins[name].reading) }} IS NOT NULL
            THEN {{ c.plain(table, kinds, typed, name) }}
        END,
        {% else %}
        nullif(nullif(CAST({{ c.plain(table, kinds, typed, name) }} AS VARCHAR), ''), '?'),
        {% endif %}
        {% endfor %}
    ], lambda item: item IS NOT NULL) AS items
{{ c.chosen_rows(table, where, typed) }}

-- Reads long_rows, and times if they were parsed. One row: the same row, with its time as a number.
{% set time = 'long_rows.key_%d' % (keys + 1) %}
SELECT
    {{ m.numbered('key', keys, 'long_rows') }},
    long_rows.item,
    {% if times %}
    times.time
    {% elif kind == 'integer' %}
    CAST({{ time }} AS BIGINT) AS time
    {% elif d.name == 'duckdb' %}
    epoch_{{ 'ns' if kind == 'nanoseconds' else 'us' }}({{ time }}) AS time
    {% elif d.name == 'postgresql' %}
    CASE WHEN isfinite({{ time }}) THEN CAST(extract(epoch FROM {{ time }}) * 1000000 AS BIGINT) END AS time
    {% elif kind == 'instant' %}
    unix_micros({{ time }}) AS time
    {% else %}
    timestampdiff(MICROSECOND, TIMESTAMP_NTZ '1970-01-01', CAST({{ time }} AS TIMESTAMP_NTZ)) AS time
    {% endif %}
FROM {{ work.long_rows }} AS long_rows
{% if times %}
LEFT JOIN ({{ times }}) AS times ON times.spelling = CAST({{ time }} AS {{ d.text }})
{% endif %}

-- Reads model_run. One row: a segment whose values have this text.
{% import 'usage/macros.sql' as u %}
SELECT segment_id
FROM {{ model.model_run }}
WHERE TRUE
    {% for value in values %}
    {% set column = 'segment_%d' % loop.index %}
    AND {{ column ~ ' IS NULL' if value is none else u.as_text(column) ~ ' = ' ~ u.as_text(value | literal) }}
    {% endfor %}

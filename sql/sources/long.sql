-- Reads the user's table. One row: an item of a transaction, under the names that mining expects.
SELECT
    {% for name in rows.transaction %}
    {{ name | identifier }} AS key_{{ loop.index }},
    {% endfor %}
    {% for name in rows.by %}
    {{ name | identifier }} AS segment_{{ loop.index }},
    {% endfor %}
    {% if rows.label %}
    CAST({{ rows.label | identifier }} AS {{ d.text }}) AS label,
    {% endif %}
    {% if value %}
    CAST(({{ value }}) AS {{ d.double }}) AS value,
    {% endif %}
    {{ rows.item | identifier }} AS item
FROM {{ relation }} AS source
{% if where %}
WHERE ({{ where }}
)
{% endif %}

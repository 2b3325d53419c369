-- Reads items, and long_rows for names. One row: a frequent item. Its id is also its itemset's id.
{% if labelled %}
WITH names AS (
    SELECT item, label, row_number() OVER (PARTITION BY item ORDER BY count(*) DESC, label) AS preference
    FROM {{ work.long_rows }}
    WHERE label IS NOT NULL AND {{ m.has_key(keys) }} AND item IN (SELECT item FROM {{ work['items'] }})
    GROUP BY item, label
)
{% endif %}
SELECT
    items.item_id, items.segment_id, items.item,
    coalesce({{ 'names.label, ' if labelled }}CAST(items.item AS {{ d.text }})) AS label,
    items.count, items.is_top
FROM {{ work['items'] }} AS items
{% if labelled %}
LEFT JOIN names ON names.item = items.item AND names.preference = 1
{% endif %}

-- Reads source_baskets. One row: an item of a transaction, or a transaction that has none.
{% set carried %}{{ m.numbered('key', plan.transaction | length or 1) }}, {% for name in plan.by %}segment_{{ loop.index }}, {% endfor %}{% endset %}
SELECT {{ carried }}{{ d.unnest(item='items') }}
FROM {{ work.source_baskets }} AS baskets
UNION ALL
SELECT {{ carried }}NULL AS item
FROM {{ work.source_baskets }} AS baskets
WHERE items IS NULL OR coalesce({{ d.length('items') }}, 0) = 0

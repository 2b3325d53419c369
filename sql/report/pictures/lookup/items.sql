-- Reads the model's items. One row: an item of a segment, and how much the model holds about it.
-- The frequent items come first, since rules need them.
WITH in_rules AS (
    SELECT item_id, CAST(sum(rules) AS BIGINT) AS rules
    FROM (
        SELECT by_itemset.rules, {{ dialect.unnest(item_id='itemsets.item_ids') }}
        FROM {{ model.model_itemsets }} AS itemsets
        JOIN (
            SELECT itemset_id, count(*) AS rules FROM {{ model.model_rules }} AS rules GROUP BY itemset_id
        ) AS by_itemset ON by_itemset.itemset_id = itemsets.itemset_id
    ) AS members
    GROUP BY item_id
)
SELECT
    items.item_id, items.segment_id, items.item, {{ common.as_text('items.item') }} AS code, items.label, items.count,
    coalesce(in_rules.rules, 0) AS rules,
    {{ 'coalesce(partners.partners, 0)' if has_related else 0 }} AS partners
FROM {{ model.model_products if has_related else model.model_items }} AS items
LEFT JOIN in_rules ON in_rules.item_id = items.item_id
{% if has_related %}
LEFT JOIN (
    SELECT item_id, count(*) AS partners FROM {{ model.model_related }} AS pairs GROUP BY item_id
) AS partners ON partners.item_id = items.item_id
{% endif %}
ORDER BY CASE WHEN items.item_id < 0 THEN 1 ELSE 0 END ASC, items.count DESC, items.item_id ASC

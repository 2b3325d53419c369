-- One row: a frequent itemset as the side of a rule shows it: as a list, as text and as a key.
-- A cross join would copy the lists for every row; DuckDB leaves them in place for an outer join.
SELECT
    itemsets.itemset_id,
    {{ d.pick('lists.items', 'itemsets.item_ids') }} AS items,
    {{ d.join_text(d.pick('lists.labels', 'itemsets.item_ids'), "', '") }} AS text,
    {{ d.hex('itemsets.fingerprint') }} AS key
FROM {{ model.model_itemsets }} AS itemsets
LEFT JOIN {{ model.model_item_lists }} AS lists ON TRUE

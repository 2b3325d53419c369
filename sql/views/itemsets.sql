-- One row: a frequent itemset.
SELECT
    {{ m.named_segment_columns('run', by) }}
    itemsets.itemset_id,
    {{ d.pick('lists.items', 'itemsets.item_ids') }} AS items,
    itemsets.size,
    itemsets.count,
    {{ m.ratio('itemsets.count', 'run.transactions') }} AS support
FROM {{ model.model_itemsets }} AS itemsets
JOIN {{ model.model_run }} AS run ON run.segment_id = itemsets.segment_id
LEFT JOIN {{ model.model_item_lists }} AS lists ON TRUE

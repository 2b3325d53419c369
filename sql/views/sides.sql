-- One row: a frequent itemset as the side of a rule shows it: as a list, as text and as a key.
-- A cross join would copy the lists for every row; DuckDB leaves them in place for an outer join.
{% import 'judgement/macros.sql' as j %}
SELECT
    itemsets.itemset_id,
    {{ d.pick('lists.items', 'itemsets.item_ids') }} AS items,
    {{ j.side_text('itemsets') }} AS text,
    {{ d.hex('itemsets.fingerprint') }} AS key
FROM {{ side_itemsets | default(model.model_itemsets) }} AS itemsets
LEFT JOIN {{ model.model_item_lists }} AS lists ON TRUE
{# Otherwise PostgreSQL carries the whole lists with each row through later sorts. #}
{{ d.fence }}

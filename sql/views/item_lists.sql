-- The one row: every frequent item in lists that item ids index, so that no view regroups rows.
-- In a key, a length precedes each item, so that no item's text can pass for a separator.
{% set item_text = 'CAST(item AS %s)' % d.text %}
SELECT
    {{ d.ordered_list('item', 'item_id') }} AS items,
    {{ d.ordered_list('label', 'item_id') }} AS labels,
    {{ d.ordered_list("concat(length(%s), ':', %s)" % (item_text, item_text), 'item_id') }} AS key_parts
FROM {{ model.model_items }}

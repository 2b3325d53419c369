-- Reads long_rows and new_baskets. One row: a frequent item of the model in a basket.
-- Items match by their text, so a CSV file fits a model of integers.
{% import 'usage/macros.sql' as u %}
SELECT names.item_id, baskets.segment_id, baskets.position{{ ', long_rows.value' if valued }}
FROM {{ work.long_rows }} AS long_rows
JOIN {{ work.new_baskets }} AS baskets
    ON {% for n in range(1, keys + 1) %}{{ ' AND ' if n > 1 }}baskets.key_{{ n }} = long_rows.key_{{ n }}{% endfor %}
    {{- m.and_same_segment('baskets', 'long_rows', by) }}
JOIN (
    {{ u.item_names(model, has_taxonomy) }}
) AS names ON names.name = {{ d.bytewise(u.as_text('long_rows.item')) }} AND names.segment_id = baskets.segment_id

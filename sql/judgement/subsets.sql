-- Reads `wanting`, some of the model's rules. One row: one of their antecedents, and a non-empty
-- part of it that lacks at least `fewer` items. The bits of a mask say which places the part keeps.
WITH masks AS (
    SELECT {{ d.unnest(mask=d.series(1, d.shift_left(1, 'longest - 1') ~ ' - 1')) }}, longest
    FROM (SELECT max(size) AS longest FROM {{ model.model_levels }} WHERE frequent > 0) AS sizes
),
choices AS (
    SELECT mask, count(*) AS size, {{ d.ordered_list('place', 'place') }} AS places
    FROM (SELECT mask, {{ d.unnest(place=d.series(1, 'longest')) }} FROM masks) AS bits
    WHERE ({{ d.shift_right('mask', 'place - 1') }} & 1) = 1
    GROUP BY mask
),
parts AS (
    SELECT itemset_id, size, item_ids, {{ d.unnest(mask=d.series(1, d.shift_left(1, 'size') ~ ' - 2')) }}
    FROM {{ model.model_itemsets }}
    WHERE size > {{ fewer }} AND itemset_id IN (SELECT antecedent_id FROM {{ wanting }})
),
picked AS (
    SELECT parts.itemset_id, {{ d.pick('parts.item_ids', 'choices.places') }} AS item_ids
    FROM parts
    JOIN choices ON choices.mask = parts.mask
    WHERE choices.size <= parts.size - {{ fewer }}
)
SELECT picked.itemset_id AS antecedent_id, subset.itemset_id AS subset_id, subset.item_ids, subset.count
FROM picked
JOIN {{ model.model_itemsets }} AS subset ON subset.item_ids = picked.item_ids

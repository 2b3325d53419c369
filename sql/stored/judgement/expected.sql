-- Reads `wanted`, the ids of some itemsets. One row: one of them, and the count that it would have if
-- its items were unrelated among transactions of the same size.
-- A row holds a block of bands side by side: a group for each itemset and band would be far slower.
{% import 'sizes.sql' as by_size %}
{% set bands = range(12) %}
WITH members AS (
    SELECT itemset_id, segment_id, size, {{ dialect.unnest(item_id='path', place=dialect.places('path')) }}
    FROM {{ model.model_itemsets }} AS itemsets
    {# An engine that would compute `wanted` a second time does better to take all itemsets. #}
    {% if dialect.shares_ctes %}
    WHERE itemset_id IN (SELECT id FROM {{ wanted }})
    {% endif %}
),
chances AS (
    -- The first item brings the band's transactions, so that a product is a count.
    SELECT
        placed.item_id, placed.place, {{ dialect.quotient('sizes.band', bands | length) }} AS block, sizes.band % {{ bands | length }} AS band,
        CASE WHEN placed.place = 1 THEN item_sizes.count ELSE {{ by_size.chance_at('placed.place') }} END AS chance
    FROM {{ model.model_item_sizes }} AS item_sizes
    JOIN (SELECT DISTINCT segment_id, item_id, place FROM members) AS placed ON placed.item_id = item_sizes.item_id
    JOIN {{ model.model_sizes }} AS sizes ON sizes.segment_id = placed.segment_id AND sizes.band = item_sizes.band
    WHERE {{ by_size.free_places('placed.place') }} > 0
),
blocks AS (
    SELECT {{ common.pair_key('item_id', 'place') }} AS placed_item, block
        {%- for band in bands %}, max(CASE WHEN band = {{ band }} THEN chance ELSE 0 END) AS band_{{ band }}{% endfor +%}
    FROM chances
    GROUP BY item_id, place, block
)
SELECT itemset_id, nullif(sum(count), 0) AS count
FROM (
    SELECT itemset_id, {% for band in bands %}{{ dialect.product('band_%d' % band) }}{{ ' + ' if not loop.last }}{% endfor %} AS count
    FROM members
    JOIN blocks ON blocks.placed_item = {{ common.pair_key('members.item_id', 'members.place') }}
    GROUP BY itemset_id, size, block
    HAVING count(*) = size
) AS by_block
GROUP BY itemset_id

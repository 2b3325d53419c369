-- Reads level and bitmaps (of the level before). One row: a block of a frequent itemset's bitmap.
SELECT
    itemsets.id, itemsets.last_code, {{ common.family('itemsets', size) }} AS family, parent.length, parent.block,
    {% for c in range(words // dialect.cell_words) %}
    parent.cell_{{ c }} & sibling.cell_{{ c }} AS cell_{{ c }}{{ ',' if not loop.last }}
    {% endfor %}
FROM {{ bitmaps }} AS parent
JOIN (
    -- An itemset with no sibling joins into no candidate.
    SELECT * FROM {{ level }}
    WHERE without_{{ size }} IN (SELECT without_{{ size }} FROM {{ level }} GROUP BY 1 HAVING count(*) > 1)
) AS itemsets ON parent.id = itemsets.without_{{ size }}
JOIN (
    -- Few bitmaps serve as siblings, and this side of the join is held in memory.
    SELECT * FROM {{ bitmaps }} WHERE id IN (SELECT without_{{ size - 1 }} FROM {{ level }})
) AS sibling ON sibling.id = itemsets.without_{{ size - 1 }} AND sibling.block = parent.block

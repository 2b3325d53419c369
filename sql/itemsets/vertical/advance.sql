-- Reads a level and the bitmaps of the one before. One row: a block of a frequent itemset's bitmap.
SELECT
    itemsets.id,
    parent.block,
    {% for w in range(words) %}
    parent.word_{{ w }} & sibling.word_{{ w }} AS word_{{ w }}{{ ',' if not loop.last }}
    {% endfor %}
FROM {{ work['state_' ~ (size - 1)] }} AS parent
JOIN {{ work['level_' ~ size] }} AS itemsets ON parent.id = itemsets.without_{{ size }}
JOIN {{ work['state_' ~ (size - 1)] }} AS sibling
    ON sibling.id = itemsets.without_{{ size - 1 }} AND sibling.block = parent.block

-- Reads bitmap_cells and level. One row: a block of an itemset's bitmap, which is so many words wide.
-- The slices of a family's bitmaps are laid end to end, and take `length` cells in all.
{% set cells = words // dialect.cell_words %}
WITH placed AS (
    SELECT bitmap_cells.*, itemsets.without_{{ size }} AS prefix_id
    FROM {{ bitmap_cells }} AS bitmap_cells
    JOIN {{ level }} AS itemsets ON itemsets.id = bitmap_cells.id
),
slices AS (
    SELECT
        prefix_id, slice,
        CAST(sum(length) OVER (PARTITION BY prefix_id ORDER BY slice ASC ROWS UNBOUNDED PRECEDING) AS INTEGER) - length AS start,
        CAST(sum(length) OVER (PARTITION BY prefix_id) AS INTEGER) AS length
    FROM (SELECT prefix_id, slice, max(cell_number) + 1 AS length FROM placed GROUP BY prefix_id, slice) AS lengths
),
blocks AS (
    SELECT
        id, length, {{ dialect.quotient('number', cells) }} AS block,
        {{ dialect.list('CAST(number %% %d AS INTEGER)' % cells) }} AS places, {{ dialect.list('cell') }} AS cells
    FROM (
        SELECT placed.id, placed.cell, slices.length, slices.start + placed.cell_number AS number
        FROM placed
        JOIN slices ON slices.prefix_id = placed.prefix_id AND slices.slice = placed.slice
    ) AS numbered
    {{ 'WHERE id %% %d = %d' % (parts, part) if parts > 1 }}
    GROUP BY 1, 2, 3
)
SELECT
    blocks.id, itemsets.last_code, {{ common.family('itemsets', size) }} AS family, blocks.length, blocks.block,
    {% for c in range(cells) %}
    coalesce({{ dialect.element('cells', dialect.position('places', c)) }}, 0) AS cell_{{ c }}{{ ',' if not loop.last }}
    {% endfor %}
FROM blocks
JOIN {{ level }} AS itemsets ON itemsets.id = blocks.id

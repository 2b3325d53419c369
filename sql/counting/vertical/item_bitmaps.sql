-- Reads baskets and singles. One row: a cell of a frequent item's bitmap over all baskets.
-- This suits dense data, where most baskets hold most anchors anyway.
WITH hits AS (
    SELECT singles.id, occurrences.position
    FROM (
        SELECT position, {{ dialect.unnest(code='codes') }}
        FROM (SELECT {{ dialect.row_number }} - {{ first_row }} AS position, codes FROM {{ baskets }}) AS baskets
    ) AS occurrences
    JOIN {{ singles }} AS singles ON singles.anchor = occurrences.code
)
{% include 'counting/vertical/cells.sql' %}

-- Reads held_items. One row: the first and last basket of a part, which holds about `most` items.
SELECT min(position) AS low, max(position) AS high
FROM (
    SELECT position, CAST(sum(count(*)) OVER (ORDER BY position ASC ROWS UNBOUNDED PRECEDING) AS BIGINT) AS so_far
    FROM {{ held_items }} AS held
    GROUP BY position
) AS baskets
GROUP BY {{ dialect.quotient('so_far', most) }}

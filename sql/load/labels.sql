-- Reads long_rows. One row: an item and the most frequent of its names.
SELECT item, label
FROM (
    SELECT item, label, row_number() OVER (PARTITION BY item ORDER BY count(*) DESC, label) AS preference
    FROM {{ work.long_rows }}
    WHERE label IS NOT NULL AND {{ m.has_key(keys) }}
    GROUP BY item, label
) AS names
WHERE preference = 1

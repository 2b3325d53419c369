-- Reads baskets. At most one row: some basket holds an item twice.
SELECT 1
FROM (
    SELECT {{ d.unnest(code='codes', following=d.tail('codes')) }} FROM {{ work.baskets }}
) AS neighbours
WHERE code = following
LIMIT 1

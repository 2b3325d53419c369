-- Reads baskets. At most one row: some basket holds an item twice.
SELECT 1
FROM (
    SELECT {{ d.unnest(code='codes', following=d.tail('codes')) }} FROM {{ work.baskets }}
) AS neighbours
WHERE code = following{{ ' AND FALSE' if not d.sorted_list_repeats }}
LIMIT 1

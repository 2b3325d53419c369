-- Reads dictionary. At most one row: the commonest item that is written in more than one letter case.
SELECT min(item), max(item), count(*) OVER ()
FROM {{ work.dictionary }}
WHERE occurrences > 0
GROUP BY lower(item)
HAVING min(item) <> max(item)
ORDER BY sum(occurrences) DESC, 1
LIMIT 1

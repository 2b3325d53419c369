-- Reads segments. The one row: the size of all baskets together.
SELECT sum(transactions), sum(occurrences), sum(pair_occurrences), max(longest)
FROM {{ work.segments }}

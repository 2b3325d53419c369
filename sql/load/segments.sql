-- Reads dictionary and baskets. One row: a segment (the only one, without `by`) and its size.
WITH read_in AS (
    SELECT
        {{ m.segment_columns('dictionary', by) }}segment_id,
        min(code) AS first_code,
        count(CASE WHEN occurrences > 0 THEN item END) AS distinct_items,
        CAST(sum(rows_read) AS BIGINT) AS rows_read,
        CAST(sum(rows_skipped) AS BIGINT) AS rows_skipped
    FROM {{ work.dictionary }} AS dictionary
    GROUP BY {{ m.segment_columns('dictionary', by) }}segment_id
),
sizes AS (
    SELECT segment_id, CAST({{ d.length('codes') }} AS BIGINT) AS size, count(*) AS baskets
    FROM {{ work.baskets }}
    GROUP BY 1, 2
),
grouped AS (
    SELECT
        segment_id,
        CAST(sum(baskets) AS BIGINT) AS transactions,
        CAST(sum(baskets * size) AS BIGINT) AS occurrences,
        CAST(sum(baskets * size * (size - 1)) / 2 AS BIGINT) AS pair_occurrences,
        max(size) AS longest
    FROM sizes
    GROUP BY segment_id
)
SELECT
    read_in.*,
    coalesce(transactions, 0) AS transactions,
    coalesce(occurrences, 0) AS occurrences,
    coalesce(pair_occurrences, 0) AS pair_occurrences,
    coalesce(longest, 0) AS longest
FROM read_in
LEFT JOIN grouped ON grouped.segment_id = read_in.segment_id

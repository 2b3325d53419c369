-- Reads long_rows. One row: a transaction id at which a new batch of about equal size begins.
-- Ranges, unlike hashes, let sorted files skip all that belongs to the other batches. DuckDB only.
WITH sampled AS (
    SELECT key_1, ntile({{ batches }}) OVER (ORDER BY key_1) AS batch
    FROM {{ work.long_rows }}
    WHERE key_1 IS NOT NULL AND random() < {{ share | literal }}
)
SELECT CAST(bound AS VARCHAR)
FROM (SELECT DISTINCT min(key_1) AS bound FROM sampled WHERE batch > 1 GROUP BY batch)
ORDER BY bound

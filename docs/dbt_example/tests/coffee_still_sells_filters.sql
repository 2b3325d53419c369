-- Fails when a rule that the shelf plan relies on no longer holds.
SELECT 'coffee => filters' AS lost_rule
WHERE NOT EXISTS (
    SELECT 1 FROM {{ ref('rules') }} WHERE rule = 'coffee => filters' AND verdict = 'ROBUST'
)

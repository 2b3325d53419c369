-- Reads baskets. One row: the same basket, with each item once.
SELECT segment_id, {{ d.as_set('codes') }} AS codes FROM {{ work.baskets }}

-- Reads holders. One row: a wanted itemset, and how many baskets of a segment hold it in this batch.
{% import 'usage/macros.sql' as u %}
SELECT id, segment_id, CAST(sum({{ d.bit_count('word') }}) AS BIGINT) AS count
FROM {{ u.holders(work, longest) }} AS holders
WHERE id IN (SELECT id FROM {{ work.wanted }})
GROUP BY id, segment_id

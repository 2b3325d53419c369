-- Reads candidates and the state of one way of counting. One row: a frequent candidate and its count.
-- All pairs are kept, because cooccurrence shows the infrequent ones too.
WITH counts AS (
{% include 'itemsets/' ~ counting ~ '/count.sql' %}

)
SELECT {{ m.numbered('without', size, 'candidates') }}, candidates.last_code, CAST(counts.count AS BIGINT) AS count
FROM counts
JOIN {{ work.candidates }} AS candidates
    ON candidates.without_{{ size }} = counts.parent AND candidates.last_code = counts.last_code
{% if size > 2 %}
WHERE counts.count >= candidates.min_count
{% endif %}

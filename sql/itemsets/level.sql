-- Reads this size's counts and the previous level. One row: a frequent itemset.
-- Its items run from the rarest (item_1, the anchor) to the commonest. without_n is the id of the
-- itemset that lacks item_n, so the last of them is the prefix. The fingerprint is a sum over the
-- items, so it names the same itemset in any run.
{% set previous = work['level_' ~ (size - 1)] %}
SELECT
    CAST(
        (SELECT max(id) FROM {{ previous }})
        + row_number() OVER (ORDER BY counts.without_{{ size }}, counts.without_{{ size - 1 }})
    AS INTEGER) AS id,
    parent.segment_id, parent.min_count, counts.count, parent.count AS prefix_count,
    parent.anchor, counts.last_code,
    (parent.fingerprint + added.fingerprint) & {{ 2 ** 60 - 1 }} AS fingerprint,
    {{ m.numbered('item', size - 1, 'parent') }}, added.id AS item_{{ size }},
    {{ m.numbered('without', size, 'counts') }}
FROM {{ work.pair_counts if size == 2 else work.counts }} AS counts
JOIN {{ previous }} AS parent ON parent.id = counts.without_{{ size }}
JOIN {{ work.level_1 }} AS added ON added.last_code = counts.last_code
WHERE counts.count >= parent.min_count
{% if size == 2 and ancestors %}
    -- With these pairs gone, the prune removes every itemset that holds an item and its ancestor.
    AND NOT EXISTS (
        SELECT 1 FROM {{ work.related }} AS related
        WHERE related.item_a = parent.id AND related.item_b = added.id
    )
{% endif %}
{% if size == 2 and (antecedent or consequent) %}
    -- Each item of a rule is on the restricted side, or forms a frequent pair with one that is.
    AND parent.id IN (SELECT item_id FROM {{ work.useful_items }})
    AND added.id IN (SELECT item_id FROM {{ work.useful_items }})
{% endif %}

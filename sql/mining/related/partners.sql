-- Reads pair_counts and items. One row: an item and one of its best partners.
-- The score starts from confidence, in which a basket of k items counts 1 / k, as if the item had been
-- bought alone three more times. It is damped for a partner that is common anyway, and raised to a
-- power, so that in a sum over a basket one strong hint outweighs many weak ones.
-- It is a multiple of 2^-45, so that such a sum is exact in any order.
WITH both_ways AS (
    {% for item, partner in [('anchor', 'partner'), ('partner', 'anchor')] %}
    SELECT {{ item }} AS code, {{ partner }} AS related_code, count, weight FROM {{ pair_counts }} AS pairs WHERE count >= {{ least_count }}
    {{ 'UNION ALL' if loop.first }}
    {% endfor %}
),
weighed AS (
    SELECT pairs.code, pairs.related_code, pairs.count, pairs.weight * related.damping AS strength
    FROM both_ways AS pairs
    JOIN (
        SELECT code, power(count, {{ (-0.2) | literal }}) AS damping FROM {{ items }} AS items WHERE may_be_consequent
    ) AS related ON related.code = pairs.related_code
),
ranked AS (
    SELECT *, row_number() OVER (PARTITION BY code ORDER BY strength DESC, related_code ASC) AS rank
    FROM {{ dialect.leaders('weighed', 'code', 'strength', most) }} AS leaders
)
SELECT
    item.item_id, related.item_id AS related_id, CAST(ranked.rank AS INTEGER) AS rank, ranked.count,
    CASE
        WHEN item.code > related.code THEN {{ dialect.dot('item.counts', 'related.chances') }}
        ELSE {{ dialect.dot('related.counts', 'item.chances') }}
    END AS expected_count,
    ceil(power(ranked.strength / (item.weight + {{ 3 * common.whole_weight }}), 2.5e0) * {{ 2 ** 45 }}e0) / {{ 2 ** 45 }}e0 AS score
FROM ranked
JOIN {{ items }} AS item ON item.code = ranked.code AND item.may_be_antecedent
JOIN {{ items }} AS related ON related.code = ranked.related_code
WHERE ranked.rank <= {{ most }}

-- Reads by_size (the rules of each consequent size), itemsets, items and segments.
-- One row: a rule that meets every condition.
-- Lift and the antecedent's items change as a consequent grows, so they are checked last.
SELECT
    rules.rule_id, rules.segment_id, rules.itemset_id, rules.antecedent_id, rules.consequent_id,
    rules.count, rules.antecedent_count, rules.consequent_count
FROM (
{% with tables = by_size %}{% include 'union.sql' %}{% endwith %}

) AS rules
{% if settings.min_lift %}
JOIN {{ segments }} AS segments ON segments.segment_id = rules.segment_id
    AND {{ common.lift('rules.count', 'rules.antecedent_count', 'rules.consequent_count', 'segments.transactions') }}
        >= {{ settings.min_lift | literal }}
{% endif %}
{% if settings.antecedent or settings.classes %}
WHERE NOT EXISTS (
    SELECT 1
    FROM (SELECT id, {{ dialect.unnest(item_id='path') }} FROM {{ itemsets }} AS itemsets) AS members
    JOIN {{ items }} AS items ON items.item_id = members.item_id
    WHERE members.id = rules.antecedent_id AND NOT items.may_be_antecedent
)
{% endif %}

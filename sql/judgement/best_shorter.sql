-- Reads the model. One row: a rule with several items in its antecedent, and the highest confidence
-- that a smaller, non-empty part of them reaches, whether or not that is a mined rule.
WITH certain AS (
    SELECT * FROM {{ model.model_rules }} WHERE count = antecedent_count
),
certain_before AS (
    -- No part can pass confidence 1, which spares dense data most of the search.
{% with judged = 'certain' %}{% include 'judgement/beaten_by_parent.sql' %}{% endwith %}

),
searched AS (
    SELECT rules.rule_id, rules.antecedent_id, consequent.item_ids AS consequent_ids
    FROM {{ model.model_rules }} AS rules
    JOIN {{ model.model_itemsets }} AS consequent ON consequent.itemset_id = rules.consequent_id
    WHERE NOT EXISTS (SELECT 1 FROM certain_before WHERE certain_before.rule_id = rules.rule_id)
),
subsets AS (
{% with wanting = 'searched', fewer = 1 %}{% include 'judgement/subsets.sql' %}{% endwith %}

),
confidences AS (
    SELECT searched.rule_id, {{ m.ratio('whole.count', 'subsets.count') }} AS confidence
    FROM subsets
    JOIN searched ON searched.antecedent_id = subsets.antecedent_id
    LEFT JOIN {{ model.model_itemsets }} AS whole
        ON whole.item_ids = {{ d.sort(d.concat('subsets.item_ids', 'searched.consequent_ids')) }}
    UNION ALL
    SELECT rule_id, 1 FROM certain_before
)
SELECT rule_id, max(confidence) AS confidence FROM confidences GROUP BY rule_id

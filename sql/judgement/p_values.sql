-- Reads `tested`, some of the model's rules. One row: a rule whose p-value is below 1.
WITH rule_tables AS (
    SELECT
        rules.rule_id, run.transactions AS n,
        rules.antecedent_count AS n1x, rules.consequent_count AS nx1, rules.count AS n11
    FROM {{ tested }} AS rules
    JOIN {{ model.model_run }} AS run ON run.segment_id = rules.segment_id
)
SELECT rule_id, min(p_value) AS p_value
FROM (
{% with tables = 'rule_tables', keys = ['rule_id'], bounded = false %}{% include 'judgement/fisher.sql' %}{% endwith %}

) AS tests
GROUP BY rule_id

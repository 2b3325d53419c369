-- One row: a rule and its common measures, each one division of counts.
{% set n, both, a, b = 'run.transactions', 'rules.count', 'rules.antecedent_count', 'rules.consequent_count' %}
{% set excess = '%s * %s - %s * %s' % (both, n, a, b) %}
SELECT
    {{ m.named_segment_columns('run', by) }}
    rules.rule_id,
    concat(antecedent.key, '-', consequent.key) AS rule_key,
    concat(antecedent.text, ' => ', consequent.text) AS rule,
    antecedent.items AS antecedent,
    consequent.items AS consequent,
    {{ both }},
    {{ a }},
    {{ b }},
    {{ m.ratio(both, n) }} AS support,
    {{ m.ratio(a, n) }} AS antecedent_support,
    {{ m.ratio(b, n) }} AS consequent_support,
    {{ m.ratio(both, a) }} AS confidence,
    {{ m.lift(both, a, b, n) }} AS lift,
    {{ m.ratio(excess, n ~ ' * ' ~ n) }} AS leverage,
    CASE
        WHEN {{ both }} = {{ a }} AND {{ b }} < {{ n }} THEN {{ d.infinity }}
        ELSE {{ m.ratio('%s * (%s - %s)' % (a, n, b), '%s * (%s - %s)' % (n, a, both)) }}
    END AS conviction,
    {{ m.ratio(excess, 'greatest(%s * (%s - %s), %s * (%s - %s))' % (both, n, a, a, b, both)) }} AS zhang
FROM {{ model.model_rules }} AS rules
JOIN {{ model.model_run }} AS run ON run.segment_id = rules.segment_id
JOIN {{ model.model_sides }} AS antecedent ON antecedent.itemset_id = rules.antecedent_id
JOIN {{ model.model_sides }} AS consequent ON consequent.itemset_id = rules.consequent_id

-- Reads model_rules. One row: a rule that may recommend, and its place among them.
{% import 'usage/recommend/macros.sql' as r %}
WITH chosen_rules AS (
{% include 'usage/rules.sql' %}
)
{{ r.ranked_rules(model, 'chosen_rules', options) }}

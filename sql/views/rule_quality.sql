{% extends 'views/rules.sql' %}
{% import 'judgement/macros.sql' as j %}

{% block opening %}
-- One row: a rule, and how far it deserves belief.
WITH p_values AS (
{% with tested = model.model_rules %}{% include 'judgement/p_values.sql' %}{% endwith %}

)
{% endblock %}

{% block columns %},
    {{ j.quality_columns() }}
{%- endblock %}

{% block rules %}{{ model.model_fates }}{% endblock %}

{% block closing %}
{{ j.join_p_values('p_values', 'rules.count') }}
{% endblock %}

{#- An aggregate that ends the script with this message. It must not be constant, or PostgreSQL
    would fail while it plans; that engine has no function for it, and quotes what it cannot cast. -#}
{% macro fail(message) -%}
{% set text = "concat(%s, repeat(' ', CAST(count(*) * 0 AS INTEGER)))" % (message | literal) %}
{{ {'duckdb': 'error(%s)', 'postgresql': 'CAST(%s AS INTEGER)', 'spark': 'raise_error(%s)'}[d.name] % text }}
{%- endmacro %}

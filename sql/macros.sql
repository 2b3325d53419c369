{#- Pieces of SQL that several templates share; they call them as m.name(...). -#}

{#- "key_1, key_2" from ('key', 2). -#}
{% macro numbered(prefix, count, table='') -%}
{% for n in range(1, count + 1) %}{{ table ~ '.' if table }}{{ prefix }}_{{ n }}{{ ', ' if not loop.last }}{% endfor %}
{%- endmacro %}

{#- One DOUBLE division, so that exact ties fall on the right side. Nothing over 0 is NULL. -#}
{% macro ratio(numerator, denominator) -%}
(CAST({{ numerator }} AS {{ d.double }}) / nullif({{ denominator }}, 0))
{%- endmacro %}

{#- True for a row of long_rows that belongs to a transaction. -#}
{% macro has_key(keys) -%}
({% for n in range(1, keys + 1) %}key_{{ n }} IS NOT NULL{{ ' AND ' if not loop.last }}{% endfor %})
{%- endmacro %}

{#- Join conditions on the segment columns, where NULL is a value like any other. -#}
{% macro and_same_segment(left, right, by) -%}
{% for n in range(1, by | length + 1) %} AND {{ d.same(left ~ '.segment_' ~ n, right ~ '.segment_' ~ n) }}{% endfor %}
{%- endmacro %}

{#- The segment columns, each followed by a comma: by number, or under the user's names. -#}
{% macro segment_columns(table, by) -%}
{% for name in by %}{{ table }}.segment_{{ loop.index }}, {% endfor %}
{%- endmacro %}
{% macro named_segment_columns(table, by) -%}
{% for name in by %}{{ table }}.segment_{{ loop.index }} AS {{ name | identifier }}, {% endfor %}
{%- endmacro %}

{#- Lift from the counts of a rule and the number of transactions. -#}
{% macro lift(count, antecedent_count, consequent_count, transactions) -%}
{{ ratio(count ~ ' * ' ~ transactions, antecedent_count ~ ' * ' ~ consequent_count) }}
{%- endmacro %}

{#- True where two masks of several words share a bit. -#}
{% macro overlap(left, right, words) -%}
({% for w in range(words) %}({{ left }}_{{ w }} & {{ right }}_{{ w }}){{ ' | ' if not loop.last }}{% endfor %}) <> 0
{%- endmacro %}

{#- What the sizes of transactions alone would give. Templates import this file as by_size. -#}

{#- How likely an item is to be in a transaction of a band, as the nth item of an itemset, from its row
    of `item_sizes` and the band's of `sizes`. Each item takes a place, and leaves fewer for the next:
    in baskets of k items, one that a share p of them hold joins j others with the chance p (k - j) / (k - j p).
    That is exact where all items are equally common, and for an item that is in every basket. -#}
{% macro chance_at(place) -%}
{{ common.ratio('item_sizes.count', 'sizes.transactions') }}
                * {{ common.ratio(free_places(place), 'sizes.places - (%s - 1) * item_sizes.count' % place) }}
{%- endmacro %}
{% macro free_places(place) %}(sizes.places - ({{ place }} - 1) * sizes.transactions){% endmacro %}

{#- The odds ratio of a 2x2 table, from its first cell and its margins. NULL if a cell is empty. -#}
{% macro odds_ratio(both, a, b, n) -%}
CASE WHEN least({{ both }}, {{ a }} - {{ both }}, {{ b }} - {{ both }}, {{ n }} - {{ a }} - {{ b }} + {{ both }}) > {{ both }} * 1e-9
    THEN {{ both }} / ({{ a }} - {{ both }}) * ({{ n }} - {{ a }} - {{ b }} + {{ both }}) / ({{ b }} - {{ both }})
END
{%- endmacro %}

{#- The first cell of the table that has these margins and this odds ratio: the root of a quadratic. -#}
{% macro cell_for(odds, a, b, n) -%}
{% set middle = '(%s + (%s - 1) * (%s + %s))' % (n, odds, a, b) %}
(2 * {{ odds }} * {{ a }} * {{ b }} / nullif({{ middle }} + sqrt(greatest(0,
    {{ middle }} * {{ middle }} - 4 * {{ odds }} * ({{ odds }} - 1) * {{ a }} * {{ b }})), 0))
{%- endmacro %}

{#- Half the G statistic of a table against the one with the same margins whose first cell is `mean`. -#}
{% macro half_g(both, mean, a, b, n) -%}
({% for cell in ['%s', a ~ ' - %s', b ~ ' - %s', '%s - %s - %s + ' % (n, a, b) ~ '%s'] -%}
CASE WHEN {{ cell % both }} > 0 THEN ({{ cell % both }}) * ln(({{ cell % both }}) / greatest({{ cell % mean }}, 1e-200)) ELSE 0 END
{{- ' + ' if not loop.last }}
{% endfor %})
{%- endmacro %}

{#- The lift that sizes alone give a rule, from expected counts. Sizes never make a rule look better,
    and rounding does not make one look worse. -#}
{% macro lift(both, a, b, n) -%}
CASE WHEN {{ n }} * {{ both }} > 1.000000001e0 * {{ a }} * {{ b }} THEN {{ n }} * {{ both }} / {{ a }} / {{ b }} ELSE 1 END
{%- endmacro %}

{#- Pieces of SQL that several templates share; they call them as common.name(...). -#}

{#- The types of stored settings. -#}
{% set types = {'text': dialect.text, 'double': dialect.double, 'integer': 'BIGINT', 'boolean': 'BOOLEAN'} %}

{#- "key_1, key_2" from ('key', 2). -#}
{% macro numbered(prefix, count, table='') -%}
{% for n in range(1, count + 1) %}{{ table ~ '.' if table }}{{ prefix }}_{{ n }}{{ ', ' if not loop.last }}{% endfor %}
{%- endmacro %}

{#- "a ASC, b ASC" from "a, b". -#}
{% macro ascending(columns) %}{{ columns | replace(', ', ' ASC, ') }} ASC{% endmacro %}

{#- One DOUBLE division, so that exact ties fall on the right side. Nothing over 0 is NULL. -#}
{% macro ratio(numerator, denominator) -%}
(CAST({{ numerator }} AS {{ dialect.double }}) / nullif({{ denominator }}, 0))
{%- endmacro %}

{#- True for a row of long_rows that belongs to a transaction. -#}
{% macro has_key(keys) -%}
({% for n in range(1, keys + 1) %}key_{{ n }} IS NOT NULL{{ ' AND ' if not loop.last }}{% endfor %})
{%- endmacro %}

{#- What batches of transactions are ranges of. The first of several keys may have few values. -#}
{% macro batch_key(keys) %}{{ 'key_1' if keys == 1 else 'hash(%s)' % numbered('key', keys) }}{% endmacro %}

{#- Join conditions on the segment columns, where NULL is a value like any other. -#}
{% macro and_same_segment(left, right, by) -%}
{% for n in range(1, by | length + 1) %} AND {{ dialect.same(left ~ '.segment_' ~ n, right ~ '.segment_' ~ n) }}{% endfor %}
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

{#- A query of (anchor, partner): each item of `anchors` with each commoner item, in each basket.
    It also has the columns `kept` of the anchor and `carried` of the basket. -#}
{% macro basket_pairs(baskets, anchors, kept=[], carried=[]) -%}
{% set carry %}{% for name in carried %}{{ name }}, {% endfor %}{% endset %}
SELECT *
    FROM (
        SELECT anchor, {% for name in kept %}{{ name }}, {% endfor %}{{ carry }}{{ dialect.unnest(partner='partners') }}
        FROM (
            SELECT anchors.code AS anchor, {% for name in kept %}anchors.{{ name }}, {% endfor %}{{ carry }}{{ dialect.codes_before('codes', 'anchors.code') }} AS partners
            FROM (SELECT {{ carry }}codes, {{ dialect.unnest(code='codes') }} FROM {{ baskets }}) AS occurrences
            JOIN {{ anchors }} AS anchors ON anchors.code = occurrences.code
            {{ 'ORDER BY anchor ASC' if dialect.sorted_rows_count_faster }}
        ) AS anchored
    ) AS both_ways
    WHERE partner < anchor
{%- endmacro %}

{#- Enough slots, as a power of two, that an item's pairs fill the mean one to a fraction of min_count. -#}
{% macro folded_slots(fold) -%}
CAST(power(2, ceil(ln(greatest({{ fold | literal }} * count / min_count, 2)) / ln(2))) AS BIGINT)
{%- endmacro %}

{#- Where an item stands in a set of items: in which word, and as which bit. -#}
{% macro word_of(code) %}{{ dialect.shift_right(code, 6) }}{% endmacro %}
{% macro bit_of(code) %}{{ dialect.bit(code ~ ' & 63') }}{% endmacro %}

{#- Two integers as one, which is quicker to join on. -#}
{% macro pair_key(first, second) %}(CAST({{ first }} AS BIGINT) * {{ dialect.key_stride }} + {{ second }}){% endmacro %}

{#- One key for the itemsets of a level that share a prefix, and whose last items share a word. -#}
{% macro family(level, size) %}{{ pair_key('%s.without_%d' % (level, size), word_of(level ~ '.last_code')) }}{% endmacro %}

{#- Two scans of the source saw the same rows if they agree on the sum, modulo a prime, of each row's
    transaction hash times its item's weight. -#}
{% set prime = 2 ** 31 - 1 %}
{% macro key_hash(keys) %}CAST({{ dialect.hash(numbered('key', keys)) }} & {{ 2 ** 24 - 1 }} AS INTEGER){% endmacro %}

{#- A rule's lift is at most 1 / the support of its antecedent, which only grows as items leave it. -#}
{% macro may_reach_lift(segments, min_lift) -%}
JOIN {{ segments }} AS segments ON segments.segment_id = antecedent.segment_id
    AND {{ ratio('segments.transactions', 'antecedent.count') }} >= {{ min_lift | literal }}
{%- endmacro %}

{% macro as_text(value) %}CAST({{ value }} AS {{ dialect.text }}){% endmacro %}

{#- A value as text, with one spelling for 7 and 7.0, True and true, and a date and its midnight.
    `kind` comes from matching.compared_as. Engines print large floats each in their own way. -#}
{% macro comparable(value, kind) -%}
{% set text = as_text(value) %}
{% if kind -%}
CASE
        {% if kind == 'float' %}
        WHEN abs({{ value }}) < 1e18 AND {{ value }} = round({{ value }}) THEN {{ as_text('CAST(%s AS BIGINT)' % value) }}
        {% endif %}
        WHEN {{ text }} IN ('True', 'TRUE', 'False', 'FALSE') THEN lower({{ text }})
        WHEN {{ text }} LIKE '%0' THEN regexp_replace({{ text }}, '[.]0+$|[ T]00:00:00([.]0+)?$', '')
        ELSE {{ text }}
    END
{%- else -%}
{{ text }}
{%- endif %}
{%- endmacro %}

{#- A basket's bit in the bitmaps. The gap keeps two segments from sharing a word. -#}
{% macro position(segment_id, order) -%}
row_number() OVER (ORDER BY {{ ascending(order) }}) - 1 + 64 * CAST({{ segment_id }} - 1 AS BIGINT)
{%- endmacro %}

{#- Transactions of about one size: each size up to 12 is a band, and each later band is a fifth wider. -#}
{% macro band(size) -%}
CAST(CASE WHEN {{ size }} <= 12 THEN {{ size }} ELSE 12 + ceil(ln({{ ratio(size, 12) }}) / ln(1.2e0)) END AS SMALLINT)
{%- endmacro %}

{#- The name of a column that came after format 1, when a `by` column could still take that name. -#}
{% macro added(name, by) %}{{ name }}{{ '_' if name in by | map('lower') }}{% endmacro %}

{#- A basket of k items weighs 1 / k of this. Whole numbers add up to the same in any order. -#}
{% set whole_weight = 720720 %}

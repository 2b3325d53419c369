-- Reads suspects, and the sizes of transactions. One row: a suspect that popularity does not explain,
-- and its change, which must stand both with and without what sizes give.
-- `sizes` has the bands of each part here, and `pooled_sizes` and `pooled_item_sizes` those of here and
-- there together: shares taken within a small part would absorb the association itself.
-- `candidates` has the ids of the suspects, and perhaps of other rules, and is cheap to read again.
{% import 'apply/change/macros.sql' as test %}
{% import 'sizes.sql' as by_size %}
{#- The ways in which a side can become more popular, and nothing else. Each moves the share of some
    `cells` `among` others, which makes the rule look stronger (+) or weaker (-), and each keeps a ratio:
    of one cell's share beside a second, to a third's beside a fourth. -#}
{% set ways = [
    {'name': 'antecedent_added', 'looks': '-', 'cells': ['11', '10'], 'among': ['01', '00'], 'keeps': ['01', '11', '00', '10']},
    {'name': 'consequent_added', 'looks': '-', 'cells': ['11', '01'], 'among': ['10', '00'], 'keeps': ['10', '11', '00', '01']},
    {'name': 'antecedent_scaled', 'looks': '+', 'cells': ['10'], 'among': ['00'], 'keeps': ['11', '01', '10', '00']},
    {'name': 'consequent_scaled', 'looks': '+', 'cells': ['01'], 'among': ['00'], 'keeps': ['11', '10', '01', '00']},
] %}
{% macro total(part, cells) %}({% for cell in cells %}{{ part }}_{{ cell }} + {% endfor %}{{ cells | length / 2 }}e0){% endmacro %}
{% macro share(part, cells, among) %}({{ total(part, cells) }} / {{ total(part, cells + among) }}){% endmacro %}
{% macro log_variance(part, cells, among) %}(1 / {{ total(part, cells) }} - 1 / {{ total(part, cells + among) }}){% endmacro %}
{#- The difference of a column of `shares` between here and there, in standard errors. -#}
{% macro moved(column) -%}
({{ column }}_here - {{ column }}_there)
            / sqrt(power({{ column }}_here, 2) * {{ column }}_spread_here + power({{ column }}_there, 2) * {{ column }}_spread_there)
{%- endmacro %}
{% set side_ids = dialect.unnest(id=dialect.array(['itemset_id', 'antecedent_id', 'consequent_id'])) %}
WITH shares AS (
    -- A half is added to each cell. A spread is the variance of a value's log.
    SELECT
        {% for way in ways %}
        {% set first, second = (way.keeps[:1], way.keeps[1:2]), (way.keeps[2:3], way.keeps[3:]) %}
        {% for part in ['here', 'there'] %}
        {{ share(part, way.cells, way.among) }} AS {{ way.name }}_{{ part }},
        {{ log_variance(part, way.cells, way.among) }} AS {{ way.name }}_spread_{{ part }},
        {{ share(part, *first) }} / {{ share(part, *second) }} AS {{ way.name }}_ratio_{{ part }},
        {{ log_variance(part, *first) }} + {{ log_variance(part, *second) }} AS {{ way.name }}_ratio_spread_{{ part }},
        {% endfor %}
        {% endfor %}
        suspects.*
    FROM {{ suspects }} AS suspects
),
popularity AS (
    -- A way explains a change if its share moved by two standard errors, and its ratio by less than three.
    SELECT {{ test.keys }}, {{ test.cells }}, z AS plain_z, {% call test.settled('is_explained') %}
        {% for way in ways %}
        {{ 'OR ' if not loop.first }}({{ way.looks }}sign(z) * {{ moved(way.name) }} > 2
            AND {{ way.looks }}sign(z) * {{ moved(way.name ~ '_ratio') }} < 3)
        {% endfor %}
    {% endcall +%}
    FROM shares
),
sides AS (
    SELECT *, {{ side_ids }} FROM popularity WHERE NOT is_explained
),
needed AS (
    SELECT DISTINCT segment_id, pool_id, id
    FROM {% if dialect.shares_ctes %}sides{% else %}(SELECT *, {{ side_ids }} FROM {{ candidates }}) AS sides{% endif +%}
),
members AS (
    SELECT itemsets.itemset_id, pools.pool_id AS segment_id, itemsets.size,
        {{ dialect.unnest(item_id='itemsets.item_ids', place=dialect.places('itemsets.item_ids')) }}
    FROM {{ model.model_itemsets }} AS itemsets
    JOIN (SELECT DISTINCT id, pool_id FROM needed) AS pools ON pools.id = itemsets.itemset_id
),
chances AS (
    -- How likely a transaction of a band is to hold an itemset, were its items unrelated.
    SELECT
        members.itemset_id, members.segment_id, sizes.band, sizes.transactions,
        {{ dialect.product(by_size.chance_at('members.place')) }} AS chance
    FROM members
    JOIN {{ pooled_item_sizes }} AS item_sizes ON item_sizes.item_id = members.item_id
    JOIN {{ pooled_sizes }} AS sizes ON sizes.segment_id = members.segment_id AND sizes.band = item_sizes.band
    WHERE {{ by_size.free_places('members.place') }} > 0
    GROUP BY members.itemset_id, members.segment_id, members.size, sizes.band, sizes.transactions
    HAVING count(*) = members.size
),
expected AS (
    SELECT
        needed.id, needed.segment_id,
        sum(chances.chance * coalesce(sizes.transactions, 0)) AS here,
        sum(chances.chance * (chances.transactions - coalesce(sizes.transactions, 0))) AS there
    FROM needed
    JOIN chances ON chances.itemset_id = needed.id
    LEFT JOIN {{ sizes }} AS sizes ON sizes.segment_id = needed.segment_id AND sizes.band = chances.band
    GROUP BY needed.id, needed.segment_id
),
pivoted AS (
    -- One join for all sides, since Spark plans a subquery anew for each use.
    SELECT
        {% for side in ['itemset', 'antecedent', 'consequent'] %}
        {% for part in ['here', 'there'] %}
        max(CASE WHEN id = {{ side }}_id THEN expected.{{ part }} END) AS {{ side }}_{{ part }},
        {% endfor %}
        {% endfor %}
        {{ test.keys }}, {{ test.cells }}, plain_z
    FROM sides
    LEFT JOIN expected USING (id, segment_id)
    GROUP BY {{ test.keys }}, {{ test.cells }}, plain_z
),
sized AS (
    -- The odds ratios that sizes alone would give. A model of format 1 has none.
    SELECT
        {% for part in ['here', 'there'] %}
        {{ by_size.odds_ratio('greatest(coalesce(itemset_%s, 0), 1e-9)' % part, 'antecedent_' ~ part, 'consequent_' ~ part, test.total(part)) }} AS odds_{{ part }},
        {% endfor %}
        pivoted.*
    FROM pivoted
),
weighed AS (
    SELECT rule_id, segment_id, log_tries, plain_z, greatest(0, least(abs(plain_z), sign(plain_z) * z)) AS z
    FROM (
{{ test.compare('sized', 'coalesce(odds_here / odds_there, 1)', ['plain_z']) }}
    ) AS adjusted
    {{ dialect.fence }}
),
judged AS (
    -- Rounded, so that a rule and its reverse tie on every engine.
    SELECT *, {% call test.settled('p_value') -%}
        exp(greatest(-700, least(0, round(({{ test.log_p('z') }} + log_tries) * 1e6) / 1e6)))
    {%- endcall +%}
    FROM weighed
)
SELECT
    rule_id, segment_id, p_value,
    CASE WHEN p_value > coalesce(selection.alpha, 0.05e0) OR p_value = 1 THEN 'same' WHEN plain_z > 0 THEN 'stronger' ELSE 'weaker' END AS change
FROM judged
CROSS JOIN {{ model.selection }} AS selection

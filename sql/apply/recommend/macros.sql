{#- What recommending for one basket and for a table of them have in common.

    A *reason* to offer an item is a rule, a pair of related items, or that the item sells well. All
    have the same columns, and a `preference` that is unique within their `basis`.
    `held` has (position, segment_id, item_id), each once, and `baskets` (position, segment_id).
    An *offer* is (position, rank, basis, preference, consequent_id, score).
    `options` holds SQL expressions, which are literals or the parameters of the stored macro. -#}
{% import 'measures.sql' as measures %}
{% import 'apply/macros.sql' as apply %}

{% set rule_measures = ['confidence', 'lift', 'leverage'] %}
{% set no_number = 'CAST(NULL AS %s)' % dialect.double %}
{% set reason_columns = 'basis, preference, segment_id, rule_id, antecedent_id, consequent_id, count, confidence, lift, leverage, score' %}

{#- A longer consequent says less about each of its items, so only rules with one item may recommend. -#}
{% macro rule_reasons(model, rules, options) -%}
SELECT {{ reason_columns }}
    FROM (
        SELECT
            measured.*, 'rule' AS basis, {{ no_number }} AS score,
            row_number() OVER (
                ORDER BY
                    CASE {{ options.rank_by }}
                        {% for measure in rule_measures %}
                        WHEN '{{ measure }}' THEN measured.{{ measure }}
                        {% endfor %}
                    END DESC,
                    measured.confidence DESC, measured.lift DESC, measured.count DESC, measured.rule_id ASC
            ) AS preference
        FROM (
            SELECT
                rules.rule_id, rules.segment_id, rules.antecedent_id, rules.consequent_id, rules.count,
                {{ apply.rule_measures() }}
            FROM {{ rules }} AS rules
            JOIN {{ model.model_run }} AS run ON run.segment_id = rules.segment_id
            WHERE rules.consequent_id IN (SELECT items.item_id FROM {{ model.model_items }} AS items WHERE items.is_offered)
        ) AS measured
        WHERE measured.lift >= coalesce({{ options.min_lift }}, 0)
    ) AS reasons
{%- endmacro %}

{% macro pair_reasons(model, held, options) -%}
SELECT {{ reason_columns }}
    FROM (
        SELECT
            measured.*, 'related' AS basis, CAST(NULL AS BIGINT) AS rule_id,
            row_number() OVER (
                ORDER BY measured.score DESC, measured.consequent_count DESC, measured.consequent_id ASC, measured.antecedent_id ASC
            ) AS preference
        FROM (
            SELECT pairs.*, {{ apply.rule_measures() }}
            FROM (
                SELECT
                    item.segment_id, pairs.item_id AS antecedent_id, pairs.related_id AS consequent_id, pairs.count, pairs.score,
                    item.count AS antecedent_count, related.count AS consequent_count, run.transactions
                FROM {{ model.model_related }} AS pairs
                JOIN {{ model.model_products }} AS item ON item.item_id = pairs.item_id
                JOIN {{ model.model_products }} AS related ON related.item_id = pairs.related_id
                JOIN {{ model.model_run }} AS run ON run.segment_id = item.segment_id
                WHERE pairs.item_id IN (SELECT held.item_id FROM {{ held }} AS held)
            ) AS pairs
        ) AS measured
        WHERE measured.lift >= coalesce({{ options.min_lift }}, 0)
    ) AS reasons
{%- endmacro %}

{#- `place` counts within a segment. With nothing before it, an item's confidence is its support. -#}
{% macro seller_reasons(model, products) -%}
SELECT
        'best seller' AS basis, row_number() OVER (ORDER BY items.segment_id ASC, items.count DESC, items.item ASC) AS preference,
        items.segment_id, CAST(NULL AS BIGINT) AS rule_id, CAST(NULL AS INTEGER) AS antecedent_id, items.item_id AS consequent_id,
        items.count, {{ common.ratio('items.count', 'run.transactions') }} AS confidence,
        {{ no_number }} AS lift, {{ no_number }} AS leverage, {{ no_number }} AS score, items.item,
        row_number() OVER (PARTITION BY items.segment_id ORDER BY items.count DESC, items.item ASC) AS place
    FROM {{ products }} AS items
    JOIN {{ model.model_run }} AS run ON run.segment_id = items.segment_id
    WHERE items.is_offered
{%- endmacro %}

{#- A plain bound lets a planner keep only the first rows of each group. -#}
{% macro within(rank, top) %}{{ rank }} <= {{ top if top.isdigit() else 'coalesce(%s, %s)' % (top, rank) }}{% endmacro %}

{#- The first offers for each basket, from a query of (position, consequent_id, preference, score). -#}
{% macro first_offers(candidates, basis, options) -%}
SELECT ranked.position, ranked.rank, '{{ basis }}' AS basis, ranked.preference, ranked.consequent_id, ranked.score
    FROM (
        SELECT
            *, row_number() OVER (PARTITION BY position ORDER BY {{ 'score DESC, ' if basis == 'related' }}preference ASC) AS rank
        FROM ({{ candidates }}) AS candidates
    ) AS ranked
    {% if not options.predicts %}
    WHERE {{ within('ranked.rank', options.top) }}
    {% endif %}
{%- endmacro %}

{#- Each item of a basket adds to the scores of its partners, and rules itself out.
    `most` is `top` as a number, which spares many baskets most of the ranking. -#}
{% macro scored_offers(held, reasons, options, most=none) -%}
{% set candidates %}
        WITH scores AS (
            SELECT position, consequent_id, min(preference) AS preference, sum(score) AS score
            FROM (
                SELECT held.position, reasons.consequent_id, reasons.preference, reasons.score
                FROM {{ held }} AS held
                JOIN {{ reasons }} AS reasons ON reasons.antecedent_id = held.item_id
                UNION ALL
                SELECT held.position, held.item_id, 0, -1e9 FROM {{ held }} AS held
            ) AS hints
            GROUP BY position, consequent_id
            HAVING sum(score) > 0
        )
        SELECT * FROM {{ dialect.leaders('scores', 'position', 'score', most) if most else 'scores' }} AS leaders
{% endset %}
{{ first_offers(candidates, 'related', options) }}
{%- endmacro %}

{#- The offers that fill each basket's list up to `top`. No basket needs more best sellers than
    `top` and its own items. -#}
{% macro padding(baskets, held, offers, sellers, top) -%}
SELECT padded.position, padded.rank, 'best seller' AS basis, padded.preference, padded.consequent_id, {{ no_number }} AS score
    FROM (
        SELECT
            short.position, sellers.preference, sellers.consequent_id,
            short.offers + row_number() OVER (PARTITION BY short.position ORDER BY sellers.place ASC) AS rank
        FROM (
            SELECT position, segment_id, offers, {{ dialect.unnest(place=dialect.series(1, 'CAST(least(%s + items, stock) AS INTEGER)' % top)) }}
            FROM (
                SELECT baskets.position, baskets.segment_id, stocks.stock, coalesce(offered.offers, 0) AS offers, coalesce(sized.items, 0) AS items
                FROM {{ baskets }} AS baskets
                JOIN (SELECT segment_id, count(*) AS stock FROM {{ sellers }} AS sellers GROUP BY segment_id) AS stocks
                    ON stocks.segment_id = baskets.segment_id
                LEFT JOIN (SELECT position, count(*) AS offers FROM {{ offers }} AS offers GROUP BY position) AS offered
                    ON offered.position = baskets.position
                LEFT JOIN (SELECT position, count(*) AS items FROM {{ held }} AS held GROUP BY position) AS sized
                    ON sized.position = baskets.position
            ) AS lists
            WHERE offers < {{ top }}
        ) AS short
        JOIN {{ sellers }} AS sellers ON sellers.segment_id = short.segment_id AND sellers.place = short.place
        WHERE NOT EXISTS (SELECT 1 FROM {{ held }} AS held WHERE held.position = short.position AND held.item_id = sellers.consequent_id)
            AND NOT EXISTS (
                SELECT 1 FROM {{ offers }} AS offers WHERE offers.position = short.position AND offers.consequent_id = sellers.consequent_id
            )
    ) AS padded
    WHERE padded.rank <= {{ top }}
{%- endmacro %}

{#- A target's classes by their estimated chance: the confidence of a class's best rule in `offers`.
    Classes with no rule share what those of their column leave, as they share the mined rows. -#}
{% macro predictions(baskets, offers, rules, classes, top) -%}
{% set column = "PARTITION BY baskets.position, split_part(%s, '=', 1)" % common.as_text('classes.item') %}
SELECT ranked.position, ranked.rank, ranked.basis, ranked.preference, ranked.consequent_id, ranked.score
    FROM (
        SELECT *, row_number() OVER (PARTITION BY position ORDER BY score DESC, place ASC) AS rank
        FROM (
            SELECT
                baskets.position, classes.place, classes.consequent_id,
                coalesce(rules.basis, classes.basis) AS basis, coalesce(rules.preference, classes.preference) AS preference,
                coalesce(
                    rules.confidence,
                    greatest(0, 1 - sum(coalesce(rules.confidence, 0)) OVER ({{ column }})) * {{ common.ratio(
                        'classes.count', 'sum(CASE WHEN rules.confidence IS NULL THEN classes.count END) OVER (%s)' % column) }}
                ) AS score
            FROM {{ baskets }} AS baskets
            JOIN {{ classes }} AS classes ON classes.segment_id = baskets.segment_id
            LEFT JOIN {{ offers }} AS offers ON offers.position = baskets.position AND offers.consequent_id = classes.consequent_id
            LEFT JOIN {{ rules }} AS rules ON rules.preference = offers.preference
        ) AS estimated
    ) AS ranked
    WHERE {{ within('ranked.rank', top) }}
{%- endmacro %}

{% macro used_reasons(reasons, offers) -%}
SELECT {{ reason_columns }}
    FROM {{ reasons }} AS reasons
    WHERE EXISTS (SELECT 1 FROM {{ offers }} AS offers WHERE offers.basis = reasons.basis AND offers.preference = reasons.preference)
{%- endmacro %}

{#- Reasons in words. Only their own antecedents become text. -#}
{% macro in_words(model, products, reasons, bases) -%}
SELECT
        reasons.*, items.item, items.label, sides.items AS antecedent,
        CASE WHEN sides.text IS NOT NULL THEN {{ measures.rule_text('sides.text', 'items.label') }} END AS rule
    FROM {{ reasons }} AS reasons
    JOIN {{ products }} AS items ON items.item_id = reasons.consequent_id
    LEFT JOIN (
        {% if 'rule' in bases %}
        {% set antecedents %}
        (SELECT * FROM {{ model.model_itemsets }} AS itemsets WHERE itemset_id IN (SELECT antecedent_id FROM {{ reasons }} AS used))
        {% endset %}
        SELECT 'rule' AS basis, itemset_id, items, text
        FROM (
        {% with side_itemsets = antecedents %}
        {% include 'stored/views/sides.sql' %}
        {% endwith %}

        ) AS sides
        UNION ALL
        {% endif %}
        SELECT 'related' AS basis, item_id AS itemset_id, {{ dialect.array(['item']) }} AS items, label AS text
        FROM {{ products }} AS items
        WHERE {{ 'item_id IN (SELECT antecedent_id FROM %s AS used)' % reasons if 'related' in bases else 'FALSE' }}
    ) AS sides ON sides.basis = reasons.basis AND sides.itemset_id = reasons.antecedent_id
{%- endmacro %}

{#- The columns of a result, from `offers` and their reasons in words as `shown`. -#}
{% macro shown(by) -%}
offers.rank, shown.item, shown.label, shown.rule_id, shown.rule, shown.antecedent, shown.count,
    shown.confidence, shown.lift, shown.leverage, offers.score, shown.basis AS {{ common.added('basis', by) }}
{%- endmacro %}

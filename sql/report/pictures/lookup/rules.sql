-- Reads model_fates once, since judging takes long. One row: a tally of rules, or a rule for the page to
-- hold beside the tally of its segment and fate. A tally with an item_id is of its selected rules.
-- The page needs the first few rules of each item most, then the selected ones, then more of each item in turn,
-- up to `most_turns`.
-- Rules that came further in the funnel have earlier places, so a selected rule's place is its rank.
{% import 'measures.sql' as measures %}
{% import 'sizes.sql' as by_size %}
{% set sides = ['itemset', 'antecedent', 'consequent'] %}
WITH ranked AS (
    SELECT
        rule_id, segment_id, itemset_id, antecedent_id, consequent_id, count, antecedent_count, consequent_count,
        lift, verdict, fate,
        row_number() OVER (
            PARTITION BY segment_id
            ORDER BY CASE fate {% for fate in fates %}WHEN '{{ fate }}' THEN {{ loop.index }} {% endfor %}END DESC, {{ measures.best_first }}
        ) AS place
    FROM {{ model.model_fates }} AS fates
),
members AS (
    SELECT ranked.segment_id, ranked.place, {{ dialect.unnest(item_id='itemsets.item_ids') }}
    FROM ranked
    LEFT JOIN {{ model.model_itemsets }} AS itemsets ON itemsets.itemset_id = ranked.itemset_id
),
turns AS (
    SELECT segment_id, place, min(turn) AS turn
    FROM (SELECT segment_id, place, row_number() OVER (PARTITION BY item_id ORDER BY place ASC) AS turn FROM members) AS numbered
    WHERE turn <= {{ most_turns }}
    GROUP BY segment_id, place
),
held AS (
    SELECT
        ranked.*, coalesce(turns.turn, {{ most_turns + 1 }}) AS turn,
        CASE WHEN turns.turn <= {{ few }} THEN 1 WHEN fate = 'selected' THEN 2 ELSE 3 END AS need
    FROM ranked
    LEFT JOIN turns ON turns.segment_id = ranked.segment_id AND turns.place = ranked.place
    ORDER BY need ASC, turn ASC, ranked.place ASC, ranked.rule_id ASC
    LIMIT {{ limit }}
),
tallies AS (
    SELECT segment_id, fate, CAST(NULL AS INTEGER) AS item_id, count(*) AS rules FROM ranked GROUP BY segment_id, fate
    UNION ALL
    SELECT segment_id, fate, item_id, count(*)
    FROM (
        SELECT ranked.segment_id, ranked.fate, {{ dialect.unnest(item_id='itemsets.item_ids') }}
        FROM ranked
        JOIN {{ model.model_itemsets }} AS itemsets ON itemsets.itemset_id = ranked.itemset_id
        WHERE ranked.fate = 'selected'
    ) AS selected
    GROUP BY segment_id, fate, item_id
),
-- model_fates has an adjusted lift only for rules that came as far as the test against size.
sides AS (
    SELECT {{ dialect.unnest(id=dialect.array(['itemset_id', 'antecedent_id', 'consequent_id'])) }} FROM held
),
expected AS (
{% with wanted = 'sides' %}{% include 'stored/judgement/expected.sql' %}{% endwith %}

),
shown AS (
    SELECT
        held.*, antecedent.item_ids AS antecedent, consequent.item_ids AS consequent,
        held.lift / {{ by_size.lift('expected_itemset.count', 'expected_antecedent.count', 'expected_consequent.count', 'run.transactions') }} AS adjusted_lift
    FROM held
    JOIN {{ model.model_run }} AS run ON run.segment_id = held.segment_id
    {% for side in sides %}
    LEFT JOIN expected AS expected_{{ side }} ON expected_{{ side }}.itemset_id = held.{{ side }}_id
    {% endfor %}
    JOIN {{ model.model_itemsets }} AS antecedent ON antecedent.itemset_id = held.antecedent_id
    JOIN {{ model.model_itemsets }} AS consequent ON consequent.itemset_id = held.consequent_id
)
SELECT
    tallies.*, shown.rule_id, shown.antecedent, shown.consequent, shown.place,
    shown.count, shown.antecedent_count, shown.consequent_count, shown.verdict, shown.adjusted_lift
FROM tallies
LEFT JOIN shown ON shown.segment_id = tallies.segment_id AND shown.fate = tallies.fate AND tallies.item_id IS NULL
ORDER BY shown.need ASC, shown.turn ASC, shown.place ASC, shown.rule_id ASC

-- Reads baskets and items. One row: a pair that is frequent or joins two top items, and its count.
-- Sparse data has far more possible pairs than actual ones, so they come straight from the baskets.
-- With `packed`, a pair is one small integer, and DuckDB counts in an array instead of a hash table.
WITH anchors AS (
    SELECT * FROM {{ work['items'] }}
    WHERE first_key >= {{ low }}{% if high is not none %} AND first_key < {{ high }}{% endif %}

        {{ 'AND is_top' if max_length == 1 }}
),
anchored AS (
    SELECT anchors.code AS anchor, anchors.first_key - anchors.first_code AS key_offset, codes, place
    FROM (
        SELECT codes, {{ d.unnest(code='codes', place=d.places('codes')) }} FROM {{ work.baskets }}
    ) AS occurrences
    JOIN anchors ON anchors.code = occurrences.code
    WHERE place > 1
),
{% if packed %}
keyed AS (
    -- The remainder changes no key. It tells the planner their range.
    SELECT CAST(base + partner AS UINTEGER) % {{ packed }} AS pair_key, count(*) AS count
    FROM (
        SELECT base, {{ d.unnest(partner=d.head('codes', 'place - 1')) }}
        FROM (SELECT CAST(key_offset - {{ low }} AS INTEGER) AS base, codes, place FROM anchored)
    )
    GROUP BY 1
    HAVING count(*) >= {{ least_count }} OR pair_key < {{ top_pair_keys - low }}
),
pairs AS (
    SELECT code AS anchor, pair_key + {{ low }} - first_key + first_code AS partner, keyed.count
    FROM keyed
    ASOF JOIN (SELECT * FROM anchors WHERE code > first_code) ON pair_key + {{ low }} >= first_key
)
{% else %}
pairs AS (
    SELECT anchor, partner, count(*) AS count
    FROM (SELECT anchor, {{ d.unnest(partner=d.head('codes', 'place - 1')) }} FROM anchored) AS occurrences
    GROUP BY anchor, partner
)
{% endif %}
SELECT partner.item_id AS without_1, anchor.item_id AS without_2, partner.code AS last_code, pairs.count
FROM pairs
JOIN anchors AS anchor ON anchor.code = pairs.anchor
JOIN {{ work['items'] }} AS partner ON partner.code = pairs.partner
WHERE pairs.count >= anchor.min_count OR (anchor.is_top AND partner.is_top)

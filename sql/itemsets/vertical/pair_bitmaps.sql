-- Reads baskets and level_2. One row: a block of a frequent pair's bitmap.
-- Only the baskets that hold the pair's anchor are numbered, so rare items get short bitmaps.
WITH anchors AS (
    SELECT anchor FROM {{ work.level_2 }} GROUP BY anchor HAVING count(*) > 1
),
numbered AS (
    SELECT
        anchors.anchor,
        {{ d.head('codes', 'place - 1') }} AS partners,
        row_number() OVER (PARTITION BY anchors.anchor {{ d.any_order }}) - 1 AS position
    FROM (
        SELECT codes, {{ d.unnest(code='codes', place=d.places('codes')) }}
        FROM {{ work.baskets }}
        {% if high is not none %}
        WHERE {{ d.row_position }} >= {{ low }} AND {{ d.row_position }} < {{ high }}
        {% endif %}
    ) AS occurrences
    JOIN anchors ON anchors.anchor = occurrences.code
    WHERE place > 2
),
hits AS (
    SELECT pairs.id, occurrences.position
    FROM (
        SELECT anchor, position, {{ d.unnest(partner='partners') }} FROM numbered
    ) AS occurrences
    JOIN {{ work.level_2 }} AS pairs
        ON pairs.anchor = occurrences.anchor AND pairs.last_code = occurrences.partner
)
{% include 'itemsets/vertical/pack.sql' %}

-- Reads baskets and level_2. One row: a block of a frequent pair's bitmap.
-- Only the baskets that hold the pair's anchor are numbered, so rare items get short bitmaps.
{% set baskets %}
(
        SELECT CAST({{ d.row_position }} - {{ low }} AS {{ d.row_position_type }}) AS basket, codes FROM {{ work.baskets }}
        {% if high is not none %}
        -- Only DuckDB has slices. It skips rows by a bare rowid.
        {% set open = d.first_uncommitted_row %}
        WHERE rowid >= {{ low }} AND (rowid < {{ high }} OR rowid BETWEEN {{ open + low }} AND {{ open + high - 1 }})
        {% endif %}
    )
{%- endset %}
WITH anchors AS (
    SELECT anchor FROM {{ work.level_2 }} GROUP BY anchor HAVING count(*) > 1
),
holders AS (
    -- A basket's two commonest items anchor no triple in it.
    SELECT anchor, {{ d.list('basket') }} AS baskets
    FROM (SELECT basket, {{ d.unnest(code=d.tail('codes', 2)) }} FROM {{ baskets }} AS baskets) AS occurrences
    JOIN anchors ON anchors.anchor = occurrences.code
    GROUP BY anchor
),
hits AS (
    SELECT pairs.id, listed.position - 1 AS position
    FROM (
        SELECT {{ d.shift_left('anchor', 32) }} AS base, position, {{ d.unnest(partner=d.head('codes', d.position('codes', 'anchor') ~ ' - 1')) }}
        FROM (SELECT anchor, {{ d.unnest(basket='baskets', position=d.places('baskets')) }} FROM holders) AS numbered
        JOIN {{ baskets }} AS baskets ON baskets.basket = numbered.basket
    ) AS listed
    JOIN {{ work.level_2 }} AS pairs ON {{ d.shift_left('pairs.anchor', 32) }} + pairs.last_code = listed.base + listed.partner
)
{% include 'itemsets/vertical/pack.sql' %}

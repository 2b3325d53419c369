-- Reads baskets and pair_keys. One row: a block of a frequent pair's bitmap.
-- Only the baskets that hold the pair's anchor are numbered, so rare items get short bitmaps.
{% set occurrences %}
(
        SELECT basket, {{ d.unnest(code='codes') }}
        FROM (
            SELECT CAST({{ d.row_position }} - {{ low }} AS {{ d.row_position_type }}) AS basket, codes FROM {{ work.baskets }}
            {% if high is not none %}
            -- Only DuckDB has slices. It skips rows by a bare rowid.
            {% set open = d.first_uncommitted_row %}
            WHERE rowid >= {{ low }} AND (rowid < {{ high }} OR rowid BETWEEN {{ open + low }} AND {{ open + high - 1 }})
            {% endif %}
        ) AS baskets
        WHERE {{ d.length('codes') }} > 2
    ) AS occurrences
{%- endset %}
WITH anchors AS (
    SELECT DISTINCT anchor, first_key, last_rank FROM {{ work.pair_keys }}
),
holders AS (
    SELECT code, {{ d.list('basket') }} AS baskets
    FROM {{ occurrences }}
    JOIN anchors ON anchor = code
    GROUP BY code
),
partners AS (
    SELECT basket, {{ d.list('partner_rank') }} AS ranks
    FROM {{ occurrences }}
    JOIN (SELECT DISTINCT partner, partner_rank FROM {{ work.pair_keys }}) AS ranked ON partner = code
    GROUP BY basket
    HAVING count(*) > 1
),
hits AS (
    SELECT pairs.id, listed.position - 1 AS position
    FROM (
        SELECT first_key, last_rank, position, {{ d.unnest(partner_rank='ranks') }}
        FROM (
            SELECT first_key, last_rank, {{ d.unnest(basket='baskets', position=d.places('baskets')) }}
            FROM holders
            JOIN anchors ON anchor = code
        ) AS numbered
        JOIN partners ON partners.basket = numbered.basket
    ) AS listed
    JOIN {{ work.pair_keys }} AS pairs ON pairs.first_key + pairs.partner_rank = listed.first_key + listed.partner_rank
    WHERE listed.partner_rank <= listed.last_rank
)
{% include 'itemsets/vertical/pack.sql' %}

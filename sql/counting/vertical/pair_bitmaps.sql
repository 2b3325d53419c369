-- Reads baskets and pair_keys. One row: a cell of a frequent pair's bitmap over one slice of the baskets.
-- Only the baskets that hold the pair's anchor are numbered, so rare items get short bitmaps.
{% set occurrences %}
(
        SELECT basket, {{ dialect.unnest(code='codes') }}
        FROM (
            SELECT CAST({{ dialect.row_number }} - {{ low }} AS {{ dialect.row_position_type }}) AS basket, codes FROM {{ baskets }}
            {% if high is not none %}
            WHERE {{ dialect.row_number }} BETWEEN {{ low }} AND {{ high }}
            {% endif %}
        ) AS baskets
        WHERE {{ dialect.length('codes') }} > 2
    ) AS occurrences
{%- endset %}
WITH anchors AS (
    SELECT DISTINCT anchor, first_key, last_rank FROM {{ pair_keys }}
),
holders AS (
    SELECT code, {{ dialect.list('basket') }} AS baskets
    FROM {{ occurrences }}
    JOIN anchors ON anchor = code
    GROUP BY code
),
partners AS (
    SELECT basket, {{ dialect.list('partner_rank') }} AS ranks
    FROM {{ occurrences }}
    JOIN (SELECT DISTINCT partner, partner_rank FROM {{ pair_keys }}) AS ranked ON partner = code
    GROUP BY basket
    HAVING count(*) > 1
),
hits AS (
    SELECT pairs.id, listed.position - 1 AS position
    FROM (
        SELECT first_key, last_rank, position, {{ dialect.unnest(partner_rank='ranks') }}
        FROM (
            SELECT first_key, last_rank, {{ dialect.unnest(basket='baskets', position=dialect.places('baskets')) }}
            FROM holders
            JOIN anchors ON anchor = code
        ) AS numbered
        JOIN partners ON partners.basket = numbered.basket
    ) AS listed
    JOIN {{ pair_keys }} AS pairs ON pairs.first_key + pairs.partner_rank = listed.first_key + listed.partner_rank
    WHERE listed.partner_rank <= listed.last_rank
)
{% include 'counting/vertical/cells.sql' %}

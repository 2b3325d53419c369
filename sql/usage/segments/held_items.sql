-- Reads baskets, dictionary and items. One row: an item that is frequent in some segment, in a basket of any.
{% import 'usage/macros.sql' as u %}
SELECT known.item_id, occurrences.segment_id, occurrences.position
FROM (
    SELECT segment_id, position, {{ d.unnest(code='codes') }}
    FROM (
        SELECT segment_id, codes, {{ u.position('segment_id', 'segment_id') }} AS position FROM {{ work.baskets }}
    ) AS baskets
) AS occurrences
JOIN (
    SELECT dictionary.code, firsts.item_id
    FROM {{ work.dictionary }} AS dictionary
    JOIN (SELECT item, min(item_id) AS item_id FROM {{ work['items'] }} GROUP BY item) AS firsts
        ON firsts.item = dictionary.item
) AS known ON known.code = occurrences.code

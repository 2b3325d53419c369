-- Reads held_items. One row: an item of a basket that may lead to an offer, each once.
-- What is to be predicted, or has been hidden, is left out.
SELECT DISTINCT position, segment_id, item_id
FROM {{ held_items }} AS held
WHERE {{ 'NOT is_offered' if predicts else 'TRUE' }}
    {% if hidden %}
    AND EXISTS (SELECT 1 FROM {{ hidden }} AS hidden WHERE hidden.position = held.position AND hidden.name <> held.name)
    AND NOT EXISTS (SELECT 1 FROM {{ hidden }} AS hidden WHERE hidden.position = held.position AND hidden.item_id = held.item_id)
    {% endif %}
{{ 'ORDER BY position ASC' if dialect.sorted_tables_join_faster }}

-- Reads held_items. One row: a frequent item in a basket, and the value of its rows there.
SELECT position, item_id, sum(value) AS value FROM {{ work.held_items }} GROUP BY position, item_id

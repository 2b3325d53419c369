-- Reads held_values. One row: an item of an itemset, with its values from several batches added up.
SELECT id, item_id, sum(value) AS value, sum(transaction_value) AS transaction_value
FROM {{ work.held_values }}
GROUP BY id, item_id

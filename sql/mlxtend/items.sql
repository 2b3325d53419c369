-- Reads level_1. One row: a given item, with the columns that the rule templates read.
SELECT id AS item_id, count FROM {{ work.level_1 }}

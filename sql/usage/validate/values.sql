-- Reads holders and item_values. One row: an item of a rule's itemset, with its value in this batch's
-- baskets that hold the whole itemset, and the value of those baskets.
{% import 'usage/macros.sql' as u %}
{% set whole_rules = '(SELECT * FROM %s AS holders WHERE id IN (SELECT itemset_id FROM %s))' % (u.holders(work, longest), work.chosen_rules) %}
{% set in_batch = 'position >= %d AND position < %d' % (low * 64, high * 64) %}
SELECT members.id, members.item_id, sum(lines.value) AS value, sum(baskets.value) AS transaction_value
FROM (
    {{ u.each_basket(whole_rules) }}
) AS holding
JOIN (SELECT position, value FROM {{ work.new_baskets }} WHERE {{ in_batch }}) AS baskets
    ON baskets.position = holding.position
JOIN {{ work.members }} AS members ON members.id = holding.id
JOIN (SELECT * FROM {{ work.item_values }} WHERE {{ in_batch }}) AS lines
    ON lines.position = holding.position AND lines.item_id = members.item_id
GROUP BY members.id, members.item_id

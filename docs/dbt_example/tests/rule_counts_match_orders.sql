-- Fails for each rule whose count differs from a plain count of the orders.
WITH orders AS (
    SELECT list(product) AS products FROM {{ ref('order_lines') }} GROUP BY order_id
)
SELECT rules.rule, rules.count, count(orders.products) AS orders
FROM {{ ref('rules') }} AS rules
LEFT JOIN orders ON list_has_all(orders.products, rules.antecedent || rules.consequent)
GROUP BY rules.rule, rules.count
HAVING count(orders.products) <> rules.count

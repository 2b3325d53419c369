-- One row: products that sell together, and that no further product often joins.
-- depends_on: {{ ref('rules') }}
SELECT items AS products, count AS orders
FROM {{ ref('rules').schema }}_arules.itemsets
WHERE is_maximal AND size > 1

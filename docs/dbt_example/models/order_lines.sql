-- One row: a product of an order that was delivered.
SELECT order_id, product
FROM {{ ref('raw_order_lines') }}
WHERE status = 'delivered'

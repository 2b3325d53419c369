-- One row: a product, and the product that most surely comes with it.
SELECT antecedent[1] AS product, consequent[1] AS suggestion, confidence, lift
FROM {{ ref('rules') }}
WHERE len(antecedent) = 1 AND len(consequent) = 1 AND is_significant
QUALIFY row_number() OVER (PARTITION BY antecedent ORDER BY confidence DESC, consequent) = 1

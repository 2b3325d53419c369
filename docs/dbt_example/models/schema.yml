models:
  - name: rules
    description: Association rules of the delivered orders, each with its measures and verdict.
    columns:
      - name: rule_key
        data_tests: [unique, not_null]
      - name: verdict
        data_tests:
          - accepted_values:
              arguments:
                values: [ROBUST, CANDIDATE, DISCARD]
  - name: also_bought
    columns:
      - name: product
        data_tests: [unique]
      - name: suggestion
        data_tests:
          - relationships:
              arguments:
                to: ref('order_lines')
                field: product

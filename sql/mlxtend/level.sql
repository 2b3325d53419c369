-- Reads links. One row: a given itemset of one size, as itemsets/level.sql would have mined it.
SELECT
    id, 1 AS segment_id, count, 0 AS fingerprint,
    {% for place in range(1, size + 1) %}
    path[{{ place }}] AS item_{{ place }}, subset_ids[{{ place }}] AS without_{{ place }}{{ ',' if not loop.last }}
    {% endfor %}
FROM {{ work.links }}
WHERE len(path) = {{ size }}

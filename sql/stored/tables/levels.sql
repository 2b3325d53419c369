-- Reads itemsets and tallies. One row: what Apriori did at one itemset size in one segment.
-- Size 1 starts from all distinct items, and no pair can be pruned.
WITH families AS (
    SELECT segment_id, size, count(*) AS children
    FROM {{ itemsets }} AS itemsets
    GROUP BY segment_id, size, prefix_id
),
found AS (
    SELECT segment_id, size, sum(children) AS frequent, sum(children * (children - 1)) / 2 AS joins
    FROM families
    GROUP BY segment_id, size
),
joined AS (
    SELECT segment_id, 1 AS size, distinct_items AS joined FROM {{ segments }}
    UNION ALL
    SELECT segment_id, size + 1, CAST(joins AS BIGINT) FROM found
    WHERE joins > 0{% if settings.max_length %} AND size < {{ settings.max_length }}{% endif %}

),
survived AS (
    {% if tallies %}
    SELECT segment_id, size, sum(survivors) AS survivors
    FROM (
{% with tables = tallies %}{% include 'union.sql' %}{% endwith %}

    ) AS tallies
    GROUP BY segment_id, size
    {% else %}
    SELECT 0 AS segment_id, 0 AS size, 0 AS survivors
    {% endif %}
)
SELECT
    joined.segment_id,
    joined.size,
    joined.joined,
    CAST(CASE WHEN joined.size > 2 THEN joined.joined - coalesce(survivors, 0) ELSE 0 END AS BIGINT) AS pruned,
    CAST(coalesce(found.frequent, 0) AS BIGINT) AS frequent,
    CAST({{ dialect.element(dialect.array(seconds | map('literal')), 'joined.size') }} AS {{ dialect.double }}) AS seconds
FROM joined
LEFT JOIN found ON found.segment_id = joined.segment_id AND found.size = joined.size
LEFT JOIN survived ON survived.segment_id = joined.segment_id AND survived.size = joined.size

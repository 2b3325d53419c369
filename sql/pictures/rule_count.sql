{% import 'pictures/macros.sql' as p %}
-- The one row: how many rules there are.
SELECT count(*) AS rules FROM {{ p.rule_ids(segments, by) }}

{% import 'pictures/macros.sql' as p %}
-- Reads rule_segments. One row: a rule in one segment. The rules are some of the best selected ones,
-- and the commonest of those that point one way in a segment and the other way over all.
WITH reversed AS (
    SELECT rule_key FROM rule_segments
    WHERE finding = 'reverses when pooled' AND lift >= (SELECT max(min_lift) FROM selection)
    GROUP BY rule_key
    ORDER BY max(count) DESC, rule_key
    LIMIT {{ reversals }}
)
SELECT
    {{ p.segment(by) }}here.rule_key, here.rule, here.finding, here.segments_found,
    here.count, here.lift, here.overall_count, here.overall_lift
FROM {{ p.with_segments('rule_segments', 'here', by) }}
WHERE (here.rule_key IN (SELECT rule_key FROM reversed){% if keys %} OR here.rule_key IN ({{ keys | map('literal') | join(', ') }}){% endif %}){{ p.only(segments, by, 'AND') }}

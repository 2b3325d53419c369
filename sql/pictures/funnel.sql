{% import 'pictures/macros.sql' as p %}
-- Reads funnel. One row: the rules{{ ' of a segment' if by }}, counted by the first test that they fail.
SELECT {{ p.segment(by) }}funnel.found{% for fate in fates %}, funnel.{{ fate }}{% endfor %}

FROM {{ p.with_segments('funnel', 'funnel', by) }}

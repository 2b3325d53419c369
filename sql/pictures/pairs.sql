{% import 'pictures/macros.sql' as p %}
-- Reads cooccurrence. One row: two of the commonest items, and how often they meet.
SELECT {{ p.segment(by) }}pairs.item_a, pairs.item_b, pairs.count, pairs.lift
FROM {{ p.with_segments('cooccurrence', 'pairs', by) }}{{ p.only(segments, by) }}

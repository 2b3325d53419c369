{% import 'pictures/macros.sql' as p %}
-- Reads run. One row: the size and settings of the run{{ ' in one segment' if by }}.
SELECT * FROM run
{{ p.segment_order(by) if by }}

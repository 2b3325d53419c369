-- Reads events. The one row: how many events an event meets on average when it looks for a later
-- step and for its own step, how many are an item's first, and the most items in one sequence.
{% import 'sequences/patterns/joins.sql' as j with context %}
WITH sequences AS (
    SELECT count(*) AS size FROM {{ work.events }} WHERE is_first GROUP BY owner
),
{% if max_gap is not none %}
spans AS (
    SELECT count(*) AS size FROM {{ work.events }} GROUP BY owner, {{ j.span('time') }}
),
{% endif %}
steps AS (
    SELECT count(*) AS size FROM {{ work.events }} GROUP BY owner, time
)
SELECT
    {% set mean = m.ratio('sum(size * size)', 'sum(size)') %}
    (SELECT {{ mean }} {{ 'FROM sequences' if max_gap is none else '* 2 FROM spans' }}) AS later,
    (SELECT {{ mean }} FROM steps) AS together,
    (SELECT sum(size) FROM sequences) AS firsts,
    (SELECT max(size) FROM sequences) AS widest

{% from 'script/macros.sql' import fail %}
-- Reads segments. Fails if there is nothing to mine, so that an earlier model stays.
SELECT {{ fail('There are no rows to mine.') }}
FROM {{ work.segments }}
HAVING coalesce(sum(transactions), 0) = 0

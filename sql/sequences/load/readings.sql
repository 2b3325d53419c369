-- Reads the spellings of times. One row: a spelling, and its value under each reading, or NULL.
-- Dates and clock times are microseconds. DuckDB only: other engines send their spellings here.
{% set plain_iso = '\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?)?' %}
{% set clock = '(\\d\\d?):([0-5]\\d)(?::([0-5]\\d(?:[.,]\\d+)?))?\\s*([ap]m)?' %}
{% set zone = '(z|utc|gmt)?(?:([+-])(\\d\\d):?(\\d\\d)?)?' %}
{% macro day(formats) %}epoch_us(try_strptime(day, {{ d.array(formats | map('literal')) }})){% endmacro %}
{% if time_format %}
SELECT spelling, epoch_us(try_strptime(trim(spelling), {{ time_format | literal }})) AS formatted, FALSE AS zoned
FROM {{ spellings }}
{% else %}
WITH plain AS (
    SELECT
        spelling,
        TRY_CAST(spelling AS {{ fraction_type }}) AS number,
        CASE WHEN regexp_full_match(spelling, '{{ plain_iso }}') THEN epoch_us(TRY_CAST(spelling AS TIMESTAMP)) END AS iso
    FROM {{ spellings }}
),
-- Taking a text apart is slow, so it is kept for those that need it.
split AS (
    SELECT
        *,
        CASE WHEN iso IS NULL AND (number IS NULL OR length(trim(spelling)) = 8) THEN regexp_extract(
            lower(trim(spelling)),
            '^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[, ]+)?(.*?)(?:(?:^|t|[, ]+){{ clock }}\s*{{ zone }})?$',
            ['day', 'hour', 'minute', 'second', 'half', 'utc', 'sign', 'zone_hour', 'zone_minute']
        ) END AS part
    FROM plain
),
parts AS (
    SELECT
        spelling, number, iso,
        regexp_replace(part.day, '[-/., ]+', ' ', 'g') AS day,
        coalesce(part.utc || part.sign <> '', FALSE) AS zoned,
        CASE WHEN part.hour = '' THEN 0 ELSE
            CASE
                WHEN part.half = '' AND TRY_CAST(part.hour AS BIGINT) < 24 THEN TRY_CAST(part.hour AS BIGINT)
                WHEN part.half <> '' AND TRY_CAST(part.hour AS BIGINT) <= 12
                THEN TRY_CAST(part.hour AS BIGINT) % 12 + CASE WHEN part.half = 'pm' THEN 12 ELSE 0 END
            END * 3600000000
            + TRY_CAST(part.minute AS BIGINT) * 60000000
            + CAST(CAST('0' || replace(part.second, ',', '.') AS DOUBLE) * 1000000 AS BIGINT)
            - CAST(part.sign || '1' AS BIGINT) * 60000000
                * (CAST('0' || part.zone_hour AS BIGINT) * 60 + CAST('0' || part.zone_minute AS BIGINT))
        END AS since_midnight,
        part.day = '' AND part.hour <> '' AS is_clock
    FROM split
),
-- A year of four digits in front, or a month by name, leaves no doubt about the order.
certain AS (
    SELECT
        *,
        CASE
            WHEN regexp_matches(day, '^\d{4} ') THEN {{ day(['%Y %m %d', '%Y %m', '%Y %b %d']) }}
            WHEN regexp_matches(day, '[a-z].* \d{4}$')
            THEN {{ day(['%d %b %Y', '%d %B %Y', '%b %d %Y', '%B %d %Y', '%b %Y', '%B %Y']) }}
            WHEN regexp_matches(day, '[a-z].* \d\d$') THEN {{ day(['%d %b %y', '%d %B %y', '%b %d %y', '%B %d %y']) }}
        END AS certain_day
    FROM parts
)
SELECT
    spelling,
    number,
    {% for order, format in {'dmy': '%d %m %Y', 'mdy': '%m %d %Y', 'ymd': '%Y %m %d'}.items() %}
    coalesce(iso, since_midnight + CASE
        WHEN certain_day IS NOT NULL THEN certain_day
        WHEN regexp_full_match(day, '\d\d? \d\d? \d\d') THEN {{ day([format | replace('Y', 'y')]) }}
        {% if order != 'ymd' %}
        WHEN regexp_full_match(day, '\d\d? \d\d? \d{4}') THEN {{ day([format]) }}
        {% endif %}
        WHEN regexp_full_match(day, '{{ '(19|20)\\d{6}' if order == 'ymd' else '\\d{4}(19|20)\\d\\d' }}')
        THEN {{ day([format | replace(' ', '')]) }}
    END) AS {{ order }},
    {% endfor %}
    CASE WHEN is_clock THEN since_midnight END AS clock,
    zoned
FROM certain
{% endif %}

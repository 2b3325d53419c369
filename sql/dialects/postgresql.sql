{#- How PostgreSQL spells the expressions that duckdb.sql explains. -#}

{% set name = 'postgresql' %}
{% set text = 'TEXT' %}
{% set double = 'DOUBLE PRECISION' %}
{% set infinity = "CAST('infinity' AS DOUBLE PRECISION)" %}

{#- COLLATE is an error on a number, but on an untyped NULL it is dropped where it does not apply. -#}
{% macro bytewise(value) %}greatest({{ value }}, NULL COLLATE "C"){% endmacro %}

{% macro array(values) %}ARRAY[{{ values | join(', ') }}]{% endmacro %}
{% macro length(list) %}cardinality({{ list }}){% endmacro %}
{% macro element(list, place) %}({{ list }})[{{ place }}]{% endmacro %}
{% macro head(list, length) %}({{ list }})[:{{ length }}]{% endmacro %}
{% macro tail(list) %}({{ list }})[2:]{% endmacro %}
{% macro places(list) %}{{ series(1, length(list)) }}{% endmacro %}
{% macro series(first, last) %}ARRAY(SELECT generate_series({{ first }}, {{ last }})){% endmacro %}
{% macro concat(left, right) %}array_cat({{ left }}, {{ right }}){% endmacro %}
{% macro position(list, value) %}array_position({{ list }}, {{ value }}){% endmacro %}
{% macro sort(list) %}ARRAY(SELECT unnest({{ list }}) ORDER BY 1){% endmacro %}
{% macro pick(list, places) -%}
ARRAY(SELECT ({{ list }})[picked_place] FROM unnest({{ places }}) AS picked_place)
{%- endmacro %}
{% macro dot(left, right) %}(SELECT sum(one * other) FROM unnest({{ left }}, {{ right }}) AS places (one, other)){% endmacro %}
{% macro split(text, pattern) %}regexp_split_to_array({{ text }}, {{ pattern }}){% endmacro %}
{% macro join_text(list, separator) %}array_to_string({{ list }}, {{ separator }}){% endmacro %}

{#- The places of a list that is unnested beside them need no array. Any other series keeps its
    array, for the planner expects 1,000 rows of generate_series and only 10 of an array. -#}
{% macro unnest() -%}
{% for column, list in kwargs.items() -%}
{% set first = kwargs.values() | first %}
{% if list == places(first) %}generate_subscripts({{ first }}, 1){% else %}unnest({{ list }}){% endif %}
 AS {{ column }}{{ ', ' if not loop.last }}
{%- endfor %}
{%- endmacro %}

{% macro list(value) %}array_agg({{ value }}){% endmacro %}
{% macro ordered_list(value, order) %}array_agg({{ value }} ORDER BY {{ order }}){% endmacro %}
{% macro median(value) %}percentile_cont(0.5) WITHIN GROUP (ORDER BY {{ value }}){% endmacro %}
{% macro product(value) -%}
CASE WHEN min({{ value }}) > 0 THEN exp(greatest(-600, sum(ln(nullif({{ value }}, 0))))) ELSE 0 END
{%- endmacro %}

{% macro leaders(rows, group, score, most) %}{{ rows }}{% endmacro %}

{% macro code_list(code) -%}
coalesce(array_agg(DISTINCT {{ code }} ORDER BY {{ code }}) FILTER (WHERE {{ code }} > 0), '{}')
{%- endmacro %}
{% macro distinct_codes(codes) %}{{ codes }}{% endmacro %}
{% macro codes_up_to(codes, last) %}{{ head(codes, 'width_bucket(%s, %s)' % (last, codes)) }}{% endmacro %}
{% macro codes_before(codes, code) %}{{ codes_up_to(codes, code ~ ' - 1') }}{% endmacro %}

{#- Words are signed, so nothing is added to or taken from them. -#}
{% set word = 'BIGINT' %}
{% set no_bits = 'CAST(0 AS BIGINT)' %}
{% macro bit(place) %}{{ shift_left(1, place) }}{% endmacro %}
{% macro bits_below(place) %}(~{{ shift_left(-1, place) }}){% endmacro %}
{% macro bit_count(word) %}CAST(bit_count(CAST({{ word }} AS BIT(64))) AS INTEGER){% endmacro %}
{% set cell_words = 1 %}
{% set cell_bits = 64 %}
{% macro cell_bit(place) %}{{ bit(place) }}{% endmacro %}

{% macro shift_left(value, places) %}(CAST({{ value }} AS BIGINT) << CAST({{ places }} AS INTEGER)){% endmacro %}
{% macro shift_right(value, places) %}({{ value }} >> CAST({{ places }} AS INTEGER)){% endmacro %}
{#- A join on IS NOT DISTINCT FROM cannot hash, and one on arrays can. Each CASE only finds the common type. -#}
{% macro same(left, right) -%}
ARRAY[{{ bytewise('CASE WHEN FALSE THEN %s ELSE %s END' % (right, left)) }}]
    = ARRAY[{{ bytewise('CASE WHEN FALSE THEN %s ELSE %s END' % (left, right)) }}]
{%- endmacro %}

{% macro quotient(value, divisor) %}(CAST({{ value }} AS BIGINT) / CAST({{ divisor }} AS BIGINT)){% endmacro %}
{% macro hex(value) %}to_hex({{ value }}){% endmacro %}
{% macro hash(values) %}hash_record(ROW({{ values }})){% endmacro %}
{% macro fingerprint(text) -%}
CAST(CAST('x' || substr(md5(convert_to({{ text }}, 'UTF8')), 1, 15) AS BIT(60)) AS BIGINT)
{%- endmacro %}

{#- One process reads a temporary table, always from its first page. -#}
{% set row_number = '(row_number() OVER () - 1)' %}
{% set row_numbers = '0 AS first_row, count(*) - 1 AS last_row' %}
{% set row_position_type = 'INTEGER' %}
{% set any_order = '' %}
{% set now = "(clock_timestamp() AT TIME ZONE 'UTC')" %}
{% macro microseconds(time, zoned) -%}
CASE WHEN isfinite({{ time }}) THEN CAST(extract(epoch FROM {{ time }}) * 1000000 AS BIGINT) END
{%- endmacro %}
{% set sorted_tables_join_faster = false %}
{% set sorted_rows_count_faster = true %}
{% set shares_ctes = true %}
{#- A BIGINT is hashed as the XOR of its halves, so with 2 ** 32 most keys would collide. -#}
{% set key_stride = 2654435761 %}

{#- With no statistics, the planner expects one row in 200 to pass an equality, and half to pass a CASE. -#}
{% set fence = 'OFFSET 0' %}
{% macro likely(condition) %}CASE WHEN {{ condition }} THEN TRUE ELSE FALSE END{% endmacro %}
{% set lookup = 'LEFT JOIN' %}
{% set firm_fence = fence %}

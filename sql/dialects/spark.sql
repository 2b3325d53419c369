{#- How Spark spells the expressions that duckdb.sql explains. -#}

{% set name = 'spark' %}
{% set text = 'STRING' %}
{% set double = 'DOUBLE' %}
{% set infinity = "CAST('infinity' AS DOUBLE)" %}

{% macro bytewise(value) %}{{ value }}{% endmacro %}

{% macro array(values) %}array({{ values | join(', ') }}){% endmacro %}
{% macro length(list) %}array_size({{ list }}){% endmacro %}
{% macro element(list, place) %}get({{ list }}, CAST({{ place }} AS INTEGER) - 1){% endmacro %}
{% macro head(list, length) %}slice({{ list }}, 1, CAST({{ length }} AS INTEGER)){% endmacro %}
{% macro tail(list) %}slice({{ list }}, 2, array_size({{ list }})){% endmacro %}
{% macro places(list) %}{{ series(1, length(list)) }}{% endmacro %}
{#- Left alone, a sequence from 1 to 0 counts down. -#}
{% macro series(first, last) %}if({{ last }} < {{ first }}, array(), sequence({{ first }}, {{ last }})){% endmacro %}
{% macro concat(left, right) %}concat({{ left }}, {{ right }}){% endmacro %}
{% macro position(list, value) %}nullif(array_position({{ list }}, {{ value }}), 0){% endmacro %}
{% macro sort(list) %}sort_array({{ list }}){% endmacro %}
{% macro pick(list, places) %}transform({{ places }}, picked_place -> {{ element(list, 'picked_place') }}){% endmacro %}
{% macro dot(left, right) %}aggregate(zip_with({{ left }}, {{ right }}, (one, other) -> one * other), 0e0, (total, term) -> total + term){% endmacro %}
{% macro split(text, pattern) %}split({{ text }}, {{ pattern }}){% endmacro %}
{% macro join_text(list, separator) %}array_join({{ list }}, {{ separator }}){% endmacro %}

{% macro unnest() -%}
{% if kwargs | length == 1 -%}
explode({{ kwargs.values() | first }}) AS {{ kwargs | first }}
{%- else -%}
inline(arrays_zip({{ kwargs.values() | join(', ') }})) AS ({{ kwargs | join(', ') }})
{%- endif %}
{%- endmacro %}

{% macro list(value) %}collect_list({{ value }}){% endmacro %}
{#- The order is ascending. -#}
{% macro ordered_list(value, order) -%}
sort_array(collect_list(named_struct('place', struct({{ order }}), 'value', {{ value }}))).value
{%- endmacro %}
{% macro median(value) %}median({{ value }}){% endmacro %}
{% macro product(value) -%}
CASE WHEN min({{ value }}) > 0 THEN exp(greatest(-600, sum(ln(nullif({{ value }}, 0))))) ELSE 0 END
{%- endmacro %}

{% macro leaders(rows, group, score, most) %}{{ rows }}{% endmacro %}

{% macro code_list(code) %}sort_array(collect_list({{ code }})){% endmacro %}
{% macro distinct_codes(codes) %}array_distinct({{ codes }}){% endmacro %}
{% macro codes_up_to(codes, last) %}filter({{ codes }}, code -> code <= {{ last }}){% endmacro %}
{% macro codes_before(codes, code) %}{{ head(codes, position(codes, code) ~ ' - 1') }}{% endmacro %}

{#- Words are signed, so nothing is added to or taken from them. -#}
{% set word = 'BIGINT' %}
{% set no_bits = 'CAST(0 AS BIGINT)' %}
{% macro bit(place) %}{{ shift_left(1, place) }}{% endmacro %}
{% macro bits_below(place) %}(~{{ shift_left(-1, place) }}){% endmacro %}
{% macro bit_count(word) %}bit_count({{ word }}){% endmacro %}
{% set cell_words = 1 %}
{% set cell_bits = 64 %}
{% macro cell_bit(place) %}{{ bit(place) }}{% endmacro %}

{% macro shift_left(value, places) %}shiftleft(CAST({{ value }} AS BIGINT), CAST({{ places }} AS INTEGER)){% endmacro %}
{% macro shift_right(value, places) %}shiftright({{ value }}, CAST({{ places }} AS INTEGER)){% endmacro %}
{% macro same(left, right) %}{{ left }} <=> {{ right }}{% endmacro %}

{% macro quotient(value, divisor) %}({{ value }} DIV {{ divisor }}){% endmacro %}
{% macro hex(value) %}lower(hex({{ value }})){% endmacro %}
{% macro hash(values) %}xxhash64({{ values }}){% endmacro %}
{% macro fingerprint(text) %}CAST(conv(substr(md5({{ text }}), 1, 15), 16, 10) AS BIGINT){% endmacro %}

{#- Consecutive within each partition, and a work table keeps its partitions as they were written. -#}
{% set row_number = 'monotonically_increasing_id()' %}
{% set row_numbers = '0 AS first_row, count(*) - 1 AS last_row' %}
{% set row_position_type = 'BIGINT' %}
{% set any_order = 'ORDER BY 1' %}
{% set now = "convert_timezone('UTC', localtimestamp())" %}
{% macro microseconds(time, zoned) -%}
{% if zoned -%}
unix_micros({{ time }})
{%- else -%}
timestampdiff(MICROSECOND, TIMESTAMP_NTZ '1970-01-01', CAST({{ time }} AS TIMESTAMP_NTZ))
{%- endif %}
{%- endmacro %}
{% set sorted_tables_join_faster = false %}
{% set sorted_rows_count_faster = false %}
{% set shares_ctes = false %}
{% set key_stride = 2 ** 32 %}

{% set fence = '' %}
{% macro likely(condition) %}{{ condition }}{% endmacro %}
{% set lookup = 'JOIN' %}
{% set firm_fence = fence %}

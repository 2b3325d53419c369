{#- How DuckDB spells the few expressions that differ between engines.
    Every dialect defines these macros; templates call them as dialect.name(...).
    A connection can change DuckDB's default order, so every template spells out ASC. -#}

{% set name = 'duckdb' %}
{% set text = 'VARCHAR' %}
{% set double = 'DOUBLE' %}
{% set infinity = "CAST('infinity' AS DOUBLE)" %}

{#- A value of any type, made to compare by its bytes if it is text. -#}
{% macro bytewise(value) %}{{ value }}{% endmacro %}

{#- Lists. Places count from 1. -#}
{% macro array(values) %}[{{ values | join(', ') }}]{% endmacro %}
{% macro length(list) %}len({{ list }}){% endmacro %}
{% macro element(list, place) %}{{ list }}[{{ place }}]{% endmacro %}
{% macro head(list, length) %}{{ list }}[:{{ length }}]{% endmacro %}
{% macro tail(list) %}{{ list }}[2:]{% endmacro %}
{% macro places(list) %}range(1, len({{ list }}) + 1){% endmacro %}
{% macro series(first, last) %}range({{ first }}, {{ last }} + 1){% endmacro %}
{% macro concat(left, right) %}list_concat({{ left }}, {{ right }}){% endmacro %}
{% macro position(list, value) %}list_position({{ list }}, {{ value }}){% endmacro %}
{% macro sort(list) %}list_sort({{ list }}, 'ASC', 'NULLS LAST'){% endmacro %}
{% macro pick(list, places) %}list_select({{ list }}, {{ places }}){% endmacro %}
{% macro dot(left, right) %}list_dot_product({{ left }}, {{ right }}){% endmacro %}
{% macro split(text, pattern) %}regexp_split_to_array({{ text }}, {{ pattern }}){% endmacro %}
{% macro join_text(list, separator) %}array_to_string({{ list }}, {{ separator }}){% endmacro %}

{#- In a select list: one row for each place of some lists, given as column=list. NULL pads the shorter. -#}
{% macro unnest() -%}
{% for column, list in kwargs.items() %}unnest({{ list }}) AS {{ column }}{{ ', ' if not loop.last }}{% endfor %}
{%- endmacro %}

{#- Aggregates: the values in any order, and in the given order. -#}
{% macro list(value) %}list({{ value }}){% endmacro %}
{% macro ordered_list(value, order) %}list({{ value }} ORDER BY {{ order | replace(', ', ' ASC, ') }} ASC){% endmacro %}
{% macro median(value) %}median({{ value }}){% endmacro %}
{#- Of values that are not negative. -#}
{% macro product(value) %}product({{ value }}){% endmacro %}

{#- Of the rows of a CTE, at least the `most` of each group with the highest score, and their ties.
    DuckDB finds the first few by one column in a heap, but sorts all rows to rank them by two. -#}
{% macro leaders(rows, group, score, most) -%}
(
        SELECT {{ rows }}.*
        FROM {{ rows }}
        JOIN (
            SELECT {{ group }}, min({{ score }}) AS bar
            FROM (SELECT {{ group }}, {{ score }} FROM {{ rows }} QUALIFY row_number() OVER (PARTITION BY {{ group }} ORDER BY {{ score }} DESC) <= {{ most }})
            GROUP BY {{ group }}
        ) AS bars ON bars.{{ group }} = {{ rows }}.{{ group }}
        WHERE {{ score }} >= bar
    )
{%- endmacro %}

{#- The aggregate `code_list`, and then `distinct_codes` of it, has each code once and no NULL. Other
    engines also sort it, which here costs more than the order would save. Searching a short list for
    an earlier copy is over twice as quick as list_distinct. -#}
{% macro code_list(code) %}list({{ code }}){% endmacro %}
{% macro distinct_codes(codes) -%}
CASE
    WHEN len({{ codes }}) > 250 THEN list_distinct({{ codes }})
    ELSE list_filter({{ codes }}, lambda code, place: code > 0 AND list_position({{ codes }}, code) = place)
END
{%- endmacro %}
{% macro codes_up_to(codes, last) %}list_filter({{ codes }}, lambda code: code <= {{ last }}){% endmacro %}
{#- Of such a list, at least the codes below one that it holds. -#}
{% macro codes_before(codes, code) %}{{ codes }}{% endmacro %}

{#- 64-bit words. -#}
{% set word = 'UBIGINT' %}
{% set no_bits = 'CAST(0 AS UBIGINT)' %}
{% macro bit(place) %}(CAST(1 AS UBIGINT) << CAST({{ place }} AS UBIGINT)){% endmacro %}
{% macro bits_below(place) %}({{ bit(place) }} - 1){% endmacro %}
{% macro bit_count(word) %}bit_count({{ word }}){% endmacro %}
{#- A cell of a bitmap is one column, as wide as so many words. A join copies one wide column faster
    than two. Its sign bit stays clear: no shift reaches it, and DuckDB 1 counts 128 bits as -128. -#}
{% set cell_words = 2 %}
{% set cell_bits = 127 %}
{% macro cell_bit(place) %}(CAST(1 AS HUGEINT) << CAST({{ place }} AS HUGEINT)){% endmacro %}

{#- Integers. -#}
{% macro shift_left(value, places) %}(CAST({{ value }} AS BIGINT) << {{ places }}){% endmacro %}
{% macro shift_right(value, places) %}({{ value }} >> {{ places }}){% endmacro %}
{% macro same(left, right) %}{{ left }} IS NOT DISTINCT FROM {{ right }}{% endmacro %}

{% macro quotient(value, divisor) %}({{ value }} // {{ divisor }}){% endmacro %}
{% macro hex(value) %}lower(to_hex({{ value }})){% endmacro %}
{#- An integer that is the same for the same values within one run. -#}
{% macro hash(values) %}hash({{ values }}){% endmacro %}
{#- The first 60 bits of a text's MD5. -#}
{% macro fingerprint(text) %}CAST('0x' || substr(md5({{ text }}), 1, 15) AS BIGINT){% endmacro %}

{#- In a select list over one work table: a number for each row, mostly consecutive. An open
    transaction numbers its rows from far above 0, so `row_numbers` aggregates the first and the last. -#}
{% set row_number = 'rowid' %}
{% set row_numbers = 'min(rowid) AS first_row, max(rowid) AS last_row' %}
{% set row_position_type = 'INTEGER' %}
{#- What a window needs in order to number its rows in no particular order. -#}
{% set any_order = '' %}
{#- The present moment in UTC. A zoned time would need pytz to reach Python. -#}
{% set now = 'make_timestamp(epoch_us(current_timestamp))' %}
{#- A date or time as microseconds since 1970. `zoned` says that Spark's type is TIMESTAMP. -#}
{% macro microseconds(time, zoned) %}epoch_us({{ time }}){% endmacro %}
{#- Whether it pays to store a table in the order of the key that it is joined on. -#}
{% set sorted_tables_join_faster = true %}

{#- Whether it pays to sort rows by the key that they are then counted under, in a hash table. -#}
{% set sorted_rows_count_faster = false %}

{#- Whether a CTE that is read twice is computed once. -#}
{% set shares_ctes = true %}

{#- What the first of two integers is multiplied by, to make one key of them. -#}
{% set key_stride = 2 ** 32 %}

{#- For a planner that estimates our rows badly. `fence` ends a subquery that must be computed as
    written, `likely` wraps a condition that many rows meet, and `lookup` is a join that loses none. -#}
{% set fence = '' %}
{% macro likely(condition) %}{{ condition }}{% endmacro %}
{% set lookup = 'JOIN' %}
{#- A `fence` that DuckDB needs too, to keep outer filters and joins out of a subquery. -#}
{% set firm_fence = 'OFFSET 0' %}

{#- The end of a query whose `hits` are (id, position). A row of a bitmap is one block of words. -#}
{% set shift = 6 + (words - 1).bit_length() %}
SELECT
    id,
    block,
    {% for w in range(words) %}
    bit_or(CASE WHEN word_number % {{ words }} = {{ w }} THEN word ELSE {{ d.no_bits }} END) AS word_{{ w }}{{ ',' if not loop.last }}
    {% endfor %}
FROM (
    SELECT id, word_number, {{ d.shift_right('word_number', shift - 6) }} + {{ first_block }} AS block, word
    FROM (
        SELECT id, {{ d.shift_right('position', 6) }} AS word_number, bit_or({{ d.bit('position & 63') }}) AS word
        FROM hits
        GROUP BY 1, 2
    ) AS single_words
) AS words
GROUP BY id, block

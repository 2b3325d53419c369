{#- The end of a query whose `hits` are (id, position). -#}
{% set number = dialect.quotient('position', dialect.cell_bits) %}
SELECT id, {{ slice }} AS slice, {{ number }} AS cell_number, bit_or({{ dialect.cell_bit('position %% %d' % dialect.cell_bits) }}) AS cell
FROM hits
GROUP BY id, {{ number }}

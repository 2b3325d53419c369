-- Reads dictionary and labels. One row: an item as text and its label, commonest first.
-- With `wanted`, only the items that those names stand for.
{% set item = 'CAST(dictionary.item AS %s)' % d.text %}
{% set label = 'coalesce(labels.label, %s)' % item if labelled else item %}
SELECT {{ item }} AS item, {{ label }} AS label
FROM {{ work.dictionary }} AS dictionary
{% if labelled %}
LEFT JOIN {{ work.labels }} AS labels ON labels.item = dictionary.item
{% endif %}
WHERE dictionary.item IS NOT NULL AND dictionary.occurrences > 0
    {% if wanted %}
    {% set names = wanted | map('literal') | join(', ') %}
    AND ({{ item }} IN ({{ names }}) OR {{ label }} IN ({{ names }}))
    {% endif %}
GROUP BY 1, 2
ORDER BY sum(dictionary.occurrences) DESC, 1
{{ 'LIMIT %d' % limit if not wanted }}

    -- Vertical counting: a candidate is in the baskets where the bitmaps of both its parents are set.
    SELECT
        candidates.without_{{ size }} AS parent,
        candidates.last_code,
        sum(
            {% for w in range(words) %}
            {{ d.bit_count('parent.word_%d & sibling.word_%d' % (w, w)) }}{{ ' +' if not loop.last }}
            {% endfor %}
        ) AS count
    FROM {{ work.candidates }} AS candidates
    JOIN {{ work['state_' ~ (size - 1)] }} AS parent ON parent.id = candidates.without_{{ size }}
    JOIN {{ work['state_' ~ (size - 1)] }} AS sibling
        ON sibling.id = candidates.without_{{ size - 1 }} AND sibling.block = parent.block
    GROUP BY 1, 2

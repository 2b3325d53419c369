-- One row: a frequent sequential pattern. items[n] belongs to the step steps[n].
-- Moves index the lists, so no rows are regrouped; the text loses the arrow before its first step.
SELECT
    patterns.sequence_id,
    substr({{ d.join_text(d.pick('lists.words', 'patterns.moves'), "''") }}, 5) AS sequence,
    {{ d.pick('lists.items', 'patterns.moves') }} AS items,
    patterns.steps,
    patterns.size,
    patterns.count,
    {{ m.ratio('patterns.count', 'run.sequences') }} AS support
FROM {{ model.model_sequences }} AS patterns
CROSS JOIN {{ model.model_sequence_run }} AS run
LEFT JOIN (
    SELECT
        {{ d.ordered_list('item', 'move') }} AS items,
        {{ d.ordered_list("concat(CASE WHEN move % 2 = 1 THEN ' -> ' ELSE ', ' END, label)", 'move') }} AS words
    FROM {{ model.model_sequence_moves }}
) AS lists ON TRUE
{# Otherwise PostgreSQL carries the whole lists with each row through later sorts. #}
{{ d.fence }}

    -- Vertical counting: a candidate is in the baskets where the bitmaps of its parent and sibling are set.
    -- A bitmap of one row needs no grouping, and is read up to the first of `widths` that holds it.
    {% for width in widths + [none] %}
    {% set cells = (width or words) // dialect.cell_words %}
    {% set rows %}
        (SELECT * FROM {{ bitmaps }} WHERE length > {{ 0 if loop.first else loop.previtem // dialect.cell_words }}{{ ' AND length <= %d' % cells if width }})
    {%- endset %}
    SELECT parent, last_code, {{ 'count' if width else 'sum(count) AS count' }}
    FROM (
        SELECT
            extensions.parent, sibling.last_code, {{ least }} AS least_count,
            -- DuckDB 1 would add the counts up in a TINYINT.
            CAST(0 AS SMALLINT)
            {% for c in range(cells) %}
            + {{ dialect.bit_count('parent.cell_%d & sibling.cell_%d' % (c, c)) }}{{ ' AS count' if loop.last }}
            {% endfor %}
        FROM {{ rows | trim }} AS parent
        JOIN {{ extensions }} AS extensions ON extensions.parent = parent.id
        JOIN {{ rows | trim }} AS sibling
            ON sibling.family = {{ common.pair_key('extensions.prefix_id', 'extensions.word') }}
            {{ 'AND sibling.block = parent.block' if not width }}
            AND sibling.last_code < parent.last_code
        WHERE (extensions.allowed & {{ common.bit_of('sibling.last_code') }}) <> 0
        {{ dialect.firm_fence }}
    ) AS blocks
    {{ 'WHERE count >= least_count UNION ALL' if width else 'GROUP BY parent, last_code HAVING sum(count) >= min(least_count)' }}
    {% endfor %}

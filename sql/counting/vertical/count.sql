    -- Vertical counting: a candidate is in the baskets where the bitmaps of its parent and sibling are set.
    -- A bitmap of one row needs no grouping, and is read up to the first of `widths` that holds it.
    {% for width in widths + [none] %}
    {% set rows %}
        (SELECT * FROM {{ bitmaps }} WHERE length > {{ loop.previtem | default(0) }}{{ ' AND length <= %d' % width if width }})
    {%- endset %}
    SELECT parent, last_code, {{ 'count' if width else 'sum(count) AS count' }}
    FROM (
        SELECT
            extensions.parent, sibling.last_code, {{ least }} AS least_count,
            {% for c in range((width or words) // dialect.cell_words) %}
            {{ dialect.cell_count('parent.cell_%d & sibling.cell_%d' % (c, c), on_duckdb_1) }}{{ ' AS count' if loop.last else ' +' }}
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

{# What follows FROM to read JSON files. Without `types`, DuckDB finds them in all the rows. #}
{% import 'sources/cells.sql' as c %}
read_json(
    [{{ c.literals(paths) }}],
    {% if types %}
    columns = { {% for name, type in types.items() %}{{ name | identifier }}: {{ type | literal }}{{ ', ' if not loop.last }}{% endfor %} },
    records = {{ records | string | lower | literal }},
    {% else %}
    sample_size = -1, maximum_sample_files = -1, map_inference_threshold = -1,
    field_appearance_threshold = 0,
    {% endif %}
    format = {{ format | literal }}, compression = 'uncompressed', hive_partitioning = false
)

-- Reads long_rows. One row: a time as the source spells it, so that each is parsed once.
SELECT DISTINCT CAST(key_{{ keys + 1 }} AS {{ d.text }}) AS spelling
FROM {{ work.long_rows }}
WHERE {{ m.has_key(keys + 1) }}

-- Reads dictionary and taxonomy. At most one row: some item of the data is in the taxonomy.
SELECT 1 FROM {{ work.dictionary }} AS dictionary
JOIN {{ work.taxonomy }} AS taxonomy ON taxonomy.mined_as = dictionary.item
LIMIT 1

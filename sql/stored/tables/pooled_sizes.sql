-- Reads transactions. One row: an item of some rule, a band of size, and its transactions with the item in all segments.
SELECT nodes.fingerprint, item_sizes.band, item_sizes.count
FROM (
    SELECT known.item_id, occurrences.band, count(*) AS count
    FROM (SELECT band, {{ dialect.unnest(code='codes') }} FROM {{ across.transactions }}) AS occurrences
    JOIN {{ across.known }} AS known ON known.code = occurrences.code
    GROUP BY known.item_id, occurrences.band
) AS item_sizes
JOIN {{ across.nodes }} AS nodes ON nodes.id = item_sizes.item_id

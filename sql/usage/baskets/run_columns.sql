-- Reads model_run. The one row: the columns that the model was mined from.
SELECT {{ 'transaction' | identifier }}, item FROM {{ model.model_run }} LIMIT 1

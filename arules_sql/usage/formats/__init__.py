"""One module for each format of `export`, with a function `write(export, path)`."""

FORMATS = ("parquet", "csv", "json", "xlsx", "pmml")

"""One module a command. Each imports DuckDB only once it runs, so that --help is quick."""

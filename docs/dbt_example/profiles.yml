grocer:
  target: dev
  outputs:
    dev:
      type: duckdb
      path: grocer.duckdb
      threads: 4
      config_options:
        # Without this, DuckDB 1.5 cannot open a file that 2.0 creates.
        storage_compatibility_version: v1.4.0

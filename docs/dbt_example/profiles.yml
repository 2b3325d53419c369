grocer:
  target: dev
  outputs:
    dev:
      type: duckdb
      path: grocer.duckdb
      threads: 4

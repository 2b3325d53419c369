"""What users do with a small and a large model: in plain SQL, in Python and by command."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import duckdb

import arules_sql
from benchmarks import mining
from benchmarks.harness import Bench, command

TOP_BY_LIFT = "SELECT * FROM rules ORDER BY lift DESC LIMIT 20"
WHOLE_VIEWS = [
    "run", "levels", "items", "itemsets", "rules", "rule_items", "rule_measures", "selected_rules",
    "funnel", "sensitivity", "cooccurrence",
]  # fmt: skip
QUERIES = {
    "top 20 by lift": TOP_BY_LIFT,
    "top 20 by lift, text only": TOP_BY_LIFT.replace("*", "rule, lift"),
    **{view: f"SELECT * FROM {view}" for view in WHOLE_VIEWS},
    "rule_quality of one rule": "SELECT * FROM rule_quality WHERE rule_id = {rule_id}",
    "rule_quality": "SELECT * FROM rule_quality",
    "recommend macro": "SELECT * FROM recommend({basket})",
}


def run(bench: Bench) -> None:
    bench.ours("arules-sql --help", partial(command, "--help"))
    public = {name: mining.PUBLIC[name] for name in ("groceries", "online-retail-low")}
    generated = {"small": ("small", mining.options(0.001)), "deep": mining.GENERATED["deep"]}
    for name, source, settings in mining.jobs(bench, public if bench.data else generated):
        print(name, flush=True)
        _time_model(bench, source, settings, bench.scratch / f"{name}.duckdb")


def _time_model(bench: Bench, source: Path, settings: mining.Options, database: Path) -> None:
    flags = [f"--{option.replace('_', '-')}={value}" for option, value in settings.items()]
    bench.ours("arules-sql mine", partial(command, "mine", source, *flags))
    with arules_sql.mine(source, database=database, **settings) as model:
        [(basket,)] = model.sql("SELECT arg_max(antecedent, rule_id) FROM rules").fetchall()
        [(rule_id, rules)] = model.sql("SELECT min(rule_id), count(*) FROM rules").fetchall()
        listed = f"[{', '.join(map(model.engine.dialect.literal, basket))}]"
    for name, query in QUERIES.items():
        sql = query.format(rule_id=rule_id, basket=listed)
        bench.ours(f"SQL: {name}", partial(plain_sql, database, sql))
    page, table = bench.scratch / "report.html", bench.scratch / "rules.parquet"
    calls = {
        "recommend": (basket,),
        "validate": (source,),
        "transactions_for": (rule_id, source),
        "export": (table,),
        "report": (page,),
    }
    for method, arguments in calls.items():
        bench.ours(f"Python: {method}", partial(call, database, method, *arguments))
    if rules < 100_000:
        million = _copies(source, bench.scratch / "million.parquet", 1_000_000)
        bench.ours("Python: recommend, 1M baskets", partial(call, database, "recommend", million))
    for arguments in (
        ("query", TOP_BY_LIFT),
        ("recommend", *(f"--basket={item}" for item in basket)),
        ("export", "--output", table),
        ("report", "--output", page),
    ):
        job = partial(command, arguments[0], database, *arguments[1:])
        bench.ours(f"arules-sql {arguments[0]}", job)


def _copies(source: Path, path: Path, baskets: int) -> Path:
    duckdb.execute(
        """
        CREATE OR REPLACE TABLE copies AS
        WITH baskets AS (SELECT list(item) AS items FROM read_parquet($1) GROUP BY transaction_id)
        SELECT transaction_id, unnest(items) AS item
        FROM (SELECT row_number() OVER () AS transaction_id, items FROM baskets, range(200))
        WHERE transaction_id <= $2
        """,
        [str(source), baskets],
    ).table("copies").to_parquet(str(path))
    return path


def plain_sql(database: Path, sql: str) -> Callable[[], int]:
    import pyarrow  # noqa: F401

    client = duckdb.connect(database, read_only=True)
    client.execute("USE arules; SET enable_progress_bar = false")
    return lambda: sum(len(batch) for batch in client.sql(sql).to_arrow_reader())


def call(database: Path, method: str, *arguments: object) -> Callable[[], int]:
    """The result is a number of rows, or the bytes of a report."""
    import pyarrow  # noqa: F401

    function = getattr(arules_sql.open(database, read_only=True), method)

    def size(result: Any) -> int:
        if isinstance(result, Path):
            return result.stat().st_size
        return result if isinstance(result, int) else len(result.to_arrow_table())

    return lambda: size(function(*arguments))

"""PostgreSQL, and Spark beside its own FP-Growth and PrefixSpan on one session."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import arules_sql
from benchmarks import mining, sequences
from benchmarks.harness import OURS, Bench, Timing
from tests import servers

JOBS = {
    "retail": mining.PUBLIC["retail"],
    "mushroom": mining.PUBLIC["mushroom"],
    "shop": mining.GENERATED["shop"],
}
SPARK_SETTINGS = {
    "spark.executor.memory": "6g",
    "spark.driver.memory": "4g",
    # The default of 200 would burden the peer on two cores, while we choose fewer by ourselves.
    "spark.sql.shuffle.partitions": "8",
}


def run(bench: Bench) -> None:
    for engine, suite in (("postgresql", _postgresql), ("spark", _spark)):
        if lacking := servers.missing(engine):
            print(f"{engine}: {lacking} is not installed")
        else:
            suite(bench)


def _postgresql(bench: Bench) -> None:
    with servers.postgresql() as url:
        for name, path, settings in mining.jobs(bench, JOBS):
            arules_sql.load(path, database=url, name=f"{name}_input")
            table = f"{name}_input.transactions"
            _time(f"PostgreSQL: {name}", partial(_rules, None, url, name, settings, table=table))


def _spark(bench: Bench) -> None:
    with servers.spark("local-cluster[2,1,6144]", SPARK_SETTINGS) as spark:
        # The first job on a session also pays for compiling the JVM's code.
        warm_up = ("warm-up", bench.file("small"), mining.options(0.002))
        for name, path, settings in [warm_up, *mining.jobs(bench, JOBS)]:
            ours = partial(_rules, path, spark, "arules", settings)
            _compare(bench, name, ours, partial(_fp_growth, spark, path, settings))
        for name, (path, count) in sequences.jobs(bench).items():
            # Here the peer is Spark; we run on DuckDB.
            _compare(bench, name, sequences.ours(path, count), partial(_prefix, spark, path, count))


def _compare(bench: Bench, name: str, ours: Callable[[], int], peer: Callable[[], int]) -> None:
    print(f"Spark: {name}", flush=True)
    first, second = _time(OURS, ours), _time("pyspark.ml.fpm", peer)
    print(f"  {second.seconds / first.seconds:.2f}x the peer's speed")
    if first.result != second.result:
        bench.faults.append(f"Spark: {name}: the results differ")


def _time(name: str, job: Callable[[], int]) -> Timing:
    """One run in this process, which holds the connection."""
    started = time.perf_counter()
    result = job()
    timing = Timing(time.perf_counter() - started, 0, result)
    print(f"  {name:44} {timing}", flush=True)
    return timing


def _rules(
    path: Path | None, database: Any, name: str, settings: mining.Options, **more: str
) -> int:
    with arules_sql.mine(path, database=database, name=name, **settings, **more) as model:
        return model.engine.arrow("SELECT count(*) FROM rules", name)[0][0].as_py()


def _fp_growth(spark: Any, path: Path, settings: mining.Options) -> int:
    """Its rules land in the catalog too."""
    from pyspark.ml.fpm import FPGrowth
    from pyspark.sql.functions import collect_set

    rows = spark.read.parquet(str(path))
    baskets = rows.groupBy("transaction_id").agg(collect_set("item").alias("items")).cache()
    miner = FPGrowth(minSupport=settings["min_support"], minConfidence=settings["min_confidence"])
    model = miner.fit(baskets)
    model.freqItemsets.cache()
    model.associationRules.write.saveAsTable("peer_rules", mode="overwrite")
    spark.catalog.clearCache()
    return spark.table("peer_rules").count()


def _prefix(spark: Any, path: Path, count: int) -> int:
    from pyspark.ml.fpm import PrefixSpan

    rows = [([[item] for item in items],) for items in sequences.read_sequences(path)]
    frame = spark.createDataFrame(rows, "sequence ARRAY<ARRAY<INT>>")
    miner = PrefixSpan(minSupport=(count - 0.5) / len(rows), maxPatternLength=100)
    return miner.findFrequentSequentialPatterns(frame).count()

"""One mlxtend program, run with mlxtend's imports and with ours."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

from benchmarks.harness import Bench
from benchmarks.mining import read_baskets


def run(bench: Bench) -> None:
    path = bench.file("retail.parquet") or bench.file("medium")
    for sparse in (True, False):
        ours = partial(program, path, sparse, "arules_sql.mlxtend", "arules_sql.mlxtend")
        theirs = partial(
            program, path, sparse, "mlxtend.preprocessing", "mlxtend.frequent_patterns"
        )
        bench.race(f"{path.stem}, {'sparse' if sparse else 'dense'}", ours, {"mlxtend": theirs})


def program(path: Path, sparse: bool, encoding: str, mining: str) -> Callable[[], int]:
    """The result is the number of itemsets: mlxtend loses rules that sit on the threshold."""
    import pandas

    encoder, patterns = import_module(encoding).TransactionEncoder(), import_module(mining)
    baskets = read_baskets(path)

    def mine() -> int:
        matrix = encoder.fit_transform(baskets, sparse=sparse)
        build = pandas.DataFrame.sparse.from_spmatrix if sparse else pandas.DataFrame
        frame = build(matrix, columns=[str(item) for item in encoder.columns_])
        itemsets = patterns.fpgrowth(frame, min_support=0.001, use_colnames=True)
        patterns.association_rules(itemsets, min_threshold=0.5)
        return len(itemsets)

    return mine

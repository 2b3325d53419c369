"""Lists of items to one-hot arrays and back, as in mlxtend.preprocessing."""

from collections.abc import Collection, Iterable
from itertools import chain
from typing import Any, Self

import numpy
import pandas

from arules_sql.extras import need
from arules_sql.mlxtend.errors import BadValueError, MissingKeyError

Transactions = Iterable[Collection[Any]]


class TransactionEncoder:
    """One row a transaction and one column an item. `columns_` lists the items, sorted."""

    columns_: list[Any]
    columns_mapping_: dict[Any, int]
    _output = "default"

    def fit(self, X: Transactions) -> Self:
        try:
            self.columns_ = sorted(set(chain.from_iterable(X)))
        except TypeError as error:
            raise BadValueError(
                f"Each transaction must list items of one type, and no missing ones: {error}"
            ) from None
        self.columns_mapping_ = {item: place for place, item in enumerate(self.columns_)}
        return self

    def transform(self, X: Transactions, sparse: bool = False) -> Any:
        """A boolean array, or with `sparse` a SciPy CSR matrix."""
        transactions = list(X)
        shape = len(transactions), len(self.get_feature_names_out())
        rows = numpy.repeat(numpy.arange(shape[0]), list(map(len, transactions)))
        places = map(self.columns_mapping_.__getitem__, chain.from_iterable(transactions))
        try:
            columns = numpy.fromiter(places, numpy.int32, len(rows))
        except KeyError as error:
            raise MissingKeyError(f"The item {error} was not seen by fit.") from None
        if sparse:
            cells = numpy.ones(len(rows), bool), (rows, columns)
            return need("scipy.sparse", "mlxtend").csr_matrix(cells, shape=shape)
        # pandas keeps columns together, and would transpose an array of the other order.
        array = numpy.zeros(shape, bool, order="F")
        array[rows, columns] = True
        if self._output == "pandas":
            index = X.index if isinstance(X, pandas.Series) else None
            return pandas.DataFrame(array, index, self.get_feature_names_out(), copy=False)
        return array

    def fit_transform(self, X: Transactions, sparse: bool = False) -> Any:
        transactions = X if isinstance(X, Collection) else list(X)
        return self.fit(transactions).transform(transactions, sparse=sparse)

    def inverse_transform(self, array: Any) -> list[list[Any]]:
        items = self.get_feature_names_out()
        return [items[numpy.flatnonzero(row)].tolist() for row in numpy.asarray(array)]

    def get_feature_names_out(self) -> Any:
        if not hasattr(self, "columns_"):
            raise BadValueError("This TransactionEncoder is not fitted yet: call fit first.")
        return numpy.fromiter(self.columns_, object, len(self.columns_))

    def set_output(self, *, transform: str | None = None) -> Self:
        """With "pandas", dense results are frames that have the items as column names."""
        if transform not in (None, "default", "pandas"):
            raise BadValueError(f"transform must be 'default' or 'pandas', not {transform!r}.")
        self._output = transform or self._output
        return self

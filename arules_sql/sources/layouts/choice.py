"""Decide the layout and the part that each column plays, or say which option would."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

from arules_sql.errors import Error
from arules_sql.sources import clues
from arules_sql.sources.clues import Rows
from arules_sql.sources.columns import listing, match_column, mentioned_columns
from arules_sql.sources.limits import check_columns
from arules_sql.sources.spec import Source
from arules_sql.sources.table import PACKED, Container, Plan, kind

# What `load` calls the columns of a long table.
KEY, ITEM, LABEL = "transaction_id", "item", "item_label"
_YES_OR_NO = {"yes", "no", "y", "n"}
_ROUNDED_ID = re.compile(r"[0-9]([.,][0-9]+)?E\+[0-9]{2}")


def choose(container: Container, source: Source) -> Plan:
    plan = _Choice(container, source).plan()
    only_for = {
        "item": ("long", "list"),
        "label": ("long",),
        "value": ("long",),
        "separator": ("list",),
        "bins": ("attributes",),
    }
    for option, layouts in only_for.items():
        if getattr(source, option) is not None and plan.layout not in layouts:
            raise Error(
                f"{option} is for the layout {' or '.join(layouts)}, "
                f"but the layout of {container.origin} is {plan.layout}."
            )
    if source.transaction and set(plan.transaction) & {plan.item}:
        raise Error(f"{plan.item} cannot be both the transaction and the item.")
    return plan


class _Choice:
    def __init__(self, container: Container, source: Source) -> None:
        self.container, self.source = container, source
        self.kinds = {name: kind(type_name) for name, type_name in container.types.items()}
        self.columns = [name for name in self.kinds if name != PACKED]
        self.given = Plan(
            layout="",
            transaction=self._match("transaction", source.transaction),
            item=source.item and match_column(source.item, self.columns, "item"),
            label=source.label and match_column(source.label, self.columns, "label"),
            by=self._match("by", source.by),
        )
        given = self.given
        taken = {*given.transaction, *given.by, given.item, given.label}
        if PACKED not in self.kinds:
            taken.update(self._match("ignore", source.ignore))
        self.free = [name for name in self.columns if name not in taken]

    def _match(self, option: str, names: Sequence[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(match_column(name, self.columns, option) for name in names))

    def plan(self) -> Plan:
        source = self.source
        if PACKED in self.kinds:
            return self._gathered()
        layout = source.layout or ("list" if source.separator else self.container.layout)
        layout = layout or ("attributes" if source.bins is not None else self._guess())
        readers: dict[str, Callable[[], Plan]] = {
            "long": self._long,
            "list": self._list,
            "baskets": self._baskets,
            "one-hot": self._one_hot,
            "attributes": self._attributes,
        }
        return replace(readers[layout](), layout=layout)

    @cached_property
    def _sampled(self) -> dict[str, tuple[str, ...]]:
        check_columns(len(self.columns), self.container.origin)
        rows = self.container.sample(self.columns)
        if not rows:
            raise Error(f"{self.container.origin} has no rows.")
        return dict(zip(self.columns, clues.columns_of(rows), strict=True))

    def _rows(self, columns: Sequence[str]) -> Rows:
        return list(zip(*(self._sampled[name] for name in columns), strict=True))

    def _named(self, test: Callable[[str], bool]) -> list[str]:
        return [name for name in self.free if self.kinds[name] != "boolean" and test(name)]

    def _guess(self) -> str:
        items = [self.given.item] if self.given.item else self._item_columns()
        keys = self.given.transaction or self._key_columns(items)
        if items and self.kinds[items[0]] == "list":
            return "list"
        if items and clues.is_list_name(items[0]) and self.container.has_longer_rows():
            return "baskets"
        if items and (keys or self.given.item):
            return "list" if self._holds_lists(items[0], keys) else "long"
        if any(self.kinds[name] == "list" for name in self.free):
            return "list"
        return self._guess_from_cells()

    def _guess_from_cells(self) -> str:
        cells = self._cell_columns()[1]
        flags = self._flag_columns(cells)
        if all(self.kinds[name] == "boolean" for name in flags) and flags:
            return "one-hot"
        rows, slots = self._rows(cells), clues.slots(self.free)
        if self.container.header and clues.is_one_hot(self._rows(flags)):
            if not any(cell.lower() in _YES_OR_NO for row in rows for cell in set(row)):
                return "one-hot"
            raise self._undecided("layout='one-hot' counts only yes", "layout='attributes' also no")
        padded = self.container.header and slots and clues.fills_from_left(self._rows(slots))
        if padded or clues.are_item_slots(slots):
            return "baskets"
        lists = self._named(clues.is_list_name) or cells
        if len(lists) == 1 and self.kinds[lists[0]] == "text":
            if self._separator(lists[0]):
                return "list"
            if len(self.columns) == 1:
                return "baskets"
        if clues.are_baskets(rows):
            return "baskets"
        raise self._undecided(
            "for a row for each item, name the columns with transaction and item",
            "for a basket a row, give layout='baskets'",
            "for flags or quantities, layout='one-hot'",
            "for items such as column=value, layout='attributes'",
        )

    def _undecided(self, *readings: str) -> Error:
        return Error(
            f"{self.container.origin} can be read in several ways: {'; '.join(readings)}. "
            f"The columns are: {listing(self.columns)}."
        )

    def _item_columns(self) -> list[str]:
        if ITEM in self.free and KEY in self.columns:
            return [ITEM]
        plural = self._named(lambda name: clues.is_list_name(name) and not clues.is_key_name(name))
        return self._named(clues.is_item_name) or ([] if clues.slots(self.free) else plural)

    def _key_columns(self, items: Sequence[str]) -> list[str]:
        others = [name for name in self.free if name not in items and self.kinds[name] != "list"]
        if KEY in others:
            return [KEY]
        keys = [name for name in self._named(clues.is_key_name) if name in others]
        # With nothing else to choose from, any id will do.
        return keys or (others if len(others) == 1 and clues.is_id_name(others[0]) else [])

    def _the_one(self, option: str, found: Sequence[str], meaning: str) -> str:
        if len(found) == 1:
            return found[0]
        doubt = f"{' or '.join(found)} could each hold" if found else "no column obviously holds"
        raise Error(
            f"In {self.container.origin}, {doubt} {meaning}. Choose with {option}. "
            f"The columns are: {listing(self.columns)}."
        )

    def _holds_lists(self, item: str, keys: Sequence[str]) -> bool:
        """Names with commas and lists look alike, but a list has one row a transaction."""
        plural = clues.is_list_name(item)
        if self.kinds[item] != "text" or not (plural or not keys or self.container.raw):
            return False
        cells = self._sampled[item]
        marked = sum(any(map(cell.__contains__, clues.SEPARATORS)) for cell in cells)
        own_rows = not keys or self._all_differ(keys)
        if own_rows and (plural or not keys):
            return bool(self._separator(item))
        if (own_rows or plural) and marked > max(len(cells) / 3, 1):
            raise self._undecided(
                f"if {item} holds lists, give layout='list'", "if single items, layout='long'"
            )
        return False

    def _long(self) -> Plan:
        given = self.given
        items = [given.item] if given.item else self._item_columns()
        keys = self._key_columns(items)
        if len(self.free) + len(given.transaction[:1]) + bool(given.item) == 2:
            # Of two columns, the one that is not the item is the transaction.
            others = [name for name in self.free if name not in items]
            keys = keys or others[:1]
            items = items or [name for name in others if given.transaction or name not in keys]
        item = self._the_one("item", items, "the items")
        transaction = given.transaction or (self._the_one("transaction", keys, "the ids"),)
        if self.kinds[item] == "list":
            raise Error(f"The column {item} holds lists, so its layout is list, not long.")
        if self.container.raw:
            self._check_ids(transaction)
        label = given.label or (LABEL if item == ITEM and LABEL in self.free else None)
        return replace(given, transaction=transaction, item=item, label=label)

    def _check_ids(self, columns: Sequence[str]) -> None:
        for name in columns:
            for cell in filter(_ROUNDED_ID.fullmatch, self._sampled[name]):
                raise Error(
                    f"The column {name} holds ids such as {cell}: a spreadsheet has rounded them, "
                    "which merges transactions. Export it again, with that column as text."
                )

    def _list(self) -> Plan:
        native = [name for name in self.free if self.kinds[name] == "list"]
        named = self._named(lambda name: clues.is_list_name(name) or clues.is_item_name(name))
        found = [name for name in native if name in named] or native
        found = found or [name for name in named if not clues.is_key_name(name)]
        item = self.given.item or self._the_one(
            "item", found or named or self._cell_columns()[1], "the lists"
        )
        keys = self.given.transaction or self._key_columns([item])
        plan = replace(self.given, item=item, transaction=self._row_key(keys))
        if self.kinds[item] == "list":
            if not self.container.types[item].upper().startswith(("STRUCT", "ARRAY<STRUCT")):
                return plan
            raise Error(f"The column {item} holds lists of records. Pick their field with query.")
        separator = self.source.separator or self._separator(item) or ","
        return replace(plan, separator=separator, bracketed=self._bracketed(item))

    def _row_key(self, keys: Sequence[str]) -> tuple[str, ...]:
        """Where a row is a transaction, an id is welcome but not needed."""
        # Rows that share a customer_id are still different transactions.
        keys = [name for name in keys if clues.is_key_name(name) or name.lower() == "id"]
        return self.given.transaction or (tuple(keys) if len(keys) == 1 else ())

    def _bracketed(self, column: str) -> bool:
        cells = list(filter(None, self._sampled[column]))
        return bool(cells) and all(cell[0] + cell[-1] in ("[]", "{}") for cell in cells)

    def _separator(self, column: str) -> str | None:
        """What parts the items in a column of text, if anything does."""
        cells = self._sampled[column]
        uses = Counter(mark for cell in cells for mark in clues.SEPARATORS if mark in cell)
        if not uses:
            numbers = all(cell.replace(" ", "").isdigit() for cell in cells if cell)
            spaced = numbers and any(" " in cell for cell in cells)
            return " " if spaced else "," if self._bracketed(column) else None
        (best, most), *others = uses.most_common()
        if others and others[0][1] > most / 3:
            raise Error(
                f"The items in {column} may be parted by {best!r} or by {others[0][0]!r}. "
                "Choose with separator."
            )
        return best

    def _cell_columns(self) -> tuple[tuple[str, ...], list[str]]:
        """Where a row is a transaction: its key, and the columns that are not ids."""
        ids = self._named(
            lambda name: (
                clues.is_row_number_name(name)
                or clues.is_id_name(name)
                # A ticket or a basket may be for sale.
                or (clues.is_key_name(name) and not clues.are_flags(self._sampled[name]))
            )
        )
        ids = [name for name in ids if self.kinds[name] != "list"]
        return self._row_key(ids), [name for name in self.free if name not in ids]

    def _with_cells(self, keys: tuple[str, ...], cells: Sequence[str]) -> Plan:
        check_columns(len(cells), self.container.origin)
        if not cells:
            raise Error(f"No column of {self.container.origin} is left to hold the items.")
        return replace(self.given, transaction=keys, cells=tuple(cells))

    def _baskets(self) -> Plan:
        keys, cells = self._cell_columns()
        slots = clues.slots(self.free)
        if self.container.header and slots:
            # A header may stop short of the longest basket.
            later = self.free[self.free.index(slots[0]) :]
            unnamed = [name for name in later if name.startswith("Unnamed: ")]
            return self._with_cells(keys, list(dict.fromkeys([*slots, *unnamed])))
        if self.container.header:
            conditions = mentioned_columns(self.source.where, cells)
            cells = [name for name in cells if name not in conditions]
        elif self.container.layout:  # FIMI has nothing but items.
            if not self.source.layout and clues.are_long_rows(self._rows(cells)):
                raise self._undecided(
                    "for a basket a line, give layout='baskets'",
                    "for an id and an item a line, layout='long'",
                )
            return self._with_cells(keys, cells)
        if len(cells) > 1 and not keys and self._leads_with_ids(cells):
            keys, cells = (cells[0],), cells[1:]
        if len(cells) > 1 and clues.are_counts(self._rows(cells)):
            cells = cells[1:]
        return self._with_cells(keys, cells)

    def _leads_with_ids(self, columns: Sequence[str]) -> bool:
        first, rest = self._sampled[columns[0]], self._rows(columns[1:])
        if not clues.are_ids(first) or clues.are_counts(self._rows(columns)):
            return False
        shape = re.compile(re.escape(first[0].rstrip("0123456789")) + "[0-9]+")
        if not all(shape.fullmatch(cell) for row in rest for cell in row if cell):
            return True
        if len(first) < 5:
            return False
        raise self._undecided(
            f"if {columns[0]} holds ids, name it in transaction",
            "if it holds items, sort the rows otherwise or give the file a header",
        )

    def _flag_columns(self, cells: Sequence[str]) -> list[str]:
        """The cells, less a leading column of ids and columns that only `where` needs."""
        conditions = mentioned_columns(self.source.where, cells)
        return [
            name
            for name in cells
            if self.kinds[name] == "boolean"
            or not (self._is_row_name(name) or name in conditions)
            or (name in conditions and clues.are_flags(self._sampled[name]))
        ]

    def _is_row_name(self, name: str) -> bool:
        if name != self.columns[0] or self.given.transaction:
            return False
        cells = self._sampled[name]
        words = all(clues.presence(cell) is None for cell in cells)
        return len(set(cells)) == len(cells) > 2 and (words or clues.are_ids(cells))

    def _one_hot(self) -> Plan:
        keys, cells = self._cell_columns()
        flags = self._flag_columns(cells)
        if not keys and cells and cells[0] not in flags and self._is_row_name(cells[0]):
            keys = (cells[0],)
        for name in flags:
            if self.kinds[name] == "boolean":
                continue
            if self.kinds[name] in ("list", "other") or not (
                self.source.layout or clues.are_flags(self._sampled[name])
            ):
                raise Error(
                    f"{self.container.origin} looks one-hot, but the column {name} holds "
                    f"{listing(list(dict.fromkeys(self._sampled[name]))[:5])}. Name it in "
                    "transaction, by or ignore, or give layout='one-hot' or layout='attributes'."
                )
        return self._with_cells(keys, flags)

    def _attributes(self) -> Plan:
        """An id whose values repeat is an attribute like any other."""
        cells = self._cell_columns()[1]
        ids = [
            name
            for name in self.free
            if name not in cells and (clues.is_row_number_name(name) or self._all_differ([name]))
        ]
        return self._with_cells(self._row_key(ids), [name for name in self.free if name not in ids])

    def _all_differ(self, columns: Sequence[str]) -> bool:
        rows = self._rows(columns)
        return len(set(rows)) == len(rows)

    def _gathered(self) -> Plan:
        """The container has put each row's items in a list already."""
        layout = self.container.layout or "baskets"
        if self.source.layout not in (None, layout):
            raise Error(f"The layout of {self.container.origin} can only be {layout}.")
        keys = self._row_key(self._key_columns([]))
        conditions = mentioned_columns(self.source.where, self.free)
        ignored = {name.casefold() for name in self.source.ignore}
        for name in self.free:
            if name not in (*keys, *conditions) and name.casefold() not in ignored:
                if not clues.is_id_name(name) and name != self.columns[0]:
                    raise Error(
                        f"The column {name} is not sparse like the items. "
                        "Make it so, or name it in transaction, by or ignore."
                    )
        return replace(self.given, layout=layout, transaction=keys, item=PACKED)

"""Copy sheets into the tables of a SQLite database."""

from __future__ import annotations

import math
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any

from nldb.domain.profile.verification import quote
from nldb.errors import DatabaseError
from nldb.sources.hiding import Hiding
from nldb.sources.layout import Extra, Layout
from nldb.sources.notation import TEXT, UNUSED, Evidence, Notation, notations_of, require_settled
from nldb.sources.sheet import Remark, Sheet, SheetError

MOST_COLUMNS = 2_000  # SQLite's limit
_VALUES_IN_A_STATEMENT = 2_000
_ROUNDING = 0.005  # of each number that a total was made from

Report = Callable[[Sheet, int], None]  # told how many rows of the sheet are read


def load(
    connection: sqlite3.Connection, sheets: Sequence[Sheet], hidden: Hiding, report: Report
) -> list[Remark]:
    """What is `hidden` is made but gets no values."""
    places: dict[str, str] = {}
    remarks, failures = [], []
    for sheet in sheets:
        if other := places.get(sheet.table.casefold()):
            raise DatabaseError(f"{other} and {sheet.place} would be one table. Rename either.")
        try:
            remarks += _Table(connection, sheet, hidden, report).load()
            places[sheet.table.casefold()] = sheet.place
        except SheetError as error:
            if not sheet.is_optional:
                raise
            connection.execute(f"DROP TABLE IF EXISTS {quote(sheet.table)}")
            failures.append(error)
            if error.cause != "it is empty":
                remarks.append(Remark("", sheet.place, f"left out, because {error.cause}"))
    if failures and not places:
        raise failures[0]
    return remarks


class _Table:
    def __init__(
        self, connection: sqlite3.Connection, sheet: Sheet, hidden: Hiding, report: Report
    ) -> None:
        self._connection, self._sheet, self._report = connection, sheet, report
        self._name, self._layout = quote(sheet.table), Layout(sheet)
        self._columns = _distinct(self._layout.header)
        if len(self._columns) > MOST_COLUMNS:
            raise SheetError(sheet, f"it has more than {MOST_COLUMNS:,} columns")
        self._hidden = hidden.covers(sheet.table, self._columns)

    def load(self) -> list[Remark]:
        """The first rows suggest each column's type. If later ones differ, all are read again."""
        if all(self._hidden):
            self._create([TEXT] * len(self._columns))
            return []
        evidence = [
            Evidence(name if is_hidden else written, self._sheet)
            for name, written, is_hidden in zip(
                self._columns, self._layout.header, self._hidden, strict=True
            )
        ]
        made, is_whole = None, True
        for cells in self._batches():
            for place, column in enumerate(evidence):
                column.add(cells[place :: len(evidence)])
            notations = notations_of(evidence)
            made = made or self._create(notations)
            if is_whole := is_whole and notations == made:
                self._insert(cells, made)
        require_settled(evidence, self._sheet)
        if made is None or not is_whole:
            made, self._layout = self._create(notations_of(evidence)), Layout(self._sheet)
            for cells in self._batches():
                self._insert(cells, made)
        remarks = [*self._settle_last_row(made), *self._renamings()]
        return [*self._layout.remarks(), *remarks]

    def _batches(self) -> Iterator[list[str]]:
        width, rows = len(self._columns), 0
        for cells in self._layout.batches():
            rows += len(cells) // width
            self._report(self._sheet, rows)
            for place in filter(self._hidden.__getitem__, range(width)):
                cells[place::width] = [""] * (len(cells) // width)
            yield cells

    def _create(self, notations: list[Notation]) -> list[Notation]:
        pairs = zip(self._columns, notations, strict=True)
        columns = [f"{quote(name)} {it.column_type}" for name, it in pairs if it is not UNUSED]
        self._connection.execute(f"DROP TABLE IF EXISTS {self._name}")
        self._connection.execute(f"CREATE TABLE {self._name} ({', '.join(columns)})")
        return notations

    def _insert(self, cells: list[str], notations: list[Notation]) -> None:
        """Many rows to a statement, which is twice as fast as one to each."""
        used = {place: it for place, it in enumerate(notations) if it is not UNUSED}
        width = len(used)
        values: list[Any] = [None] * (len(cells) // len(notations) * width)
        for target, (place, notation) in enumerate(used.items()):
            values[target::width] = notation.values(cells[place :: len(notations)])
        row, step = f"({', '.join('?' * width)})", _VALUES_IN_A_STATEMENT // width * width
        for start in range(0, len(values), step):
            part = values[start : start + step]
            rows = ", ".join([row] * (len(part) // width))
            self._connection.execute(f"INSERT INTO {self._name} VALUES {rows}", part)

    def _settle_last_row(self, notations: list[Notation]) -> Iterator[Remark]:
        """A last row with the shape of data is a total only if it adds up: Total is a firm too."""
        if (label := self._layout.last_label()) is None:
            return
        number, is_last = self._layout.last[0], f"_rowid_ = (SELECT max(_rowid_) FROM {self._name})"
        for name, notation in zip(self._columns, notations, strict=True):
            if notation is UNUSED:
                continue
            figure = quote(name)
            for mark in "$€£¥, " if notation.column_type == "TEXT" else "":
                figure = f"replace({figure}, '{mark}', '')"
            last, others, rows = self._connection.execute(
                f"SELECT total({figure}) FILTER (WHERE {is_last}),"
                f" total({figure}) FILTER (WHERE NOT {is_last}), count(*) - 1 FROM {self._name}"
            ).fetchone()
            if last and rows > (not label) and math.isclose(last, others, abs_tol=_ROUNDING * rows):
                self._connection.execute(f"DELETE FROM {self._name} WHERE {is_last}")
                self._layout.left_out[Extra.TOTAL].append(number)
                return
        if label:
            yield self._remark(f"kept row {number:,}, which is not the total of the rows above it")

    def _renamings(self) -> Iterator[Remark]:
        for written, name in zip(self._layout.header, self._columns, strict=True):
            if written and written != name:
                yield self._remark(f"another column is headed {written} too, and is called {name}")

    def _remark(self, text: str) -> Remark:
        return Remark(self._sheet.table, self._sheet.place, text)


def _distinct(header: Sequence[str]) -> list[str]:
    taken, names = {name.casefold() for name in header}, dict[str, str]()
    for place, written in enumerate(header, 1):
        name = written
        if not written or written.casefold() in names:
            tried = (f"{written or 'column'} {n}" for n in count(2 if written else place))
            name = next(it for it in tried if it.casefold() not in taken)
            taken.add(name.casefold())
        names[name.casefold()] = name
    return list(names.values())

"""Tell a table's rows from what people put around them: titles, totals, notes and gaps."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import StrEnum
from itertools import chain, islice

from nldb.sources.header import FIGURES, Look, column_looks, filled, find_header, look_of
from nldb.sources.sheet import Remark, Row, Sheet, SheetError
from nldb.words.store import read_lines

_FIRST_ROWS = 100
_BATCH_CELLS = 30_000
_ROWS_LISTED = 3
_TOTAL = re.compile("|".join(read_lines("totals.txt")))
_LABEL = re.compile(rf"(.* )?(?:{_TOTAL.pattern})\b.*")
_SURELY_TOTAL = re.compile(r"(sub|grand)[- ]?totals?:?")


class Extra(StrEnum):
    TITLE = "above the header"
    UNITS = "as a row of units"
    HEADER = "as a repeat of the header"
    TOTAL = "as a total of other rows"
    NOTE = "as a note or a heading"


class Layout:
    """One pass through a sheet. Rows are numbered as a spreadsheet shows them."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, rows = sheet, sheet.rows()
        opening = list(islice(rows, _FIRST_ROWS))
        top = find_header(sheet, opening) if sheet.is_laid_out else 0
        below = opening[top + 1 :]
        self._rows, self._number = chain(below, rows), top + 1
        self.header = [" ".join(name.split()) for name in opening[top]]
        self._width = len(self.header)
        if not self._width:
            raise SheetError(sheet, "it has no columns")
        self._folded = [name.casefold() for name in self.header]
        self._first = min(filled(self.header), default=0)
        self._looks = (column_looks(below) + [Look.BLANK] * self._width)[: self._width]
        self._figures = {place for place, look in enumerate(self._looks) if look in FIGURES}
        self._needed = _usually_filled(below)
        self._is_after_gap = self._has_data = False
        self._trailing: list[tuple[int, list[str]]] = []  # lone cells after a gap: notes, if last
        self._short: list[int] = []
        self.left_out = {extra: list[int]() for extra in Extra}
        self.left_out[Extra.TITLE] = [n for n, row in enumerate(opening[:top], 1) if filled(row)]
        self.last: tuple[int, Row] = (0, ())

    def batches(self) -> Iterator[list[str]]:
        """The cells of the data, row after row, without their outer spaces."""
        while rows := list(islice(self._rows, _BATCH_CELLS // self._width + 1)):
            cells = list(map(str.strip, chain.from_iterable(rows)))
            if self.sheet.is_laid_out and not self._are_plain(rows, cells):
                numbered = enumerate(rows, self._number + 1)
                cells = [cell for number, row in numbered for cell in self._data_in(number, row)]
            else:
                self.last = (self._number + len(rows), cells[-self._width :])
            self._number += len(rows)
            if cells:
                yield cells
        self.left_out[Extra.NOTE] += [number for number, _ in self._trailing]

    def last_label(self) -> str | None:
        """If the last row could be totals, its word for them, which is empty if it has none."""
        row = self.last[1]
        if not self.sheet.is_laid_out or not row:
            return None
        is_bare = all(look_of(cell) is not Look.TEXT for cell in row) and not row[self._first]
        return "" if is_bare and self._first in self._needed else _total_label(row)

    def remarks(self) -> Iterator[Remark]:
        table, place = self.sheet.table, self.sheet.place
        for extra, numbers in self.left_out.items():
            if numbers:
                yield Remark(table, place, f"left out {_rows(sorted(numbers))}, {extra}")
        if self._short:
            yield Remark(table, place, f"read the cells missing from {_rows(self._short)} as empty")

    def _are_plain(self, rows: list[Row], cells: list[str]) -> bool:
        """Whether no row needs a look of its own, which is far slower."""
        width, first = self._width, self._first
        if self._is_after_gap or not self._has_data or set(map(len, rows)) != {width}:
            return False
        labels = "\n".join(["", *cells[first::width], ""]).casefold()
        others = (place for place in range(width) if place != first)
        return (
            "\n\n" not in labels
            and f"\n{self._folded[first]}\n" not in labels
            and not (labels.islower() and _TOTAL.search(labels))
            and (width == 1 or any(all(cells[place::width]) for place in others))
        )

    def _data_in(self, number: int, written: Row) -> list[str]:
        """The row's cells if it is data, after those of any rows that it shows to be data too."""
        row = list(map(str.strip, written))
        places = filled(row)
        if not places:
            self._is_after_gap = True
            return []
        if places[-1] >= self._width:
            raise SheetError(
                self.sheet,
                f"row {number} has {places[-1] + 1} cells, and the header has {self._width}."
                " Name every column, and put quotes around a cell that holds the separator",
            )
        row = (row + [""] * self._width)[: self._width]
        if extra := self._extra(number, row, places, len(written)):
            self.left_out[extra].append(number)
            return []
        if self._is_after_gap and len(places) == 1 < len(self._needed):
            self._trailing.append((number, row))
            return []
        if len(written) <= max(filled(self.header), default=0):
            self._short.append(number)
        held, self._trailing = self._trailing, []
        self._is_after_gap, self._has_data, self.last = False, True, (number, row)
        return [*(cell for _, earlier in held for cell in earlier), *row]

    def _extra(self, number: int, row: list[str], places: list[int], length: int) -> Extra | None:
        lead = places[0]
        is_alike = self._width > 1 and row[lead].casefold() == self._folded[lead]
        if is_alike and [" ".join(cell.split()).casefold() for cell in row] == self._folded:
            return Extra.HEADER
        if (label := _total_label(row)) is not None:
            has_gaps = not self._needed.issubset(places)
            if has_gaps or lead in self._figures or _SURELY_TOTAL.fullmatch(label):
                return Extra.TOTAL
        if len(places) == 1 < len(self._needed) and (self._has_data or lead == self._first):
            is_comment = length == 1 and row[lead].startswith("#")
            if is_comment or (lead in self._figures and look_of(row[lead]) is Look.TEXT):
                return Extra.NOTE
        if self._has_data and not self._is_after_gap:
            return None
        figures = [row[place] for place in places if place in self._figures]
        if not figures or any(look_of(cell) in FIGURES for cell in figures):
            return None
        if not self._has_data and len(figures) == len(places):
            return Extra.UNITS
        is_headed = len(places) > 1 and all(look_of(row[place]) is Look.TEXT for place in places)
        if is_headed and self._is_after_gap:
            cause = f"row {number} looks like the header of a second table"
            raise SheetError(self.sheet, f"{cause}. Give each its own sheet or file")
        return None


def _total_label(row: Row) -> str | None:
    """The row's first cell, if that speaks of a total and only numbers follow."""
    label = next(filter(None, row), "").casefold()
    if not (_TOTAL.search(label) and _LABEL.fullmatch(label)):
        return None
    looks = {look_of(row[place]) for place in filled(row)[1:]} - {Look.BLANK}
    return label if looks and looks <= {Look.NUMBER, Look.YEAR} else None


def _usually_filled(rows: list[Row]) -> set[int]:
    """The columns that every row has a value in, but for totals and notes."""
    data = [set(places) for row in rows if len(places := filled(row)) > 1 and not _total_label(row)]
    data = data[:-1] or data  # the last may be totals with no label
    return set.intersection(*data) if data else set()


def _rows(numbers: list[int]) -> str:
    listed = [f"{number:,}" for number in numbers[:_ROWS_LISTED]]
    listed += [f"{len(numbers) - _ROWS_LISTED:,} more"] * (len(numbers) > _ROWS_LISTED)
    *others, last = listed
    return f"rows {', '.join(others)} and {last}" if others else f"row {last}"

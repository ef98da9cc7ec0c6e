"""Excel workbooks, written a row at a time."""

from __future__ import annotations

import datetime as dt
import re
import tempfile
from collections.abc import Iterable, Sequence
from itertools import chain, count, islice
from pathlib import Path
from typing import IO, Any, NamedTuple

from nldb.errors import UsageError, needs_extra
from nldb.output.cells import Row, is_number, json_cell

SHEET_ROWS = 1_048_576
_CELL_CHARACTERS = 32_767
_TITLE_CHARACTERS = 31
_EXACT_BELOW = 10**15  # Excel keeps 15 digits
_WIDEST = 60
_ROWS_MEASURED = 200
_NOT_IN_TITLES = re.compile(r"[\[\]:*?/\\'\x00-\x1f]")


class Sheet(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Iterable[Row]
    preamble: Sequence[str] = ()  # lines above the table


def write_workbook(target: Path | IO[bytes], sheets: Iterable[Sheet]) -> None:
    """Each sheet's rows are used up before the next is taken. A full sheet goes on in another."""
    with needs_extra("xlsx", "Writing a workbook"):
        import xlsxwriter

    with tempfile.TemporaryDirectory(prefix="nldb-") as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        try:
            with xlsxwriter.Workbook(target, options) as book:
                writer = _Writer(book)
                for sheet in sheets:
                    writer.add(sheet)
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None


class _Writer:
    def __init__(self, book: Any) -> None:
        self.book = book
        self.heading = book.add_format({"bold": True, "bottom": 1})
        self.day = book.add_format({"num_format": "yyyy-mm-dd"})
        self.moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        self.titles = {"history"}  # Excel keeps this one for itself

    def add(self, sheet: Sheet) -> None:
        rows = iter(sheet.rows)
        top = len(sheet.preamble) + 1 if sheet.preamble else 0
        first = list(islice(rows, _ROWS_MEASURED))
        while True:
            page = self._page(sheet, top, first)
            for line, row in enumerate(islice(chain(first, rows), SHEET_ROWS - top - 1), top + 1):
                for place, cell in enumerate(row):
                    self._write(page, line, place, cell)
            if not (first := list(islice(rows, _ROWS_MEASURED))):
                return

    def _page(self, sheet: Sheet, top: int, sample: list[Row]) -> Any:
        page = self.book.add_worksheet(self._title(sheet.title))
        for line, text in enumerate(sheet.preamble):
            _write_text(page, line, 0, text)
        for place, name in enumerate(sheet.columns):
            widest = max(len(str(row[place])) for row in (sheet.columns, *sample))
            page.set_column(place, place, min(widest + 2, _WIDEST))
            _write_text(page, top, place, name, self.heading)
        if sheet.columns:
            page.freeze_panes(top + 1, 0)
        return page

    def _title(self, wanted: str) -> str:
        stem = " ".join(_NOT_IN_TITLES.sub(" ", wanted).split()) or "Sheet"
        endings = chain([""], (f" ({number})" for number in count(2)))
        titles = (stem[: _TITLE_CHARACTERS - len(ending)] + ending for ending in endings)
        title = next(title for title in titles if title.lower() not in self.titles)
        self.titles.add(title.lower())
        return title

    def _write(self, page: Any, line: int, place: int, cell: object) -> None:
        if isinstance(cell, bool):
            page.write_boolean(line, place, cell)
        elif is_number(cell) and (isinstance(cell, float) or abs(cell) < _EXACT_BELOW):
            page.write_number(line, place, cell)
        elif isinstance(cell, dt.date) and cell.year > 1900 and not getattr(cell, "tzinfo", None):
            style = self.moment if isinstance(cell, dt.datetime) else self.day
            page.write_datetime(line, place, cell, style)
        elif cell is not None:
            _write_text(page, line, place, str(json_cell(cell)))


def _write_text(page: Any, line: int, place: int, text: str, *style: object) -> None:
    if len(text) > _CELL_CHARACTERS:
        raise UsageError(
            f"A value has {len(text):,} characters and a cell holds {_CELL_CHARACTERS:,}:"
            " export CSV instead."
        )
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter takes such text for its own XML and would copy it in unescaped.
        page.write_rich_string(line, place, text[0], text[1], text[2:], *style)
    else:
        page.write_string(line, place, text, *style)

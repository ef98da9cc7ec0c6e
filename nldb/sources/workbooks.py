"""Excel workbooks: a table for each sheet."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from nldb.errors import DatabaseError, needs_extra
from nldb.sources.sheet import Row, Sheet, SheetError, cell_text

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

_UNNAMED = re.compile(r"(?i)(sheet|tabelle|feuil|feuille|hoja|foglio|blad|planilha|ark) ?\d*")
_VAGUE = re.compile(r"(?i)(answer|data|export|query|report|results?|table|worksheet) ?\d*")


def read_workbook(path: Path) -> Iterator[Sheet]:
    with needs_extra("xlsx", "Reading a workbook"):
        from python_calamine import SheetTypeEnum, SheetVisibleEnum
    with _opened(path) as workbook:
        listed = [it for it in workbook.sheets_metadata if it.typ == SheetTypeEnum.WorkSheet]
    names = {it.name.casefold() for it in listed}
    unnamed = [it.name for it in listed if _UNNAMED.fullmatch(it.name)]
    unnamed += [it.name for it in listed if len(listed) == 1 and _VAGUE.fullmatch(it.name)]
    # "Sheet1" says nothing of its rows, and the file's name may.
    renamed = dict.fromkeys(unnamed[:1] if path.stem.casefold() not in names else (), path.stem)
    for it in listed:
        sheet = Sheet(
            renamed.get(it.name, it.name),
            f"{path.name}, sheet {it.name}",
            partial(_rows, path, it.name),
            is_laid_out=True,
            is_optional=len(listed) > 1,
        )
        is_hidden = it.visible != SheetVisibleEnum.Visible
        yield replace(sheet, rows=partial(_refuse, sheet)) if is_hidden else sheet


def _refuse(sheet: Sheet) -> Iterator[Row]:
    raise SheetError(sheet, "the sheet is hidden")


def _rows(path: Path, name: str) -> Iterator[Row]:
    from python_calamine import CellError, MergedCellsNotSupported

    with _opened(path) as workbook:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
    try:
        merges = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        merges = []
    if sheet.start is None:
        return
    # A cell that is merged downwards holds for each of its rows.
    continued: dict[int, list[int]] = {}
    for (top, left), (bottom, right) in merges:
        if left == right and 0 <= (place := left - sheet.start[1]) < sheet.width:
            for number in range(top + 1, min(bottom, sheet.total_height) + 1):
                continued.setdefault(number, []).append(place)
    above = [""] * sheet.width
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for number, cells in enumerate(rows):
        row = [it.value if isinstance(it, CellError) else cell_text(it) for it in cells]
        for place in continued.get(number, ()):
            row[place] = above[place]
        yield (above := row)


@contextmanager
def _opened(path: Path) -> Iterator[CalamineWorkbook]:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
            yield workbook
    except PasswordError:
        raise DatabaseError(f"Cannot read {path.name}: it is protected by a password.") from None
    except CalamineError as error:
        raise DatabaseError(f"Cannot read {path.name} as a workbook: {error}.") from None

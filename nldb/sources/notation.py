"""How a column writes its numbers, judged by every cell.

Plain numbers are stored as numbers, decimal commas become points, and (8.10) becomes -8.10. Every
other cell is stored as written, and the profiler reads it as it does text in any database.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from nldb.domain.inference.attributes import is_code_name
from nldb.domain.profile.formats import PLACEHOLDERS
from nldb.domain.text import split_identifier
from nldb.sources.sheet import Sheet, SheetError

_WHOLE = r"(?:[1-9]\d{0,14}|0)"  # a float holds any of these, and no zero in front is lost
_SPACES = " \u00a0\u202f"
_BY_COMMAS = r"[1-9]\d{0,2}(?:,\d{3}){1,4}"
_BY_POINTS = rf"[1-9]\d{{0,2}}(?:[.{_SPACES}]\d{{3}}){{1,4}}"
_WITH_COMMA = rf"(?:{_BY_POINTS}|{_WHOLE})(?:,\d+)?"
_TO_POINT = str.maketrans(",", ".", f".{_SPACES}")
_BOTH_MARKS = re.compile(r"\.\d{3},")
_MARK = re.compile("[.,\u00a0\u202f]")


@dataclass(frozen=True)
class Notation:
    column_type: str
    read: Callable[[str], Any] | None = None
    pattern: str = ""

    def fits(self, lines: str) -> bool:
        return bool(re.fullmatch(rf"(?:{self.pattern}\n|\n)*+", lines, re.ASCII))

    def values(self, cells: list[str]) -> list[Any]:
        read = self.read or str
        if not all(cells):
            return [read(cell) if cell else None for cell in cells]
        return list(map(read, cells)) if self.read else cells


def _among_text(digits: str) -> str:
    """Such digits with a currency, a percent or an accountant's sign, or else a placeholder."""
    sign, space = "[$€£¥]", f"[{_SPACES}]?"
    missing = "|".join(map(re.escape, sorted(PLACEHOLDERS)))
    amount = rf"(?:{sign}{space}-?)?{digits}(?:{space}[%€])?"
    return rf"(?:[-+\u2212]?{amount}|\({amount}\)|{amount}-|(?i:{missing}))"


def _with_minus(cell: str) -> str:
    is_negative = cell[0] in "(\u2212" or (cell[-1] == "-" and cell.strip("-") != "")
    return "-" + cell.strip("()-\u2212") if is_negative else cell


TEXT = Notation("TEXT")
UNUSED = Notation("")
INTEGER = Notation("INTEGER", int, rf"-?{_WHOLE}")
_ROUND = Notation("NUMERIC", float, rf"-?{_WHOLE}(?:\.0)?")  # as pandas writes ids with gaps
# Each notation takes in those before it.
_WITH_POINTS = (
    INTEGER,
    _ROUND,
    Notation("NUMERIC", float, rf"-?{_WHOLE}(?:\.\d+)?(?:[eE][-+]\d\d?|(?<=\.\d)[eE]\d)?"),
    Notation("TEXT", _with_minus, _among_text(rf"(?:{_BY_COMMAS}|{_WHOLE})(?:\.\d+)?")),
)
_WITH_COMMAS = (
    INTEGER,
    Notation("NUMERIC", lambda cell: float(cell.translate(_TO_POINT)), rf"-?{_WITH_COMMA}"),
    Notation("TEXT", lambda cell: _with_minus(cell.translate(_TO_POINT)), _among_text(_WITH_COMMA)),
)


class Evidence:
    """The notations that a column's cells so far are all written in."""

    def __init__(self, name: str, sheet: Sheet) -> None:
        self.name, self.is_empty = name, True
        self.marked = ""  # the first number with a point or a comma
        is_code = is_code_name(split_identifier(name) or ("column",))  # where 1.10 is not 1.1
        self.points: Sequence[Notation] = (INTEGER, _ROUND) if is_code else _WITH_POINTS
        self.commas: Sequence[Notation] = () if is_code else _WITH_COMMAS
        self._is_typed, self._is_grouped = not sheet.separator, False

    def add(self, cells: list[str]) -> None:
        self.is_empty = self.is_empty and not any(cells)
        if not (self.points or self.commas):
            return
        lines = "\n".join(cells) + "\n"
        if lines.count("\n") > len(cells):
            self.points = self.commas = ()
        self.points = _narrowed(self.points, lines)
        if INTEGER not in self.points:
            self.commas = _narrowed(self.commas, lines)
            if self.commas and self._is_typed:
                self._is_grouped = self._is_grouped or bool(_BOTH_MARKS.search(lines))
                if "." in lines and not self._is_grouped:
                    self.commas = ()  # the source may have held a real number there
            self.marked = self.marked or next(filter(_MARK.search, cells), "")

    def notation(self, prefers_commas: bool) -> Notation:
        if self.is_empty:
            return TEXT if self.name else UNUSED
        if self.commas and self.marked and (prefers_commas or not self.points):
            return self.commas[0]
        return self.points[0] if self.points else TEXT


def _narrowed(notations: Sequence[Notation], lines: str) -> Sequence[Notation]:
    while notations and not notations[0].fits(lines):
        notations = notations[1:]
    return notations


def notations_of(columns: Sequence[Evidence]) -> list[Notation]:
    """Where 1.234 could be either, the other columns decide."""
    prefers_commas = _decimal_marks(columns) == {","}
    return [column.notation(prefers_commas) for column in columns]


def require_settled(columns: Sequence[Evidence], sheet: Sheet) -> None:
    """Semicolons usually go with decimal commas, but not always."""
    marks = _decimal_marks(columns)
    is_open = len(marks) > 1 or (not marks and sheet.separator == ";")
    for column in columns if is_open else ():
        if column.marked and column.points and column.commas:
            raise SheetError(
                sheet,
                f"nothing tells whether {column.marked} in the column {column.name} has decimals"
                " or thousands. Save the file as a workbook, or with commas between the cells"
                " and points before all decimals",
            )


def _decimal_marks(columns: Sequence[Evidence]) -> set[str]:
    decided = (it for it in columns if it.marked and bool(it.points) != bool(it.commas))
    return {"." if column.points else "," for column in decided}

"""What every reader gives: named rows of text, which can be read more than once."""

from __future__ import annotations

import datetime as dt
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from nldb.errors import DatabaseError

Row = Sequence[str]


@dataclass(frozen=True)
class Sheet:
    table: str
    place: str  # as messages name it
    rows: Callable[[], Iterator[Row]]
    is_laid_out: bool = False  # by a person, perhaps with a title and totals; else row 1 has names
    separator: str = ""  # of delimited text; any other source has typed numbers
    is_optional: bool = False  # a workbook has sheets that are no tables


class Remark(NamedTuple):
    """What was left out of a table, or changed. It quotes no cell, since any may be hidden."""

    table: str  # empty if it bears on every table
    place: str
    text: str

    def __str__(self) -> str:
        return f"{self.place}: {self.text}."


class SheetError(DatabaseError):
    def __init__(self, sheet: Sheet, cause: str) -> None:
        super().__init__(f"Cannot read {sheet.place}: {cause}.")
        self.cause = cause


def cell_text(value: object) -> str:
    """A typed value as a CSV file would hold it."""
    match value:
        case str():
            return value
        case None:
            return ""
        case bool():
            return str(value).lower()
        case float():
            return repr(float(value)).removesuffix(".0")
        case Decimal():
            return f"{value:f}"
        case dt.datetime() if value.tzinfo is None and value.time() == dt.time():
            return value.date().isoformat()
        case bytes():
            return value.hex()
        case list() | tuple() | dict():
            return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)

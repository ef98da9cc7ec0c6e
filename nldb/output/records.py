"""Rows as CSV and JSON, a piece at a time, so that a result of any size fits in memory."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from nldb.output.cells import Row, json_cell

_BATCH = 1_000
# A spreadsheet runs text that opens with one of these, unless it is just a signed number.
_FORMULA = re.compile(r"[\t\r]|(?!-\d+(?:\.\d+)?\Z)[\s\ufeff]*[-=+@\uff1d\uff0b\uff0d\uff20]")

to_json = json.JSONEncoder(ensure_ascii=False).encode


def csv_chunks(columns: Sequence[str], rows: Iterable[Row]) -> Iterator[str]:
    """RFC 4180 CSV. Text that a spreadsheet would run gets a leading apostrophe."""
    lines = chain([columns], rows)
    while batch := list(islice(lines, _BATCH)):
        buffer = io.StringIO()
        csv.writer(buffer).writerows(map(_csv_cell, row) for row in batch)
        yield buffer.getvalue()


def jsonl_chunks(columns: Sequence[str], rows: Iterable[Row]) -> Iterator[str]:
    """One object a row."""
    for row in rows:
        yield to_json(dict(zip(columns, map(json_cell, row), strict=True))) + "\n"


def json_chunks(fields: dict[str, Any], rows: Iterable[Row]) -> Iterator[str]:
    """One object on one line: `fields`, and then `rows` in place of any that they hold."""
    opening = {name: value for name, value in fields.items() if name != "rows"}
    yield to_json(opening | {"rows": []}).removesuffix("]}")
    for index, row in enumerate(rows):
        yield (", " if index else "") + to_json(json_cell(row))
    yield "]}\n"


def _csv_cell(cell: object) -> object:
    if isinstance(cell, str):
        return f"'{cell}" if _FORMULA.match(cell) else cell
    plain = json_cell(cell)
    return to_json(plain) if isinstance(plain, list | dict) else plain

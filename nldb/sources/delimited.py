"""CSV and TSV files."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import TextIO

from nldb.errors import DatabaseError
from nldb.sources.sheet import Row, Sheet

_SEPARATORS = "\t;,|"  # a comma is often inside the cells that the first two separate
_SAMPLE_CHARACTERS = 30_000
_LONGEST_TITLE = 20  # lines
_QUOTED = re.compile(r'"[^"]*"|\'')
_DECLARED = re.compile(r"sep=(.)$", re.MULTILINE)  # as Excel reads and writes it


def read_delimited(path: Path) -> Iterator[Sheet]:
    with _text(path) as file:
        sample = "\n".join(line.rstrip("\r\n") for line in file.readlines(_SAMPLE_CHARACTERS))
    if "\0" in sample:
        raise _not_utf8(path)
    declared = _DECLARED.match(sample)
    separator = declared[1] if declared else _sniffed(path, sample[:_SAMPLE_CHARACTERS])
    rows = partial(_rows, path, separator, bool(declared))
    yield Sheet(path.stem, path.name, rows, is_laid_out=True, separator=separator)


def _sniffed(path: Path, sample: str) -> str:
    """The sniffer is shown no quoted text, comment or title, any of which misleads it."""
    lines = [line for line in _QUOTED.sub("", sample).split("\n") if not line.startswith("# ")]
    lines = [line for line in lines if any(mark in line for mark in _SEPARATORS)]
    lines = lines[_title_length(lines) :]
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    try:
        return sniffer.sniff("\n".join(lines), _SEPARATORS).delimiter
    except csv.Error:  # the rows differ in length
        usual = [mark for mark in _SEPARATORS if 2 * sum(mark in it for it in lines) > len(lines)]
    if len(usual) > 1:
        raise DatabaseError(
            f"Cannot read {path.name}: its rows differ in length, and {usual[0]!r} or {usual[1]!r}"
            " could separate the cells. Say which in a first line such as sep=;"
        )
    return usual[0] if usual else ","


def _title_length(lines: list[str]) -> int:
    """A title may have commas though the table under it is separated otherwise."""
    for index, (above, line) in enumerate(pairwise(["", *lines[:_LONGEST_TITLE]])):
        if any(mark in line for mark in _SEPARATORS if mark != ","):
            return index if above.count(",") != line.count(",") else 0
    return 0


def _rows(path: Path, separator: str, is_declared: bool) -> Iterator[Row]:
    with _text(path) as file:
        if is_declared:
            file.readline()
        reader = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            yield from reader
        except csv.Error as error:
            raise DatabaseError(
                f"Cannot read {path.name}, line {reader.line_num + is_declared}: {error}."
                " Look for a quotation mark that is not closed, or not doubled inside a cell."
            ) from None


@contextmanager
def _text(path: Path) -> Iterator[TextIO]:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            yield file
    except UnicodeDecodeError:
        raise _not_utf8(path) from None


def _not_utf8(path: Path) -> DatabaseError:
    return DatabaseError(
        f'Cannot read {path.name}: it is not UTF-8 text. Save it as "CSV UTF-8", or as a workbook.'
    )

"""Which files hold tables, and the reader of each."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from nldb.errors import DatabaseError
from nldb.sources.delimited import read_delimited
from nldb.sources.records import read_json_lines, read_parquet
from nldb.sources.sheet import Sheet
from nldb.sources.workbooks import read_workbook

_READERS: dict[str, Callable[[Path], Iterator[Sheet]]] = {
    **dict.fromkeys((".csv", ".tsv"), read_delimited),
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), read_workbook),
    ".parquet": read_parquet,
    **dict.fromkeys((".jsonl", ".ndjson"), read_json_lines),
}
_OF_OTHER_PROGRAMS = (".", "~$")  # hidden files, and the lock that Excel keeps beside a workbook


def holds_tables(path: Path) -> bool:
    return path.suffix.lower() in _READERS or path.is_dir()


def data_files(places: Sequence[Path]) -> list[Path]:
    """The files themselves, and those directly in the folders."""
    found = []
    for place in places:
        if not place.exists():
            raise DatabaseError(f"There is no file at {place}.")
        inside = sorted(filter(_is_data, place.iterdir())) if place.is_dir() else [place]
        if not inside:
            endings = ", ".join(_READERS)
            raise DatabaseError(f"{place} is a folder with no file that ends in {endings}.")
        found += inside
    return list(dict.fromkeys(found))


def _is_data(path: Path) -> bool:
    is_named = path.suffix.lower() in _READERS and not path.name.startswith(_OF_OTHER_PROGRAMS)
    return is_named and path.is_file()


def sheets_in(files: Sequence[Path]) -> list[Sheet]:
    return [sheet for file in files for sheet in _READERS[file.suffix.lower()](file)]

"""Open whatever `connect` is given."""

from __future__ import annotations

import os
import sqlite3
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from sqlalchemy import URL, Engine

from nldb.domain import cache
from nldb.domain.connection.engines import open_engine, sqlite_file
from nldb.domain.connection.files import Fingerprint, fingerprint, wait_until_settled
from nldb.domain.profile.survey import Progress
from nldb.errors import DatabaseError, UsageError
from nldb.sources.copies import Copy, copy_in_memory, kept_copy
from nldb.sources.files import data_files, holds_tables, sheets_in
from nldb.sources.hiding import Hiding
from nldb.sources.loading import load
from nldb.sources.records import frame_sheet
from nldb.sources.sheet import Remark, Sheet

if TYPE_CHECKING:
    from pandas import DataFrame

Openable: TypeAlias = (
    "str | Path | URL | Engine | Sequence[str | Path] | DataFrame | Mapping[str, DataFrame]"
)

_KEPT_BYTES = 200_000  # smaller files are read in less time than the imports take
_LONE_FRAME = "records"
_NAMES_LISTED = 5


class Source:
    """A database, which is read where it is."""

    caption = ""  # what the SQL runs on, where that is not the source itself

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.name = Path(engine.url.database or engine.url.get_backend_name()).stem

    def places(self) -> list[Path]:
        """What a domain file may lie beside."""
        return list(filter(None, [sqlite_file(self._engine)]))

    def engine(self, hidden: Hiding, progress: Progress | None) -> Engine:
        """On the data as it is now. What is `hidden` is kept out of any copy."""
        return self._engine

    def is_outdated(self, engine: Engine) -> bool:
        """Whether the engine is on a copy of what has changed since."""
        return False

    def remarks(self) -> list[Remark]:
        return []

    def close(self) -> None:
        self._engine.dispose()


class Frames(Source):
    """DataFrames, as they were when they were given."""

    def __init__(self, frames: Mapping[str, DataFrame], timeout: float) -> None:
        sheets = [frame_sheet(str(table), frame) for table, frame in frames.items()]
        with _copying("the DataFrame"):
            self._copy = copy_in_memory(
                lambda it: load(it, sheets, Hiding(), lambda *_: None), timeout
            )
        super().__init__(self._copy.engine)
        self.name = "DataFrames" if len(sheets) > 1 else "DataFrame"
        self.caption = _caption([sheet.place for sheet in sheets])

    def remarks(self) -> list[Remark]:
        return self._copy.remarks


class Files(Source):
    """Files and folders of them, which are copied again whenever one changes."""

    def __init__(self, places: list[Path], timeout: float) -> None:
        self._places, self._timeout = places, timeout
        self._copy: Copy | None = None
        self._copied: dict[Path, Fingerprint] = {}
        self._lock = threading.Lock()
        self.name = ", ".join(place.stem for place in places)
        self.caption = _caption([place.name + "/" * place.is_dir() for place in places])

    def places(self) -> list[Path]:
        with _copying(self.name):
            return list(dict.fromkeys([*self._places, *data_files(self._places)]))

    def engine(self, hidden: Hiding, progress: Progress | None) -> Engine:
        with self._lock, _copying(self.name):
            if self._copy is None or self.is_outdated(self._copy.engine):
                state = self._state()
                copy = self._copy_of(state, hidden, progress)
                self.close()
                self._copy, self._copied = copy, state
            return self._copy.engine

    def is_outdated(self, engine: Engine) -> bool:
        copy = self._copy
        if copy is None or copy.engine is not engine or (copy.path and not copy.path.exists()):
            return True
        with _copying(self.name):
            return self._state() != self._copied

    def remarks(self) -> list[Remark]:
        return self._copy.remarks if self._copy else []

    def close(self) -> None:
        if self._copy is not None:
            self._copy.engine.dispose()

    def _state(self) -> dict[Path, Fingerprint]:
        return {file: fingerprint(file) for file in data_files(self._places)}

    def _copy_of(
        self, state: dict[Path, Fingerprint], hidden: Hiding, progress: Progress | None
    ) -> Copy:
        is_big = sum(stamps[0].size for stamps in state.values() if stamps) > _KEPT_BYTES

        def fill(connection: sqlite3.Connection) -> list[Remark]:
            def report(sheet: Sheet, rows: int) -> None:
                if progress and is_big:
                    progress(sheets.index(sheet), len(sheets), f"{sheet.place}: {rows:,} rows")

            for stamps in state.values():
                wait_until_settled(stamps)
            sheets = sheets_in(list(state))
            remarks = load(connection, sheets, hidden, report)
            if self._state() != state:
                raise DatabaseError(f"{self.name} was being written while it was read. Ask again.")
            return remarks

        if not is_big:
            return copy_in_memory(fill, self._timeout)
        return kept_copy(cache.CopyEntry(self._places, state, hidden), fill, self._timeout)


def open_source(given: Openable, timeout: float) -> Source:
    found: Any = given
    if _is_frame(found):
        return Frames({_LONE_FRAME: found}, timeout)
    if isinstance(found, Mapping) and found and all(map(_is_frame, found.values())):
        return Frames(found, timeout)
    several = list(found) if type(found) in (list, tuple) else [found]  # a URL is a tuple too
    if not several or not all(isinstance(it, str | os.PathLike | URL | Engine) for it in several):
        raise UsageError(
            "The source is a path or a list of them, a URL, an Engine, or a pandas DataFrame"
            " or a dict of them."
        )
    places = list(filter(None, map(_place_of_tables, several)))
    if len(places) == len(several):
        return Files(places, timeout)
    if len(several) > 1:
        raise UsageError("A database is asked by itself. Only data files and folders go together.")
    return Source(open_engine(several[0], timeout))


def _is_frame(value: object) -> bool:
    pandas = sys.modules.get("pandas")  # whoever has a frame has imported it
    return pandas is not None and isinstance(value, pandas.DataFrame)


def _place_of_tables(name: str | os.PathLike[str] | URL | Engine) -> Path | None:
    if isinstance(name, URL | Engine) or not str(name) or "://" in str(name):
        return None
    path = Path(os.path.abspath(os.path.expanduser(name)))
    return path if holds_tables(path) else None


def _caption(names: list[str]) -> str:
    listed = ", ".join(names[:_NAMES_LISTED] + ["..."] * (len(names) > _NAMES_LISTED))
    return f"Runs in SQLite, on nldb's copy of {''.join(filter(str.isprintable, listed))}"


@contextmanager
def _copying(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DatabaseError(f"Cannot read {error.filename or name}: {error.strerror}.") from None
    except (sqlite3.Error, UnicodeEncodeError) as error:
        raise DatabaseError(f"Cannot read {name}: {error}.") from None

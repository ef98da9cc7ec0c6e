"""Sources that name their own columns: Parquet, JSON Lines and DataFrames."""

from __future__ import annotations

import glob
import json
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nldb.errors import DatabaseError, needs_extra
from nldb.sources.sheet import Row, Sheet, cell_text

if TYPE_CHECKING:
    from pandas import DataFrame

_BATCH = 10_000
_NESTED = re.compile(r"^(STRUCT|MAP)\(|\]$")
_OFFLINE = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}


def read_parquet(path: Path) -> Iterator[Sheet]:
    yield Sheet(path.stem, path.name, partial(_parquet_rows, path))


def _parquet_rows(path: Path) -> Iterator[Row]:
    with needs_extra("parquet", "Reading Parquet"):
        import duckdb
    try:
        with duckdb.connect(config={**_OFFLINE, "temp_directory": ""}) as connection:
            connection.execute("SET TimeZone = 'UTC'; SET enable_progress_bar = false")
            source, name = "read_parquet(?, hive_partitioning = false)", [glob.escape(str(path))]
            columns = connection.execute(f"DESCRIBE SELECT * FROM {source}", name).fetchall()
            yield [column for column, *_ in columns]
            cells = (
                f"to_json(#{place})" if _NESTED.search(kind) else f"#{place}"
                for place, (_, kind, *_) in enumerate(columns, 1)
            )
            selected = ", ".join(f"coalesce({it}::VARCHAR, '')" for it in cells)
            texts = connection.execute(f"SELECT {selected} FROM {source}", name)
            while rows := texts.fetchmany(_BATCH):
                yield from rows
    except duckdb.Error as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise DatabaseError(f"Cannot read {path.name} as Parquet: {cause}.") from None


def read_json_lines(path: Path) -> Iterator[Sheet]:
    yield Sheet(path.stem, path.name, partial(_json_rows, path))


def _json_rows(path: Path) -> Iterator[Row]:
    keys = list(dict.fromkeys(key for record in _objects(path) for key in record))
    yield keys
    for record in _objects(path):
        yield [cell_text(record.get(key)) for key in keys]


def _objects(path: Path) -> Iterator[dict[str, Any]]:
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if line.isspace():
                continue
            try:
                record = json.loads(line.decode("utf-8-sig"))
            except (ValueError, RecursionError):
                record = None
            if not isinstance(record, dict):
                raise DatabaseError(
                    f"Cannot read {path.name}, line {number}: it is not one JSON object in UTF-8."
                )
            yield record


def frame_sheet(table: str, frame: DataFrame) -> Sheet:
    return Sheet(table, f"the DataFrame {table}", partial(_frame_rows, frame))


def _frame_rows(frame: DataFrame) -> Iterator[Row]:
    is_counter = frame.index.names == [None] and frame.index.dtype.kind in "iu"
    frame = frame if is_counter else frame.reset_index(allow_duplicates=True)
    levels = (name if isinstance(name, tuple) else (name,) for name in frame.columns)
    yield [" ".join(map(cell_text, parts)) for parts in levels]
    for start in range(0, len(frame), _BATCH):
        columns = []
        for _, series in frame.iloc[start : start + _BATCH].items():
            # Widening would turn 0.1 into 0.10000000149.
            is_single = str(series.dtype).lower() == "float32"
            values = (series.astype(str) if is_single else series).tolist()
            pairs = zip(values, series.isna().tolist(), strict=True)
            columns.append(["" if is_missing else cell_text(it) for it, is_missing in pairs])
        yield from zip(*columns, strict=True)

"""Exports, which hold every row of an answer however many the answer kept."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from nldb.output.cells import Row
from nldb.output.files import replacing
from nldb.output.formats import Format
from nldb.output.markup import markdown_table
from nldb.output.records import csv_chunks, json_chunks, jsonl_chunks
from nldb.output.workbook import Sheet, write_workbook

if TYPE_CHECKING:
    from nldb.answer import Answer
    from nldb.database import Database


def every_row(database: Database, answer: Answer) -> Iterator[Row]:
    """The answer's rows or, if they were cut at `max_rows`, a stream of them all."""
    if not answer.truncated:
        yield from answer.rows
        return
    with database.responder.runner.stream(answer.readings[0].statement) as stream:
        yield from stream.rows


def text_chunks(database: Database, answer: Answer, format: Format) -> Iterator[str]:
    """The export in CSV, JSON, JSON Lines or Markdown."""
    rows = every_row(database, answer)
    match format:
        case Format.CSV:
            return csv_chunks(answer.columns, rows)
        case Format.JSON:
            return json_chunks(answer.to_dict() | {"truncated": False}, rows)
        case Format.JSONL:
            return jsonl_chunks(answer.columns, rows)
    return markdown_table(answer, rows)


def export(database: Database, answer: Answer, format: Format, path: Path) -> None:
    with replacing(path) as draft:
        if format is Format.XLSX:
            write_workbook(draft, [Sheet("Answer", answer.columns, every_row(database, answer))])
        else:
            with draft.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
                file.writelines(text_chunks(database, answer, format))

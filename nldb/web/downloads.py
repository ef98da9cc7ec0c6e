"""An answer's every row, as a CSV file to download."""

from __future__ import annotations

import re
import tempfile
import textwrap
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO
from urllib.parse import quote

from fastapi.responses import StreamingResponse

from nldb.answer import Answer
from nldb.database import Database
from nldb.output.export import every_row
from nldb.output.records import csv_chunks
from nldb.web.permalinks import whole_question

_BLOCK_BYTES = 1 << 16
_LONGEST_NAME = 120  # characters
_LONGEST_NAME_BYTES = 200


def csv_response(database: Database, answer: Answer, opening: bytes = b"") -> StreamingResponse:
    """Written to disk first, so a failure is an error rather than a short file, and a slow
    download keeps no lock on the database."""
    with ExitStack() as unless_sent:
        file = unless_sent.enter_context(tempfile.TemporaryFile())
        file.write(opening)
        chunks = csv_chunks(answer.columns, every_row(database, answer))
        file.writelines(chunk.encode(errors="backslashreplace") for chunk in chunks)
        unless_sent.pop_all()
    headers = {
        "Content-Length": str(file.tell()),
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(_file_name(answer))}",
    }
    return StreamingResponse(_blocks(file), media_type="text/csv", headers=headers)


def _file_name(answer: Answer) -> str:
    words = re.findall(r"[^\W_]+", whole_question(answer).lower().replace("'s ", " "))
    name = textwrap.shorten(" ".join(words).removeprefix("the "), _LONGEST_NAME, placeholder="")
    name = name.encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore")
    return f"{name.replace(' ', '-') or 'answer'}.csv"


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while block := file.read(_BLOCK_BYTES):
            yield block

"""Run a domain file's examples: the owner's regression tests."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from numbers import Number
from typing import TYPE_CHECKING, Any

from nldb.answer import Answer, Status
from nldb.answering.responder import Responder
from nldb.dialogue.context import Context
from nldb.errors import QueryTimeoutError
from nldb.logic.form import Query
from nldb.teaching.choices import respond_as_chosen
from nldb.teaching.definitions import query_for, read_meanings
from nldb.teaching.file import DomainFile, Example
from nldb.teaching.naming import MistakeError

if TYPE_CHECKING:
    from nldb.database import Database

DECIMALS = 6


def run_examples(database: Database) -> Iterator[tuple[Example, str | None]]:
    """Each example, with why it fails or else None."""
    for example in database.file.examples:
        try:
            _check(example, database.responder, database.file)
        except (MistakeError, QueryTimeoutError) as failure:
            yield example, str(failure)
        else:
            yield example, None


def _check(example: Example, responder: Responder, file: DomainFile) -> None:
    response = respond_as_chosen(responder, file, example.ask.text(), Context())
    answer = response.answer
    if answer.status is not Status.ANSWERED:
        raise MistakeError(f"it is not answered: {answer.text}")
    if example.means and (meant := example.means.text().strip()) != answer.restatement:
        expected = _query(meant, responder)
        if not (response.candidates and _agree(response.candidates[0].core, expected, responder)):
            restated = responder.restater.restate(expected)
            raise MistakeError(f"it is read as {answer.restatement}, not as {restated}.")
    for value in example.gives.items() if example.gives else ():
        if not _gives(answer, value.text()):
            raise MistakeError(f"'{value.text()}' is not in the answer: {answer.text}")


def _query(meant: str, responder: Responder) -> Query:
    if meant.startswith("="):
        return query_for(read_meanings(meant, responder)[0])
    response = responder.respond(meant, Context())
    if response.answer.status is not Status.ANSWERED or not response.candidates:
        raise MistakeError(f"what it 'means' is not understood: {response.answer.text}")
    return response.candidates[0].core


def _agree(asked: Query, expected: Query, responder: Responder) -> bool:
    """Forms that differ agree if their rows do, unless there are none or too many to tell."""
    if asked == expected:
        return True
    first, second = (responder.rows(form, responder.max_rows) for form in (asked, expected))
    if not first or len(first) >= responder.max_rows:
        return False
    arranged = list if expected.order else Counter
    return arranged(map(_rounded, first)) == arranged(map(_rounded, second))


def _rounded(row: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(round(cell, DECIMALS) if isinstance(cell, float) else cell for cell in row)


def _gives(answer: Answer, wanted: str) -> bool:
    """A number counts to as many decimals as it is written with."""
    decimals = len(wanted.partition(".")[2])
    return any(
        wanted.casefold() == str(cell).strip().casefold()
        or (isinstance(cell, Number) and wanted == f"{cell:.{decimals}f}")
        for row in answer.rows
        for cell in row
    )

"""The JSON API. Its handlers are plain functions, so each runs in a thread of its own."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO, Annotated

from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import StreamingResponse

from nldb.answer import Answer, Status
from nldb.answering.screening import LONGEST_QUESTION
from nldb.database import Database
from nldb.domain.model import Entity
from nldb.errors import UsageError
from nldb.output.export import every_row
from nldb.output.markup import html_table, shortening
from nldb.output.records import csv_chunks
from nldb.reports.figures import chart_picture, needs_table
from nldb.web import messages
from nldb.web.conversations import Chat, Conversations

ROWS_SHOWN = 200
MOST_SUGGESTIONS = 50
_BLOCK_BYTES = 1 << 16


def api_router(database: Database, conversations: Conversations) -> APIRouter:
    router = APIRouter(prefix="/api", responses={"4XX": {"model": messages.Problem}})

    def chat_of(key: str) -> Chat:
        if chat := conversations.find(key):
            return chat
        raise HTTPException(410, "That conversation has ended. Ask the question again in full.")

    @router.post("/conversations", status_code=201)
    def start() -> messages.Started:
        """Start a conversation, in which a question may follow up those before."""
        return messages.Started(conversation=conversations.start())

    @router.post("/ask")
    def ask(body: messages.Ask) -> messages.Answer:
        """Ask a question. One that is not understood is still a 200: see `status`."""
        if body.conversation is None:
            return _message(database.ask(body.question), body, None)
        number, answer = chat_of(body.conversation).take_turn(lambda c: c.ask(body.question))
        return _message(answer, body, number)

    @router.post("/choose")
    def choose(body: messages.Choose) -> messages.Answer:
        """Run one of the last answer's readings."""
        try:
            number, answer = chat_of(body.conversation).take_turn(lambda c: c.choose(body.reading))
        except UsageError as error:
            raise HTTPException(409, str(error)) from None
        return _message(answer, body, number)

    @router.get("/suggest")
    def suggest(
        prefix: Annotated[str, Query(max_length=LONGEST_QUESTION)] = "",
        limit: Annotated[int, Query(ge=1, le=MOST_SUGGESTIONS)] = 10,
    ) -> messages.Suggestions:
        """Ways to go on with a question that is being typed."""
        return messages.Suggestions(suggestions=database.suggest(prefix, limit))

    @router.get("/describe")
    def describe() -> messages.Description:
        """What can be asked about, with questions that work."""
        return messages.Description(
            name=database.source.name,
            tables=[_table(entity) for entity in database.domain.entities],
            examples=list(database.examples),
        )

    @router.get(
        "/conversations/{conversation}/answers/{number}.csv",
        response_class=StreamingResponse,
        responses={200: {"content": {"text/csv": {}}}},
    )
    def download(conversation: str, number: int) -> StreamingResponse:
        """Every row of a recent answer, read afresh."""
        answer = chat_of(conversation).answer(number)
        if answer is None or answer.status is not Status.ANSWERED:
            raise HTTPException(404, "That answer has no rows, or is too old. Ask it again.")
        return _csv_response(database, answer)

    return router


def _message(
    answer: Answer, request: messages.Ask | messages.Choose, number: int | None
) -> messages.Answer:
    width = request.display_width
    return messages.Answer(
        **answer.to_dict(),
        chart=answer.chart(),
        conversation=request.conversation,
        number=number,
        display=_display(answer, width) if width else None,
    )


def _display(answer: Answer, width: int) -> messages.Display:
    chart = chart_picture(answer, width)
    is_tabled = needs_table(answer, has_chart=bool(chart))
    return messages.Display(
        table=html_table(answer, answer.rows[:ROWS_SHOWN]) if is_tabled else None,
        chart=chart,
        shortening=shortening(answer, ROWS_SHOWN),
    )


def _table(entity: Entity) -> messages.Table:
    columns = [messages.Column(name=a.column, words=a.name, kind=a.kind) for a in entity.attributes]
    return messages.Table(
        name=entity.table, words=entity.name, rows=entity.row_count, columns=columns
    )


def _csv_response(database: Database, answer: Answer) -> StreamingResponse:
    """Written to disk first, so a failure is an error rather than a short file, and a slow
    download keeps no lock on the database."""
    with ExitStack() as unless_sent:
        file = unless_sent.enter_context(tempfile.TemporaryFile())
        chunks = csv_chunks(answer.columns, every_row(database, answer))
        file.writelines(chunk.encode(errors="backslashreplace") for chunk in chunks)
        unless_sent.pop_all()
    headers = {
        "Content-Length": str(file.tell()),
        "Content-Disposition": 'attachment; filename="answer.csv"',
    }
    return StreamingResponse(_blocks(file), media_type="text/csv", headers=headers)


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while block := file.read(_BLOCK_BYTES):
            yield block

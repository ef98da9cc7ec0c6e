"""The JSON API. Its handlers are plain functions, so each runs in a thread of its own."""

import codecs
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import StreamingResponse

from nldb.answer import Answer, Status
from nldb.answering.screening import LONGEST_QUESTION
from nldb.conversation import Conversation
from nldb.database import Database
from nldb.dialogue.paging import paging_in
from nldb.domain.model import Entity
from nldb.errors import UsageError
from nldb.reports.figures import chart_caption, chart_picture, needs_table
from nldb.teaching.lessons import lesson_in
from nldb.web import messages
from nldb.web.conversations import Chat, Conversations
from nldb.web.downloads import csv_response
from nldb.web.meanings import rewordings
from nldb.web.pages import page_of
from nldb.web.permalinks import Permalinks

MOST_SUGGESTIONS = 50
_CSV: dict[str, Any] = {
    "response_class": StreamingResponse,
    "responses": {200: {"content": {"text/csv": {}}}},
}


def api_router(
    database: Database, conversations: Conversations, permalinks: Permalinks
) -> APIRouter:
    router = APIRouter(prefix="/api", responses={"4XX": {"model": messages.Problem}})

    def message(
        answer: Answer, width: int | None, chat: Chat | None = None, **fields: Any
    ) -> messages.Answer:
        talk = chat.conversation if chat else database.conversation()
        return messages.Answer(
            **answer.to_dict(),
            chart=answer.chart(),
            permalink=permalinks.to(answer),
            display=_display(talk, answer, width) if width else None,
            **fields,
        )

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
            return message(database.ask(body.question), body.display_width)
        chat, paging = chat_of(body.conversation), paging_in(body.question)
        lesson = lesson_in(body.question, chat.conversation.database.responder.lexicon)
        number, answer = chat.take_turn(lambda c: c.ask(body.question))
        return message(
            answer,
            body.display_width,
            chat,
            conversation=body.conversation,
            number=number,
            is_lesson=lesson is not None,
            paging=paging and paging._asdict(),
        )

    @router.post("/choose")
    def choose(body: messages.Choose) -> messages.Answer:
        """Run one of the last answer's readings."""
        chat = chat_of(body.conversation)
        try:
            number, answer = chat.take_turn(lambda c: c.choose(body.reading))
        except UsageError as error:
            raise HTTPException(409, str(error)) from None
        width = body.display_width
        return message(answer, width, chat, conversation=body.conversation, number=number)

    @router.post("/open")
    def open_link(body: messages.Open) -> messages.Answer:
        """Run an earlier answer's reading again."""
        return message(permalinks.answer(body.permalink), body.display_width)

    @router.post("/resume", status_code=204)
    def resume(body: messages.Resume) -> None:
        """Make an earlier answer the last of a conversation, to be followed up. Nothing is run."""
        chat, offer = chat_of(body.conversation), permalinks.offer(body.permalink)
        if offer.readings:
            chat.conversation.resume(offer.readings[0], offer.chart_kind)

    @router.post("/rows")
    def rows(body: messages.Rows) -> messages.Page:
        """A page of an earlier answer, sorted over all its rows."""
        answer = permalinks.answer(body.permalink)
        if (body.sort or 0) >= len(answer.columns):
            raise HTTPException(422, f"body.sort: there are {len(answer.columns)} columns")
        return page_of(database, answer, body)

    @router.post("/csv", **_CSV)
    def spreadsheet(body: messages.Linked) -> StreamingResponse:
        """Every row of an earlier answer, after the byte order mark by which Excel knows UTF-8."""
        return csv_response(database, permalinks.answer(body.permalink), codecs.BOM_UTF8)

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

    @router.get("/conversations/{conversation}/answers/{number}.csv", **_CSV)
    def download(conversation: str, number: int) -> StreamingResponse:
        """Every row of a recent answer, read afresh."""
        answer = chat_of(conversation).answer(number)
        if answer is None or answer.status is not Status.ANSWERED:
            raise HTTPException(404, "That answer has no rows, or is too old. Ask it again.")
        return csv_response(database, answer)

    return router


def _display(conversation: Conversation, answer: Answer, width: int) -> messages.Display:
    database, chart = conversation.database, chart_picture(answer, width)
    is_tabled = needs_table(answer, has_chart=bool(chart))
    page = page_of(database, answer, messages.View()) if is_tabled else None
    is_yes_or_no = answer.readings and answer.readings[0].form.yes_or_no
    is_repeated = (answer.truncated or (chart and answer.rows[1:])) and not is_yes_or_no
    return messages.Display(
        sentence="" if is_repeated else answer.text,
        table=page.table if page else None,
        chart=chart,
        shortening=page.notice if page else None,
        caption=chart_caption(answer),
        rewordings=rewordings(database, answer, conversation.context),
    )


def _table(entity: Entity) -> messages.Table:
    columns = [messages.Column(name=a.column, words=a.name, kind=a.kind) for a in entity.attributes]
    return messages.Table(
        name=entity.table, words=entity.name, rows=entity.row_count, columns=columns
    )

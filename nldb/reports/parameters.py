"""Asking a question with parameters, so that a value can be nothing but a value.

Two checks hold a reading to that. Each parameter must be read whole, as one stored value, text,
number or date. And the logical form must equal, but for its constants, the one that the question
has with the file's own values.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from nldb.answer import Answer, Status
from nldb.answering.responder import Response
from nldb.database import Database
from nldb.dialogue.context import Context
from nldb.domain.values.index import fold
from nldb.language.senses import Sense
from nldb.logic.form import Best, During, Groups, Literal, Matches, OneOf, Position, Query
from nldb.logic.node import rewrite
from nldb.ranking.candidate import Candidate
from nldb.reports.wording import Slot, Wording, worded

_VALUE_TERMINALS = ("VALUE", "TEXT", "NUMBER", "ORDINAL", "DATE")
# Nobody watches a scheduled report, so a slip or a part of a stored value is not taken for it.
_AS_STORED = 0.85


def ask_with(
    database: Database, template: str, values: Mapping[str, str], defaults: Mapping[str, str]
) -> Answer:
    today = database.responder.today
    wording = worded(template, values, defaults, today)
    if not wording.slots:
        return database.ask(wording.question)
    model_wording = worded(template, defaults, defaults, today)
    model = _understood(database, model_wording.question)
    if fault := _fault(model, model_wording):
        if wording == model_wording:
            return fault
        reason = f"The question is not answered with the file's own values. {fault.text}"
        return Answer(wording.question, Status.DECLINED, reason)
    if wording == model_wording:
        return _run(database, wording, model.candidates[0])
    return _ask_like(database, wording, model)


def _ask_like(database: Database, wording: Wording, model: Response) -> Answer:
    response = database.responder.respond(wording.question, Context(), run=False)
    if response.answer.status is Status.DECLINED:
        return response.answer
    shape = _shape(model.candidates[0].core)
    fitting = [
        candidate
        for candidate in response.candidates
        if _shape(candidate.core) == shape and not _misread(candidate, wording)
    ]
    # Several readings of one shape differ in a constant, as 03/04/2024 does.
    if len(fitting) == 1 or (fitting and response.answer.status is Status.ANSWERED):
        return _run(database, wording, fitting[0])
    if fitting:
        return response.answer
    reason = _misread(response.candidates[0], wording) if response.candidates else None
    changed = (
        f"These values would change the question, which asks for {model.answer.restatement}"
        " with the file's own."
    )
    return Answer(wording.question, Status.DECLINED, reason or changed)


def _understood(database: Database, question: str) -> Response:
    """Nothing is run, unless rows are needed to see that two readings come to the same."""
    response = database.responder.respond(question, Context(), run=False)
    if response.answer.status is Status.AMBIGUOUS:
        return database.responder.respond(question, Context())
    return response


def _fault(response: Response, wording: Wording) -> Answer | None:
    if response.answer.status is not Status.ANSWERED:
        return response.answer
    if not response.candidates:
        reason: str | None = "A question about the tables themselves takes no parameters."
    else:
        reason = _misread(response.candidates[0], wording)
    return Answer(wording.question, Status.DECLINED, reason) if reason else None


def _run(database: Database, wording: Wording, candidate: Candidate) -> Answer:
    settled = Context(settled={fold(wording.question): candidate.core})
    answer = database.responder.respond(wording.question, settled).answer
    if answer.status is Status.ANSWERED and answer.readings[0].form != candidate.form:
        return Answer(wording.question, Status.DECLINED, "The data changed while it was read.")
    return answer


def _misread(candidate: Candidate, wording: Wording) -> str | None:
    """Why this reading does not take every parameter as a value, if it does not."""
    for slot in wording.slots:
        sense = _sense_over(slot, candidate)
        said = f'The {slot.name} parameter, "{slot.value}",'
        if sense is None or sense.terminal not in _VALUE_TERMINALS:
            return f"{said} is not a value that fits here."
        if sense.terminal == "VALUE" and sense.strength < _AS_STORED:
            nearest = f' The nearest is "{sense.correction}".' if sense.correction else ""
            return f"{said} is not stored as it is written.{nearest}"
    return "Part of the question is not understood." if candidate.unexplained else None


def _sense_over(slot: Slot, candidate: Candidate) -> Sense | None:
    words = candidate.chart.lattice.words
    for sense in candidate.senses:
        start, end = words[sense.start].token.start, words[sense.end - 1].token.end
        if start <= slot.start and slot.end <= end:
            return sense
    return None


def _shape(form: Query) -> Query:
    """The form with its constants blanked."""

    def blanked(item: object) -> object:
        match item:
            case Literal():
                return Literal("")
            case OneOf() | Matches(position=Position.WHOLE):
                return OneOf(item.value, ())
            case Matches():
                return Matches(item.value, item.position, "")
            case During():
                start, end = (day and day.min for day in (item.start, item.end))
                return During(item.value, start, end)
            case Groups():
                return replace(item, calendar=None)
            case Best():
                return replace(item, count=1)
            case Query(limit=int()):
                return replace(item, limit=1)
        return item

    return rewrite(form, blanked)

"""A series of questions, in which each may build on those before."""

from __future__ import annotations

import threading
from collections import deque
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING

from nldb.answer import Answer, Mark, Reading, Status
from nldb.answering.provisional import leans_back
from nldb.answering.responder import Response
from nldb.dialogue.choices import chosen, is_attempt_to_choose
from nldb.dialogue.context import Context, Turn
from nldb.dialogue.corrections import correction_in
from nldb.dialogue.paging import paging_in
from nldb.domain.values.index import fold
from nldb.english import refusal
from nldb.errors import DomainFileError, UsageError
from nldb.language.chart_request import ChartKind
from nldb.ranking.candidate import Candidate
from nldb.teaching.choices import choice_of, keeping, telling_phrases
from nldb.teaching.lessons import lesson_in
from nldb.teaching.naming import base_form, mentions

if TYPE_CHECKING:
    from nldb.database import Database

UNDO_DEPTH = 100
CHOICES_REMEMBERED = 200
LONGEST_REPLY = 200  # characters
NO_PAGES = "An answer comes with all its rows. To see more of a ranking, ask for a longer one."


class Conversation:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.context = Context()
        # For each answer, what came before it: the context, and the readings it was chosen from.
        self._earlier: deque[tuple[Context, Response | None]] = deque(maxlen=UNDO_DEPTH)
        self._pending: Response | None = None  # the readings that `choose` picks from
        self._asked_back: Response | None = None  # open until something is answered
        self._unanswered: Response | None = None
        self._lock = threading.RLock()

    def ask(self, question: str) -> Answer:
        """Answer a question, a follow-up, or a reply to the last question back.

        "WORD means ..." teaches this conversation a word, and asks the last question again if
        that had the word and went unanswered.
        """
        with self._lock:
            if lesson := lesson_in(question, self.database.responder.lexicon):
                return self._learn(question, *lesson)
            if paging_in(question[:LONGEST_REPLY]):
                return Answer(question, Status.DECLINED, NO_PAGES)
            if asked_back := self._asked_back:
                offered = [reading.restatement for reading in asked_back.answer.readings]
                if (index := chosen(question[:LONGEST_REPLY], offered)) is not None:
                    self._pending = asked_back
                    return self.choose(index)
                if is_attempt_to_choose(question[:LONGEST_REPLY]):
                    self._pending = asked_back
                    text = f"{refusal.UNCLEAR_CHOICE} {asked_back.answer.text}"
                    return replace(asked_back.answer, question=question, text=text, marks=())
            meant = correction_in(question) if len(question) < LONGEST_REPLY else None
            if meant and self._unanswered:
                return self._take(self._corrected(self._unanswered, question, meant))
            return self._take(self._response_to(question))

    @property
    def offered(self) -> int:
        """How many readings there are to choose from."""
        return len(pending.candidates) if (pending := self._pending) else 0

    def choose(self, index: int) -> Answer:
        """Run one of the last answer's readings, counted from 0, and remember the choice."""
        with self._lock:
            pending = self._pending
            if pending is None or not 0 <= index < len(pending.candidates):
                raise UsageError(f"There is no reading {index}: {self.offered} are on offer.")
            readings = pending.answer.readings
            first = (readings[index], *readings[:index], *readings[index + 1 :])
            question = pending.answer.question
            marks = () if index else pending.answer.marks  # they are those of the first reading
            offer = Answer(
                question,
                Status.ANSWERED,
                "",
                first,
                notes=[_note_on(mark, question) for mark in marks],
                marks=marks,
                chart_kind=pending.answer.chart_kind,
            )
            answer = self.database.run(offer)
            was_answered = pending.answer.status is Status.ANSWERED
            before = self._earlier[-1][0] if was_answered else self.context
            self._earlier.append((self.context, pending))
            context = _remembering(before, pending, index).after(self._turn(pending, index))
            self.context = replace(context, chart_kind=answer.chart_kind)
            self._offer(None)
            return answer

    def resume(self, reading: Reading, chart_kind: ChartKind | None = None) -> None:
        """Go on from a reading that was given elsewhere, as if it were the last answer."""
        with self._lock:
            self._earlier.append((self.context, None))
            turn = Turn(reading._asked, self.database.responder.rows_if_any)
            self.context = replace(self.context.after(turn), chart_kind=chart_kind)
            self._offer(None)

    def teach(self, phrase: str, definition: str) -> str:
        """As `Database.teach`, but for this conversation alone: others may share the database."""
        with self._lock:
            own = self.database.fork()
            understood = own.teach(phrase, definition)
            self.database, self._pending, self._asked_back = own, None, None
            self.context = replace(self.context, settled={})
            return understood

    def save(self, path: str | Path | None = None) -> Path:
        """Add the words taught and the choices made to the domain file, or to `path`.

        Returns the file.
        """
        with self._lock:
            own = reduce(keeping, self.context.unsaved, self.database)
            if self.context.unsaved and not (own.unsaved or own.unsaved_examples):
                raise UsageError(
                    "Those choices hold for no other day or question. Teach a word with:"
                    " WORD means ..."
                )
            saved = own.save(path)
            self.database, self.context = own, replace(self.context, unsaved=())
            return saved

    def undo(self) -> bool:
        """Take back the last answer, or the last choice, which is then open again.

        False if there is neither.
        """
        with self._lock:
            if not self._earlier:
                self._offer(None)
                return False
            self.context, chosen_from = self._earlier.pop()
            self._offer(chosen_from)
            return True

    def reset(self) -> None:
        """Forget the questions so far. Taught words stay."""
        with self._lock:
            self.context = Context()
            self._offer(None)
            self._earlier.clear()

    def _response_to(self, question: str) -> Response:
        """After a question back, "and last year?" is about that question, and not an older one."""
        context = self._provisional()
        response = self.database.respond(question, context or self.context)
        is_answered = response.answer.status is Status.ANSWERED
        if context is None or is_answered or any(map(leans_back, response.candidates[:1])):
            return response
        # Asking again in other words must fare no worse than asking for the first time.
        return self.database.respond(question, replace(self.context, is_provisional=True))

    def _provisional(self) -> Context | None:
        """The context if the last turn had been taken in its likeliest reading."""
        if (unanswered := self._unanswered) is None:
            return None
        first = next(iter(unanswered.candidates), None)
        is_declined = unanswered.answer.status is Status.DECLINED
        if is_declined and self.context.turns and (first is None or leans_back(first)):
            return None  # a follow-up that failed leaves the last answer standing
        context = self.context.after(self._turn(unanswered, 0)) if first else self.context
        return replace(context, is_provisional=True)

    def _take(self, response: Response) -> Answer:
        """Make a response the last turn. A declined one leaves a question back open."""
        status, asked_back = response.answer.status, self._asked_back
        if not response.answer.chart_kind and any(c.is_edit for c in response.candidates[:1]):
            response.answer = replace(response.answer, chart_kind=self.context.chart_kind)
        if status is Status.ANSWERED and response.candidates:
            response.answer = _owning_up(response.answer, response.candidates[0])
        self._offer(response)
        if status is Status.DECLINED and asked_back:
            self._asked_back, self._pending = asked_back, self._pending or asked_back
        elif status is Status.ANSWERED and response.candidates:
            self._earlier.append((self.context, None))
            self.context = self.context.after(self._turn(response, 0))
        if status is Status.ANSWERED and response.answer.readings:
            self.context = replace(self.context, chart_kind=response.answer.chart_kind)
        return response.answer

    def _offer(self, response: Response | None) -> None:
        status = response.answer.status if response else Status.ANSWERED
        self._pending = response if response and response.candidates else None
        self._asked_back = self._pending if status is Status.AMBIGUOUS else None
        self._unanswered = None if status is Status.ANSWERED else response

    def _corrected(self, unanswered: Response, reply: str, meant: str) -> Response:
        """ "No, sales": in place of the word not understood, or as a change to each reading."""
        asked = unanswered.answer
        if unknown := next((mark for mark in asked.marks if not mark.correction), None):
            question = asked.question[: unknown.start] + meant + asked.question[unknown.end :]
            return self.database.respond(question, self.context)
        turns = [self._turn(unanswered, index) for index in range(len(unanswered.candidates))]
        contexts = [*map(self.context.after, turns)] or [replace(self.context, turns=())]
        responses = [self.database.respond(reply, context) for context in contexts]
        read = {
            response.candidates[0].core: response
            for response in responses
            if response.candidates and response.answer.status is not Status.DECLINED
        }
        if not read or (len(read) == 1 and asked.status is Status.AMBIGUOUS):
            return next(iter(read.values()), responses[0])
        readings = tuple(response.answer.readings[0] for response in read.values())
        text = refusal.question_back([reading.restatement for reading in readings], [])
        candidates = [response.candidates[0] for response in read.values()]
        return Response(Answer(reply, Status.AMBIGUOUS, text, readings), candidates)

    def _learn(self, said: str, phrase: str, definition: str) -> Answer:
        try:
            learnt = f'Learnt "{phrase}": {self.teach(phrase, definition)}.'
        except (UsageError, DomainFileError) as refused:
            return Answer(said, Status.DECLINED, str(refused))
        question = self._unanswered.answer.question if self._unanswered else ""
        if not mentions(question, base_form(phrase)):
            return Answer(said, Status.ANSWERED, learnt)
        answer = self._take(self.database.respond(question, self.context))
        return replace(answer, notes=[learnt, *answer.notes])

    def _turn(self, response: Response, index: int) -> Turn:
        return self.database.responder.turn(response.candidates[index])


def _owning_up(answer: Answer, candidate: Candidate) -> Answer:
    """An offer that was accepted once is taken again, with the same words left out."""
    tokens = (candidate.chart.lattice.words[index].token for index in candidate.unexplained)
    dropped = [Mark(token.start, token.end) for token in tokens]
    marks = tuple(sorted((*answer.marks, *dropped), key=lambda mark: mark.start))
    notes = [_note_on(mark, answer.question) for mark in dropped]
    return replace(answer, marks=marks, notes=notes + answer.notes)


def _note_on(mark: Mark, question: str) -> str:
    typed = question[mark.start : mark.end]
    return f'Read "{typed}" as "{mark.correction}".' if mark.correction else f'Left out "{typed}".'


def _remembering(context: Context, response: Response, index: int) -> Context:
    picked, telling = response.candidates[index], telling_phrases(response, index)
    settled = {**context.settled, fold(response.answer.question): picked.core}
    recent = dict(list(settled.items())[-CHOICES_REMEMBERED:])
    unsaved = (*context.unsaved, choice_of(response, index, telling))[-CHOICES_REMEMBERED:]
    return replace(context, chosen={**context.chosen, **telling}, settled=recent, unsaved=unsaved)

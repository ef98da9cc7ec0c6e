"""A series of questions, in which each may build on those before."""

from __future__ import annotations

import threading
from collections import deque
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from nldb.answer import Answer, Status
from nldb.answering.responder import Response, phrase_targets
from nldb.dialogue.choices import chosen
from nldb.dialogue.context import Context, Turn
from nldb.domain.values.index import fold
from nldb.errors import DomainFileError, UsageError
from nldb.teaching.lessons import lesson_in
from nldb.teaching.naming import base_form, mentions

if TYPE_CHECKING:
    from nldb.database import Database

UNDO_DEPTH = 100
CHOICES_REMEMBERED = 200


class Conversation:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.context = Context()
        self._earlier: deque[Context] = deque(maxlen=UNDO_DEPTH)
        self._pending: Response | None = None
        self._unanswered: str | None = None
        self._lock = threading.RLock()

    def ask(self, question: str) -> Answer:
        """Answer a question, a follow-up, or a reply to the last question back.

        "WORD means ..." teaches this conversation a word, and asks the last question again if
        that had the word and went unanswered.
        """
        with self._lock:
            if lesson := lesson_in(question, self.database.responder.lexicon):
                return self._learn(question, *lesson)
            if self._pending and self._pending.answer.status is Status.AMBIGUOUS:
                offered = [reading.restatement for reading in self._pending.answer.readings]
                if (index := chosen(question[:200], offered)) is not None:
                    return self.choose(index)
            response = self.database.respond(question, self.context)
            self._pending = response if response.candidates else None
            self._unanswered = None if response.answer.status is Status.ANSWERED else question
            if response.answer.status is Status.ANSWERED and response.candidates:
                self._earlier.append(self.context)
                self.context = self.context.after(self._turn(response, 0))
            return response.answer

    def choose(self, index: int) -> Answer:
        """Run one of the last answer's readings, counted from 0, and remember the choice."""
        with self._lock:
            pending = self._pending
            if pending is None or not 0 <= index < len(pending.candidates):
                count = len(pending.candidates) if pending else 0
                raise UsageError(f"There is no reading {index}: {count} are on offer.")
            readings = pending.answer.readings
            first = (readings[index], *readings[:index], *readings[index + 1 :])
            offer = Answer(
                pending.answer.question,
                Status.ANSWERED,
                "",
                first,
                chart_kind=pending.answer.chart_kind,
            )
            answer = self.database.run(offer)
            if pending.answer.status is Status.ANSWERED:
                self.context = self._earlier.pop()
            self._earlier.append(self.context)
            self.context = _remembering(self.context, pending, index).after(
                self._turn(pending, index)
            )
            self._pending = self._unanswered = None
            return answer

    def teach(self, phrase: str, definition: str) -> str:
        """As `Database.teach`, but for this conversation alone: others may share the database."""
        with self._lock:
            own = self.database.fork()
            understood = own.teach(phrase, definition)
            self.database, self._pending = own, None
            self.context = replace(self.context, settled={})
            return understood

    def save(self, path: str | Path | None = None) -> Path:
        """Add the words taught so far to the domain file, or to `path`. Returns the file."""
        with self._lock:
            return self.database.save(path)

    def undo(self) -> bool:
        """Forget the last answered question. False if there is none."""
        with self._lock:
            self._pending = self._unanswered = None
            if not self._earlier:
                return False
            self.context = self._earlier.pop()
            return True

    def reset(self) -> None:
        """Forget the questions so far. Taught words stay."""
        with self._lock:
            self.context, self._pending, self._unanswered = Context(), None, None
            self._earlier.clear()

    def _learn(self, said: str, phrase: str, definition: str) -> Answer:
        try:
            learnt = f'Learnt "{phrase}": {self.teach(phrase, definition)}.'
        except (UsageError, DomainFileError) as refused:
            return Answer(said, Status.DECLINED, str(refused))
        if self._unanswered is None or not mentions(self._unanswered, base_form(phrase)):
            return Answer(said, Status.ANSWERED, learnt)
        answer = self.ask(self._unanswered)
        return replace(answer, notes=[learnt, *answer.notes])

    def _turn(self, response: Response, index: int) -> Turn:
        return Turn(response.candidates[index].core, self.database.responder.rows_if_any)


def _remembering(context: Context, response: Response, index: int) -> Context:
    picked = response.candidates[index]
    rivals = [phrase_targets(other) for other in response.candidates if other is not picked]
    telling = {
        phrase: target
        for phrase, target in phrase_targets(picked).items()
        if any(rival.get(phrase, target) is not target for rival in rivals)
    }
    settled = {**context.settled, fold(response.answer.question): picked.core}
    recent = dict(list(settled.items())[-CHOICES_REMEMBERED:])
    return replace(context, chosen={**context.chosen, **telling}, settled=recent)

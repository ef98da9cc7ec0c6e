"""What a choice among readings settled, in the terms of a domain file.

A phrase that was a guess becomes a definition. Anything else is kept for the one question, as an
example that says what it `means`: "city" is the customer's here, and the supplier's elsewhere.
"""

from __future__ import annotations

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from nldb.answer import Answer, Status
from nldb.answering.responder import Responder, Response, phrase_targets
from nldb.dialogue.context import Choice, Context
from nldb.domain.text import fold
from nldb.errors import UsageError
from nldb.language.meanings import Term
from nldb.logic.form import Arithmetic, Field, Operation, Query, Things, Value
from nldb.logic.sets import is_whole
from nldb.teaching.file import DomainFile

if TYPE_CHECKING:
    from nldb.database import Database

_SIGNS = (Operation.ADD, Operation.SUBTRACT, Operation.MULTIPLY, Operation.DIVIDE)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


def choice_of(response: Response, index: int, telling: Collection[str]) -> Choice:
    """`telling` has the phrases that mean one thing in this reading, and another in a rival."""
    answer, picked = response.answer, response.candidates[index]
    lattice, definitions = picked.chart.lattice, {}
    for sense in picked.senses:
        phrase = " ".join(word.text for word in lattice.words[sense.start : sense.end])
        is_a_name = any(
            (other.start, other.end) == (sense.start, sense.end) and other.strength >= 1
            for other in lattice.covering[sense.start]
            if other.target and other.target is not sense.target
        )
        if phrase in telling and not is_a_name and (formula := _formula(sense.meaning)):
            definitions[phrase] = f"= {formula}"
    meant = answer.readings[index].restatement
    return Choice(answer.question, meant, definitions, _is_lasting(answer, meant))


def telling_phrases(response: Response, index: int) -> dict[str, Any]:
    """What each phrase stands for in one reading, if it stands for something else in a rival."""
    picked = response.candidates[index]
    rivals = [phrase_targets(other) for other in response.candidates if other is not picked]
    return {
        phrase: target
        for phrase, target in phrase_targets(picked).items()
        if any(rival.get(phrase, target) is not target for rival in rivals)
    }


def with_settling_lines(response: Response) -> Answer:
    """A question back says which definitions would make it needless."""
    answer, meanings = response.answer, dict[str, list[str]]()
    if answer.status is not Status.AMBIGUOUS or not _is_understood(answer):
        return answer
    for index in range(min(len(answer.readings), len(response.candidates))):
        choice = choice_of(response, index, telling_phrases(response, index))
        for phrase, definition in choice.definitions.items():
            meanings.setdefault(phrase, []).append(f"'{phrase}: {definition}'")
    notes = [
        f"Under 'definitions' in a domain file, {' or '.join(dict.fromkeys(lines))} settles this."
        for lines in meanings.values()
        if len(set(lines)) > 1
    ]
    return replace(answer, notes=[*answer.notes, *notes[:1]])


def keeping(database: Database, choice: Choice) -> Database:
    """A fork that has, unsaved, whatever makes the choice needless."""
    taught = database.fork()
    with suppress(UsageError):
        for phrase, definition in choice.definitions.items():
            taught.teach(phrase, definition)
    for fork in (taught, database.fork()):  # a definition may read a little otherwise than a guess
        answer = fork.ask(choice.question)
        if choice.restatement in (reading.restatement for reading in answer.readings):
            if answer.restatement != choice.restatement and choice.is_lasting:
                fork.unsaved_examples = {
                    **fork.unsaved_examples,
                    choice.question: choice.restatement,
                }
            return fork
    return taught  # it was a follow-up, which does not stand alone


def respond_as_chosen(
    responder: Responder, file: DomainFile, question: str, context: Context, *, run: bool = True
) -> Response:
    """The file's examples settle which reading is meant, unless the conversation has."""
    response = responder.respond(question, context, run=run)
    meant = _meant_by(file, response)
    is_given = (
        response.answer.status is Status.ANSWERED
        and meant is not None
        and meant == response.candidates[0].core
    )
    if meant is None or is_given:
        return response
    settled = {fold(question): meant, **context.settled}
    return responder.respond(question, replace(context, settled=settled), run=run)


def _meant_by(file: DomainFile, response: Response) -> Query | None:
    """The reading that the file's last example of this very question says it means."""
    answer = response.answer
    if not answer.readings or not _is_understood(answer):
        return None
    asked = _as_typed(answer.question)
    said = [it.means for it in file.examples if it.means and _as_typed(it.ask.text()) == asked]
    for reading, candidate in zip(answer.readings, response.candidates, strict=False):
        if said and said[-1].text().strip() == reading.restatement:
            return candidate.core
    return None


def _as_typed(question: str) -> list[str]:
    return question.casefold().rstrip("?. ").split()


def _is_understood(answer: Answer) -> bool:
    return all(mark.correction for mark in answer.marks)


def _is_lasting(answer: Answer, meant: str) -> bool:
    """Not if a word was passed over, or if the restatement has dates that count from today."""
    return _is_understood(answer) and not (
        _YEAR.search(meant) and not _YEAR.search(answer.question)
    )


def _formula(meaning: object) -> str | None:
    match meaning:
        case Things() if is_whole(meaning):
            return _name(meaning.entity.table)
        case Term(Things() as rows, value) if is_whole(rows) and (written := _written(value)):
            return f"sum({written})" if meaning.adds_up else written
    return None


def _written(value: Value, *, is_nested: bool = False) -> str | None:
    match value:
        case Field(attribute):
            return f"{_name(attribute.entity.table)}.{_name(attribute.column)}"
        case Arithmetic(operation, left, right) if operation in _SIGNS:
            first, second = (_written(side, is_nested=True) for side in (left, right))
            both = first and second and f"{first} {operation} {second}"
            return f"({both})" if both and is_nested else both
    return None


def _name(name: str) -> str:
    return name if name.isidentifier() else f'"{name}"'

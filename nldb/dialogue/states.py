"""After a question on completed jobs, "in 2024" and "by month" may go by the day of completion."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.dialogue.context import Context
from nldb.dialogue.substitution import swapped
from nldb.domain.model import Attribute, Entity, Kind, Step, Words
from nldb.language.events import dates_of_verbs
from nldb.language.lifecycles import lifecycle_words
from nldb.language.senses import Sense, Word
from nldb.logic.form import (
    Aggregate,
    Condition,
    During,
    Field,
    IsTrue,
    OneOf,
    Period,
    Present,
    Query,
    Related,
    Things,
)
from nldb.logic.node import walk
from nldb.logic.row_sets import attributes_in
from nldb.parsing.grammar import Options
from nldb.words.morphology import is_participle


def events_in(words: list[Word], used: list[Sense]) -> Words:
    """The participles of a question, but for those that only describe: "cancelled orders"."""
    nouns = {sense.start for sense in used if sense.target and sense.tag != "period"}
    nouns |= {index for index, word in enumerate(words) if word.text in ("one", "ones")}
    said = (word.text for index, word in enumerate(words) if index + 1 not in nouns)
    return tuple(filter(is_participle, said))


def dated_by_state(options: Options[Query], context: Context, used: list[Sense]) -> Options[Query]:
    """The edits that bring in a date which no word names, with that of a state in its place."""
    before = context.turns[0].form
    events = tuple(event for turn in context.turns for event in turn.events)
    named = {sense.target for sense in used if sense.tag != "period"}
    known = named | _timed(before)
    notes = {
        date: f"edit:dated-by-state&event={date in dates_of_verbs(date.entity, events)}"
        for date in _state_dates(before)
    }
    return [
        (swapped(query, old, date), (*features, note))
        for date, note in notes.items()
        for query, features in options
        for old in _timed(query) - known
        if old.entity is date.entity and old.kind is Kind.DATE and old is not date
    ]


def _timed(form: Query) -> set[Attribute]:
    return set(attributes_in(tuple(item for item in walk(form) if type(item) in (During, Period))))


def _state_dates(form: Query) -> Iterator[Attribute]:
    for item in walk(form):
        match item:
            case Things(entity, tests) | Aggregate(path=(*_, Step(target=entity)), where=tests):
                for test in tests:
                    yield from _entered_on(entity, test)


def _entered_on(entity: Entity, test: Condition) -> list[Attribute]:
    match test:
        case OneOf(_, (str(state),)):
            return dates_of_verbs(entity, tuple(state.lower().split()))
        case IsTrue(Field(column, ())) | Present(Field(column, ())):
            return dates_of_verbs(entity, column.words)
        case Related(step, Things(_, (OneOf() as state,))) if step.up:
            is_listed = step.target.words[-1] in lifecycle_words("status")
            return _entered_on(entity, state) if is_listed else []
    return []

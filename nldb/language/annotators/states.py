"""Senses of states that no column is named for: open, still employed, paid on time, free."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.marks import MARKED, Marks
from nldb.language.meanings import Has
from nldb.language.senses import Sense, attributes_of, entity_of
from nldb.language.vocabulary import entries
from nldb.logic.form import (
    Compare,
    Condition,
    During,
    Field,
    Grain,
    IsTrue,
    Literal,
    Not,
    Operator,
    Period,
    Present,
    Things,
)
from nldb.logic.sets import all_of, negate
from nldb.words.morphology import is_participle, lemmas

_PUNCTUALITY = {"punctual": Operator.AT_MOST, "tardy": Operator.GREATER, "early": Operator.LESS}


class State(NamedTuple):
    start: int
    end: int
    column: Attribute
    conditions: tuple[Condition, ...]

    def sense(self, *features: str) -> Sense:
        meaning, features = (
            Has(Things(self.column.entity, self.conditions)),
            (*features, "implied:state"),
        )
        return Sense(self.start, self.end, "FLAG", meaning, "flag", features, self.column, 0.8)


def state_senses(marks: Marks, near: list[Entity], today: dt.date) -> Iterator[Sense]:
    nouns = {s.target for s in marks.senses if s.terminal == "ENTITY" and s.strength >= 0.7}
    values = (s.target for s in marks.senses if s.terminal == "VALUE" and s.strength >= 0.85)
    spoken = nouns | {entity_of(column) for column in values if column}
    # What a person owes is on other rows than their own.
    is_open = not spoken or not _listed("alone").isdisjoint(marks.said)
    entities = near if is_open else [entity for entity in near if entity in spoken]
    found: list[State] = []
    for index in range(len(marks.said)):
        yield from (state.sense() for state in _at_zero(marks, index, near))
        if not any(state.start <= index < state.end for state in found):
            found += _lasting(marks, index, entities, today)
            found += list(_timely(marks, index, entities, today)) or _timely(
                marks, index, near, today
            )
    for state in found:
        # A stored state comes first, unless it is of other things than those that are named.
        stored = marks.ending(state.end, "VALUE", "FLAG", strength=1)
        holders = {entity_of(sense.target) for sense in stored if sense.target}
        owner = state.column.entity
        is_listed = any(h.words in (("status",), (*owner.words, "status")) for h in holders)
        is_own = owner in nouns and nouns.isdisjoint(holders) and not is_listed
        if not marks.is_in_name(state.start, state.end) and (is_own or not stored):
            yield state.sense(MARKED)


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(dict(entries("states.txt"))[name].split(" | "))


@cache
def _columns_by_word(sort: str) -> dict[str, frozenset[str]]:
    """For each word of one sort of state, the words of the columns that record it."""
    return {
        phrase: frozenset(columns.split())
        for key, columns in entries("states.txt")
        if key.startswith(f"{sort}, ")
        for phrase in key.removeprefix(f"{sort}, ").split(" | ")
    }


def _word_at(marks: Marks, start: int, sort: str) -> tuple[int, frozenset[str]] | None:
    """Where a word of one sort of state ends, and the words of its columns."""
    words = _columns_by_word(sort)
    end = marks.end_of(start, words)
    return (end, words[" ".join(marks.said[start:end])]) if end else None


def _named(entities: list[Entity], kind: Kind, words: frozenset[str]) -> list[Attribute]:
    return [
        column
        for column in attributes_of(entities)
        if column.kind is kind
        if any(word in words or not words.isdisjoint(lemmas(word)) for word in column.words)
    ]


def _at_zero(marks: Marks, start: int, entities: list[Entity]) -> Iterator[State]:
    """What is free has a price of zero."""
    for sort, operator in (("at zero", Operator.EQUAL), ("below zero", Operator.LESS)):
        if found := _word_at(marks, start, sort):
            for column in _named(entities, Kind.MEASURE, found[1]):
                if operator is Operator.LESS or column.low == 0:
                    test = Compare(Field(column), operator, Literal(0))
                    yield State(start, found[0], column, (test,))


def _lasting(marks: Marks, start: int, entities: list[Entity], today: dt.date) -> Iterator[State]:
    """What is open has no closing date, or one that is yet to come."""
    has_stopped = marks.said[start : start + 2] == ["no", "longer"]
    index = start + (2 if has_stopped else marks.text(start) in _listed("continuity"))
    before = start - 1 - (marks.text(start - 1) in ("not", "all", "already"))
    if found := _word_at(marks, index, "over"):
        is_state, goes_on = (
            _is_state(marks, index, found[0], marks.is_cue(before, "auxiliary")),
            False,
        )
        is_state &= marks.text(found[0]) not in _listed("of an event")
    elif index > start:
        found, goes_on = _word_at(marks, index, "going on") or _continuing(marks, index), True
        is_state = True
    else:
        found, goes_on = _word_at(marks, index, "going on"), True
        is_state = found is not None and _is_state(
            marks, index, found[0], marks.is_cue(before, "be")
        )
    if not found or not is_state:
        return
    end, endings = found
    if any(marks.starting(place, "DATE", strength=1) for place in range(end, end + 3)):
        return  # a state on some other day
    for entity in entities:
        if tests := _going_on(entity, endings, today):
            state = tuple(tests.values())
            state = state if goes_on != has_stopped else (negate(all_of(state)),)
            yield State(start, end, next(iter(tests)), state)


def _is_state(marks: Marks, start: int, end: int, is_predicate: bool) -> bool:
    """Whether a word describes things: "open tickets", but not "we open" or "current price"."""
    columns = marks.starting(end, "ATTRIBUTE", strength=0.85)
    if marks.text(start) == "current" and any(s.tag != "reference-as-thing" for s in columns):
        return False
    is_before_noun = bool(marks.starting(end, "ENTITY", "VALUE"))
    return is_predicate or is_before_noun or marks.text(start) in _listed("alone")


def _continuing(marks: Marks, index: int) -> tuple[int, frozenset[str]] | None:
    """What follows "still" and only says that a thing goes on: "employed", "a member"."""
    endings = _columns_by_word("going on")
    if marks.text(index) == "due":
        return index + 1, endings["outstanding"]
    noun = index + (marks.text(index) in ("a", "an"))
    ends = [marks.end_of(index, _listed("continuing"))]
    if marks.text(index) == "have" and marks.text(index + 1).isalnum():
        return None
    if is_participle(marks.text(index)):
        # What is still rented has a date for that, and none yet for its end.
        begun = marks.starting(index, "ATTRIBUTE", "ENTITY", strength=0.55)
        ends += [s.end for s in begun if s.tag == "entity-participle" or _is_beginning(s)]
    elif marks.starting(noun, "ENTITY"):
        ends.append(index)
    end = max(filter(None, ends), default=None)
    is_stored = marks.starting(index, "VALUE", "FLAG", strength=0.85)
    return (end, endings["current"] | endings["open"]) if end and not is_stored else None


def _is_beginning(sense: Sense) -> bool:
    date = sense.target
    return isinstance(date, Attribute) and date.kind is Kind.DATE and not date.has_missing


def _going_on(
    entity: Entity, endings: frozenset[str], today: dt.date
) -> dict[Attribute, Condition]:
    """The tests that a thing has not come to its end, by the column of each."""
    if "leave" in endings and (flags := _named([entity], Kind.FLAG, _listed("flags"))):
        return {flags[0]: IsTrue(Field(flags[0]))}
    dates = _named([entity], Kind.DATE, endings)
    recorded = [
        date
        for date in dates
        if date.has_missing
        and (any(map(is_participle, date.words)) or (date.high or 0) < today.year)
    ]
    if recorded:
        return {date: Not(Present(Field(date))) for date in recorded}
    if dates:
        return {dates[0]: Not(During(Field(dates[0]), None, today))}
    flags = [flag for flag in _named([entity], Kind.FLAG, endings) if is_participle(flag.words[-1])]
    return {flag: Not(IsTrue(Field(flag))) for flag in flags}


def _timely(marks: Marks, start: int, entities: list[Entity], today: dt.date) -> Iterator[State]:
    """A thing is done on time, done late, or overdue, by its deadline."""
    verbs = [sense.target for sense in marks.starting(start, "ATTRIBUTE", strength=0.55)]
    if end := marks.end_of(start, _listed("overdue")):
        for deadline, dones in _deadlines(entities):
            pending = [Not(Present(Field(done))) for done in dones[:1]]
            yield State(start, end, deadline, (During(Field(deadline), None, today), *pending))
    for sort, operator in _PUNCTUALITY.items():
        after_verb = marks.end_of(start + 1, _listed(sort)) if verbs else None
        end = after_verb or (marks.end_of(start, _listed(sort)) if sort != "early" else None)
        if not end or marks.starting(end, "DATE"):
            continue
        for deadline, dones in _deadlines(entities):
            for done in (done for done in dones if done in verbs or not after_verb):
                by_day = done.has_time and not deadline.has_time
                left, right = (
                    Period(Field(a), Grain.DAY) if by_day else Field(a) for a in (done, deadline)
                )
                yield State(start, end, deadline, (Compare(left, operator, right),))


def _deadlines(entities: list[Entity]) -> Iterator[tuple[Attribute, list[Attribute]]]:
    """Each column of when a thing should be done, with those of when it was."""
    for deadline in _named(entities, Kind.DATE, _listed("deadline")):
        dones = _named([deadline.entity], Kind.DATE, _listed("done"))
        yield deadline, [done for done in dones if done is not deadline]

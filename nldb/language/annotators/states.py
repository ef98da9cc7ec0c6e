"""Senses of states that no column is named for: open, still working, paid on time, free."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator
from functools import cache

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
    Value,
)
from nldb.logic.sets import negate
from nldb.words.morphology import is_participle, lemmas

State = tuple[int, int, Attribute, tuple[Condition, ...]]
_PUNCTUALITY = {"punctual": Operator.AT_MOST, "tardy": Operator.GREATER, "early": Operator.LESS}


@cache
def _listed(name: str, separator: str = " | ") -> frozenset[str]:
    return frozenset(dict(entries("states.txt"))[name].split(separator))


@cache
def _state_words() -> dict[str, tuple[bool, frozenset[str]]]:
    """For each word, whether its state goes on, and the words of the columns that end it."""
    return {
        phrase: (sort == "going on ", frozenset(columns.split()))
        for key, columns in entries("states.txt")
        for sort in ("going on ", "over ")
        if key.startswith(sort)
        for phrase in key.removeprefix(sort).split(" | ")
    }


def state_senses(marks: Marks, near: list[Entity], today: dt.date) -> Iterator[Sense]:
    spoken = {entity_of(s.target) for s in marks.senses if s.target and s.strength >= 0.55}
    entities = [entity for entity in near if entity in spoken]
    named = {s.target for s in marks.senses if s.terminal == "ENTITY" and s.strength >= 0.85}
    if not named or not _listed("alone").isdisjoint(marks.said):
        entities = near
    yield from _at_zero(marks, near)
    found: list[State] = []
    for index in range(len(marks.said)):
        if not any(start <= index < end for start, end, _, _ in found):
            found += [
                *_lasting(marks, index, entities, today),
                *_timely(marks, index, entities, near, today),
            ]
    for start, end, column, conditions in found:
        # A stored state comes first, unless it is of other things than those that are named.
        stored = {
            entity_of(s.target) for s in marks.ending(end, "VALUE", "FLAG", strength=1) if s.target
        }
        is_own = column.entity in named and named.isdisjoint(stored)
        if not marks.is_in_name(start, end) and (is_own or not stored):
            meaning = Has(Things(column.entity, conditions))
            features = (MARKED, "implied:state")
            yield Sense(start, end, "FLAG", meaning, "flag", features, column, 0.8)


@cache
def _zero_words() -> dict[str, tuple[Operator, frozenset[str]]]:
    return {
        phrase: (Operator(key[0]), frozenset(columns.split()))
        for key, columns in entries("states.txt")
        if key[1:4] == " 0 "
        for phrase in key[4:].split(" | ")
    }


def _at_zero(marks: Marks, entities: list[Entity]) -> Iterator[Sense]:
    """What is free has a price of zero."""
    for start in range(len(marks.said)):
        if end := marks.end_of(start, frozenset(_zero_words())):
            operator, columns = _zero_words()[" ".join(marks.said[start:end])]
            for column in attributes_of(entities):
                may_hold = operator is Operator.LESS or column.low == 0
                if column.kind is Kind.MEASURE and may_hold and _named(column, columns):
                    test = Compare(Field(column), operator, Literal(0))
                    state = Has(Things(column.entity, (test,)))
                    yield Sense(start, end, "FLAG", state, "flag", ("implied:state",), column, 0.8)


def _named(attribute: Attribute, words: frozenset[str]) -> bool:
    return any(word in words or not words.isdisjoint(lemmas(word)) for word in attribute.words)


def _dates(entities: list[Entity], words: frozenset[str]) -> list[Attribute]:
    return [a for a in attributes_of(entities) if a.kind is Kind.DATE and _named(a, words)]


def _lasting(marks: Marks, start: int, entities: list[Entity], today: dt.date) -> Iterator[State]:
    """What is open has no closing date, or one that is yet to come."""
    has_stopped = marks.said[start : start + 2] == ["no", "longer"]
    index = start + (2 if has_stopped else marks.text(start) in _listed("continuity"))
    if end := marks.end_of(index, frozenset(_state_words())):
        goes_on, endings = _state_words()[" ".join(marks.said[index:end])]
        before = start - 1 - (marks.text(start - 1) in ("not", "all", "already"))
        if marks.text(index) == "due" and index == start:
            return  # only "still due" is a state
        is_adjective = index > start or marks.is_cue(before, "be" if goes_on else "auxiliary")
        nouns = marks.starting(end, "ENTITY", "VALUE")
        columns = marks.starting(end, "ATTRIBUTE", strength=0.85)
        if marks.text(index) == "current" and any(s.tag != "reference-as-thing" for s in columns):
            return
        if not (is_adjective or nouns or marks.text(index) in _listed("alone")):
            return
    elif index > start and (end := marks.end_of(index, _listed("continuing"))):
        goes_on, endings = _state_words()["current"]
        if marks.text(index) == "have" and marks.text(end).isalnum():
            return
    else:
        return
    if not goes_on and marks.text(end) in ("in", "on", "before", "after", "within", "more", "with"):
        return  # an ending as an event: "ended within a year"
    if any(
        s.terminal == "DATE" and end <= s.start <= end + 2 and s.strength == 1 for s in marks.senses
    ):
        return  # a state on some other day
    for entity in entities:
        if test := _going_on(entity, endings, today):
            yield start, end, test[0], (test[1] if goes_on != has_stopped else negate(test[1]),)


def _going_on(
    entity: Entity, endings: frozenset[str], today: dt.date
) -> tuple[Attribute, Condition] | None:
    flags = [
        a for a in entity.attributes if a.kind is Kind.FLAG and _named(a, _listed("flags", " "))
    ]
    if flags and "leave" in endings:
        return flags[0], IsTrue(Field(flags[0]))
    for date in _dates([entity], endings):
        is_planned = not any(map(is_participle, date.words)) and (date.high or 0) >= today.year
        if is_planned or not date.has_missing:
            return date, Not(During(Field(date), None, today))
        return date, Not(Present(Field(date)))
    return None


def _timely(
    marks: Marks, index: int, entities: list[Entity], near: list[Entity], today: dt.date
) -> Iterator[State]:
    """A thing is done on time, done late, or overdue, by its deadline."""
    verbs = [s.target for s in marks.starting(index, "ATTRIBUTE", strength=0.55)]
    for word in (index + 1, index) if verbs else (index,):
        ends = {sort: marks.end_of(word, _listed(sort)) for sort in (*_PUNCTUALITY, "overdue")}
        sort, end = next(((sort, end) for sort, end in ends.items() if end), ("", 0))
        if not end or marks.starting(end, "DATE") or (sort, word) == ("early", index):
            continue
        deadlines = _dates(entities, _listed("deadline", " ")) or _dates(
            near, _listed("deadline", " ")
        )
        for deadline in deadlines:
            dones = [
                a for a in _dates([deadline.entity], _listed("done", " ")) if a is not deadline
            ]
            dones = [done for done in dones if word == index or done in verbs]
            if sort == "overdue" and word == index:
                pending = [Not(Present(Field(done))) for done in dones[:1]]
                yield index, end, deadline, (During(Field(deadline), None, today), *pending)
            for done in dones if sort != "overdue" else ():
                by_day = done.has_time and not deadline.has_time
                sides: list[Value] = [
                    Period(Field(a), Grain.DAY) if by_day else Field(a) for a in (done, deadline)
                ]
                yield index, end, deadline, (Compare(sides[0], _PUNCTUALITY[sort], sides[1]),)

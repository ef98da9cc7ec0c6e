"""Dates by the verbs of their events: "left" for a termination date, "due to close"."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.annotators.state_words import phrases, spoken_of
from nldb.language.lifecycles import beginning_of, is_called, qualifier
from nldb.language.marks import BY_RULE, MARKED, Marks
from nldb.language.meanings import Term
from nldb.language.senses import Sense, attributes_of, entity_of, is_date_column
from nldb.language.vocabulary import entries, word_class
from nldb.logic.form import Field, Things


@cache
def date_words() -> dict[str, frozenset[str]]:
    """For each verb, the words of the dates that may record it."""
    found: dict[str, frozenset[str]] = defaultdict(frozenset)
    for verbs, words in entries("events.txt"):
        for verb in verbs.split(" | "):
            found[verb] |= frozenset(words.split())
    return dict(found)


def event_senses(marks: Marks, near: list[Entity]) -> Iterator[Sense]:
    is_timed = any(s.terminal in ("DATE", "UNIT", "BY_PERIOD", "SINCE") for s in marks.senses)
    is_timed |= not phrases("timing").isdisjoint(marks.said)
    found = [s for i in range(len(marks.said) * is_timed) for s in _by_verb(marks, i, near)]
    yield from _doubting_rivals(found, marks, near)
    dates = [s for s in marks.senses if s.terminal == "ATTRIBUTE" and s.strength >= 0.7]
    for index in range(len(marks.said)):
        yield from _newcomers(marks, index, near)
        yield from _visits(marks, index, near) if is_timed else ()
        if end := marks.end_of(index, phrases("foreseen")):
            for date in (s for s in dates + found if s.start == end and is_date_column(s.target)):
                if not marks.is_in_name(index, end):
                    yield replace(date, start=index, features=(*date.features, "implied:foreseen"))


def _doubting_rivals(found: list[Sense], marks: Marks, near: list[Entity]) -> Iterator[Sense]:
    """Cars may "go out" by the dates of their jobs or of their reminders, if neither is named."""
    spoken = spoken_of(marks, near) if found else []
    for sense in found:
        tables = {entity_of(s.target) for s in found if s.target and s.start == sense.start}
        sense.is_guess = len(tables) > 1 and tables.isdisjoint(spoken)
        yield sense


def _by_verb(marks: Marks, index: int, near: list[Entity]) -> Iterator[Sense]:
    if marks.text(index - 1) in phrases("before a noun") or not marks.text(index):
        return
    if marks.text(index) == "due" and marks.text(index + 1) in ("back", "in"):
        verbs = [("return", index + 2)] * (marks.text(index + 1) == "back")
    else:
        forms = marks.words[index].lemmas
        verbs = [(f"{form} {marks.text(index + 1)}", index + 2) for form in forms]
        verbs = [pair for pair in verbs if pair[0] in date_words()]
        verbs = verbs or [(form, index + 1) for form in forms if form in date_words()]
    for verb, end in verbs[:1]:
        named = [s for s in marks.starting(index, "ATTRIBUTE") if s.end >= end]
        taken = {s.target.entity for s in named if isinstance(s.target, Attribute)}
        # "Resigned" is more than a leaving date, where a reason or a status says so.
        stored = marks.starting(index, "VALUE", strength=0.7)
        taken |= {entity_of(s.target) for s in stored if s.target and verb in phrases("reasons")}
        if verb in phrases("ways of ending"):
            taken |= {entity for entity in near if not (entity.is_person and verb == "lose")}
        words = date_words()[verb]
        entities = near if end - index > 1 else spoken_of(marks, near)
        for date in attributes_of([e for e in entities if e not in taken]):
            is_own = date.kind is Kind.DATE and not qualifier(date, words)
            is_start = verb in ("join", "sign up", "register") and date.entity.is_person
            is_start = is_start and date is beginning_of(date.entity)
            if is_start or (is_own and is_called(date, words)):
                term, notes = Term(Things(date.entity), Field(date)), (BY_RULE, "implied:event")
                yield Sense(index, end, "ATTRIBUTE", term, "date-verb", notes, date, 0.75)


def _newcomers(marks: Marks, index: int, near: list[Entity]) -> Iterator[Sense]:
    """ "Signups" are people, by the date on which they came."""
    end = marks.end_of(index, phrases("newcomers"))
    if end and not marks.starting(index, "ENTITY"):
        for entity in near:
            if entity.is_person and beginning_of(entity):
                notes = (BY_RULE, "implied:newcomers")
                yield Sense(
                    index, end, "ENTITY", Things(entity), "entity-plural", notes, entity, 0.7
                )


def _visits(marks: Marks, index: int, near: list[Entity]) -> Iterator[Sense]:
    """Whoever has not "been in" for a month has no visit in it."""
    end = marks.end_of(index, phrases("coming in"))
    if not end:
        return
    is_whole = marks.starting(end, "DATE", "COMPARATOR") or not marks.text(end).isalnum()
    if not is_whole and marks.text(end) not in ("for", "in", "on", "during"):
        return  # "been in the choir"
    people = (s.target for s in marks.senses if s.terminal == "ENTITY" and s.end <= index)
    if not any(isinstance(entity, Entity) and entity.is_person for entity in people):
        return
    for entity in near:
        if entity.default_date and entity.words[-1] in word_class("presence"):
            notes = (BY_RULE, MARKED, "implied:visits")
            yield Sense(
                index, end, "ENTITY", Things(entity), "entity-participle", notes, entity, 0.75
            )

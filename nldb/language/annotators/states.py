"""Senses of states that no column is named for: open, still employed, former, expired, free."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.dates import Range
from nldb.language.lexicon import Lexicon
from nldb.language.lifecycles import Test, going_on, holding_during, is_called, over, qualifier
from nldb.language.marks import BY_RULE, MARKED, Marks, marked
from nldb.language.meanings import Features, Has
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
    OneOf,
    Operator,
    Present,
    Things,
)
from nldb.logic.node import walk
from nldb.logic.sets import all_of, negate
from nldb.words.morphology import is_participle, is_plural, singular

TESTS_OFFERED = 2
_SORTS = ("owed", "open", "current", "alive", "out")
_FAINT = ("planned-date", "deletion")
_HAVING = ("have", "has", "had")
_EXPIRING = ("run out", "holding", "covered", "uncovered")
_OF_STANDING = ("active", "current", "live")  # and only then of work that is open


class State(NamedTuple):
    start: int
    end: int
    column: Attribute
    conditions: tuple[Condition, ...]
    notes: Features = ()

    def sense(self, *features: str) -> Sense:
        meaning = Has(Things(self.column.entity, self.conditions))
        features = (*features, BY_RULE, "implied:state", *(f"state:{note}" for note in self.notes))
        return Sense(self.start, self.end, "FLAG", meaning, "flag", features, self.column, 0.8)


def state_senses(
    marks: Marks, near: list[Entity], lexicon: Lexicon, today: dt.date
) -> Iterator[Sense]:
    found: list[State] = []
    for index in range(len(marks.said)):
        yield from (state.sense() for state in _at_zero(marks, index, near))
        yield from (state.sense() for state in _awaited(marks, index))
        yield from _whereabouts(marks, index)
        yield from _those_gone(marks, index, near, lexicon, today)
        if not any(state.start <= index < state.end for state in found):
            found += (
                _on_the_day(marks, index, near)
                or list(_run_out(marks, index, near, today))
                or _lasting(marks, index, near, lexicon, today)
            )
    for state in found:
        yield from unless_stored(state, marks)


@cache
def phrases(name: str) -> frozenset[str]:
    lines = (text for key, text in entries("states.txt") if key == name)
    return frozenset(phrase for text in lines for phrase in text.split(" | "))


def spoken_of(marks: Marks, near: list[Entity]) -> list[Entity]:
    """The tables that the question names, or holds a value of. Failing those, all that are near."""
    values = (s.target for s in marks.senses if s.terminal == "VALUE" and s.strength >= 0.85)
    spoken = _nouns(marks) | {entity_of(column) for column in values if column}
    return [entity for entity in near if entity in spoken] or near


def _nouns(marks: Marks) -> set[object]:
    return {s.target for s in marks.senses if s.terminal == "ENTITY" and s.strength >= 0.7}


def unless_stored(state: State, marks: Marks) -> Iterator[Sense]:
    """A stored state comes first, unless it is of other things than those that are named."""
    if marks.is_in_name(state.start, state.end):
        return
    said = " ".join(marks.said[state.start : state.end])
    stored = marks.ending(state.end, "VALUE", "FLAG", strength=1)
    holders = {entity_of(sense.target) for sense in stored if sense.target}
    owner, nouns = state.column.entity, _nouns(marks)
    is_listed = any(h.words in (("status",), (*owner.words, "status")) for h in holders)
    if stored and (owner not in nouns or not nouns.isdisjoint(holders) or is_listed):
        if any(_widens(state, sense) for sense in stored):
            yield state.sense(f"state:wider-than-stored&{marks.text(state.start)}")
        return
    named = marks.ending(state.end, "ATTRIBUTE", strength=0.85)
    columns = [sense for sense in named if not sense.tag.startswith("date")]
    is_certain = not (said in phrases("uncertain") or "not" in said.split() or columns)
    yield state.sense(MARKED if is_certain or "expiry" in state.notes else "state:uncertain")


def _widens(state: State, stored: Sense) -> bool:
    """ "Open" may be every status short of the end, and not just the one of that name."""
    tests = (test for test in walk(state.conditions) if type(test) is OneOf)
    return any(
        type(test.value) is Field and test.value.attribute is stored.target and test.options[1:]
        for test in tests
    ) and ("over" not in state.notes)


@cache
def _columns_by_word(sort: str) -> dict[str, frozenset[str]]:
    """For each word of one sort of state, the words of the columns that record it."""
    return {
        phrase: frozenset(columns.split())
        for key, columns in entries("states.txt")
        if key.startswith(f"{sort}, ")
        for phrase in key.removeprefix(f"{sort}, ").split(" | ")
    }


def _at_zero(marks: Marks, start: int, entities: list[Entity]) -> Iterator[State]:
    """What is free has a price of zero."""
    for sort, operator in (("at zero", Operator.EQUAL), ("below zero", Operator.LESS)):
        if end := marks.end_of(start, _columns_by_word(sort)):
            words = _columns_by_word(sort)[" ".join(marks.said[start:end])]
            for column in attributes_of(entities):
                is_possible = operator is Operator.LESS or column.low == 0
                if column.kind is Kind.MEASURE and is_possible and is_called(column, words):
                    yield State(start, end, column, (Compare(Field(column), operator, Literal(0)),))


def _awaited(marks: Marks, start: int) -> Iterator[State]:
    """What "needs approving" or is "yet to be shipped" lacks the flag or the date for that."""
    end = marks.end_of(start + (marks.text(start) in phrases("continuity")), phrases("awaiting"))
    for step in marks.starting(end, "ATTRIBUTE", "FLAG", strength=0.45) if end else ():
        column = step.target
        if isinstance(column, Attribute) and not marks.is_in_name(start, step.end):
            if column.kind is Kind.FLAG:
                yield State(start, step.end, column, (Not(IsTrue(Field(column))),), ("awaited",))
            elif column.kind is Kind.DATE and column.has_missing:
                yield State(start, step.end, column, (Not(Present(Field(column))),), ("awaited",))


def _sorts_at(marks: Marks, start: int, way: str) -> tuple[int, list[str]]:
    """Where the longest word for a state ends, and the sorts of state that it may be."""
    ends = {sort: marks.end_of(start, phrases(f"{way}, {sort}")) or 0 for sort in _SORTS}
    end = max(ends.values())
    sorts = [sort for sort in _SORTS if end and ends[sort] == end]
    return end, sorts[::-1] if marks.text(start) in _OF_STANDING else sorts


def _lasting(
    marks: Marks, start: int, near: list[Entity], lexicon: Lexicon, today: dt.date
) -> Iterator[State]:
    has_stopped = marks.said[start : start + 2] == ["no", "longer"]
    index = start + (2 if has_stopped else marks.text(start) in phrases("continuity"))
    end, sorts = _sorts_at(marks, index, "going on")
    is_over = False
    if index > start:
        last, others = _continuing(marks, index)
        end, sorts = max(end, last), [*sorts * (end >= last), *others * (last >= end)]
    elif not end:
        (end, sorts), is_over = _sorts_at(marks, index, "over"), True
    if not end or (index == start and not _is_state(marks, start, end, is_over)):
        return
    if any(marks.starting(place, "DATE", strength=1) for place in range(end, end + 3)):
        is_then = not marks.starting(end, "ENTITY") or marks.text(end + 1) in ("on", "at", "as")
        if "owed" not in sorts and (is_then or sorts[0] == "current"):
            return  # a state on some other day
    if is_over and marks.text(end) in ("a", "an", "the", "over", "because"):
        return  # "who left a review"
    # What a person owes is on other rows than their own.
    is_owed = " ".join(marks.said[index:end]) in phrases("owing")
    described = {s.target for s in marks.starting(end, "ENTITY", strength=0.5)}
    spoken = spoken_of(marks, near)
    is_of_people = marks.text(index) in phrases("of people")
    for entity in near:
        if is_of_people and not entity.is_person:
            continue
        if not (is_owed or entity in spoken or entity in described):
            continue
        own = sorts if entity in spoken or entity in described else sorts[:1]
        ways = ((over if is_over else going_on)(entity, sort, lexicon, today) for sort in own)
        for rank, test in enumerate(_surest(list(ways))):
            tests = (negate(all_of(test.conditions)),) if has_stopped else test.conditions
            notes = (f"by={test.evidence}", f"rank={rank}", *["over"] * is_over)
            yield State(start, end, test.column, tests, notes)


def _on_the_day(marks: Marks, start: int, near: list[Entity]) -> list[State]:
    """ "Open on 1 May" had begun by then and not ended, whatever its status is now."""
    end = marks.end_of(start, phrases("holding then"))
    place = end and marks.end_of(end, ("on", "at", "as of", "as at"))
    dates = sorted(marks.starting(place, "DATE") if place else [], key=lambda date: -date.end)
    days = getattr(dates[0].meaning, "time", None) if dates else None
    if not isinstance(days, Range) or days.grain is not Grain.DAY or dates[0].tag == "either-way":
        return []
    # Rows with a span are put at their time along with the whole reading.
    entities = [entity for entity in spoken_of(marks, near) if not entity.span]
    tests = (holding_during(entity, days.start, days.end) for entity in entities)
    return [State(start, dates[0].end, t.column, t.conditions, ("on-the-day",)) for t in tests if t]


def _surest(ways: list[list[Test]]) -> list[Test]:
    """The tests of the first sort that has any, unless all it has is a date that was planned."""
    found = [tests for tests in ways if tests]
    recorded = [[test for test in tests if test.evidence not in _FAINT] for tests in found]
    return next(filter(None, (*recorded, *found)), [])[:TESTS_OFFERED]


def _is_state(marks: Marks, start: int, end: int, is_over: bool) -> bool:
    """Whether a word describes things: "open tickets", but not "we open" or "current price"."""
    said = " ".join(marks.said[start:end])
    if said in phrases("alone"):
        return not (said in ("owe", "owes", "owed") and "much" in marks.said[:start])
    if said == "out":
        return _is_whole_predicate(marks, start)
    if marks.text(start - 1) in phrases("longest") or (said == "left" and "much" in marks.said):
        return False
    if "or" in (marks.text(start - 1), marks.text(end)) or marks.starting(start, "DATE"):
        return said not in ("past", "current", "former") and not is_over  # "past or present"
    is_noun_next = bool(marks.starting(end, "ENTITY", strength=0.5) or marks.starting(end, "VALUE"))
    columns = marks.starting(end, "ATTRIBUTE", strength=0.85)
    if said == "current" and any(s.tag != "reference-as-thing" for s in columns):
        return any(s.strength >= 0.85 for s in marks.starting(end, "ENTITY"))
    has_subject = marks.text(start - 2) in ("who", "that", "which", "many")
    has_subject |= bool(marks.ending(start - 1, "ENTITY", strength=0.3))
    is_uncertain = said == "left" or said in phrases("uncertain")
    if is_uncertain and marks.text(start - 1) in _HAVING and not has_subject:
        return False  # "how much do we have left"
    if is_over and (marks.text(end) in phrases("of an event") or marks.text(0) == "when"):
        return False
    before = start - 1 - (marks.text(start - 1) in ("not", "all", "already", "yet", "now"))
    is_predicate = marks.is_cue(before, "auxiliary" if is_over else "be")
    is_predicate &= said != "left" or marks.text(before) in _HAVING
    is_predicate |= is_over and marks.text(before) in ("who", "that", "been", "we")
    ends_clause = not marks.text(end).isalnum() or marks.text(end) in ("and", "but", "or")
    follows_noun = ends_clause and said != "left" and bool(marks.ending(start, "ENTITY", "_NOT"))
    is_of_amount = said == "open" and any(s.tag in ("measure", "takings") for s in columns)
    return is_predicate or is_noun_next or follows_noun or is_of_amount


def _is_whole_predicate(marks: Marks, index: int) -> bool:
    """Whether a word is all that is said of things: "which vans are out now"."""
    before = index - 1 - (marks.text(index - 1) in (*phrases("continuity"), "not"))
    rest = [word for word in marks.said[index + 1 :] if word.isalnum()]
    is_last = set(rest) <= {"please", "now", "today", *phrases("continuity")}
    return is_last and marks.text(before) in ("is", "are")


def _whereabouts(marks: Marks, index: int) -> Iterator[Sense]:
    """Small words are idle nearly everywhere, but not in "how many are off"."""
    is_stored = marks.starting(index, "VALUE", "FLAG", "ATTRIBUTE", strength=0.5)
    if (
        marks.text(index) in ("out", "off", "down")
        and not is_stored
        and _is_whole_predicate(marks, index)
    ):
        yield marked(index, index + 1, "_STATE", "whereabouts")


def _continuing(marks: Marks, index: int) -> tuple[int, list[str]]:
    """What follows "still" and only says that a thing goes on: "employed", "a member"."""
    if marks.text(index) == "due":
        return index + 1, ["owed"]
    noun = index + (marks.text(index) in ("a", "an"))
    ends = [marks.end_of(index, phrases("continuing"))]
    if marks.text(index) == "have" and marks.text(index + 1).isalnum():
        return 0, []
    if is_participle(marks.text(index)):
        # What is still rented has a date for that, and none yet for its end.
        begun = marks.starting(index, "ATTRIBUTE", "ENTITY", strength=0.55)
        ends += [s.end for s in begun if s.tag == "entity-participle" or _is_beginning(s)]
    elif marks.starting(noun, "ENTITY"):
        ends.append(index)
    is_stored = marks.starting(index, "VALUE", "FLAG", strength=0.85)
    return 0 if is_stored else max(filter(None, ends), default=0), ["current", "open"]


def _is_beginning(sense: Sense) -> bool:
    date = sense.target
    return isinstance(date, Attribute) and date.kind is Kind.DATE and not date.has_missing


def _those_gone(
    marks: Marks, index: int, near: list[Entity], lexicon: Lexicon, today: dt.date
) -> Iterator[Sense]:
    """ "Leavers" are the people whose time is over."""
    word = marks.text(index)
    if word in phrases("over ones, current") and not marks.starting(index, "ENTITY"):
        for entity in (entity for entity in near if entity.is_person):
            for test in over(entity, "current", lexicon, today)[:1]:
                gone, tag = Things(entity, test.conditions), f"entity-{'plural' * is_plural(word)}"
                notes = (BY_RULE, "implied:gone", f"state:by={test.evidence}")
                yield Sense(index, index + 1, "ENTITY", gone, tag, notes, entity, 0.8)


def _run_out(marks: Marks, start: int, near: list[Entity], today: dt.date) -> Iterator[State]:
    """ "An expired permit", "whose cover has run out", "still on probation"."""
    index = start + (marks.text(start) in phrases("continuity"))
    leads = {name: marks.end_of(index, phrases(name)) for name in _EXPIRING}
    is_named = marks.starting(start, "ATTRIBUTE", strength=0.4)
    if not (any(leads.values()) or is_named) or {"when", "does", "will"} & {*marks.said[:start]}:
        return
    for date in attributes_of(near):
        if date.kind is not Kind.DATE or not is_called(date, phrases("expiry")):
            continue
        what = {*map(singular, qualifier(date, phrases("expiry")))}
        what = what and what | {singular(word) for word in date.column.lower().split("_")}
        for end, has_passed in _expiry_phrases(marks, index, leads, what, date):
            if not any(marks.starting(place, "DATE") for place in range(end, end + 3)):
                time = (None, today) if has_passed else (today, None)
                test: Condition = During(Field(date), *time)
                yield State(start, end, date, (test,), ("expiry", f"expiry={bool(what)}"))


def _expiry_phrases(
    marks: Marks, index: int, leads: dict[str, int | None], what: set[str], date: Attribute
) -> Iterator[tuple[int, bool]]:
    """Where each way to say it ends, and whether it says that the date has passed."""

    def after_name(place: int) -> int:
        while singular(marks.text(place)) in what - phrases("expiry"):
            place += 1
        return place

    if not what:
        end = leads["run out"]
        is_plain = marks.text(index) in ("ended", "finished", "over", "elapsed")
        is_plain |= is_called(date, frozenset({"end"}))
        if end and not is_plain and marks.text(end) not in (*phrases("of an event"), "of"):
            yield end, True
        return
    for name, end in leads.items():
        if end and (last := after_name(end)) > end and not marks.starting(last, "GRAIN"):
            yield last, name in ("run out", "uncovered")
    if (place := after_name(index)) > index:
        verb = marks.after(place, "auxiliary")
        is_denied = marks.text(verb) == "not"
        verb += is_denied + (marks.text(verb + is_denied) in ("yet", "already", "still"))
        for name in ("run out", "holding"):
            if end := marks.end_of(verb, phrases(name)):
                yield end, (name == "run out") != is_denied

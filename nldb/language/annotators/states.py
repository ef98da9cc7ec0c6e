"""Senses of states that no column is named for: open, still employed, former, expired, free."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator
from functools import cache

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.annotators.expiries import run_out
from nldb.language.annotators.state_words import State, phrases, spoken_of, unless_stored
from nldb.language.dates import Range
from nldb.language.lexicon import Lexicon
from nldb.language.lifecycles import (
    Test,
    going_on,
    holding_during,
    is_called,
    lifecycle_words,
    over,
)
from nldb.language.marks import BY_RULE, Marks, marked
from nldb.language.senses import Sense, attributes_of
from nldb.language.vocabulary import entries
from nldb.logic.form import (
    Compare,
    Field,
    Grain,
    IsTrue,
    Literal,
    Not,
    Operator,
    Present,
    Things,
)
from nldb.logic.row_sets import attributes_in
from nldb.logic.sets import all_of, negate
from nldb.words.morphology import is_participle, is_plural

TESTS_OFFERED = 2
_SORTS = ("owed", "open", "current", "alive", "out")
_FAINT = ("planned-date", "deletion")
_HAVING = ("have", "has", "had")
_OF_STANDING = ("active", "current", "live")  # and only then of work that is open


def state_senses(
    marks: Marks, near: list[Entity], lexicon: Lexicon, today: dt.date
) -> Iterator[Sense]:
    found: list[State] = []
    for index in range(len(marks.said)):
        yield from (state.sense() for state in _at_zero(marks, index, near))
        yield from (state.sense() for state in _awaited(marks, index))
        yield from _not_yet(marks, index, near, lexicon, today)
        yield from _whereabouts(marks, index)
        yield from _those_gone(marks, index, near, lexicon, today)
        if not any(state.start <= index < state.end for state in found):
            found += (
                _on_the_day(marks, index, near)
                or list(run_out(marks, index, near, today))
                or _lasting(marks, index, near, lexicon, today)
            )
    for state in found:
        yield from unless_stored(state, marks)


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
    end = end or marks.end_of(start, phrases("awaiting"))
    for step in marks.starting(end, "ATTRIBUTE", "FLAG", strength=0.45) if end else ():
        column = step.target
        if isinstance(column, Attribute) and not marks.is_in_name(start, step.end):
            if column.kind is Kind.FLAG and _records_a_step(column):
                yield State(start, step.end, column, (Not(IsTrue(Field(column))),), ("awaited",))
            elif column.kind is Kind.DATE and column.has_missing:
                yield State(start, step.end, column, (Not(Present(Field(column))),), ("awaited",))


def _records_a_step(flag: Attribute) -> bool:
    """`approved` says what was done, where `parking` and `approval_required` say what is wanted."""
    is_done = any(is_participle(word) or word in phrases("over, open") for word in flag.words)
    return is_done and phrases("wanted").isdisjoint(flag.words)


def _not_yet(
    marks: Marks, start: int, near: list[Entity], lexicon: Lexicon, today: dt.date
) -> Iterator[Sense]:
    """What has "not shipped yet" is still open: it was neither delivered nor called off."""
    if marks.text(start) != "not":
        return
    index = start + 1
    while marks.text(index) in ("yet", "been"):
        index += 1
    for step in (
        marks.starting(index, "VALUE", strength=0.8)
        if marks.text(index) in lifecycle_words("open over")
        else ()
    ):
        is_cued = not {"yet", "still"}.isdisjoint(marks.said)
        for entity in spoken_of(marks, near):
            for test in going_on(entity, "open", lexicon, today):
                if test.evidence == "status" and step.target in attributes_in(test.conditions):
                    notes = (f"not-yet&{is_cued}",)
                    yield State(start, step.end, test.column, test.conditions, notes).sense()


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
    elif marks.text(index) == "available":
        end, sorts, has_stopped = index + 1, ["out"], True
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
    for entity in near:
        if marks.text(index) in phrases("of things" if entity.is_person else "of people"):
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
    is_had = marks.ending(index, "ENTITY") and not {*_HAVING, "got"}.isdisjoint(marks.said[:index])
    return is_last and (marks.text(before) in ("is", "are") or bool(is_had))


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

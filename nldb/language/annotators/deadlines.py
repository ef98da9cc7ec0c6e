"""Senses of how a thing stands to its deadline: overdue, paid on time, three days late."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator

from nldb.domain.model import Attribute, Entity, Kind, Path
from nldb.language.annotators.state_words import State, phrases, spoken_of, unless_stored
from nldb.language.lexicon import Lexicon
from nldb.language.lifecycles import Test, going_on, is_called, lifecycle_words, lifespan_of
from nldb.language.marks import BY_RULE, MARKED, Marks
from nldb.language.meanings import Quantity, Term
from nldb.language.measures import is_money
from nldb.language.senses import Sense, attributes_of
from nldb.logic.form import (
    Compare,
    Condition,
    During,
    Elapsed,
    Field,
    Grain,
    Literal,
    Not,
    Operator,
    Period,
    Present,
    Things,
)
from nldb.words.morphology import singular
from nldb.words.units import TIME_UNITS, Unit

_PUNCTUALITY = {"punctual": Operator.AT_MOST, "tardy": Operator.GREATER, "early": Operator.LESS}


def deadline_senses(
    marks: Marks, near: list[Entity], lexicon: Lexicon, today: dt.date
) -> Iterator[Sense]:
    reached = 0
    for index in range(len(marks.said)):
        ends = (marks.end_of(index + step, phrases(s)) for s in _PUNCTUALITY for step in (0, 1))
        if index < reached or not (any(ends) or marks.end_of(index, phrases("overdue"))):
            continue
        spoken = spoken_of(marks, near)
        tries = (
            _timely(marks, index, spoken, lexicon, today),
            _by_measure(marks, index, spoken, lexicon, today),
            _by_measure(marks, index + 1, spoken, lexicon, today),
            _timely(marks, index, near, lexicon, today),
        )
        for state in next(filter(None, map(list, tries)), []):
            reached = max(reached, state.end)
            lengths = list(_by_how_long(state, marks, today))
            is_measured = any(MARKED in sense.features for sense in lengths)
            yield from lengths if is_measured else (*lengths, *unless_stored(state, marks))


def _timely(
    marks: Marks, start: int, entities: list[Entity], lexicon: Lexicon, today: dt.date
) -> Iterator[State]:
    """A thing is done on time, done late, or overdue, by its deadline."""
    verbs = _dates_at(marks, start)
    overdue = marks.end_of(start, phrases("overdue"))
    is_late_now = marks.text(start) == "late" and marks.text(start - 1) in ("is", "are", "still")
    is_late_now |= marks.text(start) == "late" and bool(marks.starting(start + 1, "ENTITY"))
    if end := overdue or (start + 1 if is_late_now else None):
        planned = [*_deadlines(entities)] or _planned_ends(entities, lexicon, today)
        for deadline, dones in planned:
            passed = During(Field(deadline), None, today)
            for rank, test in enumerate(_undone(deadline, dones, lexicon, today)):
                notes = (
                    f"overdue&by={test.evidence}",
                    f"rank={rank}",
                    *["overdue&due"] * ("due" in deadline.words and bool(overdue)),
                    *["overdue&late"] * (not overdue),
                )
                yield State(start, end, deadline, (passed, *test.conditions), notes)
    for sort, operator in _PUNCTUALITY.items():
        after_verb = marks.end_of(start + 1, phrases(sort)) if verbs else None
        end = after_verb or (marks.end_of(start, phrases(sort)) if sort != "early" else None)
        if not end or marks.starting(end, "DATE"):
            continue
        named = verbs if after_verb else _dates_at(marks, end)
        if after_verb and not any(
            isinstance(date, Attribute) and date.is_temporal for date in named
        ):
            continue
        pairs = [(due, done) for due, dones in _deadlines(entities) for done in dones]
        pairs = _like_named(pairs)
        for deadline, done in pairs:
            if done not in named and any(d in named for _, d in pairs if d.entity is done.entity):
                continue  # "shipped late" says nothing of the delivery
            by_day = done.has_time and not deadline.has_time
            left, right = (
                Period(Field(a), Grain.DAY) if by_day else Field(a) for a in (done, deadline)
            )
            notes = (f"timely&last={done is _last(deadline, pairs)}",) * (done not in named)
            yield State(start, end, deadline, (Compare(left, operator, right),), notes)


def _by_measure(
    marks: Marks, start: int, entities: list[Entity], lexicon: Lexicon, today: dt.date
) -> Iterator[State]:
    """With no date for a deadline, a column may hold the delay, or the time that is allowed."""
    ends = {sort: marks.end_of(start, phrases(sort)) for sort in ("overdue", "tardy", "punctual")}
    for sort, end in ends.items():
        if not end or marks.starting(end, "DATE") or marks.ending(start, "NUMBER", "UNIT"):
            continue
        operator = _PUNCTUALITY.get(sort, Operator.GREATER)
        for entity in entities:
            for delay in (a for a in entity.attributes if _is_time(a, "delay column")):
                test = Compare(Field(delay), operator, Literal(0))
                yield State(start, end, delay, (test,), ("by=delay",))
            dates = lifespan_of(entity)
            for allowed in _allowances(entity, lexicon) if dates else ():
                assert dates
                begun, done = map(Field, dates)
                until = Literal(today) if sort == "overdue" else done
                test = Compare(
                    Elapsed(allowed.attribute.unit or "day", begun, until), operator, allowed
                )
                undone = [Not(Present(done))] * (sort == "overdue")
                yield State(start, end, dates[1], (test, *undone), ("by=allowance",))


def _is_time(column: Attribute, name: str) -> bool:
    is_timed = column.unit is None or column.unit in TIME_UNITS
    is_amount = is_money(column) or "count" in column.words
    return (
        column.kind is Kind.MEASURE
        and is_timed
        and not is_amount
        and is_called(column, phrases(name))
    )


def _allowances(entity: Entity, lexicon: Lexicon) -> Iterator[Field]:
    """Payment terms, or a lending period, on the row or up to two steps above it."""
    paths: list[Path] = [()]
    for path in paths:
        holder = path[-1].target if path else entity
        for column in holder.attributes:
            is_lent = bool(path) and "duration" in column.words and entity.words[-1] in column.words
            is_terms = "term" in map(singular, column.words) and _is_time(column, "terms column")
            if (
                is_terms
                or _is_time(column, "allowance column")
                or (is_lent and column.kind is Kind.MEASURE)
            ):
                yield Field(column, path)
        if len(path) < 2:
            paths += [(*path, step) for step in lexicon.graph.steps_from(holder) if step.up]


def _dates_at(marks: Marks, index: int) -> list[object]:
    return [sense.target for sense in marks.starting(index, "ATTRIBUTE", strength=0.55)]


def _like_named(pairs: list[tuple[Attribute, Attribute]]) -> list[tuple[Attribute, Attribute]]:
    """A scheduled arrival is met by the actual arrival, and not by the departure."""

    def is_alike(due: Attribute, done: Attribute) -> bool:
        return bool({*due.words} & {*done.words} - lifecycle_words("idle") - {*due.entity.words})

    matched = {due for due, done in pairs if is_alike(due, done)}
    return [(due, done) for due, done in pairs if due not in matched or is_alike(due, done)]


def _last(deadline: Attribute, pairs: list[tuple[Attribute, Attribute]]) -> Attribute:
    """The date that meets a deadline is named like it, or else is the last step of all."""
    dones = [done for due, done in pairs if due is deadline]
    return max(reversed(dones), key=lambda done: len({*done.words} & {*deadline.words}))


def _deadlines(entities: list[Entity]) -> Iterator[tuple[Attribute, list[Attribute]]]:
    """Each column of when a thing should be done, with those of when it was."""
    dates = [date for date in attributes_of(entities) if date.kind is Kind.DATE]
    deadlines = [date for date in dates if is_called(date, phrases("deadline"))]
    dones = [date for date in dates if is_called(date, phrases("done")) and date not in deadlines]
    for deadline in deadlines:
        yield deadline, [done for done in dones if done.entity is deadline.entity]


def _planned_ends(
    entities: list[Entity], lexicon: Lexicon, today: dt.date
) -> Iterator[tuple[Attribute, list[Attribute]]]:
    """The closing date of what a flag or a status says is still open was its deadline."""
    for entity in entities:
        tests = going_on(entity, "open", lexicon, today)
        yield from ((test.column, []) for test in tests[1:] if test.evidence == "planned-date")


def _undone(
    deadline: Attribute, dones: list[Attribute], lexicon: Lexicon, today: dt.date
) -> list[Test]:
    """The ways to tell that what a deadline is for has not been done, nor called off."""
    entity = deadline.entity
    tests = going_on(entity, "owed", lexicon, today) or going_on(entity, "open", lexicon, today)
    tests = [t for t in tests if t.evidence != "planned-date" and t.column is not deadline]
    if tests or not dones:
        return tests[:2] or [Test(deadline, (), "nothing")]
    done = _last(deadline, [(deadline, done) for done in dones])
    return [Test(done, (Not(Present(Field(done))),), "date" if done.has_missing else "full-date")]


def _by_how_long(state: State, marks: Marks, today: dt.date) -> Iterator[Sense]:
    """ "Over 30 days overdue", "late by a week", "the average days late"."""
    numbers = [*marks.ending(state.start, "NUMBER")]
    if marks.text(state.end) in ("by", "for", "more", "over"):
        numbers += [
            s for s in marks.senses if s.terminal == "NUMBER" and 0 < s.start - state.end < 4
        ]
    units = [s.meaning.unit for s in numbers if isinstance(s.meaning, Quantity) and s.meaning.unit]
    starts = [state.start] * bool(units)
    for sense in marks.ending(state.start, "UNIT") if not units else ():
        assert isinstance(sense.meaning, Unit)
        units, starts = [sense.meaning], [sense.start]
    if not units and marks.text(state.start - 1) in ("how", "most", "longest"):
        starts = [state.start - (marks.text(state.start - 1) == "how")]
    unit = units[0].name if units else "day"
    if unit not in TIME_UNITS:
        return
    if state.column.kind is not Kind.DATE or "by=allowance" in state.notes:
        return
    test: Condition = state.conditions[0]
    end: Field | Literal = Literal(today)
    if type(test) is Compare:
        done = test.left.value if type(test.left) is Period else test.left
        if test.operator is not Operator.GREATER or type(done) is not Field:
            return
        end = done
    late = Term(
        Things(state.column.entity, state.conditions), Elapsed(unit, Field(state.column), end)
    )
    features = (BY_RULE, "implied:lateness", *(f"state:{note}" for note in state.notes))
    features += (MARKED,) * bool(units)
    for start in starts:
        yield Sense(start, state.end, "ATTRIBUTE", late, "measure", features, state.column, 0.8)

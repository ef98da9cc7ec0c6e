"""What a conversation remembers: its last few questions, and the things that they were about."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import Any

from nldb.domain.model import Attribute, Entity, Kind, Words
from nldb.language.chart_request import ChartKind
from nldb.language.senses import Target
from nldb.logic.display import for_display
from nldb.logic.form import (
    Aggregate,
    AllOf,
    Among,
    Best,
    Condition,
    Field,
    Function,
    Groups,
    OneOf,
    Query,
    Related,
    Set,
    Thing,
    Things,
)
from nldb.logic.node import walk
from nldb.logic.sets import (
    any_of,
    conditions_of,
    follow,
    is_named,
    is_whole,
    relate,
    restrict,
    rows_of,
)
from nldb.logic.values import kind_of

TURNS_REMEMBERED = 4
LARGEST_REFERENT = 60  # nodes; a larger set is remembered by its rows, so that forms stay small
ROWS_PINNED = 100

Run = Callable[[Query, int], list[tuple[Any, ...]]]


@dataclass(frozen=True)
class Referent:
    """Something that a pronoun can point at."""

    things: Set
    # "shown" in the answer, its "subject", what it "counted", "named" on the way, the values that
    # it "listed", or the rows that have the "extreme" which it gave
    role: str
    is_single: bool
    is_main: bool = False  # the very set that the question ranged over


@dataclass(frozen=True)
class Turn:
    form: Query
    run: Run = field(repr=False)
    events: Words = ()  # the participles that it said as verbs

    @cached_property
    def shown(self) -> Query:
        """The form with its cut made a condition, so that a change keeps to the rows shown."""
        form = self._limited
        source = form.source
        if source.best is None or (source.best.count == 1 and not source.best.within):
            return form
        if isinstance(source, Things):
            return replace(form, source=Things(source.entity, conditions_of(source)))
        return replace(form, source=Groups(rows_of(source), source.keys))

    @cached_property
    def figure(self) -> int | float | None:
        """The answer, if it was one number."""
        source = self.form.source
        if not isinstance(source, Groups) or source.keys or self.form.outputs[1:]:
            return None
        figure = next((row[0] for row in self.run(self.form, 1)), None)
        if isinstance(figure, Decimal):
            return float(figure)
        return figure if isinstance(figure, int | float) else None

    @cached_property
    def _limited(self) -> Query:
        """The form, with "any 5" as the five that they were."""
        form = self.form
        rows = self._rows(ROWS_PINNED + 1) if form.limit else []
        if not 0 < len(rows) <= ROWS_PINNED:
            return form
        things = _pinned(form.source.entity, _identifying(form.source.entity), rows)
        return replace(form, source=things, limit=None)

    @cached_property
    def referents(self) -> list[Referent]:
        found: dict[Set, Referent] = {}
        form = self._limited
        if form.also or form.limit:
            return []  # no one set is the rows shown
        for things, role in _sets_in(form):
            if referent := self._referent(things, role):
                is_main = things in (form.source, rows_of(form.source)) and role != "listed"
                found.setdefault(referent.things, replace(referent, is_main=is_main))
        shown = {r.things.entity for r in found.values() if r.role == "shown"}
        # After "who is her manager", "he" is the manager and no longer the one asked about.
        return [r for r in found.values() if r.role != "subject" or r.things.entity not in shown]

    def _referent(self, things: Set, role: str) -> Referent | None:
        if isinstance(things, Groups):
            return self._groups(things, role)
        is_large = sum(1 for _ in walk(things)) > LARGEST_REFERENT
        columns = _identifying(things.entity)
        rows = []
        if columns and not is_whole(things):
            listing = Query(things, tuple(map(Field, columns)))
            rows = self.run(listing, ROWS_PINNED + 1 if is_large else 2)
        if role == "extreme" and not is_large:
            # Not pinned, so that "same for Leeds" seeks the extreme of Leeds.
            return Referent(things, role, len(rows) == 1)
        if len(rows) == 1 or (is_large and 0 < len(rows) <= ROWS_PINNED):
            return Referent(_pinned(things.entity, columns, rows), role, len(rows) == 1)
        return (
            None
            if is_large
            else Referent(Things(things.entity, conditions_of(things)), role, False)
        )

    def _groups(self, groups: Groups, role: str) -> Referent:
        """The winners stay the winners, whatever is asked of them next."""
        key = groups.keys[0]
        if groups.best is None or len(groups.keys) > 1 or type(key) is not Field:
            return Referent(groups, role, bool(groups.best and groups.best.count == 1))
        values = tuple(row[0] for row in self.run(Query(groups, groups.keys), ROWS_PINNED))
        if not values or key.attribute.has_variants or len(values) == ROWS_PINNED:
            return Referent(groups, role, False)
        members = relate(
            key.path, Things(key.attribute.entity, (OneOf(Field(key.attribute), values),))
        )
        return Referent(Groups(members, groups.keys), role, len(values) == 1)

    def row(self, place: int) -> Things | None:
        """The thing in one row of the answer, counted from 1, or from the end if negative."""
        rows = self._rows(max(place, ROWS_PINNED + 1))
        if not rows or place > len(rows) or (place < 0 and len(rows) > ROWS_PINNED):
            return None
        entity = self.form.source.entity
        return _pinned(entity, _identifying(entity), [rows[place - (place > 0)]])

    def _rows(self, most: int) -> list[tuple[Any, ...]]:
        """What identifies the thing in each row of the answer."""
        form = for_display(self.form)
        columns = _identifying(form.source.entity)
        if not isinstance(form.source, Things) or not columns or form.distinct or form.also:
            return []
        listing = replace(form, outputs=(*map(Field, columns), *form.outputs))
        return [row[: len(columns)] for row in self.run(listing, most)]


def _identifying(entity: Entity) -> tuple[Attribute, ...]:
    """A thing's names where they tell it apart, since a restatement reads better by them."""
    always_named = entity.labels and not any(label.has_missing for label in entity.labels)
    return entity.labels if always_named and entity.shown == entity.labels else entity.key


def _pinned(entity: Entity, columns: tuple[Attribute, ...], rows: list[tuple[Any, ...]]) -> Things:
    if len(columns) == 1:
        return Things(entity, (OneOf(Field(columns[0]), tuple(row[0] for row in rows)),))
    each = [tuple(OneOf(Field(c), (v,)) for c, v in zip(columns, row, strict=True)) for row in rows]
    if len(each) == 1:
        return Things(entity, each[0])
    condition: Condition = AllOf(each[0])
    for tests in each[1:]:
        condition = any_of(condition, AllOf(tests))
    return Things(entity, (condition,))


def _sets_in(form: Query) -> Iterator[tuple[Set, str]]:
    source, rows = form.source, rows_of(form.source)
    match form:
        case Query(Groups(keys=()), (Aggregate(path=(), where=tests),)):
            rows = restrict(rows, tests)
    is_grouped = isinstance(source, Groups)
    for output in form.outputs:
        if isinstance(output, Thing | Field) and output.path:
            yield follow(rows, output.path), "shown"
    values = form.outputs
    is_category = (
        len(values) == 1 and type(values[0]) is Field and kind_of(values[0]) is Kind.CATEGORY
    )
    if is_category and not is_grouped and not is_whole(rows):
        yield Things(rows.entity, (Among(values, Query(rows, values)),)), "value"
    if isinstance(source, Groups) and source.keys:
        yield source, "shown"
    shown = Thing(rows.entity) in form.outputs
    yield rows, "counted" if is_grouped else "shown" if shown else "subject"
    listed = tuple(value for value in values if value != Thing(rows.entity))
    if not is_grouped and len(listed) == 1 and type(listed[0]) is Field and not is_named(rows):
        yield Groups(rows, listed), "listed"
    match form:
        case Query(Groups(Things(best=None), ()), (Aggregate(function, Field() as value, (), ()),)):
            if function in (Function.MINIMUM, Function.MAXIMUM):
                yield replace(rows, best=Best(value, function is Function.MAXIMUM)), "extreme"
            elif function is Function.COUNT:
                yield Groups(rows, (value,)), "listed"
    for item in walk((form.outputs, source.best)):
        if type(item) is Aggregate and item.path:
            yield restrict(follow(rows, item.path), item.where), "counted"
            break
    for item in walk(source):
        if type(item) is Related and is_named(item.things):
            yield item.things, "named"


@dataclass(frozen=True)
class Choice:
    """A reading that was picked, as a domain file could keep it."""

    question: str
    restatement: str
    definitions: dict[str, str]
    is_lasting: bool  # the question will have this restatement on any day


@dataclass(frozen=True)
class Context:
    turns: tuple[Turn, ...] = ()  # the latest first
    chosen: dict[str, Target] = field(default_factory=dict)  # what a phrase was said to mean
    settled: dict[str, Query] = field(default_factory=dict)  # and a whole question
    unsaved: tuple[Choice, ...] = ()
    chart_kind: ChartKind | None = None  # of the last answer
    is_provisional: bool = False  # the latest question was not answered

    def after(self, turn: Turn) -> Context:
        return replace(self, turns=(turn, *self.turns)[:TURNS_REMEMBERED])

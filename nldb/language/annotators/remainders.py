"""Senses of what is left: stock on hand, places not yet taken, lockers that nobody has."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.annotators.state_words import State, phrases
from nldb.language.lexicon import Lexicon
from nldb.language.lifecycles import is_called, not_dropped
from nldb.language.marks import BY_RULE, MARKED, Marks
from nldb.language.meanings import Term
from nldb.language.measures import is_money, is_trade, stock_of
from nldb.language.senses import Sense
from nldb.logic.form import (
    Aggregate,
    Arithmetic,
    Compare,
    Field,
    Function,
    Not,
    Operation,
    Operator,
    Related,
    Things,
    Value,
)
from nldb.logic.values import attribute_of


def remainder_senses(marks: Marks, near: list[Entity], lexicon: Lexicon) -> Iterator[Sense]:
    for index in range(len(marks.said)):
        room = marks.end_of(index, phrases("room left"))
        stored = marks.starting(index, "VALUE", "FLAG", "ATTRIBUTE", strength=0.85)
        if any(sense.end >= (room or 0) for sense in stored):
            continue
        if end := marks.end_of(index, phrases("vacant")):
            yield from _unheld(marks, index, end, lexicon)
        if end := marks.end_of(index, phrases("full")):
            yield from _full(marks, index, end, lexicon)
        end = marks.end_of(index, phrases("remaining"))
        asks_amount = not {"how", "days", "any"}.isdisjoint(marks.said[:index])
        stores = near if room or not end else [*filter(stock_of, near)] or near
        for entity in stores if room or (end and asks_amount) else ():
            for value, how in _left_of(entity, bool(room), lexicon):
                term = Term(Things(entity), value)
                notes = (BY_RULE, f"implied:remainder&{how}", *[MARKED] * bool(room))
                last = room or end or index + 1
                # The "in" of "in stock" stays outside, to tie the amount to the things before it.
                start = index + (marks.words[index].is_glue and last > index + 1)
                yield Sense(
                    start, last, "ATTRIBUTE", term, "measure", notes, attribute_of(value), 0.7
                )


def _full(marks: Marks, start: int, end: int, lexicon: Lexicon) -> Iterator[Sense]:
    """What is fully booked has no places left."""
    before = start - 1 - (marks.text(start - 1) in ("not", "already", "completely"))
    is_predicate = marks.is_cue(before, "be") and not marks.starting(end, "ATTRIBUTE", "GRAIN")
    if marks.is_in_name(start, end) or (end == start + 1 and not is_predicate):
        return
    nouns = (s.target for s in marks.senses if s.terminal == "ENTITY" and s.strength >= 0.55)
    for entity in dict.fromkeys(noun for noun in nouns if isinstance(noun, Entity)):
        for limit, taken in _places(entity, lexicon):
            is_full = Compare(taken, Operator.AT_LEAST, Field(limit))
            yield State(start, end, limit, (is_full,), ("full",)).sense(MARKED)


def _places(entity: Entity, lexicon: Lexicon) -> list[tuple[Attribute, Value]]:
    """How many a row can take, and how many it has: by a column, or else by counting bookings."""
    counts = [a for a in entity.attributes if a.kind is Kind.MEASURE and not is_money(a)]
    limits = [a for a in counts if is_called(a, phrases("limit column"))]
    columns = [a for a in counts if is_called(a, phrases("taken column"))]
    stored: list[tuple[Attribute, Value]] = [
        (limit, Field(taken)) for limit in limits for taken in columns if taken is not limit
    ]
    steps = [step for step in lexicon.graph.steps_from(entity) if not step.up]
    takers = [step for step in steps if step.target.words[-1] in phrases("place takers")]
    # A room's bookings are of different days, and one booking may be for several.
    is_event = any(a.kind is Kind.DATE and not a.is_audit for a in entity.attributes)
    if stored or len(limits) != 1 or len(takers) != 1 or not is_event:
        return stored
    rows = takers[0].target
    if any(a.kind is Kind.MEASURE and not is_money(a) for a in rows.attributes):
        return []
    held = not_dropped(rows, lexicon, but="show")  # a no-show had a place
    count = Aggregate(Function.COUNT, path=(takers[0],), where=held)
    return [(limits[0], count)]


def _left_of(entity: Entity, is_room: bool, lexicon: Lexicon) -> Iterator[tuple[Value, str]]:
    counts = [a for a in entity.attributes if a.kind is Kind.MEASURE and not is_money(a)]
    if is_room:
        for limit, taken in _places(entity, lexicon):
            yield Arithmetic(Operation.SUBTRACT, Field(limit), taken), "room"
    elif not is_trade(entity):
        for count in counts:
            if (
                is_called(count, phrases("stock column"))
                or count.words == ("quantity",)
                or count in stock_of(entity)
            ):
                yield Field(count), "stock"


def _unheld(marks: Marks, start: int, end: int, lexicon: Lexicon) -> Iterator[Sense]:
    """What is vacant is linked to no person, where some of its kind are."""
    before = start - marks.is_cue(start - 1, "be")
    for noun in marks.starting(end, "ENTITY") + marks.ending(before, "ENTITY"):
        assert isinstance(noun.target, Entity)
        for step in lexicon.graph.steps_from(noun.target):
            key = step.link.child_columns[0]
            if step.up and step.target.is_person and key.has_missing and not key.is_audit:
                unheld = (Not(Related(step, Things(step.target))),)
                yield State(start, end, key, unheld, ("vacant",)).sense()

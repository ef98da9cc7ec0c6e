"""Senses of what is left: stock on hand, places not yet taken, lockers that nobody has."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.model import Entity, Kind
from nldb.language.annotators.state_words import State, phrases
from nldb.language.lexicon import Lexicon
from nldb.language.lifecycles import is_called
from nldb.language.marks import BY_RULE, Marks
from nldb.language.meanings import Term
from nldb.language.measures import is_money, is_trade, stock_of
from nldb.language.senses import Sense
from nldb.logic.form import Arithmetic, Field, Not, Operation, Related, Things, Value
from nldb.logic.values import attribute_of


def remainder_senses(marks: Marks, near: list[Entity], lexicon: Lexicon) -> Iterator[Sense]:
    for index in range(len(marks.said)):
        if marks.starting(index, "VALUE", "FLAG", "ATTRIBUTE", strength=0.85):
            continue
        if end := marks.end_of(index, phrases("vacant")):
            yield from _unheld(marks, index, end, lexicon)
        end = marks.end_of(index, phrases("remaining"))
        room = marks.end_of(index, phrases("room left"))
        asks_amount = not {"how", "days", "any"}.isdisjoint(marks.said[:index])
        stores = near if room or not end else [*filter(stock_of, near)] or near
        for entity in stores if room or (end and asks_amount) else ():
            for value, how in _left_of(entity, bool(room)):
                term, notes = Term(Things(entity), value), (BY_RULE, f"implied:remainder&{how}")
                last = room or end or index + 1
                # The "in" of "in stock" stays outside, to tie the amount to the things before it.
                start = index + (marks.words[index].is_glue and last > index + 1)
                yield Sense(
                    start, last, "ATTRIBUTE", term, "measure", notes, attribute_of(value), 0.7
                )


def _left_of(entity: Entity, is_room: bool) -> Iterator[tuple[Value, str]]:
    counts = [a for a in entity.attributes if a.kind is Kind.MEASURE and not is_money(a)]
    if is_room:
        for limit in (a for a in counts if is_called(a, phrases("limit column"))):
            for taken in (a for a in counts if is_called(a, phrases("taken column"))):
                if taken is not limit:
                    yield Arithmetic(Operation.SUBTRACT, Field(limit), Field(taken)), "room"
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

"""A value in any of several numbered columns: `topping_1`, `topping_2` and `topping_3`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from nldb.domain.model import Attribute
from nldb.language.meanings import Has
from nldb.language.senses import Sense, Word
from nldb.language.vocabulary import word_class
from nldb.logic.form import AnyOf, Field, OneOf, Things

_SIDES = frozenset({"home", "away", "visitor", "visiting"})


def in_any_slot(senses: list[Sense], words: list[Word]) -> list[Sense]:
    """Unless the question says which of them, the value is looked for in all."""
    senses = _first_slot_first(senses, words)
    slotted = [s for s in senses if s.terminal == "VALUE" and _slots(s.target)]
    wholes = (s.target for s in senses if s.terminal == "ATTRIBUTE" and s.strength == 1)
    is_picked = any(word.text in word_class("which_slot") for word in words)
    if not slotted or is_picked or any(map(_slots, wholes)):
        return senses
    joined = list(_joined(slotted))
    for sense in slotted if joined else ():
        sense.features += ("slot:one",)
    return senses + joined


def _first_slot_first(senses: list[Sense], words: list[Word]) -> list[Sense]:
    """With no number said, such a column is the first, which is also the "main" one."""
    mains = []
    for sense in senses:
        slots = _slots(sense.target) if sense.terminal == "ATTRIBUTE" and sense.strength < 1 else ()
        if not slots or not any(word.isdigit() for word in slots[0].words):
            continue
        before = words[sense.start - 1].text if sense.start else ""
        if before in word_class("first_slot" if sense.target is slots[0] else "second_slot"):
            features = (*sense.features, "slot:picked")
            mains.append(replace(sense, start=sense.start - 1, strength=0.9, features=features))
        sense.features += ("slot:later",) * (sense.target is not slots[0])
    return senses + mains


def _joined(slotted: list[Sense]) -> Iterator[Sense]:
    for sense in slotted:
        match sense.meaning:
            case Has(Things(entity, (OneOf(Field(column, ()), options),))):
                slots = _slots(column)
                tests = AnyOf(tuple(OneOf(Field(slot), options) for slot in slots))
                features = (*sense.features, "slot:any")
                yield replace(sense, meaning=Has(Things(entity, (tests,))), features=features)


@lru_cache(maxsize=4096)
def _slots(column: object) -> tuple[Attribute, ...]:
    """The columns that differ from one only by a small number or a side, if there are others."""
    if not isinstance(column, Attribute) or column.is_numeric or not (stem := _stem(column)):
        return ()
    fellows = (a for a in column.entity.attributes if not a.is_numeric)
    slots = tuple(a for a in fellows if _stem(a) == stem and a.distinct_count)
    return slots if len(slots) > 1 and word_class("tiered").isdisjoint(stem) else ()


def _stem(column: Attribute) -> tuple[str, ...]:
    rest = tuple(word for word in column.words if not _numbers_a_slot(word))
    if not word_class("place").isdisjoint(rest) and not _SIDES.isdisjoint(column.words):
        return ()
    return rest if len(rest) == len(column.words) - 1 else ()


def _numbers_a_slot(word: str) -> bool:
    return word in _SIDES or (word.isdigit() and len(word) < 3)

"""What the senses of states share: their words, and how they stand to stored values."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from nldb.domain.model import Attribute, Entity
from nldb.language.marks import BY_RULE, MARKED, Marks
from nldb.language.meanings import Features, Has
from nldb.language.senses import Sense, entity_of
from nldb.language.vocabulary import phrase_class
from nldb.logic.form import (
    Condition,
    Field,
    OneOf,
    Things,
)
from nldb.logic.node import walk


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


@cache
def phrases(name: str) -> frozenset[str]:
    return phrase_class("states.txt", name)


def spoken_of(marks: Marks, near: list[Entity]) -> list[Entity]:
    """The tables that the question names, or their values, or else their columns; or all."""
    values = (s.target for s in marks.senses if s.terminal == "VALUE" and s.strength >= 0.85)
    spoken = _nouns(marks) | {entity_of(column) for column in values if column}
    columns = (s.target for s in marks.senses if s.terminal == "ATTRIBUTE" and s.strength >= 0.85)
    spoken = spoken or {entity_of(column) for column in columns if column}
    return [entity for entity in near if entity in spoken] or near


def _nouns(marks: Marks) -> set[object]:
    return {s.target for s in marks.senses if s.terminal == "ENTITY" and s.strength >= 0.7}


def unless_stored(state: State, marks: Marks) -> Iterator[Sense]:
    """A stored state comes first, unless it is of other things than those that are named."""
    if marks.is_in_name(state.start, state.end):
        return
    said = " ".join(marks.said[state.start : state.end])
    if "not" in said.split() and "expiry" not in state.notes:
        yield state.sense("state:denial")  # beside the plain denial of a stored value
        return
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
    is_certain = not (said in phrases("uncertain") or columns)
    yield state.sense(MARKED if is_certain or "expiry" in state.notes else "state:uncertain")


def _widens(state: State, stored: Sense) -> bool:
    """ "Open" may be every status short of the end, and not just the one of that name."""
    tests = (test for test in walk(state.conditions) if type(test) is OneOf)
    return any(
        type(test.value) is Field and test.value.attribute is stored.target and test.options[1:]
        for test in tests
    ) and ("over" not in state.notes)

"""Senses of a thing's present value, where that is in its last dated row: "current grade"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nldb.domain.model import Attribute, Entity, Kind, Step
from nldb.language.annotators.state_words import phrases
from nldb.language.lexicon import Lexicon
from nldb.language.marks import Marks
from nldb.language.meanings import Term
from nldb.language.measures import sort_of
from nldb.language.senses import Sense
from nldb.logic.form import Best, Field, Present, Thing, Things
from nldb.logic.sets import conditions_of
from nldb.logic.timelines import latest

OWNERS_TRIED = 2


def latest_senses(marks: Marks, lexicon: Lexicon) -> Iterator[Sense]:
    for index in range(len(marks.said)):
        end = marks.end_of(index, phrases("latest"))
        if not end or marks.is_in_name(index, end):
            continue
        for sense in marks.starting(end, "ATTRIBUTE"):
            column = sense.target
            if not isinstance(column, Attribute):
                continue
            if sense.meaning != Term(Things(column.entity), Field(column)):
                continue
            if _is_beside_levels(column):
                rows = Things(column.entity, conditions_of(latest(Things(column.entity))))
                features = (*sense.features, "implied:latest-of-series")
                yield replace(
                    sense, start=index, meaning=Term(rows, Field(column)), features=features
                )
            if not _is_recorded_again(column, lexicon):
                continue
            assert column.entity.default_date
            for step, is_said in _owners(column.entity, marks, lexicon):
                each = (Thing(step.target, (step,)),)
                known = (Present(Field(column)),) * column.has_missing
                last = Things(
                    column.entity, known, Best(Field(column.entity.default_date), True, within=each)
                )
                term = Term(Things(column.entity, conditions_of(last)), Field(column))
                note = f"implied:latest&{marks.text(index) == 'current'}&owner-said={is_said}"
                yield replace(sense, start=index, meaning=term, features=(*sense.features, note))


def _is_beside_levels(column: Attribute) -> bool:
    """The current inflow is that of the last reading, although inflows add up."""
    is_series = bool(column.entity.series) and not column.entity.is_unsettled
    return is_series and column.kind is Kind.MEASURE and not column.is_level


def _is_recorded_again(column: Attribute, lexicon: Lexicon) -> bool:
    """Histories and series have their own present. An order's status is not its customer's."""
    events = column.entity
    if events.span or events.series or not events.default_date or column.current_of:
        return False
    is_fact = column.kind in (Kind.MEASURE, Kind.CATEGORY) and column.words[-1] != "status"
    return is_fact and sort_of(events, lexicon) == "event"


def _owners(events: Entity, marks: Marks, lexicon: Lexicon) -> list[tuple[Step, bool]]:
    """The things that the rows may be of: those spoken of, or else the most numerous."""
    sure = [sense.target for sense in marks.senses if sense.strength >= 0.7]
    if events in sure:
        return []  # "the current price of each listing" is the row's own
    said = {target.entity if isinstance(target, Attribute) else target for target in sure}
    steps = [s for s in lexicon.graph.steps_from(events) if s.up and not s.link.one_to_one]
    steps.sort(key=lambda step: (step.target not in said, -step.target.row_count))
    return [(step, step.target in said) for step in steps[:OWNERS_TRIED]]

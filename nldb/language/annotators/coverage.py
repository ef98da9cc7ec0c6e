"""How far the data reaches in time: "when do the records start", "what years does it cover"."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.model import Entity, Kind, Tier
from nldb.language.annotators.state_words import phrases
from nldb.language.lifecycles import is_called, lifecycle_words
from nldb.language.marks import BY_RULE, MARKED, Marks, marked
from nldb.language.meanings import Degree, Term
from nldb.language.senses import Sense
from nldb.logic.form import Field, Grain, Period, Things, Value

_EDGES = {"records begin": "early", "records end": "late", "records cover": ""}
_RIVAL_SHARE = 0.25  # of the rows of the biggest dated table, from which another may be meant


def coverage_senses(marks: Marks, near: list[Entity]) -> Iterator[Sense]:
    """The question word stands for the earliest or the latest, and the rest for the main date."""
    asked = marks.end_of(0, phrases("asking a time"))
    if asked is None or marks.text(asked) not in ("do", "does", "did"):
        return
    noun = asked + 1 + (marks.text(asked + 1) in ("the", "our", "my", "this", "these"))
    verb = marks.end_of(noun, phrases("the records"))
    if named := marks.starting(noun, "ENTITY", strength=0.95):
        verb = max(sense.end for sense in named)
        plurals = (s.target for s in named if s.end == verb and s.tag == "entity-plural")
        near = [it for it in plurals if isinstance(it, Entity) and _is_momentary(it)]
    if verb is None:
        return
    for name, adjective in _EDGES.items():
        end = marks.end_of(verb, phrases(name))
        if (
            end
            and not marks.text(end).isalnum()
            and (dates := _main_dates(marks, asked, end, near))
        ):
            if adjective:
                yield marked(0, asked, "SUPERLATIVE", "edge", Degree(adjective))
            else:
                yield marked(0, asked, "_RANGE", "edge")
            yield from dates


def _is_momentary(entity: Entity) -> bool:
    """Courses each have a start of their own, but sightings start only once."""
    dates = [attribute for attribute in entity.attributes if attribute.is_temporal]
    ends = lifecycle_words("beginning") | lifecycle_words("current endings")
    return not entity.labels and not any(is_called(date, ends) for date in dates)


def _main_dates(marks: Marks, start: int, end: int, near: list[Entity]) -> list[Sense]:
    dates = [e.default_date for e in near if e.default_date and e.tier is not Tier.SPARE]
    most = max((date.entity.row_count for date in dates), default=0)
    dates = [date for date in dates if date.entity.row_count >= _RIVAL_SHARE * most]
    senses = []
    for date in dates:
        value: Value = Field(date)
        if marks.text(start - 1) == "year" and date.kind is Kind.DATE:
            value = Period(value, Grain.YEAR)
        term = Term(Things(date.entity), value)
        notes = (MARKED, BY_RULE, f"implied:coverage&biggest={date.entity.row_count == most}")
        sense = Sense(start, end, "ATTRIBUTE", term, "date", notes, date, 0.85)
        sense.is_guess = len(dates) > 1
        senses.append(sense)
    return senses

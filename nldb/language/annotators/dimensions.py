"""Nouns for an amount, where a column is named by its unit: "most time" of minutes."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.marks import BY_RULE, MARKED, Marks
from nldb.language.meanings import Term
from nldb.language.senses import Sense, attributes_of
from nldb.language.vocabulary import phrase_class, word_class
from nldb.logic.form import Field, Things
from nldb.words.morphology import singular
from nldb.words.units import CALENDAR_PERIODS, unit_named

_DIMENSIONS = ("time", "area", "energy", "mass", "length", "volume")
_KILOMETRE = 1000
_STEM = 7  # letters, which "generate" shares with "generation"
_LOGGED = "implied:dimension&logged"


def _phrases(name: str) -> frozenset[str]:
    return phrase_class("dimensions.txt", name)


def is_plain_length(column: Attribute) -> bool:
    """Whether it says how long its own row lasted, as "volunteer hours" does not."""
    rest = (w for w in column.words if singular(w) not in column.entity.words and not unit_named(w))
    return _phrases("plain length").issuperset(rest)


def dimension_senses(marks: Marks, near: list[Entity]) -> Iterator[Sense]:
    for start in range(len(marks.said)):
        for dimension in _DIMENSIONS:
            end = marks.end_of(start, _phrases(dimension))
            if end and _is_amount(marks, start, end):
                columns = [a for a in attributes_of(near) if _lies_along(a, dimension)]
                yield from (_amount(start, end, column, marks) for column in _meant(columns, marks))
        if marks.text(start) in _phrases("made") and _is_amount(marks, start, start + 1):
            columns = _meant(_bulk(near), marks)
            yield from (_amount(start, start + 1, column, marks) for column in columns)


def without_other_figures(named: list[Sense], amounts: list[Sense]) -> list[Sense]:
    """In a log of generation, what was generated is no income."""
    starts = {sense.start for sense in amounts if _LOGGED in sense.features}
    return [
        sense
        for sense in named
        if not (starts and "implied:how-much" in sense.features)
        if sense.start not in starts or sense.strength >= 0.75
    ]


def _meant(columns: list[Attribute], marks: Marks) -> list[Attribute]:
    """Of a total and its parts, those whose own words are said, or else the total."""
    said = {singular(word) for word in marks.said}
    meant = []
    for column in columns:
        alike = [a for a in columns if a.entity is column.entity]
        shared = set.intersection(*(set(a.words) for a in alike))
        named = [a for a in alike if said & (set(a.words) - shared - {"total"})]
        totals = [a for a in alike if "total" in a.words]
        meant += [column] * (column in (named or totals or alike))
    return meant


def _bulk(near: list[Entity]) -> list[Attribute]:
    """The columns of how much was made or used on some date, along the likeliest dimension."""
    dated = [entity for entity in near if entity.default_date and not entity.labels]
    columns = (
        [a for a in attributes_of(dated) if _lies_along(a, dimension)]
        for dimension in ("energy", "volume")
    )
    return next(filter(None, columns), [])


def _is_amount(marks: Marks, start: int, end: int) -> bool:
    named = [
        sense.target
        for sense in marks.starting(start, "ATTRIBUTE", "ENTITY", strength=0.95)
        if sense.terminal == "ENTITY" or getattr(sense.target, "kind", None) is Kind.MEASURE
    ]
    if named or marks.is_in_name(start, end):
        return False
    if marks.text(start) not in _phrases("doubtful"):
        return True
    before = {marks.text(start - 1), f"{marks.text(start - 2)} {marks.text(start - 1)}"}
    is_other = marks.text(end) in _phrases("of another thing")
    return not is_other and not before.isdisjoint(_phrases("of an amount"))


def _lies_along(column: Attribute, dimension: str) -> bool:
    unit = unit_named(column.unit or "")
    if column.kind is not Kind.MEASURE or unit is None or unit.dimension != dimension:
        return False
    if dimension == "time":
        return unit.name not in CALENDAR_PERIODS and is_plain_length(column)
    if dimension == "length" and (unit.size < _KILOMETRE or "odometer" in column.words):
        return False
    return "per" not in column.words and word_class("limiting").isdisjoint(column.words)


def _amount(start: int, end: int, column: Attribute, marks: Marks) -> Sense:
    """In a log of time or of output the word is a sum, and no count of the log's entries."""
    noun, entity = marks.text(start), column.entity
    is_logged = any(word.startswith(noun[:_STEM]) for word in entity.words)  # "timesheet"
    term = Term(Things(entity), Field(column), adds_up=is_logged or noun in _phrases("made"))
    alike = [a for a in entity.attributes if a.unit == column.unit and a.kind is Kind.MEASURE]
    features = (BY_RULE, "implied:dimension", *[_LOGGED] * is_logged)
    features += (MARKED,) * (is_logged and len(alike) == 1)
    return Sense(start, end, "ATTRIBUTE", term, "measure", features, column, 0.75)

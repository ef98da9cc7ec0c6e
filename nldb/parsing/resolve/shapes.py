"""Fit a whole reading to the shape of the data: its histories, currencies and lists."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nldb.domain.model import Entity, Kind, Stored
from nldb.language.meanings import Features, Quantity
from nldb.language.senses import Sense
from nldb.logic.form import (
    Aggregate,
    AllOf,
    AnyOf,
    Compare,
    During,
    Field,
    Function,
    Groups,
    IsTrue,
    Literal,
    Not,
    OneOf,
    Operator,
    Present,
    Query,
    Thing,
    Things,
)
from nldb.logic.node import rewrite, walk
from nldb.logic.row_sets import Conditions, attributes_in, with_conditions
from nldb.logic.sets import is_named, relate
from nldb.logic.standing import is_deleted
from nldb.logic.units import unit_of
from nldb.logic.values import kind_of
from nldb.parsing.grammar import Options
from nldb.parsing.resolve.careers import by_competitor
from nldb.parsing.resolve.references import role_features, with_things_for_keys
from nldb.parsing.resolve.tense import in_time, spoken
from nldb.parsing.resolve.unanswered import without_unanswered
from nldb.parsing.resolve.wide_figures import with_figure_under_header
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.grounding import is_additive
from nldb.words.units import Unit, unit_named

_INCLUDING = "accounts:including"


def fitted(scene: Scene, query: Query, senses: list[Sense]) -> Options[Query]:
    query = with_figure_under_header(scene, with_things_for_keys(scene, query, senses))
    query = without_unanswered(query)
    fits = (
        *_list_features(query),
        *role_features(query),
        *_date_features(scene, query),
        *_figure_features(query),
        *_line_features(scene, query),
    )
    return [
        (timed, seasons + units + deleted + times + fits)
        for owned, seasons in by_competitor(scene, query, senses)
        for measured, units in _in_units_named(scene, owned, senses)
        for whole, deleted in _including_deleted(scene, measured)
        for timed, times in in_time(scene, whole, senses)
    ]


def accounted_for(scene: Scene, features: Features) -> set[int]:
    """The words that fitting gave a meaning to, though no sense covers them."""
    classes = (name.removeprefix("accounts:") for name in features if name.startswith("accounts:"))
    return {index for name in classes for index in spoken(scene, name)}


def _in_units_named(scene: Scene, query: Query, senses: list[Sense]) -> Options[Query]:
    """ "Over 100 euros" of amounts in several currencies asks for those in euros."""
    said = {s.meaning.number: s.meaning.unit for s in senses if type(s.meaning) is Quantity}
    if not any(said.values()):
        return [(query, ())]

    def change(entity: Entity, where: Conditions) -> Conditions:
        for test in where:
            if type(test) is Compare and type(test.left) is Field and type(test.right) is Literal:
                number = test.right.value
                if not isinstance(number, int | float):
                    continue
                if (unit := said.get(number)) and (column := unit_of(test.left)):
                    bounds = [c for c in where if type(c) is Compare and c.left == test.left]
                    if converted := _in_each_unit(scene, bounds, said, column, unit):
                        return (*(c for c in where if c not in bounds), converted)
                    wanted = OneOf(Field(column.attribute), _spellings(scene, column, unit))
                    rows = relate(column.path, Things(column.attribute.entity, (wanted,)))
                    return tuple(dict.fromkeys((*where, *rows.where)))
        return where

    narrowed = with_conditions(query, change)
    return [(narrowed, ("shape:unit-named",) * (narrowed != query))]


def _in_each_unit(
    scene: Scene, bounds: list[Compare], said: dict[float, Unit | None], column: Field, unit: Unit
) -> AnyOf | None:
    """Unlike currencies, grams and kilograms are compared: each by the number in its own unit."""
    units = dict.fromkeys(map(unit_named, scene.lexicon.values.examples(column.attribute, 50)))
    alike = [other for other in units if other and other.dimension == unit.dimension]
    if unit.dimension.startswith(("money", "temperature")) or alike in ([], [unit]):
        return None

    def converted(bound: Compare, other: Unit) -> Compare:
        match bound.right:
            case Literal(int(number) | float(number)):
                size = (said.get(number) or unit).size / other.size
                return replace(bound, right=Literal(round(number * size, 9)))
        return bound

    return AnyOf(
        tuple(
            AllOf(
                (
                    *(converted(it, other) for it in bounds),
                    OneOf(column, _spellings(scene, column, other)),
                )
            )
            for other in alike
        )
    )


def _spellings(scene: Scene, column: Field, unit: Unit) -> tuple[Stored, ...]:
    stored = scene.lexicon.values.examples(column.attribute, 50)
    return tuple(text for text in stored if unit_named(text) == unit) or (unit.name,)


def _including_deleted(scene: Scene, query: Query) -> Options[Query]:
    if not spoken(scene, "including"):
        return [(query, ())]

    def change(entity: Entity, where: Conditions) -> Conditions:
        mark = entity.deletion_mark
        if mark is None:
            return where
        rest = (condition for condition in where if mark not in attributes_in(condition))
        return (*rest, AnyOf((is_deleted(mark), Not(is_deleted(mark)))))

    untested = rewrite(query, lambda part: None if isinstance(part, IsTrue | Present) else part)
    if any(a is a.entity.deletion_mark for a in attributes_in(untested)):
        return [(query, ())]
    whole = with_conditions(query, change)
    return [(whole, (_INCLUDING,) * (whole != query))]


def _date_features(scene: Scene, query: Query) -> Iterator[str]:
    """The date that counts is the figure's own, unless another is named."""
    words = scene.lattice.words
    years = {
        int(words[s.start].text): words[s.start - 1].text
        for s in scene.lattice.senses
        if s.terminal == "DATE" and s.end - s.start == 1 and words[s.start].text.isdecimal()
    }
    for part in walk(query) if years else ():
        match part:
            case Compare(left, operator, Literal(int(year))) if year in years:
                is_dating = operator is Operator.EQUAL or years[year] == "in"
                yield from ["shape:year-as-amount"] * (is_dating and kind_of(left) is Kind.MEASURE)
    dates = attributes_in(tuple(part.value for part in walk(query) if type(part) is During))
    dated = {date.entity for date in dates}
    figures = (a for a in attributes_in(query) if a.kind is Kind.MEASURE or a.is_level)
    undated = {a.entity for a in figures if a.entity.default_date and a.entity not in dated}
    for date in dates:
        children = {step.target for step in scene.graph.steps_from(date.entity) if not step.to_one}
        if not children.isdisjoint(undated):
            yield f"shape:date-not-the-figures&{scene.hint(date)}"


def _figure_features(query: Query) -> Iterator[str]:
    """The rows of a series or of an unpivoted table are figures: few would count them."""
    entity = query.source.entity
    holds_figures = entity.part_of and any(a.kind is Kind.MEASURE for a in entity.attributes)
    if holds_figures or (entity.series and any(a.increment for a in entity.attributes)):
        for part in walk(query.outputs):
            if type(part) is Aggregate and part.value is None and not part.path:
                yield "shape:counts-figures"
    for part in walk(query):
        if type(part) is Aggregate and part.function is Function.SUM:
            summed = attributes_in(part.value)
            if any(a.unit == "percent" and not a.is_stored for a in summed):
                yield "shape:sums-percentages"


def _line_features(scene: Scene, query: Query) -> Iterator[str]:
    """One line of a sheet is seldom of interest: a thing's figure is the sum over its lines."""
    lines = query.source
    if type(lines) is not Things or lines.entity.labels or is_named(replace(lines, best=None)):
        return
    is_sheet = any(step.up and step.link.is_inline for step in scene.graph.steps_from(lines.entity))
    is_sheet |= not (lines.entity.key or lines.entity.series)
    if not is_sheet or Thing(lines.entity) in query.outputs:
        return
    kinds = set(map(kind_of, query.outputs))
    if kinds == {Kind.MEASURE} and not lines.best and not query.order:
        yield "shape:figure-of-each-line"
    elif lines.best and kind_of(lines.best.value) is Kind.MEASURE and Kind.MEASURE not in kinds:
        yield f"shape:best-line&adds-up={is_additive(lines.best.value)}"


def _list_features(query: Query) -> Iterator[str]:
    """A list is grouped and counted by its items, and shown whole."""
    for part in walk(query):
        match part:
            case Groups(keys=keys) | Query(outputs=keys, distinct=True):
                values: tuple[object, ...] = keys
            case Aggregate(value=value, distinct=True):
                values = (value,)
            case _:
                continue
        if any(type(value) is Field and value.attribute.items for value in values):
            yield "shape:whole-list-as-one-value"

"""Where there is a row for each competitor and year: a whole career, or one season of it."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from nldb.domain.model import Entity, Step
from nldb.language.annotators.scoreboards import ONE_SEASON
from nldb.language.senses import Sense
from nldb.language.vocabulary import phrase_class
from nldb.logic.form import (
    Aggregate,
    Compare,
    During,
    Field,
    Function,
    Groups,
    OneOf,
    Query,
    Thing,
    Things,
    Value,
)
from nldb.logic.node import rewrite, walk
from nldb.logic.row_sets import attributes_in
from nldb.logic.sets import intersect, is_named, is_whole, relate
from nldb.logic.values import path_of
from nldb.parsing.grammar import Options
from nldb.parsing.scene import Scene
from nldb.words.dictionary import names_person
from nldb.words.morphology import singular


def by_competitor(scene: Scene, query: Query, senses: list[Sense]) -> Options[Query]:
    if any(sense.terminal == ONE_SEASON for sense in senses):
        season = _in_one_season(scene, query)
        return [(season, ("seasons:one",))] if season else []
    entity = query.source.entity
    if entity.seasons and _names_competitors(scene, entity, senses):
        query = _of_competitors(scene, query)
    query = _grouped_by_name(query)
    sums = (part for part in walk(query) if type(part) is Aggregate and _is_tally(part.value))
    is_career = any(total.function is Function.SUM for total in sums)
    notes = _of_named_one(query) + _who_for_side(scene, query, senses)
    return [(query, ("accounts:career",) * is_career + notes)]


def _who_for_side(scene: Scene, query: Query, senses: list[Sense]) -> tuple[str, ...]:
    """ "Who scored the most" asks for a person, where people have that figure as well as sides."""
    side = query.source.entity
    if not side.seasons or not any(s.tag == "who" and s.target is side for s in senses):
        return ()
    own = {a.words for a in attributes_in(query) if a.is_tally} - {("wins",), ("losses",)}
    parts = (step.target for step in scene.graph.steps_from(side) if not step.up)
    theirs = {a.words for entity in parts if entity.seasons for a in entity.attributes}
    return ("seasons:who-for-side",) * (not side.is_person and bool(own & theirs))


def _of_named_one(query: Query) -> tuple[str, ...]:
    """A name picks out many rows here, so it makes sense to count or rank them."""
    source = query.source
    rows = source.members if type(source) is Groups else source
    if type(rows) is not Things or not rows.entity.seasons:
        return ()
    names = {Field(label) for label in rows.entity.labels}
    has_name = any(type(test) is OneOf and test.value in names for test in rows.where)
    is_counted = query.outputs == (Aggregate(Function.COUNT),)
    return ("seasons:of-named-one",) * (has_name and (is_counted or bool(source.best)))


def _names_competitors(scene: Scene, entity: Entity, senses: list[Sense]) -> bool:
    """ "Pitchers" and "teams" are competitors, where "pitching records" are rows."""
    nouns = (s for s in senses if s.terminal == "ENTITY" and s.target is entity)
    said = [singular(scene.lattice.words[noun.end - 1].text) for noun in nouns]
    label = entity.seasons[0]
    is_own_name = label in entity.labels and label.words[:-1] in ((), entity.words)
    is_own_name &= entity.words[-1] in phrase_class("scoreboards.txt", "competitor")
    own = {name[0] for name in entity.synonyms if name[0].endswith("er")}
    own |= {entity.words[-1]} if is_own_name else set()
    return any(word == "who" or word in own or names_person(word) for word in said)


def _step_to_owner(scene: Scene, entity: Entity) -> Step | None:
    steps = scene.graph.steps_from(entity)
    return next((s for s in steps if s.up and s.link.child_columns == entity.seasons[:-1]), None)


def _owner(scene: Scene, entity: Entity) -> tuple[Value, ...]:
    if step := _step_to_owner(scene, entity):
        return (Thing(step.target, (step,)),)
    return tuple(map(Field, entity.seasons[:-1]))


def _of_competitors(scene: Scene, query: Query) -> Query:
    """Each is listed and counted once, and ranked by what all their rows add up to."""
    rows, entity = query.source, query.source.entity
    owner, year = _owner(scene, entity), entity.seasons[-1]
    if year in attributes_in(query.outputs):
        return query
    if type(rows) is not Things:
        return _each_counted_once(query, owner)
    is_one_year = any(_fixes(test, Field(year)) for test in rows.where)
    if is_one_year and not _step_to_owner(scene, entity):
        return query
    first, *others = query.outputs
    if first not in (Thing(entity), *map(Field, entity.seasons[:-1])) or query.order:
        return query
    if figures := [*others, *([rows.best.value] if rows.best else [])]:
        totals = [total for figure in figures if (total := _over_all_rows(figure))]
        is_one_side = not rows.best and is_named(rows)  # whose seasons are worth listing
        if len(totals) < len(figures) or is_one_side or (rows.best and rows.best.within):
            return query
        best = rows.best and replace(rows.best, value=totals[-1])
        careers = Groups(replace(rows, best=None), owner, best=best)
        return replace(query, source=careers, outputs=(*owner, *totals[: len(others)]))
    if step := _step_to_owner(scene, entity):
        return replace(query, source=relate((step.back,), rows), outputs=(Thing(step.target),))
    return replace(query, outputs=owner, distinct=True) if is_whole(rows) else query


def _over_all_rows(figure: Value) -> Value | None:
    if _is_tally(figure):
        return Aggregate(Function.SUM, figure)
    return figure if type(figure) is Aggregate and figure.path else None


def _grouped_by_name(query: Query) -> Query:
    """ "By team" is not by each of a team's seasons."""
    keys = query.source.keys if type(query.source) is Groups else ()
    names: dict[Value, Value] = {
        key: Field(key.entity.labels[0], key.path)
        for key in keys
        if type(key) is Thing
        and key.entity.seasons
        and key.entity.seasons[:-1] == key.entity.labels
        if len(key.entity.labels) == 1
        and key.entity.seasons[-1] not in attributes_in(query.outputs)
    }
    others = (it for it in query.outputs if type(it) is Field and it not in names.values())
    if not names or not {path_of(key) for key in names}.isdisjoint(map(path_of, others)):
        return query
    return rewrite(query, lambda item: names.get(item, item) if type(item) is Thing else item)


def _each_counted_once(query: Query, owner: tuple[Value, ...]) -> Query:
    if len(owner) > 1:
        return query
    once = Aggregate(Function.COUNT, owner[0], distinct=True)
    outputs = tuple(once if it == Aggregate(Function.COUNT) else it for it in query.outputs)
    return replace(query, outputs=outputs)


def _fixes(test: object, year: Field) -> bool:
    match test:
        case During(value, start, end) if start and end:
            return value == year and end.year - start.year == 1
        case OneOf(value, (_,)):
            return value == year
    return False


def _is_tally(value: Value | None) -> bool:
    if type(value) is not Field or value.path:
        return False
    return value.attribute.is_tally and bool(value.attribute.entity.seasons)


def _in_one_season(scene: Scene, query: Query) -> Query | None:
    """None if the reading has no figure of a season."""
    source = query.source
    if type(source) is Things and source.best and query.outputs == (Thing(source.entity),):
        rows, figure = replace(source, best=None), source.best.value
        match figure:
            case Aggregate(Function.SUM, value, (step,), where) if value and _is_tally(value):
                rows = intersect(Things(step.target, where), relate((step.back,), rows))
                if _step_to_owner(scene, step.target) != step.back:
                    return None
                figure = value
        if not _is_tally(figure) or source.best.within:
            return query if source.entity.seasons else None
        keys = (*_owner(scene, rows.entity), Field(rows.entity.seasons[-1]))
        best = replace(source.best, value=Aggregate(Function.SUM, figure))
        return replace(query, source=Groups(rows, keys, best=best), outputs=keys)
    query = rewrite(query, _of_best_season)
    is_summed = any(type(p) is Aggregate and p.function is Function.SUM for p in walk(query))
    is_yearly = any(attribute.entity.seasons for attribute in attributes_in(query))
    return query if is_yearly and not is_summed else None


def _of_best_season(item: Any) -> Any:
    """Whoever has over 40 in a season has over 40 in their best."""
    match item:
        case Compare(Aggregate(Function.SUM, value) as total, ">" | ">=") if _is_tally(value):
            return replace(item, left=replace(total, function=Function.MAXIMUM))
    return item

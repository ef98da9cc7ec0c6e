"""Where a table has a row for each version of a thing, each thing still counts once.

A fact is described by the version that it refers to: a sale is in the region that its customer
lived in then. But a question about the things themselves is about their latest versions, and
those have the facts of all the earlier ones.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from nldb.domain.model import Attribute, Entity, Link, Step
from nldb.domain.shapes.cues import says
from nldb.logic.form import Aggregate, During, Field, IsTrue, Not, Query, Related, Thing, Things
from nldb.logic.node import rewrite, walk
from nldb.logic.row_sets import Conditions, attributes_in, with_conditions
from nldb.logic.timelines import ONE_DAY


def of_latest_versions(query: Query) -> Query:
    entities = _about(query)

    def change(entity: Entity, where: Conditions) -> Conditions:
        mark = entity.version_mark if entity in entities else None
        added = (IsTrue(Field(mark)),) if mark else _not_yet_replaced(entity, where)
        return tuple(dict.fromkeys((*where, *added))) if added else where

    is_dated = any(attribute.entity.version_dates for attribute in attributes_in(query))
    return with_conditions(query, change) if entities or is_dated else query


def _not_yet_replaced(entity: Entity, where: Conditions) -> Conditions:
    """Of the versions that had begun by some day, only the one that still held counts."""
    if entity.version_dates and entity.version_dates[1] not in attributes_in(where):
        start, end = map(Field, entity.version_dates)
        for test in where:
            if type(test) is During and test.value == start and test.end and not test.start:
                limit = test.end - ONE_DAY * entity.includes_end
                return (Not(During(end, None, limit)),)
    return ()


def across_versions(query: Query) -> Query:
    """With each key leading to the latest version. Its links are not the domain's own."""
    if not (entities := _about(query)):
        return query
    links: dict[Link, Link] = {}
    keys: dict[Attribute, Attribute] = {}
    for link in {part.link for part in walk(query) if type(part) is Step}:
        if link.parent in entities and link.latest_key:
            (key,) = link.child_columns
            latest = replace(key, column=f"latest_{key.column}", computed=link.latest_key)
            latest.origin, latest.is_indexed, latest.unique = key.place, False, False
            links[link] = replace(link, child_columns=(latest,), was_intact=False, latest_key=None)
            keys[key] = latest

    def moved(step: Step) -> Step:
        return Step(links.get(step.link, step.link), step.up)

    def changed(item: Any) -> Any:
        if type(item) is Related:
            return replace(item, step=moved(item.step))
        if type(item) is Field:
            item = replace(item, attribute=keys.get(item.attribute, item.attribute))
        is_reached = isinstance(item, Field | Thing | Aggregate)
        return replace(item, path=tuple(map(moved, item.path))) if is_reached else item

    return rewrite(query, changed)


def _about(query: Query) -> set[Entity]:
    """The versioned things that a query is about, unless it asks for their versions."""
    parts = list(walk(query))
    reached = {part.target for part in parts if type(part) is Step}
    reached |= {part for part in parts if type(part) is Entity}
    if not any(entity.version_mark for entity in reached):
        return set()
    mentioned = attributes_in(query)
    denied = attributes_in(tuple(it for it in parts if type(it) is Not and _is_flag(it.condition)))
    describing = {
        id(part.things)
        for part in parts
        if type(part) is Related and part.step.up and _describes_facts(part.things)
    }
    subjects = {it.entity for it in parts if type(it) is Things and id(it) not in describing}
    subjects |= {part.entity for part in parts if type(part) is Thing}
    subjects |= {it.path[-1].target for it in parts if type(it) is Aggregate and it.path}
    subjects |= {it.entity for it in mentioned if it is it.entity.version_mark or _is_naming(it)}
    return {
        entity
        for entity in subjects
        if entity.version_mark and entity.version_mark not in denied
        if mentioned.isdisjoint(entity.version_dates)
    }


def _is_flag(condition: object) -> bool:
    return type(condition) is IsTrue


def _is_naming(attribute: Attribute) -> bool:
    """A name or a status is that of today: "the bills of active customers"."""
    return attribute in attribute.entity.labels or says(attribute.words[-1:], "status")


def _describes_facts(things: Things) -> bool:
    return not things.best and all(part.up for part in walk(things) if type(part) is Step)

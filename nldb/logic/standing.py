"""Rows that are left out unless asked for: deleted ones, totals, and a domain file's filters."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from nldb.domain.model import Attribute, Entity, Kind, Link, Step
from nldb.logic.form import (
    Compare,
    Condition,
    During,
    Field,
    Groups,
    IsTrue,
    Matches,
    Not,
    OneOf,
    Present,
    Query,
    Related,
    Thing,
    Things,
)
from nldb.logic.node import rewrite, walk
from nldb.logic.row_sets import Conditions, attributes_in, with_conditions
from nldb.logic.sets import all_of, negate, relate
from nldb.logic.versions import of_latest_versions

_TESTS = (Compare, During, IsTrue, Matches, OneOf, Present)


def with_standing_filters(query: Query) -> Query:
    query = of_latest_versions(query)
    parts = list(walk(query))
    entities = {part for part in parts if type(part) is Entity}
    entities |= {part.entity for part in parts if type(part) is Attribute}
    entities |= {part.target for part in parts if type(part) is Step}
    if not any(map(_is_filtered, entities)):
        return query
    mentioned = attributes_in(query)
    tested = attributes_in(tuple(part for part in parts if isinstance(part, _TESTS)))
    named = {
        option
        for part in parts
        if type(part) is OneOf and attributes_in(part.value)
        for option in part.options
    }

    def own(entity: Entity, where: Conditions = ()) -> Conditions:
        found = [c for c in entity.standing if tested.isdisjoint(attributes_in(c))]
        if (mark := entity.deletion_mark) and mark not in mentioned:
            found.append(Not(_deleted_by_then(mark, where)))
        return (*found, *map(Not, totals(entity, where)))

    def totals(entity: Entity, where: Conditions) -> list[OneOf]:
        return [
            OneOf(Field(attribute), attribute.total_values)
            for attribute in entity.attributes
            if attribute.total_values and named.isdisjoint(attribute.total_values)
            if not any(_picks_by(condition, attribute) for condition in where)
        ]

    def change(entity: Entity, where: Conditions) -> Conditions:
        inherited = (
            relate((Step(link, True),), Things(link.parent, kept)).where[0]
            for link in entity.part_of
            if (kept := own(link.parent, where)) and not _asks_of(where, link)
        )
        of_no_total = (
            Not(relate((Step(link, True),), Things(link.parent, (total,))).where[0])
            for link in entity.links_to_totals
            if link not in entity.part_of and not _asks_of(where, link)
            if not any(_picks_by(condition, link.child_columns[0]) for condition in where)
            for total in totals(link.parent, where)
        )
        return tuple(dict.fromkeys((*where, *own(entity, where), *inherited, *of_no_total)))

    def without_their_groups(item: Any) -> Any:
        if type(item) is not Groups or type(item.members) is not Things:
            return item
        gone = (
            Not(relate(key.path, Things(key.entity, (negate(all_of(kept)),))).where[0])
            for key in item.keys
            if type(key) is Thing and key.path and (kept := own(key.entity))
        )
        return replace(item, members=replace(item.members, where=(*item.members.where, *gone)))

    return rewrite(with_conditions(query, change), without_their_groups)


def is_deleted(mark: Attribute) -> IsTrue | Present:
    return IsTrue(Field(mark)) if mark.kind is Kind.FLAG else Present(Field(mark))


def _deleted_by_then(mark: Attribute, where: Conditions) -> Condition:
    """What there was at some date includes what has been deleted since."""
    for condition in where if mark.kind is Kind.DATE else ():
        match condition:
            case During(Field(date, ()), None, end) if date is mark.entity.default_date:
                return During(Field(mark), None, end)
    return is_deleted(mark)


def _picks_by(condition: Condition, marked: Attribute) -> bool:
    """Whether it names values of a column, or names rows of its table one by one."""
    match condition:
        case OneOf(Field(attribute, ())):
            named = attribute.repeats or attribute
            return marked in (attribute, named) or (named.unique and named.entity is marked.entity)
    return False


def _asks_of(where: Conditions, link: Link) -> bool:
    """Whether there is a set of the link's parents, which is filtered in its own right."""
    return any(type(c) is Related and c.step == Step(link, True) for c in where)


def _is_filtered(entity: Entity) -> bool:
    return (
        bool(entity.standing or entity.deletion_mark or entity.links_to_totals)
        or any(attribute.total_values for attribute in entity.attributes)
        or any(_is_filtered(link.parent) for link in entity.part_of)
    )

"""Every row of a wide table has a figure under each header, so to have one tests nothing."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from nldb.domain.model import Attribute, Kind
from nldb.logic.form import During, Field, Groups, OneOf, Query, Related, Thing, Things
from nldb.logic.node import rewrite
from nldb.logic.row_sets import attributes_in
from nldb.logic.sets import is_named, relate
from nldb.parsing.scene import Scene


def with_figure_under_header(scene: Scene, query: Query) -> Query:
    """ "Peru 2020" asks for that figure, and "and Chile?" for another column."""
    source = query.source
    rows = source.members if type(source) is Groups else source
    if type(rows) is not Things or rows.best or query.yes_or_no:
        return query
    for test in rows.where:
        if type(test) is Related and _only_names_header(test):
            rest = replace(rows, where=tuple(c for c in rows.where if c is not test))
            untested = replace(source, members=rest) if type(source) is Groups else rest
            if scene.follows and (moved := _in_other_column(replace(query, source=untested), test)):
                return moved
            figures = [a for a in test.things.entity.attributes if a.kind is Kind.MEASURE]
            if figures and is_named(rest) and query == Query(rows, (Thing(rows.entity),)):
                where = (*relate((test.step.back,), rest).where, *test.things.where)
                return Query(Things(test.things.entity, where), (Field(figures[0]),))
    return query


def _only_names_header(test: Related) -> bool:
    figures = test.things
    has_figures = any(a.kind is Kind.MEASURE for a in figures.entity.attributes)
    if test.step.up or test.step.link not in figures.entity.part_of or not has_figures:
        return False
    return (
        len(figures.where) == 1 and type(figures.where[0]) in (OneOf, During) and not figures.best
    )


def _in_other_column(query: Query, test: Related) -> Query | None:
    (header,) = test.things.where
    if type(header) is not OneOf or type(header.value) is not Field or len(header.options) != 1:
        return None
    headers = header.value.attribute.held
    columns = {a.column.replace("_", " "): a for a in query.source.entity.attributes}
    new, used = columns.get(str(header.options[0])), attributes_in(query)
    own = [a for name, a in columns.items() if name in headers and used & {a, a.increment}]
    if new is None or len(own) != 1:
        return None
    swaps = {own[0]: new, own[0].increment: new.increment}

    def swapped(item: Any) -> Any:
        column: Attribute | None = swaps.get(item.attribute) if type(item) is Field else None
        return replace(item, attribute=column) if column else item

    return rewrite(query, swapped)

"""The scope of a ranked cut: what it goes by, and what it is made once for each of."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nldb.domain.paths import is_to_one
from nldb.language.meanings import Term
from nldb.logic.form import Function, Groups, Query, Thing, Things
from nldb.logic.node import walk
from nldb.logic.sets import is_whole
from nldb.logic.values import kind_of, path_of, seen_from
from nldb.parsing.drafts import Draft, Expression, Ranked, Sorting, Total, has_figures
from nldb.parsing.grammar import Options
from nldb.parsing.scene import Scene, routes
from nldb.parsing.semantics.owners import lacks_owner, owned
from nldb.parsing.semantics.restriction import narrow


def choose_ranking(scene: Scene, draft: Draft) -> Options[Draft]:
    """A cut goes by the order if there is one, and "by" with a cut says what to rank by."""
    first = draft.outputs[-1]
    if draft.cut and not has_figures(draft) and isinstance(first, Term):
        options: Options[Draft] = [(draft, ("recast:cut-alone",))]
        for measure, rest, note in _rankings(draft):
            ranked = Ranked(measure, draft.cut)
            if not rest.keys:
                options.append((replace(rest, predicates=(*rest.predicates, ranked)), (note,)))
                continue
            subject = (
                first.source if type(first.value) is Thing else Groups(first.source, (first.value,))
            )
            for source, features in narrow(scene, subject, ranked)[:1]:
                outputs = (*draft.outputs[:-1], replace(first, source=source))
                options.append((replace(rest, outputs=outputs), (*features, note)))
        return options
    if draft.keys and draft.order and draft.order[0].expression is None and not has_figures(draft):
        key, degree = draft.keys[-1], draft.order[0].degree
        measure = Total(Function.COUNT, key.source) if type(key.value) is Thing else key
        ordered = replace(draft, keys=draft.keys[:-1], order=(Sorting(measure, degree),))
        return [(ordered, ("recast:sort-by",)), (draft, ())]
    return [(draft, ())]


def _rankings(draft: Draft) -> Iterator[tuple[Expression, Draft, str]]:
    """What a cut may go by, each with what is then left of the draft."""
    for key in draft.keys if not draft.order else ():
        measure = Total(Function.COUNT, key.source) if type(key.value) is Thing else key
        rest = replace(draft, keys=tuple(k for k in draft.keys if k is not key), cut=None)
        yield measure, rest, f"recast:rank-by&{kind_of(key.value)}"
    if draft.keys and len(draft.order) == 1 and (figure := draft.order[0].expression):
        yield figure, replace(draft, order=(), cut=None), "recast:rank-by-order"


def cut_for_each(scene: Scene, draft: Draft) -> Options[Draft]:
    """ "The average length of the first voyage of each boat": every boat has a first."""
    total = draft.outputs[-1]
    if not isinstance(total, Total) or len(draft.keys) != 1:
        return [(draft, ())]
    rows, key = total.source, draft.keys[0]
    if not isinstance(rows, Things) or not rows.best or rows.best.within:
        return [(draft, ())]
    # The 10 oldest may be split into groups, but the one oldest cannot.
    is_one = rows.best.count == 1
    options: Options[Draft] = [] if is_one else [(draft, ())]
    for path, features in routes(scene, rows.entity, key.source.entity)[:1]:
        if is_to_one(path):
            own = replace(rows, best=replace(rows.best, within=(seen_from(path, key.value),)))
            each = replace(draft, outputs=(*draft.outputs[:-1], replace(total, source=own)))
            options.append((each, (*features, f"cut:for-each&kept&{total.function}")))
            if is_one and is_whole(key.source):
                options.append((replace(each, keys=()), (*features, "cut:for-each&one")))
    return options or [(draft, ())]


def find_owners(scene: Scene, query: Query) -> Options[Query]:
    """ "Boats and the day of their last race": a cut with no owner is that of what is shown."""
    source = query.source
    for entity in dict.fromkeys(item.entity for item in walk(query) if lacks_owner(item)):
        if isinstance(source, Groups) and source.keys and source.entity is entity:
            query = owned(query, entity, source.keys)
            continue
        ends = (path[-1].target for path in map(path_of, query.outputs) if path)
        ways = [way for end in (source.entity, *ends) for way, _ in routes(scene, entity, end)[:1]]
        way = next((way for way in ways if way and is_to_one(way)), None)
        if way is None:
            return []
        query = owned(query, entity, (Thing(way[-1].target, way),))
    return [(query, ())]

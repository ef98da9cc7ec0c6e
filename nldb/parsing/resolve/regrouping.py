"""A figure of groups, given for each of some wider groups: "the best monthly total by year"."""

from __future__ import annotations

from nldb.domain.paths import is_to_one
from nldb.language.meanings import Features, Term
from nldb.logic.form import Aggregate, Function, Groups, Order, Query, Things, Value
from nldb.logic.sets import intersect, is_whole, relate
from nldb.logic.values import encloses, seen_from
from nldb.parsing.drafts import Draft, Total
from nldb.parsing.grammar import Options
from nldb.parsing.scene import Scene, routes
from nldb.parsing.semantics.grounding import shares_periods


def regrouped(scene: Scene, draft: Draft) -> Options[Query]:
    totals = [output for output in draft.outputs if isinstance(output, Total)]
    keys = dict.fromkeys(o for o in (*draft.keys, *draft.outputs) if isinstance(o, Term))
    inner = totals[0].source if totals else None
    if not isinstance(inner, Groups) or not isinstance(inner.members, Things) or inner.best:
        return []
    if draft.predicates or not keys or any(not isinstance(o, Term | Total) for o in draft.outputs):
        return []
    if any(total.source != inner or total.function is Function.COUNT for total in totals):
        return []
    rows, outer = inner.members, list[Value]()
    features: Features = ("regrouped",)
    for key in keys:
        ways = [way for way in routes(scene, rows.entity, key.source.entity) if is_to_one(way[0])]
        if not ways or not isinstance(key.source, Things):
            return []
        path, route = ways[0]
        rows = rows if is_whole(key.source) else intersect(rows, relate(path, key.source))
        outer.append(seen_from(path, key.value))
        features += route
    is_divided = all(t.function is Function.AVERAGE for t in totals) and shares_periods(
        inner, tuple(outer)
    )
    if is_divided or not set(outer).isdisjoint(inner.keys):
        return []
    more = (key for key in outer if not any(encloses(key, own) for own in inner.keys))
    groups = Groups(Groups(rows, (*inner.keys, *more), inner.having), tuple(outer))
    figures = (Aggregate(total.function, total.value) for total in totals)
    order = tuple(map(Order, outer)) if "by" in draft.cues else ()
    return [(Query(groups, (*outer, *figures), order), features)]

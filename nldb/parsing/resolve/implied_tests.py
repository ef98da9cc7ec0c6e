"""A column that is named twice may be taken for a test that it is filled in, which adds nothing."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from nldb.logic.form import Aggregate, Compare, Function, Groups, OneOf, Present, Query, Things
from nldb.logic.node import rewrite, walk
from nldb.parsing.grammar import Options
from nldb.parsing.scene import Scene

_BLIND_TO_GAPS = (Function.SUM, Function.AVERAGE, Function.MINIMUM, Function.MAXIMUM)


def drop_implied_tests(scene: Scene, query: Query) -> Options[Query]:
    if not any(type(item) is Present for item in walk(query.source)):
        return [(query, ())]
    source = rewrite(query.source, _without_implied)
    match source, query.outputs:
        case Groups(Things(_, where, None) as rows, (), ()), (Aggregate(function, value, ()),):
            if value and function in _BLIND_TO_GAPS:
                kept = tuple(test for test in where if test != Present(value))
                source = replace(source, members=replace(rows, where=kept))
    return [(replace(query, source=source), ())]


def _without_implied(item: Any) -> Any:
    if type(item) is not Things:
        return item
    implied = {Present(test.value) for test in item.where if type(test) is OneOf}
    implied |= {Present(test.left) for test in item.where if type(test) is Compare}
    return replace(item, where=tuple(test for test in item.where if test not in implied))

"""In a survey, to leave a question blank is not to answer no."""

from __future__ import annotations

from nldb.domain.model import Entity
from nldb.logic.form import IsTrue, Not, Present, Query
from nldb.logic.row_sets import Conditions, with_conditions


def without_unanswered(query: Query) -> Query:
    return with_conditions(query, _answered)


def _answered(_: Entity, where: Conditions) -> Conditions:
    denied = (test.condition for test in where if type(test) is Not)
    flags = [test.value for test in denied if type(test) is IsTrue]
    # A tick box has one value, and is empty where it was not ticked.
    skipped = (
        Present(flag)
        for flag in flags
        if flag.attribute.column.rstrip().endswith("?") and flag.attribute.has_missing
        if flag.attribute.distinct_count > 1 and len(flag.attribute.column.split()) > 3
    )
    return (*where, *(test for test in skipped if test not in where))

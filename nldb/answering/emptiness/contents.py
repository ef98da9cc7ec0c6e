"""What a column does hold, when it does not hold what was asked for."""

from __future__ import annotations

import datetime as dt
from dataclasses import replace
from typing import NamedTuple

from nldb.answering.emptiness.probe import Probe
from nldb.domain.model import Kind, Storage
from nldb.english.literals import literal, shown, source_attribute
from nldb.english.phrase import as_sentence, listed
from nldb.english.scope import Scope
from nldb.english.values import member_noun, value_phrase
from nldb.logic.form import (
    Compare,
    Condition,
    During,
    Field,
    Grain,
    Literal,
    Matches,
    OneOf,
    Period,
    Present,
    Scalar,
    Things,
    Value,
)
from nldb.logic.sets import tests_of
from nldb.words.morphology import plural

_MOST_LISTED = 8
_COMMONEST_LISTED = 3


class Contents(NamedTuple):
    sentence: str = ""
    out_of_range: bool = False  # the period asked about lies outside the data


def contents(test: Condition, scope: Scope, probe: Probe) -> Contents:
    """Say what the members of a set have in place of what a test wants."""
    if not probe.remaining:
        return Contents()
    match test:
        case During(Field() as date):
            return _dates(test, date, scope, probe)
        case Compare(Field() as date, _, Literal()) if date.attribute.kind is Kind.DATE:
            return _dates(During(date, None, None), date, scope, probe)
        case Compare(value, _, Literal() | Scalar()):
            return Contents(_numbers(value, scope, probe))
        case OneOf(Field() as field) | Matches(Field() as field):
            if field.attribute.is_numeric and field.attribute.kind is not Kind.CATEGORY:
                return Contents(_numbers(field, scope, probe))
            return Contents(_values(field, scope, probe))
    return Contents()


def _dates(test: During, date: Field, scope: Scope, probe: Probe) -> Contents:
    attribute = date.attribute
    in_years = attribute.kind is Kind.YEAR or attribute.storage is Storage.UNSETTLED_DATE
    ends = probe.extremes(scope.members, Period(date, Grain.YEAR if in_years else Grain.DAY))
    if ends[0] is None:
        return Contents(_unrecorded(date, scope), out_of_range=True)
    first, last = map(str, ends)
    too_early = test.end is not None and str(test.end - dt.timedelta(days=1)) < first
    too_late = test.start is not None and str(test.start)[: len(last)] > last
    days = [(day.month, day.day) for day in (test.start, test.end) if day]
    if days and all(day == (1, 1) for day in days):
        first, last = first[:4], last[:4]
    subject = f"{_owner(scope)} {plural(value_phrase(date, scope).closed)}"
    is_plain = attribute.name in ("date", f"{scope.entity.name} date")
    if is_plain and scope.members == Things(attribute.entity):
        subject = member_noun(scope).many
    span = f"run from {first} to {last}"
    if first == last:
        span = f"are all {'in' if len(first) == 4 else 'on'} {first}"
    if not scope.plural:
        subject, span = f"{_owner(scope)} {value_phrase(date, scope).closed}", f"is {ends[0]}"
    return Contents(as_sentence(f"{subject} {span}"), too_early or too_late)


def _numbers(value: Value, scope: Scope, probe: Probe) -> str:
    low, high = probe.extremes(scope.members, value)
    if low is None:
        return _unrecorded(value, scope)
    subject = f"{_owner(scope)} {value_phrase(value, scope).closed}"
    if low == high:
        return as_sentence(f"{subject} {_is_always(value, scope)} {shown(low, value)}")
    return as_sentence(f"{subject} runs from {shown(low, value)} to {shown(high, value)}")


def _values(field: Field, scope: Scope, probe: Probe) -> str:
    members, attribute = scope.members, field.attribute
    is_category = attribute.kind is Kind.CATEGORY
    is_few = attribute.distinct_count <= _MOST_LISTED or tests_of(members)
    if not isinstance(members, Things) or not (is_category or is_few):
        return ""
    recorded = replace(members, where=(*members.where, Present(field)))
    stored = [literal(value) for value in probe.commonest(recorded, field, _MOST_LISTED + 1)]
    if not stored:
        return _unrecorded(field, scope)
    name = value_phrase(field, scope).closed
    if len(stored) <= _MOST_LISTED:
        return as_sentence(
            f"{_owner(scope)} {name} {_is_always(field, scope)} {listed(stored, 'or')}"
        )
    if not is_category:
        return ""
    commonest = listed(stored[:_COMMONEST_LISTED])
    return as_sentence(f"{_owner(scope)} most common {plural(name)} are {commonest}")


def _unrecorded(value: Value, scope: Scope) -> str:
    return as_sentence(f"{_owner(scope)} {value_phrase(value, scope).closed} is not recorded")


def _is_always(value: Value, scope: Scope) -> str:
    if not scope.plural:
        return "is"
    attribute = source_attribute(value)
    return "is, where recorded," if attribute and attribute.has_missing else "is always"


def _owner(scope: Scope) -> str:
    """The members that were just counted, or else all of their kind."""
    return scope.their if tests_of(scope.members) else "the"

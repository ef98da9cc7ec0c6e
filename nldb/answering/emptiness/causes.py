"""Find the condition that empties a set, by adding its conditions one at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from nldb.answering.emptiness.contents import contents
from nldb.answering.emptiness.probe import ExhaustedError, Probe, Row, Run
from nldb.domain.model import Kind, Path
from nldb.english.field_tests import full_name
from nldb.english.phrase import as_sentence
from nldb.english.restatement import Restater, Wording
from nldb.english.scope import Scope
from nldb.english.sentence import there_are
from nldb.english.values import ROW_COUNT, is_row_count, member_noun, value_phrase
from nldb.errors import QueryTimeoutError
from nldb.logic.form import (
    Aggregate,
    AllOf,
    Best,
    Compare,
    Condition,
    During,
    Field,
    Groups,
    Matches,
    Not,
    OneOf,
    Position,
    Present,
    Query,
    Related,
    Set,
    Things,
)
from nldb.logic.node import walk
from nldb.logic.sets import tests_of

_KEPT_FOR_DETAIL = 2  # queries not spent on narrowing down, so that what is there can be said


@dataclass(frozen=True)
class Explanation:
    """`false_premise`: the question names a value, thing or period that the data does not have."""

    sentence: str
    false_premise: bool


class _Cause(NamedTuple):
    claim: str
    detail: str = ""
    false_premise: bool = False
    is_absence: bool = False  # what was named does not exist, whatever else was asked of it
    has_context: bool = False  # the claim counts the rows that meet the other conditions

    @property
    def text(self) -> str:
        return f"{as_sentence(self.claim)} {self.detail}".rstrip()


def explain_empty(
    query: Query, rows: Sequence[Row], restater: Restater, run: Run
) -> Explanation | None:
    """Say why there are no rows, or why a lone total is over no rows. None if neither is so."""
    source = query.source
    total = source if isinstance(source, Groups) and not source.keys else None
    if query.also:
        return None
    if query.limit == 0 or (rows and not (total and all(cell in (0, None) for cell in rows[0]))):
        return None
    inquiry = _Inquiry(restater.casual, Probe(run))
    try:
        cause = inquiry.of_total(query, total) if total else inquiry.of_set(source)
    except (ExhaustedError, QueryTimeoutError):
        return None  # the answer stands without its explanation
    return cause and Explanation(cause.text, cause.false_premise)


class _Inquiry:
    def __init__(self, voice: Wording, probe: Probe) -> None:
        self._voice = voice
        self._probe = probe

    def of_total(self, query: Query, total: Groups) -> _Cause | None:
        members, figure = total.members, query.outputs[0]
        is_counted = figure == ROW_COUNT
        if isinstance(figure, Aggregate) and isinstance(members, Things) and not members.best:
            members = _with(members, (*members.where, *_contributing(figure)))
            is_counted = is_row_count(figure)
        if (total.having or not is_counted) and self._probe.count(members):
            return None
        return self.of_set(members)

    def of_set(self, members: Set) -> _Cause:
        """The cause, given that the set is empty."""
        if isinstance(members, Groups):
            is_filtered = members.having or members.best
            if not is_filtered or not self._probe.count(members.members):
                return self.of_set(members.members)
        if best := members.best:
            members = replace(members, best=None)
            if count := self._probe.count(members):
                return self._of_ranking(members, count, best)
        tests = _in_order_of_blame(members)
        if not tests:
            claim = f"{there_are(self._voice, members, 0)} at all"
            return _Cause(claim, false_premise=True, is_absence=True)
        kept = 0
        while kept < len(tests) - 1:
            if self._probe.remaining <= _KEPT_FOR_DETAIL:
                return self._of_test(_with(members, tests[:kept]), AllOf(tests[kept:]))
            if not self._probe.count(_with(members, tests[: kept + 1])):
                break
            kept += 1
        return self._of_test(_with(members, tests[:kept]), tests[kept])

    def _of_ranking(self, members: Set, count: int, best: Best) -> _Cause:
        name = value_phrase(best.value, Scope(self._voice, members)).open
        lack = f"none has a recorded {name}"
        if best.nth:
            lack = f"fewer than {best.count} different values of {name}"
        return _Cause(f"{there_are(self._voice, members, count)}, but {lack}", has_context=True)

    def _of_test(self, others: Set, test: Condition) -> _Cause:
        """The cause, given that no member of a set passes a test."""
        everything = _with(others, ())
        count = self._probe.count(others)
        if not count:
            return self.of_set(everything)
        has_context = others != everything
        cause = _Cause(self._but_none(others, count, test), has_context=has_context)
        if not self._probe.remaining:
            return cause
        if isinstance(test, Related):
            return self._of_relation(others, test, cause)
        alone = _with(others, (test,))
        if has_context and self._probe.count(alone):
            scope = Scope(self._voice, others, plural=count > 1)
            return cause._replace(detail=contents(test, scope, self._probe).sentence)
        detail, out_of_range = contents(test, Scope(self._voice, everything), self._probe)
        if _names_something(test, others):
            return _Cause(there_are(self._voice, alone, 0), detail, True, is_absence=True)
        return cause._replace(detail=detail, false_premise=out_of_range)

    def _of_relation(self, others: Set, test: Related, cause: _Cause) -> _Cause:
        things = test.things
        if count := self._probe.count(things):
            if cause.has_context or not (test.step.up and things.where) or things.best:
                return cause
            back = Related(test.step.back, Things(others.entity))
            return _Cause(self._but_none(things, count, back), has_context=True)
        try:
            inner = self.of_set(things)
        except ExhaustedError:
            return cause._replace(detail=as_sentence(there_are(self._voice, things, 0)))
        if inner.is_absence or (test.step.up and not cause.has_context):
            return inner
        detail = inner.text if inner.has_context else inner.detail
        return cause._replace(detail=detail, false_premise=inner.false_premise)

    def _but_none(self, members: Set, count: int, test: Condition) -> str:
        scope = Scope(self._voice, members, plural=False)
        clause = self._voice.clauses((test,), scope)
        denial = self._voice.clauses((Not(test),), scope)
        that = f"that {member_noun(scope).one}"
        if isinstance(test, Not) and denial.startswith("with "):
            lack = f"{that if count == 1 else 'every one'} has {denial.removeprefix('with ')}"
        elif count == 1 and isinstance(test, Related) and denial.startswith("with no "):
            lack = f"{that} has {denial.removeprefix('with ')}"
        elif isinstance(test, Present):
            lack = f"none has a recorded {value_phrase(test.value, scope).open}"
        elif isinstance(test, Related | Compare) and clause.startswith("with "):
            lack = f"none has {clause.removeprefix('with ')}"
        else:
            lack = f"none {clause}"
        return f"{there_are(self._voice, members, count)}, but {lack}"


def _with(members: Set, conditions: tuple[Condition, ...]) -> Set:
    if isinstance(members, Things):
        return replace(members, where=conditions)
    return replace(members, having=conditions)


def _contributing(figure: Aggregate) -> tuple[Condition, ...]:
    """What a member must have to add anything to a figure."""
    tests = figure.where
    if isinstance(figure.value, Field) and figure.value.attribute.has_missing:
        tests += (Present(figure.value),)
    return _along(figure.path, tests)


def _along(path: Path, tests: tuple[Condition, ...]) -> tuple[Condition, ...]:
    for step in reversed(path):
        tests = (Related(step, Things(step.target, tests)),)
    return tests


def _in_order_of_blame(members: Set) -> tuple[Condition, ...]:
    """What names the subject comes first, and what is asked of it last."""
    tests = list(_single_tests(tests_of(members), isinstance(members, Things)))
    if (named := full_name(tests, members.entity)) and named.tests[1:]:
        tests = [AllOf(named.tests), *(test for test in tests if test not in named.tests)]

    def blame(test: Condition) -> tuple[bool, bool]:
        is_range = any(isinstance(part, During | Compare | Not) for part in walk(test))
        return is_range, isinstance(test, Related) and not test.step.up

    return tuple(sorted(tests, key=blame))


def _single_tests(conditions: tuple[Condition, ...], of_rows: bool) -> Iterator[Condition]:
    for test in conditions:
        if isinstance(test, AllOf):
            yield from _single_tests(test.parts, of_rows)
        elif (
            of_rows and isinstance(test, OneOf | Matches | During) and isinstance(test.value, Field)
        ):
            yield from _along(test.value.path, (replace(test, value=Field(test.value.attribute)),))
        else:
            yield test


def _names_something(test: Condition, members: Set) -> bool:
    match test:
        case AllOf(parts):
            named = full_name(parts, members.entity)
            return named is not None and named.tests == parts
        case OneOf(Field(attribute)) | Matches(Field(attribute), Position.WHOLE):
            return attribute.kind is not Kind.MEASURE
        case Compare(Field(attribute), "="):
            return attribute.kind is Kind.IDENTIFIER
    return False

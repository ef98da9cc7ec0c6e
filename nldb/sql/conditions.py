"""Conditions. SQL's NULL counts as false, so only a negation has to take care of it."""

from __future__ import annotations

import datetime as dt

from sqlalchemy import Select, and_, exists, false, literal_column, or_, true, tuple_

from nldb.domain.model import Storage, Stored
from nldb.domain.text import plain_spaced
from nldb.logic.form import (
    AllOf,
    Among,
    AnyOf,
    Compare,
    Condition,
    During,
    Field,
    IsTrue,
    Literal,
    Matches,
    Not,
    OneOf,
    Operator,
    Period,
    Present,
    Related,
    Thing,
    Things,
    Value,
)
from nldb.logic.values import grades_of
from nldb.sql import dates
from nldb.sql.elements import Expression, Reference, Template, bound
from nldb.sql.errors import UnsupportedForm
from nldb.sql.fanning import as_related
from nldb.sql.intact import without_parent_checks
from nldb.sql.matching import either_encoding, lower_case, matches, matches_as_latin1
from nldb.sql.scope import Scope
from nldb.sql.storage import (
    CYCLES,
    DATES,
    Aspect,
    attribute_of,
    capitals_of,
    has_variants,
    is_set,
    one_of,
    origin_of,
    storage_of,
)
from nldb.sql.values import identity, number, sort_terms, witness

_SINGLE_RANGE = 1e37
_MIRRORED = {
    Operator.EQUAL: Operator.EQUAL,
    Operator.LESS: Operator.GREATER,
    Operator.GREATER: Operator.LESS,
    Operator.AT_MOST: Operator.AT_LEAST,
    Operator.AT_LEAST: Operator.AT_MOST,
}


def predicate(scope: Scope, condition: Condition) -> Expression:
    if scope.is_row and (related := as_related(condition)):
        condition = related
    match condition:
        case Compare(Literal() as left, operator, right) if not isinstance(right, Literal):
            return _compare(scope, right, _MIRRORED[operator], left)
        case Compare(left, operator, right):
            return _compare(scope, left, operator, right)
        case OneOf(value, options):
            return _one_of(scope, value, options)
        case Matches():
            return _matches(scope, condition)
        case During(value, start, end):
            return dates.during(scope, value, start, end)
        case IsTrue(Field(attribute) as flag):
            return is_set(attribute, scope.term(flag, Aspect.STORED))
        case Present(value):
            return witness(scope, value).is_not(None)
        case Related(step, Things(best=None) as things) if (
            scope.is_row and scope.as_rows().holds_parent(step)
        ):
            return all_of(scope.as_rows().follow((step,)), things.where)
        case Related() if _is_one_probe(scope, condition):
            return _exists(scope, condition)
        case Related() | Among():
            return _is_in(*_membership(scope, condition))
        case Not(inner):
            return _negation(scope, inner)
        case AllOf(parts):
            return all_of(scope, parts)
        case AnyOf(parts):
            return or_(false(), *(predicate(scope, part) for part in parts))
    raise UnsupportedForm(f"A {type(condition).__name__} cannot be tested.")


def all_of(scope: Scope, conditions: tuple[Condition, ...]) -> Expression:
    return and_(true(), *(predicate(scope, condition) for condition in conditions))


def _negation(scope: Scope, condition: Condition) -> Expression:
    match condition:
        case Not(inner):
            return predicate(scope, inner)
        case Present(value) if not (scope.is_row and as_related(condition)):
            return witness(scope, value).is_(None)
        case Related(_, things) if _is_one_probe(scope, condition):
            if without_parent_checks(things.where, scope.planner.intact):
                return ~_exists(scope, condition)
            # SQLite probes the index itself for IN of a whole column, and sooner.
            return Template(scope.flavour.not_true, _is_in(*_membership(scope, condition)))
        case Related() | Among() if scope.flavour.negates_by_exists and not scope.block.group_by:
            return ~_exists(scope, condition)
    return Template(scope.flavour.not_true, predicate(scope, condition))


def _is_one_probe(scope: Scope, related: Related) -> bool:
    """Whether an index settles it for each row. Without one, SQLite's EXISTS is quadratic."""
    is_indexed = not related.step.up and related.step.link.child_columns[0].is_indexed
    return scope.is_row and is_indexed and _is_nearly_all(related.things)


def _is_nearly_all(things: Things) -> bool:
    """Whether the rows need do no more than have their parents."""
    return things.best is None and all(
        isinstance(part, Related) and part.step.up and _is_nearly_all(part.things)
        for part in things.where
    )


def _exists(scope: Scope, condition: Related | Among) -> Expression:
    terms, rows = _membership(scope, condition)
    alias = scope.block.aliases.take("matching")
    names = rows.selected_columns.keys()
    same = [Reference(alias, name) == term for name, term in zip(names, terms, strict=True)]
    return exists(literal_column("1")).select_from(rows.subquery(alias)).where(*same)


def _is_in(terms: list[Expression], rows: Select[tuple[object, ...]]) -> Expression:
    return (terms[0] if len(terms) == 1 else tuple_(*terms)).in_(rows)


def _membership(
    scope: Scope, condition: Related | Among
) -> tuple[list[Expression], Select[tuple[object, ...]]]:
    """Expressions of the member at hand, and the rows that they should be among."""
    if isinstance(condition, Related):
        step = condition.step
        if step.target is not condition.things.entity:
            raise UnsupportedForm(f"The link does not lead to {condition.things.entity.name}.")
        link, path = step.link, scope.row_path(step.source)
        near, far = link.child_columns, link.parent_columns
        if not step.up:
            near, far = far, near
        terms = [scope.term(Field(attribute, path), Aspect.STORED) for attribute in near]
        return terms, scope.planner.columns_of(condition.things, far)
    values, outputs = condition.values, condition.query.outputs
    if not values or len(values) != len(outputs):
        raise UnsupportedForm("A query must have one output for each value looked for in it.")
    terms = [
        term
        for value, output in zip(values, outputs, strict=True)
        for term in _comparable(scope, value, output)
    ]
    rows = scope.planner.select(
        condition.query,
        lambda inner: [
            (output, term)
            for output, value in zip(outputs, values, strict=True)
            for term in _comparable(inner, output, value)
        ],
    )
    return terms, rows


def _comparable(scope: Scope, value: Value, other: Value) -> list[Expression]:
    """A value, written so that it can be set against another."""
    if isinstance(value, Thing) or isinstance(other, Thing):
        return _comparable_with_thing(scope, value, other)
    storage, other_storage = storage_of(value), storage_of(other)
    if storage in DATES and other_storage in DATES:
        if dates.has_time(value) and dates.has_time(other):
            return [dates.seconds(scope, value, other)]
        if storage is other_storage is Storage.NATIVE_DATE:
            return [Template("CAST({0} AS DATE)", scope.term(value))]
        return [dates.day_text(scope, value)]
    if storage in DATES and dates.is_year(other):
        return [dates.year_number(scope, value)]
    if Storage.NUMBER in (storage, other_storage):
        term = number(scope, value)
        return [_as_held(scope, other, value.value, term) if isinstance(value, Literal) else term]
    if storage is not other_storage:
        raise UnsupportedForm(f"Values held as {storage} and {other_storage} do not compare.")
    is_folded = has_variants(value) or has_variants(other)
    if is_folded and (not has_variants(value) or capitals_of(value) != capitals_of(other)):
        trimmed = Template(scope.flavour.trim, scope.term(value))
        return [lower_case(scope.flavour, trimmed, capitals_of(value) + capitals_of(other))]
    return [scope.term(value, Aspect.FOLDED if is_folded else Aspect.MEANING)]


def _as_held(scope: Scope, holder: Value, wanted: object, term: Expression) -> Expression:
    """A number from the question, rounded as it would be in the column it is set against."""
    attribute = attribute_of(holder)
    fits = isinstance(wanted, int | float) and 1 / _SINGLE_RANGE < abs(wanted) < _SINGLE_RANGE
    is_rounded = attribute is not None and attribute.is_single and fits
    return Template(scope.flavour.single, term) if is_rounded else term


def _comparable_with_thing(scope: Scope, value: Value, other: Value) -> list[Expression]:
    things = [thing for thing in (value, other) if isinstance(thing, Thing)]
    entity = things[0].entity
    key = scope.planner.key_of(entity)
    if not entity.key and key == entity.attributes:
        raise UnsupportedForm(f"Nothing tells one {entity.name} from another.")
    if things[-1].entity is not entity or (len(things) == 1 and len(key) > 1):
        raise UnsupportedForm(f"Only another {entity.name} can be the same {entity.name}.")
    return identity(scope, value) if value in things else [scope.term(value, Aspect.STORED)]


def _compare(scope: Scope, left: Value, operator: Operator, right: Value) -> Expression:
    origin = origin_of(left)
    if isinstance(right, Literal):
        if isinstance(right.value, dt.date):
            return _compare_with_days(scope, left, operator, right.value, right.value)
        if storage_of(left) in DATES and isinstance(right.value, int) and 0 < right.value < 10_000:
            year = (dt.date(right.value, 1, 1), dt.date(right.value, 12, 31))
            return _compare_with_days(scope, left, operator, *year)
    pattern = f"{{0}} {operator} {{1}}"
    if isinstance(origin, Period) and origin.grain in CYCLES and operator is not Operator.EQUAL:
        return Template(pattern, *(_position(scope, side, origin) for side in (left, right)))
    if operator is not Operator.EQUAL and grades_of(left) and grades_of(left) == grades_of(right):
        return Template(pattern, *sort_terms(scope, left), *sort_terms(scope, right))
    pairs = list(zip(_comparable(scope, left, right), _comparable(scope, right, left), strict=True))
    if len(pairs) > 1 and operator is not Operator.EQUAL:
        raise UnsupportedForm("Things with several key columns are not more or less.")
    return and_(*(Template(pattern, *pair) for pair in pairs))


def _position(scope: Scope, value: Value, cycle: Period) -> Expression:
    names = dates.CYCLE_NAMES[cycle.grain]
    if isinstance(value, Literal) and value.value in names:
        return bound(names.index(str(value.value)))
    if isinstance(value, Period) and value.grain is cycle.grain:
        return scope.term(value, Aspect.POSITION)
    raise UnsupportedForm(f"A {cycle.grain} comes before or after another only.")


def _compare_with_days(
    scope: Scope, value: Value, operator: Operator, first: dt.date, last: dt.date
) -> Expression:
    after = dt.date.fromordinal(min(last.toordinal() + 1, dt.date.max.toordinal()))
    start, end = {
        Operator.EQUAL: (first, after),
        Operator.LESS: (None, first),
        Operator.AT_MOST: (None, after),
        Operator.GREATER: (after, None),
        Operator.AT_LEAST: (first, None),
    }[operator]
    return dates.during(scope, value, start, end)


def _one_of(scope: Scope, value: Value, options: tuple[Stored, ...]) -> Expression:
    if isinstance(value, Thing):
        (subject,) = _comparable_with_thing(scope, value, Literal(0))
    elif isinstance(value, Field) and value.attribute.is_sampled and has_variants(value):
        spellings = dict.fromkeys(str(option).strip() for option in options)
        if value.attribute.spaces:
            spellings = dict.fromkeys(map(plain_spaced, spellings))
        lowered: list[Expression] = [Template("lower({0})", bound(text)) for text in spellings]
        return one_of(scope.term(value, Aspect.FOLDED), lowered)
    elif storage_of(value) is Storage.TEXT:
        subject, options = scope.term(value, Aspect.STORED), tuple(map(str, options))
        if (attribute := attribute_of(value)) and attribute.has_latin1:
            return one_of(subject, [it for text in options for it in either_encoding(str(text))])
    elif any(isinstance(option, str) for option in options):
        subject = scope.term(value, Aspect.STORED)
    elif storage_of(value) is Storage.NUMBER:
        # An int, not a bool, whatever the column is.
        subject, options = scope.term(value), tuple(option * 1 for option in options)
    else:
        subject = scope.term(value, Aspect.STORED)
    return one_of(subject, [_as_held(scope, value, it, bound(it)) for it in options])


def _matches(scope: Scope, condition: Matches) -> Expression:
    value, attribute = condition.value, attribute_of(condition.value)
    subject = scope.term(value, Aspect.TIDY)
    if storage_of(value) is not Storage.TEXT:
        subject = Template(scope.flavour.text, subject)
    has_accents = attribute is not None and attribute.has_accents
    found = matches(scope.flavour, subject, condition.position, condition.text, has_accents)
    if attribute and attribute.has_latin1:
        return or_(found, matches_as_latin1(subject, condition.position, condition.text))
    return found

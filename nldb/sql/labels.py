"""Readable names for columns."""

from __future__ import annotations

import datetime as dt
import re
from collections import Counter

from nldb.domain.model import Entity, Path
from nldb.logic.form import (
    Aggregate,
    AllOf,
    Arithmetic,
    Compare,
    Condition,
    During,
    Elapsed,
    Field,
    Frame,
    Function,
    Grain,
    Groups,
    IsTrue,
    Literal,
    Matches,
    Not,
    OneOf,
    Operation,
    Operator,
    Period,
    Present,
    Query,
    Related,
    Scalar,
    Thing,
    Things,
    Value,
    Window,
)
from nldb.sql.block import Names

_PREFIXES = {
    Function.SUM: "total",
    Function.AVERAGE: "average",
    Function.MINIMUM: "min",
    Function.MAXIMUM: "max",
    Function.MEDIAN: "median",
    Function.DEVIATION: "deviation",
    Frame.TOTAL: "overall",
    Frame.MOVING: "moving_average",
    Frame.RUNNING: "running",
    Frame.PREVIOUS: "previous",
}
_CONNECTIVES = {Operation.ADD: "plus", Operation.MULTIPLY: "times", Operation.DIVIDE: "per"}
_RESULTS = {
    Operation.SUBTRACT: "difference",
    Operation.PERCENT: "percent",
    Operation.GROWTH: "growth_percent",
}
_LIMITS = {
    Operator.LESS: "under",
    Operator.AT_MOST: "up_to",
    Operator.GREATER: "over",
    Operator.AT_LEAST: "from",
}
_SELLING = frozenset({"sale", "order", "invoice"})
_BUYING = frozenset({"purchase", "supplier", "vendor"})
_GRAINS = {
    Grain.WEEKDAY: "weekday",
    Grain.MONTH_OF_YEAR: "month",
    Grain.QUARTER_OF_YEAR: "quarter",
    Grain.DAY_OF_YEAR: "day",
    Grain.HOUR: "hour",
    Grain.MINUTE: "time",
}


def result_labels(values: list[Value], entity: Entity) -> list[str]:
    """A different label for each value. Where two would agree, each says whose it is."""
    plain = [name_of(value, entity) for value in values]
    uses = Counter(name.lower() for name in plain)
    shared = [value for value, name in zip(values, plain, strict=True) if uses[name.lower()] > 1]
    if sum(count > 1 for count in uses.values()) == 1 and all(map(_rows_of, shared)):
        labels = {value: _rows_of(value) for value in shared}  # one figure, in 2023 and in 2024
    else:
        labels = {value: _qualified(value, name_of(value, entity), entity) for value in shared}
    names = Names()
    return [names.take(labels.get(value, name)) for value, name in zip(values, plain, strict=True)]


def name_of(value: Value, entity: Entity) -> str:
    """`entity` is what the value is read against."""
    if not isinstance(value, Field):
        return _phrase(value, entity)
    attribute = value.attribute
    return _words(attribute.name) if attribute.is_name_taught else attribute.column


def role_name(path: Path, entity: Entity) -> str:
    """What the entity at the end of a path is to the row at its start."""
    return "_".join((path and path[-1].up and path[-1].link.role) or entity.words)


def _qualified(value: Value, name: str, entity: Entity) -> str:
    match value:
        case Field(attribute, path) if path:
            return f"{role_name(path, attribute.entity)}_{name}"
        case Period(date):
            return f"{_phrase(date, entity)}_{name}"
        case Aggregate(path=path) if path and not value.where:
            return _prefixed("_".join(path[-1].link.role or path[-1].target.words), name)
        case Scalar() if not _rows_of(value):
            return f"overall_{name}"
    return "_".join(filter(None, (name, _rows_of(value))))


def _rows_of(figure: Value) -> str:
    """A short name for the rows that a figure keeps, if it keeps only some."""
    match figure:
        case Aggregate(where=tests):
            return _tests(tests)
        case Arithmetic(_, left, _):
            return _rows_of(left)
        case Scalar(Query(source=Groups(members=Things(where=tests)))):
            return _tests(tests)
    return ""


def _tests(tests: tuple[Condition, ...]) -> str:
    return "_".join(filter(None, map(_test, tests)))


def _test(test: Condition) -> str:
    match test:
        case During(_, start, end):
            return _span(start, end)
        case OneOf(_, options):
            return "_or_".join(map(_words, options))
        case Matches(text=text):
            return _words(text)
        case Compare(_, operator, Literal(limit)):
            return "_".join(filter(None, (_LIMITS.get(operator), _words(limit))))
        case IsTrue(Field(attribute)):
            return "_".join(attribute.words).removeprefix("is_")
        case Present(Field(attribute)):
            return "_".join(("with", *attribute.words))
        case Related(_, things):
            return _tests(things.where) or "_".join(("with", *things.entity.words))
        case Not(inner) if name := _test(inner):
            return f"without{name[4:]}" if name.startswith("with_") else f"not_{name}"
        case AllOf(parts):
            return _tests(parts)
    return ""


def _words(stored: object) -> str:
    """Stored text with nothing in it that a driver or a spreadsheet would act on."""
    return "_".join(re.findall(r"\w+(?:[.-]\d+)*", str(stored)))


def _span(start: dt.date | None, end: dt.date | None) -> str:
    """A half-open range, labelled as a period if it is one."""
    if start is None or end is None:
        return f"from_{start:%Y-%m-%d}" if start else f"before_{end:%Y-%m-%d}" if end else ""
    months = (end.year - start.year) * 12 + end.month - start.month
    if start.day == end.day == 1 and months in (1, 3, 12) and (start.month - 1) % months == 0:
        part = {1: f"-{start.month:02}", 3: f"-Q{start.month // 3 + 1}", 12: ""}[months]
        return f"{start.year}{part}"
    last = end if isinstance(end, dt.datetime) else end - dt.timedelta(days=1)
    return "_to_".join(dict.fromkeys(f"{day:%Y-%m-%d}" for day in (start, last)))


def _phrase(value: Value, entity: Entity) -> str:
    match value:
        case Field(attribute):
            return "_".join(attribute.words) or attribute.column
        case Thing(target, path):
            return role_name(path, target)
        case Aggregate(function, inner, path):
            end = path[-1].target if path else entity
            subject = "_".join(end.words) if inner is None else _phrase(inner, end)
            if function is Function.COUNT:
                return f"{subject}_count"
            if function is Function.SUM and subject == "sales":
                return subject
            return _prefixed(_PREFIXES.get(function, f"p{function.percentile}"), subject)
        case Arithmetic(Operation.BAND, left):
            return f"{_phrase(left, entity)}_from"
        case Arithmetic(Operation.MULTIPLY, Arithmetic(Operation.DIVIDE, part), Literal(size)):
            return f"{_phrase(part, entity)}_per_{_words(size)}"
        case Arithmetic(Operation.MULTIPLY, Field() as left, Field() as right) if (
            "price" in left.attribute.words or "price" in right.attribute.words
        ):
            words = set(entity.words)
            return "sales" if words & _SELLING and not words & _BUYING else "value"
        case Arithmetic(Operation.MULTIPLY | Operation.DIVIDE as operation, left, Literal(factor)):
            return f"{_phrase(left, entity)}_{_CONNECTIVES[operation]}_{_words(factor)}"
        case Arithmetic(operation, left, right):
            if operation in _RESULTS:
                return _RESULTS[operation]
            return f"{_phrase(left, entity)}_{_CONNECTIVES[operation]}_{_phrase(right, entity)}"
        case Elapsed(unit):
            return f"{unit}s"
        case Period(_, grain):
            return _GRAINS.get(grain, grain.value)
        case Window(Frame.RANK | Frame.RANK_FROM_LOWEST):
            return "rank"
        case Literal(str()):
            return "kind"
        case Window(frame, inner):
            return _prefixed(_PREFIXES[frame], _phrase(inner, entity))
        case Scalar(query) if query.outputs:
            return _phrase(query.outputs[0], query.source.entity)
    return "value"


def _prefixed(prefix: str, subject: str) -> str:
    return subject if subject.split("_")[0] == prefix else f"{prefix}_{subject}"

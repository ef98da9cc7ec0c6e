"""Readable names for columns."""

from __future__ import annotations

from collections import Counter

from nldb.domain.model import Entity, Path
from nldb.logic.form import (
    Aggregate,
    Arithmetic,
    Elapsed,
    Field,
    Frame,
    Function,
    Grain,
    Operation,
    Period,
    Scalar,
    Thing,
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
    Frame.RUNNING: "running",
    Frame.PREVIOUS: "previous",
}
_CONNECTIVES = {Operation.ADD: "plus", Operation.MULTIPLY: "times", Operation.DIVIDE: "per"}
_RESULTS = {
    Operation.SUBTRACT: "difference",
    Operation.PERCENT: "percent",
    Operation.GROWTH: "growth_percent",
}
_GRAINS = {Grain.WEEKDAY: "weekday", Grain.MONTH_OF_YEAR: "month", Grain.HOUR: "hour"}


def result_labels(values: list[Value], entity: Entity) -> list[str]:
    """A different label for each value. Where two would agree, each says whose it is."""
    plain = [name_of(value, entity) for value in values]
    uses = Counter(name.lower() for name in plain)
    names = Names()
    return [
        names.take(_qualified(value, name, entity) if uses[name.lower()] > 1 else name)
        for value, name in zip(values, plain, strict=True)
    ]


def name_of(value: Value, entity: Entity) -> str:
    """`entity` is what the value is read against."""
    return value.attribute.column if isinstance(value, Field) else _phrase(value, entity)


def role_name(path: Path, entity: Entity) -> str:
    """What the entity at the end of a path is to the row at its start."""
    return "_".join((path and path[-1].up and path[-1].link.role) or entity.words)


def _qualified(value: Value, name: str, entity: Entity) -> str:
    match value:
        case Field(attribute, path) if path:
            return f"{role_name(path, attribute.entity)}_{name}"
        case Period(date):
            return f"{_phrase(date, entity)}_{name}"
    return name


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
            return _prefixed(_PREFIXES[function], subject)
        case Arithmetic(operation, left, right):
            if operation in _RESULTS:
                return _RESULTS[operation]
            return f"{_phrase(left, entity)}_{_CONNECTIVES[operation]}_{_phrase(right, entity)}"
        case Elapsed(unit):
            return f"{unit}s"
        case Period(_, grain):
            return _GRAINS.get(grain, grain.value)
        case Window(frame, inner):
            return _prefixed(_PREFIXES[frame], _phrase(inner, entity))
        case Scalar(query) if query.outputs:
            return _phrase(query.outputs[0], query.source.entity)
    return "value"


def _prefixed(prefix: str, subject: str) -> str:
    return subject if subject.split("_")[0] == prefix else f"{prefix}_{subject}"

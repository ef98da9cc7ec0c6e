"""What a value is made of, and how it reads from another entity."""

from __future__ import annotations

from nldb.domain.model import Attribute, Grades, Kind, Path
from nldb.logic.form import (
    Aggregate,
    Arithmetic,
    Elapsed,
    Field,
    Function,
    Grain,
    Period,
    Scalar,
    Thing,
    Value,
    Window,
)

ROWS_OF_A_KIND = 5
# Each of these lies within one of every later grain.
_NESTED_GRAINS = (Grain.DAY, Grain.MONTH, Grain.QUARTER, Grain.HALF, Grain.YEAR, Grain.DECADE)
_NAMED_BY_CYCLE = {Grain.WEEKDAY: (Grain.DAY,), Grain.MONTH_OF_YEAR: (Grain.DAY, Grain.MONTH)}


def encloses(outer: Value, inner: Value) -> bool:
    """Whether both are periods of one date, and each of the second lies in one of the first."""
    if type(outer) is not Period or type(inner) is not Period or outer.value != inner.value:
        return False
    if inner.grain in _NAMED_BY_CYCLE.get(outer.grain, ()):
        return True
    grains = _NESTED_GRAINS
    return inner.grain in grains and outer.grain in grains[grains.index(inner.grain) :]


def joined(first: Path, second: Path) -> Path:
    """One path after another, where a step and its way back lead to the same row."""
    while first and second and first[-1] == second[0].back:
        first, second = first[:-1], second[1:]
    return first + second


def seen_from(path: Path, value: Value) -> Value:
    """A value of the row at the end of a path, as a value of the row at its start."""
    if not path:
        return value
    match value:
        case Field():
            return Field(value.attribute, joined(path, value.path))
        case Thing():
            return Thing(value.entity, joined(path, value.path))
        case Aggregate():
            reach = path + value.path
            return Aggregate(value.function, value.value, reach, value.where, value.distinct)
        case Arithmetic():
            left, right = seen_from(path, value.left), seen_from(path, value.right)
            return Arithmetic(value.operation, left, right)
        case Elapsed():
            return Elapsed(value.unit, seen_from(path, value.start), seen_from(path, value.end))
        case Period():
            return Period(seen_from(path, value.value), value.grain)
    return value


def attribute_of(value: Value | None) -> Attribute | None:
    """The attribute whose scale and unit a value keeps, if there is one."""
    if type(value) is Field:
        return value.attribute
    if type(value) is Aggregate and value.function is not Function.COUNT:
        return attribute_of(value.value)
    if type(value) is Scalar:
        return attribute_of(value.query.outputs[0])
    return None


def grades_of(value: Value) -> Grades | None:
    """The order that a value sorts in, if it is one such as low, medium, high."""
    if type(value) is Thing and len(value.entity.shown) == 1:
        return value.entity.shown[0].grades
    attribute = attribute_of(value)
    return attribute.grades if attribute else None


def kind_of(value: Value) -> Kind:
    if attribute := attribute_of(value):
        return attribute.kind
    if type(value) is Thing:
        return Kind.LABEL
    return Kind.CATEGORY if type(value) is Period else Kind.MEASURE


def is_kind(value: Value) -> bool:
    """Whether it sorts rows into kinds, as a category does, or a title that many of them share."""
    label = attribute_of(value)
    if label is None or (label,) != label.entity.labels:
        return kind_of(value) is Kind.CATEGORY
    is_repeated = 0 < ROWS_OF_A_KIND * label.distinct_count <= label.entity.row_count
    return is_repeated or label.kind is Kind.CATEGORY


def is_number(value: Value) -> bool:
    if attribute := attribute_of(value):
        return attribute.is_numeric
    return not isinstance(value, Thing | Period)


def path_of(value: Value) -> Path:
    """The way to the row that a value is read from."""
    if isinstance(value, Field | Thing):
        return value.path
    return path_of(value.value) if type(value) is Period else ()


def is_summary(value: Value) -> bool:
    if type(value) is Arithmetic:
        return is_summary(value.left) or is_summary(value.right)
    if type(value) is Elapsed:
        return is_summary(value.start) or is_summary(value.end)
    return isinstance(value, Aggregate | Window)

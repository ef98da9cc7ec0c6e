"""Aggregate functions over the members of a scope."""

from __future__ import annotations

from collections.abc import Sequence

from sqlalchemy import and_

from nldb.domain.model import Storage
from nldb.logic.form import Aggregate, Function, Literal, Thing, Value
from nldb.logic.values import grades_of
from nldb.sql.conditions import all_of
from nldb.sql.elements import Expression, Template, constant
from nldb.sql.errors import UnsupportedForm
from nldb.sql.grades import extreme_grade
from nldb.sql.layer import Layer
from nldb.sql.scope import Scope
from nldb.sql.storage import storage_of
from nldb.sql.values import identity, only_if, operand, ordered, over, witness

_ZERO_WHEN_EMPTY = (Function.COUNT, Function.SUM)


class Summary:
    """Sums up members in groups. It goes by no path: the members are the rows to be counted."""

    def __init__(
        self, members: Scope, partition: list[Expression], aggregates: Sequence[Aggregate]
    ) -> None:
        self._partition = partition
        if any(_needs_numbering(members, aggregate) for aggregate in aggregates):
            members = layer = Layer(members, "numbered")
            partition = [layer.export(term, getattr(term, "name", "part")) for term in partition]
        self.members = members
        self.partition = partition
        members.block.group_by.update(dict.fromkeys(partition))
        reads_rows = members.block.where or any(each.value or each.where for each in aggregates)
        if reads_rows and partition and members.has_scattered_index(partition[0]):
            members.block.sorts_to_group = True

    def call(self, aggregate: Aggregate) -> Expression:
        """The aggregate function. A sum of nothing is still NULL."""
        members, function = self.members, aggregate.function
        if _needs_numbering(members, aggregate):
            assert isinstance(members, Layer)
            if function is Function.MEDIAN:
                return self._median(members, aggregate)
            if function is Function.DEVIATION:
                return self._deviation(members, aggregate)
            if function.percentile:
                return self._percentile(members, aggregate, function.percentile)
            return self._count_of_things(members, aggregate)
        if aggregate == Aggregate(Function.COUNT):
            weight = members.weight
            return Template("count(*)") if weight is None else Template("sum({0})", weight)
        subject = argument(members, aggregate)
        if function is Function.AVERAGE:
            pattern = members.flavour.average
        else:
            name = {Function.MINIMUM: "min", Function.MAXIMUM: "max"}.get(function, function)
            if name in ("min", "max") and (grades := grades_of(aggregate)):
                return extreme_grade(members.flavour, name, subject, grades)
            pattern = f"{name}({{0}})"
        if counts_once(aggregate):
            pattern = pattern.replace("(", "(DISTINCT ", 1)
        return Template(pattern, subject)

    def _in_order(self, layer: Layer, aggregate: Aggregate) -> tuple[Expression, ...]:
        """A member's value, its position from 1, and how many values there are."""
        subject = _every_value(layer.inner, aggregate)
        order = ordered(layer.flavour, [subject], descending=False)
        position = layer.export(over(Template("row_number()"), self._partition, order), "position")
        size = layer.export(over(Template("count({0})", subject), self._partition, []), "size")
        return layer.export(subject, "value"), position, size

    def _median(self, layer: Layer, aggregate: Aggregate) -> Expression:
        value, position, size = self._in_order(layer, aggregate)
        is_middle = Template("2 * {0} BETWEEN {1} AND {1} + 2", position, size)
        return Template(layer.flavour.average, only_if(is_middle, value))

    def _percentile(self, layer: Layer, aggregate: Aggregate, percent: int) -> Expression:
        """The two values nearest the wanted position, each weighted by its nearness."""
        value, position, size = self._in_order(layer, aggregate)
        hundred = f"100{layer.flavour.real[1:]}"
        distance = Template(
            f"abs({hundred} * ({{0}} - 1) - {percent} * ({{1}} - 1))", position, size
        )
        weighted = only_if(distance < constant(100), Template("{0} * (100 - {1})", value, distance))
        return Template(f"sum({{0}}) / {hundred}", weighted)

    def _deviation(self, layer: Layer, aggregate: Aggregate) -> Expression:
        """From the distances to the mean, as sums of squares lose precision."""
        subject = _every_value(layer.inner, aggregate)
        mean = over(Template(layer.flavour.average, subject), self._partition, [])
        distance = layer.export(Template("{0} - {1}", subject, mean), "distance")
        return Template("sqrt(sum({0} * {0}) / nullif(count({0}) - 1, 0))", distance)

    def _count_of_things(self, layer: Layer, aggregate: Aggregate) -> Expression:
        """COUNT(DISTINCT) takes one column, so things with a longer key are numbered first."""
        inner, thing = layer.inner, aggregate.value
        assert thing is not None
        counted = and_(witness(inner, thing).is_not(None), all_of(inner, aggregate.where))
        serial = only_if(counted, over(Template("dense_rank()"), [], identity(inner, thing)))
        return Template("count(DISTINCT {0})", layer.export(serial, "serial"))


def argument(scope: Scope, aggregate: Aggregate) -> Expression:
    """What one member gives to an aggregate: NULL if it gives nothing."""
    subject = _subject(scope, aggregate.function, aggregate.value)
    return only_if(all_of(scope, aggregate.where), subject) if aggregate.where else subject


def _every_value(scope: Scope, aggregate: Aggregate) -> Expression:
    if aggregate.distinct:
        raise UnsupportedForm(f"A {aggregate.function} is of all values, not the different ones.")
    return argument(scope, aggregate)


def needs_every_value(function: Function) -> bool:
    """Whether a summary cannot be worked out from those of its parts."""
    return function in (Function.MEDIAN, Function.DEVIATION) or bool(function.percentile)


def counts_once(aggregate: Aggregate) -> bool:
    """Whether equal values count as one."""
    if isinstance(aggregate.value, Thing):
        return bool(aggregate.value.path)
    return aggregate.distinct and aggregate.value is not None


def zero_when_empty(aggregate: Aggregate, expression: Expression) -> Expression:
    if aggregate.function in _ZERO_WHEN_EMPTY:
        return Template("coalesce({0}, 0)", expression)
    return expression


def total(aggregate: Aggregate, call: Expression) -> Expression:
    """An aggregate's value, given its function."""
    return call if aggregate.function is Function.COUNT else zero_when_empty(aggregate, call)


def _subject(scope: Scope, function: Function, value: Value | None) -> Expression:
    if function is Function.COUNT:
        if value is None or value == Thing(scope.entity) or isinstance(value, Literal):
            return constant(1)
        return identity(scope, value)[0]
    if value is None or isinstance(value, Thing):
        raise UnsupportedForm(f"A {function} needs a value.")
    if function not in (Function.MINIMUM, Function.MAXIMUM):
        return operand(scope, value)
    if storage_of(value) is Storage.UNSETTLED_DATE:
        raise UnsupportedForm("Dates whose day and month are unsettled cannot be put in order.")
    return scope.term(value)


def _needs_numbering(scope: Scope, aggregate: Aggregate) -> bool:
    value = aggregate.value
    if aggregate.function is Function.COUNT and isinstance(value, Thing) and value.path:
        return len(scope.planner.key_of(value.entity)) > 1
    return needs_every_value(aggregate.function)

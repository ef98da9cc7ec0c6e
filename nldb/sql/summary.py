"""Aggregate functions over the members of a scope."""

from __future__ import annotations

from collections.abc import Sequence

from sqlalchemy import and_

from nldb.domain.model import Storage
from nldb.logic.form import Aggregate, Function, Literal, Thing, Value
from nldb.sql.conditions import all_of
from nldb.sql.elements import Expression, Template, constant
from nldb.sql.errors import UnsupportedForm
from nldb.sql.layer import Layer
from nldb.sql.scope import Scope
from nldb.sql.storage import storage_of
from nldb.sql.values import identity, number, only_if, ordered, over, witness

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
            return self._count_of_things(members, aggregate)
        if aggregate == Aggregate(Function.COUNT):
            weight = members.weight
            return Template("count(*)") if weight is None else Template("sum({0})", weight)
        subject = argument(members, aggregate)
        if function is Function.AVERAGE:
            pattern = members.flavour.average
        else:
            name = {Function.MINIMUM: "min", Function.MAXIMUM: "max"}.get(function, function)
            pattern = f"{name}({{0}})"
        if counts_once(aggregate):
            pattern = pattern.replace("(", "(DISTINCT ", 1)
        return Template(pattern, subject)

    def _median(self, layer: Layer, aggregate: Aggregate) -> Expression:
        if aggregate.distinct:
            raise UnsupportedForm("A median is taken of all values, not of the different ones.")
        subject = argument(layer.inner, aggregate)
        order = ordered(layer.flavour, [subject], descending=False)
        position = layer.export(over(Template("row_number()"), self._partition, order), "position")
        size = layer.export(over(Template("count({0})", subject), self._partition, []), "size")
        is_middle = Template("2 * {0} BETWEEN {1} AND {1} + 2", position, size)
        return Template(layer.flavour.average, only_if(is_middle, layer.export(subject, "value")))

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
        return number(scope, value)
    if storage_of(value) is Storage.UNSETTLED_DATE:
        raise UnsupportedForm("Dates whose day and month are unsettled cannot be put in order.")
    return scope.term(value)


def _needs_numbering(scope: Scope, aggregate: Aggregate) -> bool:
    value = aggregate.value
    if aggregate.function is Function.COUNT and isinstance(value, Thing) and value.path:
        return len(scope.planner.key_of(value.entity)) > 1
    return aggregate.function is Function.MEDIAN

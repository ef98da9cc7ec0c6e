"""Putting a test to a value, which makes it a condition of the form."""

from __future__ import annotations

import datetime as dt
import math
from dataclasses import replace

from nldb.domain.model import Attribute, Kind, Storage
from nldb.domain.paths import is_to_one
from nldb.language.dates import Range, Recurring
from nldb.language.dates.periods import period
from nldb.language.meanings import Comparator, Degree, Quantity, Term, Text, When
from nldb.language.measures import (
    PLAIN_ADJECTIVES,
    fits_degree,
    is_descending,
    is_money,
    measures_in,
    tidy,
)
from nldb.language.vocabulary import word_class
from nldb.language.wording import cue_phrases
from nldb.logic.form import (
    AllOf,
    Arithmetic,
    Compare,
    Condition,
    During,
    Elapsed,
    Field,
    Function,
    Grain,
    Groups,
    IsTrue,
    Literal,
    Matches,
    OneOf,
    Operation,
    Operator,
    Period,
    Position,
    Present,
    Scalar,
    Set,
    Thing,
    Things,
    Value,
)
from nldb.logic.sets import all_of, any_of, follow, is_whole, negate, rows_of
from nldb.logic.values import attribute_of, is_number, is_summary, kind_of, seen_from
from nldb.parsing.drafts import (
    Between,
    Both,
    Combined,
    Comparison,
    Either,
    Filled,
    Multiple,
    Negated,
    Norm,
    Pattern,
    Predicate,
    Total,
)
from nldb.parsing.grammar import Options
from nldb.parsing.scene import Scene, has_namesake, noted, remembered, routes
from nldb.parsing.semantics.grounding import place, scalar, total_query
from nldb.parsing.semantics.times_of_day import at_time_of_day
from nldb.words.units import DATE_UNITS, magnitude, unit_named

AT_LEAST = Comparator(Degree(""), inclusive=True)
AT_MOST = Comparator(Degree("", more=False), inclusive=True)
_YEARS = range(1500, 2200)


def parts_of(condition: Condition) -> tuple[Condition, ...]:
    return condition.parts if type(condition) is AllOf else (condition,)


@remembered
def put_test(scene: Scene, test: Predicate, value: Value, peers: Set) -> Options[Condition]:
    """`peers` is the set that the value is read against: what "average" is the average of."""
    match test:
        case Negated():
            inner = put_test(scene, test.predicate, value, peers)
            return [(negate(condition), features) for condition, features in inner]
        case Both() | Either():
            return [
                (_joined(test, first, second), left + right)
                for first, left in put_test(scene, test.first, value, peers)[:1]
                for second, right in put_test(scene, test.second, value, peers)[:1]
            ]
        case Between(low, high):
            low = Quantity(low.number, low.unit or high.unit)
            low, high = sorted((low, high), key=lambda quantity: quantity.number)
            ends = Both(Comparison(AT_LEAST, low), Comparison(AT_MOST, high))
            return put_test(scene, ends, value, peers)
        case Filled(strictly=True):
            attribute = attribute_of(value)
            return [(Present(value), (f"test:gaps={not attribute or attribute.has_missing}",))]
        case Filled():
            if type(value) is Field and value.attribute.kind is Kind.FLAG:
                return [(IsTrue(value), ("test:flag",))]
            attribute = attribute_of(value)
            if attribute and attribute.kind is Kind.MEASURE and attribute.low == 0:
                some = Compare(value, Operator.GREATER, Literal(0))
                known = [(Present(value), ("test:gaps=True",))] if attribute.has_missing else []
                return [(some, ("test:above-zero",)), *known]
            return put_test(scene, Filled(strictly=True), value, peers)
        case Pattern():
            return _text(value, test.position, test.text)
        case Comparison():
            return _comparison(scene, test, value, peers)
    return []


def _joined(test: Both | Either, first: Condition, second: Condition) -> Condition:
    if isinstance(test, Either):
        return any_of(first, second)
    if type(first) is During and type(second) is During:
        if not first.end and not second.start:
            return During(first.value, first.start, second.end)
        if not first.start and not second.end:
            return During(first.value, second.start, first.end)
    return AllOf(parts_of(first) + parts_of(second))


def _text(value: Value, position: Position, text: str) -> Options[Condition]:
    if type(value) is Thing and value.entity.labels:
        labels = [Field(label, value.path) for label in value.entity.labels]
        labels = {Position.START: labels[:1], Position.END: labels[-1:]}.get(position, labels)
        condition: Condition = Matches(labels[0], position, text)
        for label in labels[1:]:
            condition = any_of(condition, Matches(label, position, text))
        return [(condition, ("test:text&label",))]
    if type(value) is not Field or value.attribute.kind in (Kind.FLAG, Kind.BLOB):
        return []
    if value.attribute.is_numeric and not text.isdigit():
        return []
    if position is Position.WHOLE and value.attribute.storage is not Storage.TEXT:
        return []
    whole = "whole" if position is Position.WHOLE else "part"
    return [(Matches(value, position, text), (f"test:{whole}-text&{value.attribute.kind}",))]


def operator_for(comparator: Comparator, attribute: Attribute | None) -> Operator:
    if comparator.degree is None:
        return Operator.EQUAL
    if is_descending(comparator.degree, attribute):
        return Operator.AT_LEAST if comparator.inclusive else Operator.GREATER
    return Operator.AT_MOST if comparator.inclusive else Operator.LESS


def _comparison(scene: Scene, test: Comparison, value: Value, peers: Set) -> Options[Condition]:
    attribute, operand, degree = attribute_of(value), test.operand, test.comparator.degree
    operator = operator_for(test.comparator, attribute)
    if isinstance(operand, Text):
        return _text(value, Position.WHOLE, operand.text) if degree is None else []
    if isinstance(operand, When):
        if degree is None and (timed := at_time_of_day(scene, value, operand.time)):
            return timed
        if operand.is_ago and degree and degree.adjective not in ("early", "late"):
            longer = degree.more != (degree.adjective in cue_phrases("of recency"))
            operator = operator_for(
                Comparator(Degree("", not longer), test.comparator.inclusive), None
            )
            operand = (
                _in_whole_years(operand, scene.today) if kind_of(value) is Kind.YEAR else operand
            )
        return _time(value, operator, operand)
    if isinstance(operand, Quantity) and kind_of(value) is Kind.DATE:
        return _age(scene, value, test.comparator, operand)
    if isinstance(operand, Quantity) and (aged := _age_by_year(scene, value, test, operand)):
        return aged
    if isinstance(operand, Quantity):
        if degree and degree.adjective in ("early", "late") and _is_stray_year(value, operand):
            return []
        options = _number(value, operator, operand)
        if attribute and attribute.unit in ("cent", "penny") and not operand.unit:
            whole_units = Quantity(tidy(operand.number * 100))
            options += noted(_number(value, operator, whole_units), "test:in-hundreds")
    elif is_number(value) or kind_of(value) is Kind.DATE:
        options = [
            (Compare(value, operator, other), features)
            for other, features in _yardsticks(scene, test, value, operator, peers)
            if other != value
        ]
    else:
        return []
    if degree and attribute and degree.adjective not in PLAIN_ADJECTIVES:
        fits = fits_degree(degree, attribute)
        is_idle = not fits and degree.adjective in ("old", "young") and not attribute.is_temporal
        return noted(options, f"test:on-scale={fits}", *["test:against-scale"] * is_idle)
    return options


def _is_stray_year(value: Value, quantity: Quantity) -> bool:
    """ "Since 2015" sets no limit to an amount, but may to a column of years or of clock times."""
    if quantity.unit or quantity.number not in _YEARS or kind_of(value) is not Kind.MEASURE:
        return False
    attribute = attribute_of(value)
    if attribute is None:
        return True
    are_years = _YEARS.start <= (attribute.low or 0) <= (attribute.high or 0) < _YEARS.stop
    return not are_years and word_class("clock").isdisjoint(attribute.words)


def _in_whole_years(ago: When, today: dt.date) -> When:
    """Against a column of years, "over 5 years ago" goes by the year and not by the day."""
    day = ago.time.start if isinstance(ago.time, Range) else None
    is_whole_years = day and (day.month, day.day) == (today.month, today.day)
    return When(period(day, Grain.YEAR)) if day and is_whole_years else ago


def _time(value: Value, operator: Operator, when: When) -> Options[Condition]:
    value = value.value if type(value) is Period else value
    attribute, time = attribute_of(value), when.time
    if attribute is None or not attribute.is_temporal:
        return []
    if not isinstance(time, Range):
        if operator is not Operator.EQUAL or attribute.kind is Kind.YEAR:
            return []
        if time.grain is Grain.MINUTE or (time.grain is Grain.HOUR and not attribute.has_time):
            return []
        test = _recurring(value, time)
        earlier = [Compare(value, Operator.LESS, Literal(when.before))] if when.before else []
        return [(all_of((*parts_of(test), *earlier)), ("test:recurring",))]
    in_years = (time.start.month, time.start.day, time.end.month, time.end.day) == (1, 1, 1, 1)
    if attribute.kind is Kind.YEAR and not in_years:
        return []
    start, end = {
        Operator.EQUAL: (time.start, time.end),
        Operator.LESS: (None, time.start),
        Operator.AT_MOST: (None, time.end),
        Operator.GREATER: (time.end, None),
        Operator.AT_LEAST: (time.start, None),
    }[operator]
    return [(During(value, start, end), (f"test:time&{_range_fit(attribute, time.start.year)}",))]


def _recurring(date: Value, time: Recurring) -> Condition:
    label = Period(date, time.grain)
    if time.grain is not Grain.DAY_OF_YEAR or len(set(time.labels)) == 1:
        return OneOf(label, tuple(dict.fromkeys(time.labels)))
    first, last = map(str, time.labels)
    since = Compare(label, Operator.AT_LEAST, Literal(first))
    until = Compare(label, Operator.AT_MOST, Literal(last))
    return AllOf((since, until)) if first < last else any_of(since, until)  # over the new year


def _age(scene: Scene, value: Value, comparator: Comparator, age: Quantity) -> Options[Condition]:
    """ "Older than 30 days": a date, by how long ago it was."""
    degree, unit = comparator.degree, age.unit.name if age.unit else "year"
    if degree is None or unit not in DATE_UNITS or abs(age.number) > 50_000:
        return []
    if not age.unit and (degree.adjective not in ("old", "young") or age.number > 150):
        return []
    older = degree.more == (degree.adjective not in cue_phrases("of recency"))
    features = (f"test:age&{degree.adjective}&{bool(age.unit)}",)
    if unit in ("day", "week"):
        days = int(age.number * (7 if unit == "week" else 1)) - (comparator.inclusive == older)
        edge = scene.today - dt.timedelta(days)
        return [(During(value, None, edge) if older else During(value, edge, None), features)]
    is_tenure = (age.unit and not degree.adjective) or unit == "month"
    inclusive = comparator.inclusive or bool(older and is_tenure)
    operator = operator_for(Comparator(Degree("", older), inclusive), None)
    elapsed = Elapsed(unit, value, Literal(scene.today))
    return [(Compare(elapsed, operator, Literal(age.number)), features)]


def _age_by_year(scene: Scene, year: Value, test: Comparison, age: Quantity) -> Options[Condition]:
    """ "Over 10 years old", where only the year is stored."""
    degree, years = test.comparator.degree, age.number
    if degree is None or kind_of(year) is not Kind.YEAR or not isinstance(years, int):
        return []
    is_age = age.unit.name == "year" if age.unit else degree.adjective in ("old", "young")
    if not is_age or not 0 < years < 1000:
        return []
    older = degree.more == (degree.adjective not in cue_phrases("of recency"))
    operator = operator_for(Comparator(Degree("", not older), test.comparator.inclusive), None)
    then = period(dt.date(scene.today.year - years, 1, 1), Grain.YEAR)
    note = f"test:age&{degree.adjective}&{bool(age.unit)}"
    return [(condition, (note,)) for condition, _ in _time(year, operator, When(then))]


def _holds_fractions(attribute: Attribute | None, percent: float) -> bool:
    """A `fee_pct` up to 0.9 may be just that, but not for one who asks about 20%."""
    if attribute is None or attribute.low is None or attribute.high is None:
        return False
    is_as_named = "percent" in attribute.words and abs(percent) <= 1
    return not (attribute.unit or is_as_named) and -1 <= attribute.low < attribute.high <= 1


def _is_unscaled(attribute: Attribute, number: float) -> bool:
    """Of a column in millions, "over 500" is as it is stored, and "over 500,000" is 0.5."""
    reach = max(abs(attribute.high or 0), abs(attribute.low or 0))
    return magnitude(attribute.words) > 1 and abs(number) >= max(1000, 2 * reach)


def _number(value: Value, operator: Operator, quantity: Quantity) -> Options[Condition]:
    attribute, number, unit = attribute_of(value), quantity.number, quantity.unit
    if not is_number(value) or (attribute and attribute.kind is Kind.DATE):
        return []
    if attribute and attribute.is_stopwatch and not unit:
        return []  # nobody thinks of such a time in seconds
    if attribute and attribute.kind is Kind.YEAR:
        if unit or not isinstance(number, int) or not 1 <= number < 9999:
            return []
        year = Range(dt.date(number, 1, 1), dt.date(number + 1, 1, 1), Grain.YEAR, True)
        return _time(value, operator, When(year))
    if type(value) is Elapsed and not _is_age(value):
        value, operator = _in_whole_units(value, operator, quantity)
    features = [f"test:{'equal' if operator is Operator.EQUAL else 'order'}&{_sort_of(value)}"]
    if unit:
        own = unit_named(
            value.unit if type(value) is Elapsed else (attribute and attribute.unit) or ""
        )
        if unit.name == "percent" and _holds_fractions(attribute, number):
            number = tidy(number / 100)
            features.append("test:unit=fits")
        elif own and own.dimension == unit.dimension:
            number = tidy(number * unit.size / own.size)
            features.append("test:unit=fits")
        elif own or _sort_of(value) == "count":
            return []
        elif unit.dimension.startswith("money"):
            features.append(f"test:money={not attribute or is_money(attribute)}")
        else:
            features.append(f"test:unit={measures_in(attribute, unit)}")
    if attribute and _is_unscaled(attribute, number) and _sort_of(value) != "count":
        number = tidy(number / magnitude(attribute.words))
    if type(value) is Field:
        features.append(f"test:number&{_range_fit(value.attribute, number)}")
    elif _sort_of(value) == "count":
        if not isinstance(number, int):
            return []
        features.append(f"test:count&digits={min(len(str(number)), 4)}")
    return [(Compare(value, operator, Literal(number)), tuple(features))]


def _is_age(lasted: Elapsed) -> bool:
    start = attribute_of(lasted.start)
    return start is not None and not word_class("birth").isdisjoint(start.words)


def _in_whole_units(lasted: Elapsed, operator: Operator, limit: Quantity) -> tuple[Value, Operator]:
    """Years and months are counted whole, so two of them and a day are already "over two"."""
    if limit.unit and limit.unit.name in DATE_UNITS and lasted.unit in ("year", "month"):
        lasted = replace(lasted, unit=limit.unit.name)
    if lasted.unit not in ("year", "month") or not isinstance(limit.number, int):
        return lasted, operator
    begun = {Operator.GREATER: Operator.AT_LEAST, Operator.AT_MOST: Operator.LESS}
    return lasted, begun.get(operator, operator)


def _sort_of(value: Value) -> str:
    return "count" if getattr(value, "function", None) is Function.COUNT else kind_of(value)


def _range_fit(attribute: Attribute, number: float) -> str:
    low, high = attribute.low, attribute.high
    if low is None or high is None:
        return "unknown"
    is_end = any(math.isclose(number, end, rel_tol=1e-6) for end in (low, high))  # 4-byte floats
    if is_end or low <= number <= high:
        return "inside"
    return "near" if low - (high - low) <= number <= high + (high - low) else "far"


def _yardsticks(
    scene: Scene, test: Comparison, value: Value, operator: Operator, peers: Set
) -> Options[Value]:
    """What a value is measured against, where that is not a literal."""
    operand = test.operand
    if isinstance(operand, Multiple):
        plain = _yardsticks(scene, replace(test, operand=operand.of), value, operator, peers)
        factor = Literal(operand.factor)
        return [
            (Arithmetic(Operation.MULTIPLY, factor, one), f) for one, f in plain if one != value
        ]
    if isinstance(operand, Function):
        overall = Scalar(total_query(Total(operand, peers, value), peers))
        return [(overall, ("against:peers",))]
    if isinstance(operand, Norm):
        return _among_peers(scene, operand, value, peers)
    if isinstance(operand, Total | Combined):
        figure = scalar(operand)
        if figure is None or (kind_of(figure) is Kind.DATE) != (kind_of(value) is Kind.DATE):
            return []
        return [(figure, (f"against:total&same={attribute_of(figure) is attribute_of(value)}",))]
    if isinstance(operand, Term) and is_whole(operand.source) and isinstance(peers, Things):
        other = operand.value
        if type(other) is Thing:
            if other.entity is not peers.entity or not other.path:
                return []
            other = seen_from(other.path, value)
        if is_number(other) != is_number(value):
            return []
        if {kind_of(value), kind_of(other)} == {Kind.IDENTIFIER, Kind.MEASURE}:
            return []
        if kind_of(value) is Kind.DATE and kind_of(other) is Kind.CATEGORY:
            return []  # "sent by channel" is no deadline
        alike = f"against:column&{kind_of(other) is kind_of(value)}"
        return [
            (seen_from(path, other), (*features, alike))
            for path, features in routes(scene, peers.entity, operand.source.entity)
            if is_to_one(path)
        ]
    if isinstance(operand, Term):
        if is_number(operand.value) != is_number(value) or type(operand.value) is Thing:
            return []
        alike = f"against:term&same={attribute_of(operand.value) is attribute_of(value)}"
        return noted(_extremes(test.quantifier, operand.source, operand.value, operator), alike)
    if isinstance(operand, Things | Groups) and not is_whole(operand):
        if has_namesake(scene, operand, peers.entity):
            return []
        options: Options[Value] = []
        for path, features in routes(scene, operand.entity, peers.entity)[:1]:
            others: Set = follow(rows_of(operand), path)
            if isinstance(peers, Groups):
                others = Groups(others, peers.keys)
            note = f"against:things&same={not path}"
            options += noted(_extremes(test.quantifier, others, value, operator), *features, note)
        return options
    return []


def _among_peers(scene: Scene, norm: Norm, value: Value, peers: Set) -> Options[Value]:
    if isinstance(peers, Groups):
        return []
    if norm.measure and attribute_of(norm.measure.value) is not attribute_of(value):
        return []
    everyone = Things(peers.entity)
    figure = total_query(Total(norm.function, everyone, value), everyone)
    return [
        (Scalar(figure, (shared,)), features)
        for shared, features in place(scene, norm.shared, everyone, None)
        if not is_summary(shared) and shared not in (value, Thing(peers.entity))
    ]


def _extremes(word: str, others: Set, value: Value, operator: Operator) -> Options[Value]:
    """More than all of them is more than their maximum; more than some, than their minimum."""
    above = operator in (Operator.GREATER, Operator.AT_LEAST)
    return [
        (Scalar(total_query(Total(function, others, value), others)), (f"against:{how}&{word}",))
        for function, how in (
            (Function.MAXIMUM if above else Function.MINIMUM, "all"),
            (Function.MINIMUM if above else Function.MAXIMUM, "some"),
        )
        if how == "all" or word not in ("none", "every")
    ]

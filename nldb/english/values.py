"""Values as noun phrases with no article: "average price", "number of orders"."""

from __future__ import annotations

from typing import TypeGuard

from nldb.domain.model import Kind
from nldb.english.literals import literal, source_attribute
from nldb.english.names import Noun
from nldb.english.phrase import Phrase, listed, listed_phrases
from nldb.english.scope import Scope
from nldb.logic.form import (
    Aggregate,
    Arithmetic,
    Elapsed,
    Field,
    Frame,
    Function,
    Grain,
    Groups,
    Literal,
    Operation,
    Period,
    Scalar,
    Thing,
    Things,
    Value,
    Window,
)
from nldb.words.morphology import plural

ROW_COUNT = Aggregate(Function.COUNT)

_SIGNS = {
    Operation.ADD: "+",
    Operation.SUBTRACT: "\N{MINUS SIGN}",
    Operation.MULTIPLY: "\N{MULTIPLICATION SIGN}",
    Operation.DIVIDE: "\N{DIVISION SIGN}",
}
_SUMMARIES = {Function.SUM: "total", Function.AVERAGE: "average", Function.MEDIAN: "median"}


def value_phrase(value: Value, scope: Scope) -> Phrase:
    match value:
        case Field(attribute, path):
            return Phrase(scope.names.field(attribute, path))
        case Thing(entity, path):
            return Phrase(scope.names.owner(path) if path else scope.names.entity(entity).one)
        case Literal():
            return Phrase(literal(value.value))
        case Aggregate():
            return _aggregate(value, scope)
        case Arithmetic():
            return _arithmetic(value, scope)
        case Elapsed(unit, start, end):
            since = value_phrase(start, scope).closed
            return value_phrase(end, scope).after(f"number of {unit}s from {since} to")
        case Period(date, grain):
            name = _grain(grain)
            default = scope.entity.default_date
            if scope.voice.casual and default and date == Field(default):
                return Phrase(name)
            return value_phrase(date, scope).after(f"{name} of")
        case Window():
            return _window(value, scope)
        case Scalar():
            head, clauses = definite(value, scope)
            return Phrase(head.removeprefix("the "), clauses)


def definite(value: Value, scope: Scope, beside: Value | None = None) -> Phrase:
    """A value with the article it takes when it is compared with `beside`."""
    if isinstance(value, Literal):
        return Phrase(literal(value.value, beside))
    if isinstance(value, Scalar):
        figure = scope.voice.inner_query(value.query)
        if not value.alike:
            return figure
        return Phrase(figure.closed, f"with the same {values_phrase(value.alike, scope).closed}")
    is_own = isinstance(value, Field | Thing | Aggregate)
    return value_phrase(value, scope).after(scope.their if is_own else "the")


def values_phrase(values: tuple[Value, ...], scope: Scope) -> Phrase:
    return listed_phrases([value_phrase(value, scope) for value in values])


def member_noun(scope: Scope) -> Noun:
    """What one member of a set is called: a row by its entity, a group by its keys."""
    members = scope.members
    if isinstance(members, Things):
        return scope.names.entity(members.entity)
    if not members.keys:
        return Noun("total")
    keys = values_phrase(members.keys, Scope(scope.voice, members.members)).closed
    return Noun(f"combination of {keys}" if members.keys[1:] else keys)


def counted_rows(aggregate: Aggregate, scope: Scope, many: bool = True) -> Phrase:
    """The rows that an aggregate ranges over: "orders whose status is open"."""
    inner = _inner_scope(aggregate, scope)._replace(plural=many)
    noun = scope.names.destination(aggregate.path) if aggregate.path else member_noun(inner)
    name = noun.many if many else noun.one
    if not aggregate.path and isinstance(scope.members, Things):
        name = f"{name} (itself)"
    return Phrase(name, scope.voice.clauses(aggregate.where, inner))


def is_row_count(value: Value) -> TypeGuard[Aggregate]:
    return isinstance(value, Aggregate) and value.function is Function.COUNT and not value.value


def names_members(figure: Value) -> bool:
    """Whether saying a figure of a group also says what the group is made of."""
    match figure:
        case Aggregate(_, value, (), ()):
            is_per_member = isinstance(value, Aggregate) and figure.function is not Function.COUNT
            return value is None or (is_per_member and not figure.distinct)
        case Arithmetic(_, left, right):
            return names_members(left) or names_members(right)
        case Window():
            return names_members(figure.value)
    return False


def is_temporal(value: Value) -> bool:
    attribute = source_attribute(value)
    return attribute.is_temporal if attribute else isinstance(value, Period)


def extreme(value: Value, descending: bool) -> str:
    """The superlative that suits a value."""
    if is_temporal(value):
        return "latest" if descending else "earliest"
    attribute = source_attribute(value)
    if attribute and attribute.kind in (Kind.LABEL, Kind.CATEGORY, Kind.TEXT):
        return "alphabetically last" if descending else "alphabetically first"
    return "highest" if descending else "lowest"


def _inner_scope(aggregate: Aggregate, scope: Scope) -> Scope:
    if aggregate.path:
        return Scope(scope.voice, Things(aggregate.path[-1].target))
    members = scope.members
    return Scope(scope.voice, members.members if isinstance(members, Groups) else members)


def _aggregate(aggregate: Aggregate, scope: Scope) -> Phrase:
    if aggregate.value is None:
        return counted_rows(aggregate, scope).after("number of")
    summary = _summary(aggregate, aggregate.value, _inner_scope(aggregate, scope))
    if aggregate.path:
        owner = f"over {scope.their}"
    elif aggregate.where or isinstance(scope.members, Things):
        owner = "over the"
    else:
        return summary
    return counted_rows(aggregate, scope).after(f"{summary.closed} {owner}")


def _summary(aggregate: Aggregate, value: Value, scope: Scope) -> Phrase:
    function, phrase = aggregate.function, value_phrase(value, scope)
    is_noun = isinstance(value, Field | Thing | Period)
    if function is Function.COUNT:
        adjective = "different" if aggregate.distinct else "recorded"
        if is_noun:
            return Phrase(plural(phrase.head), phrase.clauses).after(f"number of {adjective}")
        return _bounded(value, phrase).after(f"number of {adjective} values of")
    word = _SUMMARIES.get(function) or extreme(value, function is Function.MAXIMUM)
    if aggregate.distinct:
        return _bounded(value, phrase).after(f"{word} of the different values of")
    if isinstance(value, Aggregate):
        per = f"per {member_noun(scope).one}"
        if value.value or value.where:
            return phrase.after(f"{word} {per} of the")
        return Phrase(f"{word} {phrase.head} {per}")
    name = f"{word} {phrase.head}"
    is_taken = is_noun and any(name == other.name for other in scope.entity.attributes)
    if is_noun and (is_taken or word in phrase.head.split()):
        return Phrase(f"{'sum' if function is Function.SUM else word} of {plural(phrase.head)}")
    return phrase.after(f"{word} of" if isinstance(value, Arithmetic | Literal) else word)


def _bounded(value: Value, phrase: Phrase) -> Phrase:
    """Bracket a value that has parts, so that it is seen as one."""
    is_whole = isinstance(value, Field | Thing | Literal)
    return phrase if is_whole else Phrase(f"({phrase.open})")


def _arithmetic(value: Arithmetic, scope: Scope) -> Phrase:
    left, right = value_phrase(value.left, scope), value_phrase(value.right, scope)
    if value.operation in _SIGNS:
        sides = _bounded(value.left, left).open, _bounded(value.right, right).open
        return Phrase(f" {_SIGNS[value.operation]} ".join(sides))
    if isinstance(value.left, Arithmetic | Window):
        left = _bounded(value.left, left)
    if isinstance(value.right, Arithmetic):
        right = _bounded(value.right, right)
    part, whole = value.left, value.right
    if value.operation is Operation.GROWTH:
        if isinstance(whole, Window) and (whole.frame, whole.value) == (Frame.PREVIOUS, part):
            return Phrase(f"percentage change in {left.closed} from {_lag(whole, scope)}")
        return right.after(f"percentage by which {left.closed} exceeds")
    if is_row_count(part) and part.where and whole == Aggregate(Function.COUNT, path=part.path):
        return counted_rows(part, scope).after("percentage of")
    return right.after(f"{left.closed} as a percentage of")


def _window(window: Window, scope: Scope) -> Phrase:
    value = value_phrase(window.value, scope)
    name = (_bounded(window.value, value) if isinstance(window.value, Window) else value).closed
    if window.frame is Frame.PREVIOUS:
        return Phrase(f"{name} for {_lag(window, scope)}")
    return Phrase(f"running total of the {name}{_course(window, scope)}")


def _lag(window: Window, scope: Scope) -> str:
    along = window.along
    if along is None or not isinstance(along, Period):
        earlier = "the previous row" if window.lag == 1 else f"{window.lag} rows before"
        return f"{earlier}{_course(window, scope)}"
    period = _axis(along, scope)
    earlier = f"the previous {period}"
    if window.lag != 1:
        earlier = f"{window.lag} {plural(period)} before"
    return f"{earlier}{_within(window, scope)}"


def _axis(along: Value, scope: Scope) -> str:
    """What a window goes by. The period that rows are grouped by need not name its date again."""
    keys = scope.members.keys if isinstance(scope.members, Groups) else ()
    if isinstance(along, Period) and [key for key in keys if isinstance(key, Period)] == [along]:
        return _grain(along.grain)
    return value_phrase(along, scope).closed


def _grain(grain: Grain) -> str:
    return "half-year" if grain is Grain.HALF else grain.value


def _course(window: Window, scope: Scope) -> str:
    along = f" by {_axis(window.along, scope)}" if window.along else ""
    return f"{along}{_within(window, scope)}"


def _within(window: Window, scope: Scope) -> str:
    keys = [value_phrase(key, scope).closed for key in window.within]
    return f" (restarting for each {listed(keys)})" if keys else ""

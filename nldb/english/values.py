"""Values as noun phrases with no article: "average price", "number of orders"."""

from __future__ import annotations

from dataclasses import replace
from typing import TypeGuard

from nldb.domain.model import Kind
from nldb.english.literals import literal, source_attribute
from nldb.english.names import Noun
from nldb.english.phrase import Phrase, listed, listed_phrases, ordinal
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
    Query,
    Scalar,
    Thing,
    Things,
    Value,
    Window,
)
from nldb.logic.node import walk
from nldb.logic.values import grades_of
from nldb.words.morphology import plural

ROW_COUNT = Aggregate(Function.COUNT)

_SIGNS = {
    Operation.ADD: "+",
    Operation.SUBTRACT: "\N{MINUS SIGN}",
    Operation.MULTIPLY: "\N{MULTIPLICATION SIGN}",
    Operation.DIVIDE: "\N{DIVISION SIGN}",
}
_SUMMARIES = {
    Function.SUM: "total",
    Function.AVERAGE: "average",
    Function.MEDIAN: "median",
    Function.DEVIATION: "standard deviation of the",
}
RANKS = (Frame.RANK, Frame.RANK_FROM_LOWEST)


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
    match value:
        case Arithmetic(Operation.MULTIPLY, Literal(factor), Scalar() as figure_of_all):
            return definite(figure_of_all, scope).after(f"{literal(factor)} times")
    if isinstance(value, Scalar):
        figure = scope.voice.inner_query(value.query)
        if not value.alike:
            return figure
        return Phrase(figure.closed, f"with the same {values_phrase(value.alike, scope).closed}")
    is_own = isinstance(value, Field | Thing | Aggregate)
    return value_phrase(value, scope).after(scope.their if is_own else "the")


def values_phrase(values: tuple[Value, ...], scope: Scope) -> Phrase:
    if compared := side_by_side(values, scope):
        name, (*others, last) = compared
        return Phrase(f"{name} {', of those '.join(others)}, and of those", last)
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
        case Aggregate():
            return not figure.path
        case Arithmetic(_, left, right):
            return names_members(left) or names_members(right)
        case Window():
            return names_members(figure.value)
    return False


def is_per_member(figure: Value) -> bool:
    """Whether a figure sums up another that each member has: "average orders per customer"."""
    if not isinstance(figure, Aggregate) or not isinstance(figure.value, Aggregate):
        return False
    return figure.function is not Function.COUNT and not figure.distinct


def rows_preposition(figure: Value) -> str:
    """As in "the average price of products" and "the number of different cities among them"."""
    if not isinstance(figure, Aggregate) or figure.value is None:
        return "of"
    if figure.function is Function.COUNT:
        return "among"
    return "of" if isinstance(figure.value, Field | Arithmetic) else "for"


def is_temporal(value: Value) -> bool:
    attribute = source_attribute(value)
    return attribute.is_temporal if attribute else isinstance(value, Period)


def extreme(value: Value, descending: bool) -> str:
    """The superlative that suits a value."""
    if is_temporal(value):
        return "latest" if descending else "earliest"
    attribute = source_attribute(value)
    is_text = attribute and attribute.kind in (Kind.LABEL, Kind.CATEGORY, Kind.TEXT)
    if is_text and not grades_of(value):
        return "alphabetically last" if descending else "alphabetically first"
    return "highest" if descending else "lowest"


def _inner_scope(aggregate: Aggregate, scope: Scope) -> Scope:
    if aggregate.path:
        return Scope(scope.voice, Things(aggregate.path[-1].target))
    groups = scope.members
    if not isinstance(groups, Groups):
        return Scope(scope.voice, groups)
    members = groups.members
    if isinstance(members, Groups):  # "per city, by country" need not say the country twice
        own = tuple(key for key in members.keys if key not in groups.keys)
        members = replace(members, keys=own or members.keys)
    return Scope(scope.voice, members)


def _aggregate(aggregate: Aggregate, scope: Scope) -> Phrase:
    if aggregate.value is None:
        return counted_rows(aggregate, scope).after("number of")
    summary = _summary(aggregate, aggregate.value, _inner_scope(aggregate, scope))
    is_of_members = isinstance(scope.members, Groups) and not (aggregate.path or aggregate.where)
    if is_of_members and (scope.rows_said or is_per_member(aggregate)):
        return summary
    if _names_its_rows(aggregate, scope):
        return summary
    return counted_rows(aggregate, scope).after(f"{summary.closed} {rows_preposition(aggregate)}")


def _names_its_rows(aggregate: Aggregate, scope: Scope) -> bool:
    """The total of price times quantity is plainly that of the one table that has both."""
    path, product = aggregate.path, aggregate.value
    if not _is_product(product) or aggregate.where or aggregate.function is not Function.SUM:
        return False
    way = scope.names.way(path) if path else None
    own = [part.attribute for part in walk(product) if isinstance(part, Field) and not part.path]
    is_plain = way is not None and way == scope.names.entity(path[-1].target)
    return is_plain and scope.names.is_only_owner(path[-1].target, own)


def _is_product(value: Value | None) -> bool:
    return isinstance(value, Arithmetic) and value.operation is Operation.MULTIPLY


def _summary(aggregate: Aggregate, value: Value, scope: Scope) -> Phrase:
    function, phrase = aggregate.function, value_phrase(value, scope)
    is_noun = isinstance(value, Field | Thing | Period)
    if function is Function.COUNT:
        adjective = "different" if aggregate.distinct else "recorded"
        if is_noun:
            return Phrase(plural(phrase.head), phrase.clauses).after(f"number of {adjective}")
        return _bounded(value, phrase).after(f"number of {adjective} values of")
    word = _SUMMARIES.get(function) or extreme(value, function is Function.MAXIMUM)
    if function.percentile:
        word = f"{ordinal(function.percentile)} percentile of the"
    if aggregate.distinct:
        return _bounded(value, phrase).after(f"{word} of the different values of")
    if isinstance(value, Aggregate):
        return Phrase(f"{word} {phrase.closed} per {member_noun(scope).one}")
    name = f"{word} {phrase.head}"
    is_taken = is_noun and any(name == other.name for other in scope.entity.attributes)
    if is_noun and (is_taken or word in phrase.head.split()):
        if function is Function.SUM:
            return phrase.after("combined")
        return Phrase(f"{word} of {plural(phrase.head)}")
    if isinstance(value, Arithmetic):
        phrase = _bounded(value, phrase)
    return phrase.after(f"{word} of" if isinstance(value, Literal) else word)


def _bounded(value: Value, phrase: Phrase) -> Phrase:
    """Bracket a value that has parts, so that it is seen as one."""
    is_whole = isinstance(value, Field | Thing | Literal)
    return phrase if is_whole else Phrase(f"({phrase.open})")


def _operand(value: Value, phrase: Phrase) -> str:
    if isinstance(value, Scalar) and phrase.head.startswith("("):
        return phrase.open
    return phrase.closed if isinstance(value, Aggregate) else _bounded(value, phrase).open


def _arithmetic(value: Arithmetic, scope: Scope) -> Phrase:
    left, right = value_phrase(value.left, scope), value_phrase(value.right, scope)
    match value:
        case Arithmetic(Operation.BAND):
            return Phrase(f"{_operand(value.left, left)} in bands of {right.head}")
        case Arithmetic(
            Operation.MULTIPLY, Arithmetic(Operation.DIVIDE, part, whole), Literal(int() as size)
        ):
            rate = value_phrase(part, scope).closed
            base = counted_rows(whole, scope) if is_row_count(whole) else None
            match whole:
                case Scalar(Query(Groups(members), (figure,))) if figure == ROW_COUNT:
                    base = scope.voice.inner_set(members)
            return (base or value_phrase(whole, scope).after("of")).after(f"{rate} per {size:,}")
    compared = side_by_side((value.left, value.right), scope)
    if compared and value.operation is Operation.SUBTRACT:
        name, (first, second) = compared
        return Phrase(f"{name} {first}, minus that of those", second)
    if value.operation in _SIGNS:
        sides = _operand(value.left, left), _operand(value.right, right)
        if _is_product(value) and _is_product(value.left):
            sides = left.open, sides[1]
        return Phrase(f" {_SIGNS[value.operation]} ".join(sides))
    if isinstance(value.left, Arithmetic | Window):
        left = _bounded(value.left, left)
    if isinstance(value.right, Arithmetic):
        right = _bounded(value.right, right)
    part, whole = value.left, value.right
    if value.operation is Operation.GROWTH:
        if isinstance(whole, Window) and (whole.frame, whole.value) == (Frame.PREVIOUS, part):
            return Phrase(f"percentage change in {left.closed} from {_lag(whole, scope)}")
        if compared:
            name, (new, old) = compared
            return Phrase(f"percentage change in {name} from those {old} to those", new)
        return right.after(f"percentage by which {left.closed} exceeds")
    if is_row_count(part) and part.where and whole == Aggregate(Function.COUNT, path=part.path):
        return counted_rows(part, scope).after("percentage of")
    return right.after(f"{left.closed} as a percentage of")


def side_by_side(figures: tuple[Value, ...], scope: Scope) -> tuple[str, list[str]] | None:
    """One figure taken over several lots of rows: its name, and the clauses of each lot."""
    lots = [figure for figure in figures if isinstance(figure, Aggregate) and figure.where]
    wholes = {replace(lot, where=()) for lot in lots}
    if len(lots) < max(len(figures), 2) or len(wholes) > 1:
        return None
    name = value_phrase(wholes.pop(), scope).closed
    return name, [counted_rows(lot, scope).clauses for lot in lots]


def _window(window: Window, scope: Scope) -> Phrase:
    value = value_phrase(window.value, scope)
    name = (_bounded(window.value, value) if isinstance(window.value, Window) else value).closed
    if window.frame is Frame.PREVIOUS:
        return Phrase(f"{name} for {_lag(window, scope)}")
    if window.frame is Frame.TOTAL:
        keys = [value_phrase(key, scope).closed for key in window.within]
        return Phrase(f"the whole {name}" + f" for the same {listed(keys)}" * bool(keys))
    if window.frame in RANKS:
        order = f"{extreme(window.value, window.frame is Frame.RANK)} first"
        return Phrase(f"rank by {name} ({order}){_within(window, scope)}")
    if window.frame is Frame.MOVING and window.along:
        length = f"{window.lag}-{_axis(window.along, scope)}"
        return Phrase(f"{length} moving average of the {name}{_within(window, scope)}")
    is_sum = isinstance(window.value, Aggregate) and window.value.function is Function.SUM
    name = f"running {name}" if is_sum else f"running total of the {name}"
    is_by_key = isinstance(scope.members, Groups) and scope.members.keys == (window.along,)
    return Phrase(name + (_within if is_by_key else _course)(window, scope))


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

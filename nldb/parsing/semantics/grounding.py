"""Reading an expression against the members of a set, which makes it a value of the form."""

from __future__ import annotations

from nldb.domain.model import Attribute, Kind, Path
from nldb.domain.paths import is_to_one
from nldb.language.asked_wordings import asked_words
from nldb.language.meanings import Term
from nldb.language.measures import is_money, is_rating
from nldb.language.vocabulary import word_class
from nldb.language.wording import cue_phrases
from nldb.logic.form import (
    Aggregate,
    Arithmetic,
    Compare,
    Condition,
    Elapsed,
    Field,
    Frame,
    Function,
    Grain,
    Groups,
    Literal,
    OneOf,
    Operation,
    Period,
    Query,
    Related,
    Scalar,
    Set,
    Thing,
    Things,
    Value,
    Window,
)
from nldb.logic.sets import conditions_of, follow, is_whole, restrict, rows_of, tests_of
from nldb.logic.values import attribute_of, is_number, kind_of, seen_from
from nldb.parsing.drafts import Change, Combined, Expression, Per, Running, Share, Total
from nldb.parsing.grammar import Options
from nldb.parsing.scene import Scene, loops, noted, remembered, routes, step_features
from nldb.words.units import CALENDAR_PERIODS

_DIVISIONS = (Operation.DIVIDE, Operation.PERCENT)
_PER_YEAR = {Grain.YEAR: 1, Grain.HALF: 2, Grain.QUARTER: 4, Grain.MONTH: 12, Grain.WEEK: 52}


@remembered
def place(
    scene: Scene, expression: Expression, subject: Set, extreme: Function | None
) -> Options[Value]:
    """`extreme` is the summary to try when a member has many values where one is wanted."""
    match expression:
        case Term():
            return scene.best(_term(scene, expression, subject, extreme))
        case Total(source=None):
            return scene.best(_unnamed_count(scene, subject))
        case Total():
            return scene.best(_total(scene, expression, subject))
        case Combined():
            return [
                (combine(expression.operation, left, right), first + second)
                for left, first in place(scene, expression.left, subject, None)[:2]
                for right, second in place(scene, expression.right, subject, None)[:1]
            ]
        case Share(total, Term() as key):
            return [
                (Arithmetic(Operation.PERCENT, part, Window(Frame.TOTAL, part, within=(alike,))), f)
                for alike, _ in place(scene, key, subject, None)[:1]
                if isinstance(subject, Groups) and alike in subject.keys and not subject.having
                for part, f in place(scene, total, subject, None)
            ]
        case Share():
            whole = scalar(expression.total)
            return [
                (Arithmetic(Operation.PERCENT, part, whole), features)
                for part, features in place(scene, expression.total, subject, None)
                if whole
            ]
    return _windowed(scene, expression, subject)


def combine(operation: Operation | Per | str, left: Value, right: Value) -> Value:
    if isinstance(operation, Per):
        each = Arithmetic(Operation.DIVIDE, left, right)
        return Arithmetic(Operation.MULTIPLY, each, Literal(operation.count))
    if isinstance(operation, Operation):
        return Arithmetic(operation, left, right)
    return Elapsed(operation, left, right)


def scalar(expression: Expression) -> Value | None:
    """An expression's one value over the whole database."""
    if isinstance(expression, Total) and expression.source is not None:
        return Scalar(total_query(expression, expression.source))
    if isinstance(expression, Combined):
        left, right = scalar(expression.left), scalar(expression.right)
        return combine(expression.operation, left, right) if left and right else None
    return None


def total_query(total: Total, source: Set) -> Query:
    summary = Aggregate(total.function, total.value, distinct=total.distinct)
    return Query(Groups(source), (summary,))


def is_additive(value: Value | None) -> bool:
    if type(value) is Elapsed and Literal in (type(value.start), type(value.end)):
        return False  # an age
    start = attribute_of(value.start) if type(value) is Elapsed else None
    if start and (not start.entity.span or "opened" in start.words):
        return False  # a wait, and not a stretch of work or use
    if is_rating(attribute_of(value)):
        return False
    words = getattr(attribute_of(value), "words", ())
    return not (is_ratio(value) or word_class("intensive").intersection(words))


def is_ratio(value: Value | None) -> bool:
    """Whether it is one figure over another, worked out or stored, and so is never added up."""
    if type(value) is Arithmetic:
        return value.operation in _DIVISIONS and type(value.right) is not Literal
    column = attribute_of(value)
    if column is None:
        return False
    words = column.words
    is_parents = type(value) is Field and bool(value.path) and is_to_one(value.path)
    if is_parents and words[-1] in word_class("each_person") and is_money(column):
        return False  # a course's cost per head adds up over those who took it
    # Hours per week add up over people, but costs per click add up to nothing.
    is_per = "per" in words[1:-1] and words[-1] not in CALENDAR_PERIODS
    # Hourly rates add up too, but failure rates do not.
    is_rate = words[-1:] == ("rate",) and not cue_phrases("rated").isdisjoint(words)
    return is_per or is_rate or not {"percent", "percentage", "ratio"}.isdisjoint(words)


def _telling(things: Things) -> tuple[Condition, ...]:
    """The conditions of a set, less those that only say that it is linked to something."""
    return tuple(
        c for c in conditions_of(things) if not (type(c) is Related and is_whole(c.things))
    )


def _term(scene: Scene, term: Term, subject: Set, extreme: Function | None) -> Options[Value]:
    rows, options = rows_of(term.source), list[tuple[Value, tuple[str, ...]]]()
    for path, features in routes(scene, subject.entity, rows.entity):
        value = seen_from(path, term.value)
        if isinstance(subject, Groups):
            is_single = value in subject.keys or _belongs_to_key(value, subject)
        else:
            is_single = is_to_one(path)
        if is_single:
            if not _telling(rows):
                options.append((value, (*features, "place:single")))
            continue
        kind = kind_of(term.value)
        many = f"{'group' if isinstance(subject, Groups) else 'thing'}&{kind}"
        is_single_figure = not isinstance(term.value, Thing) and not term.adds_up
        functions = [extreme] if extreme and is_single_figure else []
        if type(term.value) is Arithmetic and is_ratio(term.value):
            # Ratios do not add up: that of many rows is one total over the other.
            left, right = (
                _aggregate(Total(Function.SUM, rows, side), rows, path, subject)
                for side in (term.value.left, term.value.right)
            )
            overall = Arithmetic(term.value.operation, left, right)
            options.append((overall, (*features, "place:ratio-of-totals")))
            functions.append(Function.AVERAGE)
        elif kind is Kind.MEASURE:
            is_summed = not is_ratio(term.value) and not is_rating(attribute_of(term.value))
            functions += [Function.SUM] * is_summed + [Function.AVERAGE]
        sort = "adds-up" if term.adds_up else "additive" if is_additive(term.value) else "intensive"
        for function in functions:
            name = "extreme" if function is extreme else function
            summary = _aggregate(Total(function, rows, term.value), rows, path, subject)
            notes = (f"place:{name}&{many}", f"place:{name}&{sort}", *_sharing(function, path))
            if name is Function.AVERAGE and is_rating(attribute_of(term.value)):
                notes += ("place:average-rating",)
            options.append((summary, features + notes))
    return options


def _belongs_to_key(value: Value, groups: Groups) -> bool:
    path: Path | None = getattr(value, "path", None)
    return path is not None and any(
        type(key) is Thing and path[: len(key.path)] == key.path and is_to_one(path)
        for key in groups.keys
    )


def _total(scene: Scene, total: Total, subject: Set) -> Options[Value]:
    source = total.source
    assert source is not None
    if isinstance(subject, Groups) and subject.members == source:
        if total.distinct and total.value in subject.keys:
            return [(Aggregate(Function.COUNT), ("place:count-of-key",))]
        return [(Aggregate(total.function, total.value, distinct=total.distinct), ())]
    if isinstance(subject, Groups) and isinstance(subject.members, Groups):
        return []
    if isinstance(source, Groups) and total.function is Function.AVERAGE:
        return _per_period(scene, total, source, subject)
    if isinstance(source, Groups):
        if total.function is not Function.COUNT or len(source.keys) != 1:
            return []
        total = Total(Function.COUNT, source, source.keys[0], distinct=True)
    rows, options = rows_of(source), list[tuple[Value, tuple[str, ...]]]()
    ways = routes(scene, subject.entity, rows.entity)
    if isinstance(subject, Things) and subject.entity is rows.entity:
        ways = ways + loops(scene, rows.entity)
    for path, features in ways:
        if isinstance(subject, Groups) and total.value in subject.keys and not path:
            features += (f"place:{total.function}-of-key",)
            if total.distinct:
                total = Total(Function.COUNT, source)
        if isinstance(subject, Groups) or not is_to_one(path):
            summary = _aggregate(total, rows, path, subject)
            options.append((summary, features + _sharing(total.function, path)))
            if summary == Aggregate(Function.COUNT, None, path) and _may_repeat(scene, path):
                links = Aggregate(Function.COUNT, None, path[:-1])
                options.append(
                    (links, (*features, f"place:count-links&{scene.hint(path[-1].source)}"))
                )
            if total.function is Function.COUNT and not total.value and is_one_by_name(rows):
                options += noted(_count_of_uses(rows, path), *features)
        elif total.value and total.function is not Function.COUNT and not _telling(rows):
            options.append(
                (seen_from(path, total.value), (*features, f"place:lone-{total.function}"))
            )
    return options


def _per_period(scene: Scene, average: Total, periods: Groups, subject: Set) -> Options[Value]:
    """ "Average sales per day for each shop": each shop's total, over the days that all share."""
    figure = average.value
    if type(figure) is not Aggregate or figure.function not in (Function.COUNT, Function.SUM):
        return []
    if figure.distinct or not shares_periods(periods, getattr(subject, "keys", ())):
        return []
    reached = follow(rows_of(periods.members), figure.path)
    total = Total(figure.function, restrict(reached, figure.where), figure.value)
    count = Scalar(total_query(Total(Function.COUNT, periods), periods))
    return [
        (Arithmetic(Operation.DIVIDE, value, count), (*features, "place:per-period"))
        for value, features in place(scene, total, subject, None)
    ]


def shares_periods(periods: Groups, keys: tuple[Value, ...]) -> bool:
    """Whether groups by these keys all span the whole of a series, as its years do not."""
    is_series = [type(key) for key in periods.keys] == [Period]
    is_timeless = not any(type(key) is Period or kind_of(key) is Kind.YEAR for key in keys)
    return is_series and is_timeless and not (periods.having or periods.best)


def is_one_by_name(things: Set) -> bool:
    """Whether they are picked out by one value of a column that has no repeats."""
    tests = things.where if isinstance(things, Things) else ()
    fixed = (test.value for test in tests if type(test) is OneOf and len(test.options) == 1)
    return any(type(v) is Field and not v.path and v.attribute.unique for v in fixed)


def _count_of_uses(one: Things, path: Path) -> Options[Value]:
    """ "Who uses the lathe most" counts the bookings of it, as there is only one lathe."""
    if len(path) < 2 or not path[-1].up or path[-2].to_one:
        return []
    uses = Aggregate(Function.COUNT, None, path[:-1], (Related(path[-1], one),))
    return [(uses, ("place:count-uses",))]


def _may_repeat(scene: Scene, path: Path) -> bool:
    """Whether a question may count a row each time it is linked, as in "tracks sold"."""
    if len(path) < 2 or not path[-1].up or path[-2].to_one:
        return False
    return scene.hint(path[-1].source) != "no"


def _aggregate(total: Total, rows: Things, path: Path, subject: Set) -> Aggregate:
    where = conditions_of(rows)
    if path:
        given: tuple[Condition, ...] = (Related(path[-1].back, Things(path[-1].source)),)
    else:
        given = conditions_of(rows_of(subject.members)) if isinstance(subject, Groups) else ()
    where = tuple(condition for condition in where if condition not in given)
    fixed = [c.value for c in where if type(c) is OneOf and len(c.options) == 1]
    if len(path) == 1 and not path[0].up:
        fixed.append(Field(path[0].link.child_columns[0]))
    if total.distinct and total.value in fixed and isinstance(subject, Things):
        return Aggregate(Function.COUNT, None, path, where)  # "two gold medals" are not two kinds
    return Aggregate(total.function, total.value, path, where, total.distinct)


def _sharing(function: Function, path: Path) -> tuple[str, ...]:
    """A row that is reached by climbing belongs to other members too."""
    if any(step.up and not step.link.one_to_one for step in path):
        through = path[-1].up and len(path) > 1 and path[-1].source.is_junction
        return (f"place:shared-{function}&{'junction' if through else min(len(path), 2)}",)
    return ()


def _unnamed_count(scene: Scene, subject: Set) -> Options[Value]:
    options: Options[Value] = []
    tests = tests_of(subject)
    figures = [c.left for c in tests if type(c) is Compare]
    for figure in [subject.best.value, *figures] if subject.best else figures:
        if is_number(figure):
            options.append((figure, (f"count:figure={type(figure).__name__}",)))
    if isinstance(subject, Groups):
        own = [key.attribute for key in subject.keys if type(key) is Field and not key.path]
        options.append((Aggregate(Function.COUNT), ("count:members", *_always_one(own))))
        if not any(column.unique or column in subject.entity.key for column in own):
            return options
    downward = [step for step in scene.graph.steps_from(subject.entity) if not step.to_one]
    is_body = subject.entity.words[-1] in asked_words("bodies")
    for step in downward:
        features = (
            f"count:children={min(len(downward), 3)}",
            f"count:hint={scene.hint(step.target)}",
            *step_features(scene, step),
            *["count:members-of-body"] * (is_body and step.target.is_person),
        )
        options.append((Aggregate(Function.COUNT, path=(step,)), features))
    return options


def _always_one(keys: list[Attribute]) -> tuple[str, ...]:
    """Each value of a unique column has one row, so that is seldom what is counted."""
    return ("count:always-one",) * any(key.unique for key in keys)


def _windowed(scene: Scene, expression: Running | Change, subject: Set) -> Options[Value]:
    if not isinstance(subject, Groups):
        return []
    timely = [key for key in subject.keys if type(key) is Period or kind_of(key) is Kind.YEAR]
    if not timely:
        return []
    along, options = timely[0], list[tuple[Value, tuple[str, ...]]]()
    within = tuple(key for key in subject.keys if key != along)
    for value, features in place(scene, expression.total, subject, None):
        if isinstance(expression, Running):
            options.append((Window(Frame.RUNNING, value, along, within), features))
            continue
        lag = 1
        if expression.grain in _PER_YEAR and type(along) is Period and along.grain in _PER_YEAR:
            lag = max(1, _PER_YEAR[along.grain] // _PER_YEAR[expression.grain])
        before = Window(Frame.PREVIOUS, value, along, within, lag)
        operation = Operation.GROWTH if expression.in_percent else Operation.SUBTRACT
        options.append((Arithmetic(operation, value, before), features))
    return noted(options, "place:window")

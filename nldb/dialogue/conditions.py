"""Changing the conditions of a finished query: another value, one more, one fewer."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.dates import Range
from nldb.language.dates.periods import shift
from nldb.language.meanings import Features, Has, Quantity, When
from nldb.logic.form import (
    Aggregate,
    AllOf,
    AnyOf,
    Compare,
    Condition,
    During,
    Field,
    Grain,
    Groups,
    IsTrue,
    Literal,
    Matches,
    Not,
    OneOf,
    Period,
    Present,
    Query,
    Related,
    Scalar,
    Set,
    Things,
    Value,
)
from nldb.logic.node import rewrite, walk
from nldb.logic.sets import (
    conditions_of,
    either,
    is_contradictory,
    is_whole,
    negate,
    restrict,
    rows_of,
    tests_of,
    with_tests,
)
from nldb.logic.values import attribute_of, is_summary
from nldb.parsing.drafts import Comparison, Negated, Predicate
from nldb.parsing.grammar import Options
from nldb.parsing.scene import Scene, noted
from nldb.parsing.semantics.binding import bind
from nldb.parsing.semantics.comparisons import parts_of, put_test
from nldb.parsing.semantics.restriction import is_about_figures, narrow


def tested(condition: object) -> Value | None:
    """The one value that a condition sets against literals, or against an overall figure."""
    if isinstance(condition, OneOf | Matches | During | IsTrue):
        return condition.value
    if type(condition) is Compare and isinstance(condition.right, Literal | Scalar):
        return condition.left
    if type(condition) is Not:
        return tested(condition.condition)
    if isinstance(condition, AnyOf | AllOf):
        values = {tested(part) for part in condition.parts}
        return values.pop() if len(values) == 1 else None
    return None


def _retested(form: Query, old: set[Value], new: tuple[Condition, ...]) -> Query:
    """Put new conditions wherever any of the old values was tested."""

    def change(item: Any) -> Any:
        for field in ("where", "having"):
            conditions = getattr(item, field, ())
            kept = tuple(c for c in conditions if tested(c) not in old)
            if len(kept) < len(conditions):
                return replace(item, **{field: kept + new})
        return item

    return rewrite(form, change)


def replace_condition(scene: Scene, form: Query, predicate: Predicate) -> Options[Query]:
    """ "What about Canada?"."""
    values = list(dict.fromkeys(filter(None, map(tested, walk(form)))))
    if isinstance(predicate, Has):
        return _other_things(scene, form, rows_of(predicate.things), values)
    options: Options[Query] = []
    for value in values:
        test = _in_same_year(predicate, form, value)
        untested = _retested(form, {value}, ()).source
        if isinstance(untested, Groups) and not is_summary(value):
            untested = untested.members
        for condition, features in put_test(scene, test, value, untested)[:1]:
            new = parts_of(_same_way(form, value, condition))
            options.append(
                (
                    _retested(form, {value}, new),
                    (*features, f"replace:{type(condition).__name__}"),
                )
            )
    return options


def _same_way(form: Query, value: Value, condition: Condition) -> Condition:
    """A bare number keeps the comparison that it replaces: "over 5", "what about 10?"."""
    old = [item for item in walk(form) if type(item) is Compare and item.left == value]
    if type(condition) is Compare and condition.operator == "=" and len(old) == 1:
        return replace(old[0], right=condition.right)
    return condition


def _in_same_year(test: Predicate, form: Query, value: Value) -> Predicate:
    """ "February", after a question about January 2024, is in 2024."""
    match test:
        case Comparison(operand=When(Range(year_stated=False) as period)):
            for item in walk(form):
                if type(item) is During and item.value == value and item.start:
                    back = 12 * (period.start.year - item.start.year)
                    if period.start.day == period.end.day == 1:
                        start, end = (shift(day, Grain.MONTH, -back) for day in period[:2])
                        return replace(test, operand=When(period._replace(start=start, end=end)))
    return test


def _other_things(scene: Scene, form: Query, things: Things, values: list[Value]) -> Options[Query]:
    while len(things.where) == 1 and type(things.where[0]) is Related:
        things = things.where[0].things
    named = {tested(condition) for condition in things.where}
    if flagged := _other_flag(form, things):
        return flagged
    if None in named or not named:
        return []
    old = {value for value in values if value in named}
    note = "replace:same-column"
    codes = [a for a in things.entity.attributes if a.unique and a.kind is Kind.IDENTIFIER]
    identity = {Field(a) for a in (*things.entity.labels, *things.entity.key, *codes)}
    if named <= identity:
        kept = _rest_of_key(things.entity) - named
        old = {value for value in values if value in identity - kept}
        note = "replace:another-name"
    if not old:
        if not named <= identity:
            return []
        return _by_reference(scene, form, things, values) or _by_description(form, things)
    opens_with_or = scene.lattice.words[0].text == "or"
    as_well = opens_with_or or scene.lattice.says("too", "also", "well", "add", "include", "plus")
    before = tuple(
        dict.fromkeys(
            c for item in walk(form) for c in getattr(item, "where", ()) if tested(c) in old
        )
    )
    new = either(before, things.where) if as_well and before else things.where
    return [(_retested(form, old, new), (note, f"replace:as-well={as_well}"))]


def _rest_of_key(entity: Entity) -> set[Value]:
    """What still holds when one name gives way to another: the year, of a country in a year."""
    parts = [a for a in entity.key if entity.key[1:] and a not in entity.labels]
    return set(map(Field, (*parts, *(label for label in entity.labels if label.is_temporal))))


def _other_flag(form: Query, things: Things) -> Options[Query]:
    """ "And pensioners?", after a question on students, where each has a column of its own."""
    if len(things.where) != 1 or not isinstance(new := things.where[0], IsTrue | Present):
        return []
    tests = {
        c
        for rows in walk(form)
        if type(rows) is Things and rows.entity is things.entity
        for c in rows.where
    }
    old = [test for test in tests if type(test) is type(new)]
    if len(old) != 1 or new in old:
        return []
    return [(rewrite(form, lambda item: new if item == old[0] else item), ("replace:other-flag",))]


def _by_reference(scene: Scene, form: Query, things: Things, values: list[Value]) -> Options[Query]:
    """Where the thing before was named by the code that refers to it."""
    return [
        (_retested(form, {column}, (Related(step.back, things),)), ("replace:another-name",))
        for step in scene.graph.steps_from(things.entity)
        if not step.up and (column := Field(step.link.child_columns[0])) in values
    ]


def _by_description(form: Query, things: Things) -> Options[Query]:
    """Where the thing before was described: "the 2024 edition" gives way to a named one."""
    kept = _rest_of_key(things.entity)

    def change(item: Any) -> Any:
        if type(item) is not Related or not item.step.up or item.things.entity is not things.entity:
            return item
        rest = tuple(test for test in item.things.where if tested(test) in kept)
        return replace(item, things=Things(things.entity, rest + things.where))

    renamed = rewrite(form, change)
    return [(renamed, ("replace:another-name", "replace:described"))] if renamed != form else []


def narrow_query(scene: Scene, form: Query, predicate: Predicate) -> Options[Query]:
    """ "Only those over 10 km": of the members, or of the rows behind their figures."""
    source = form.source
    options: Options[Query] = []
    figures = [output for output in form.outputs if is_summary(output)]
    if source.best and isinstance(source, Things) and source.best.count > 1:
        cut_first = Things(source.entity, conditions_of(source))
        narrowed = narrow(scene, cut_first, predicate)
        notes = ("narrow:after-cut", *_beside_figure(source, source, predicate, False))
        options += [(replace(form, source=s), f + notes) for s, f in narrowed]
    per_thing = [f for f in figures if type(f) is Aggregate and f.path]
    for narrowed_set, features in narrow(scene, source, predicate):
        note = f"narrow:members&figures={bool(per_thing)}&cut={bool(source.best)}"
        notes = (*features, note, *_beside_figure(source, narrowed_set, predicate, bool(figures)))
        options.append((_keeping_figure(form, narrowed_set), notes))
    if per_thing and not is_about_figures(predicate):
        options += _behind_figures(scene, form, per_thing[0], predicate)
    elif source.best and _is_period(predicate):
        ranking = source.best.value
        if type(ranking) is Aggregate and ranking.path:
            options += _behind_figures(scene, form, ranking, predicate)
    if figures and (not isinstance(source, Groups) or source.keys):
        for condition, features in put_test(scene, predicate, figures[0], source):
            kept = with_tests(source, tests_of(source) + parts_of(condition))
            options.append((replace(form, source=kept), (*features, "narrow:by-figure")))
    options += _by_shown_column(scene, form, predicate)
    repeats = replace_condition(scene, form, predicate) and not isinstance(predicate, Negated)
    return noted(options, f"narrow:could-replace={bool(repeats)}")


def _by_shown_column(scene: Scene, form: Query, predicate: Predicate) -> Options[Query]:
    """ "Only those over 12", after "with the wind speed"."""
    source, last = form.source, form.outputs[-1]
    is_measure = type(last) is Field and last.attribute.kind is Kind.MEASURE
    if not is_measure or not isinstance(source, Things) or _is_period(predicate):
        return []
    return [
        (replace(form, source=restrict(source, parts_of(test))), (*found, "narrow:by-shown-column"))
        for test, found in put_test(scene, predicate, last, source)[:1]
    ]


def _is_period(predicate: Predicate) -> bool:
    return isinstance(predicate, Comparison) and isinstance(predicate.operand, When)


def _beside_figure(before: Set, after: Set, predicate: Predicate, has_figure: bool) -> Features:
    """Signs that a test which was put to the members was meant for their figure."""
    if not isinstance(predicate, Comparison):
        return ()
    if _is_period(predicate):
        # "This year", of the best customers, is when they bought and not when they joined.
        figure = before.best.value if before.best else None
        is_of_others = type(figure) is Aggregate and bool(figure.path)
        return ("narrow:own-date-beside-figure",) * (is_of_others and after.best == before.best)
    is_bare = isinstance(predicate.operand, Quantity) and predicate.operand.unit is None
    is_keyed = has_figure and (isinstance(before, Things) or bool(before.keys))
    return ("narrow:number-of-rows-beside-figure",) * (is_bare and is_keyed)


def overruled(form: Query, narrowed: Query, features: Features) -> Options[Query]:
    """ "And those with no orders?", after those with some: the old condition gives way."""
    old, rows = _uncut_rows(form).where, _uncut_rows(narrowed)
    new = [test for test in rows.where if test not in old]
    kept = tuple(
        test
        for test in rows.where
        if test in new or tested(test) or not is_contradictory(Things(rows.entity, (test, *new)))
    )
    if kept == rows.where or is_contradictory(Things(rows.entity, kept)):
        return []
    changed = rewrite(narrowed, lambda item: replace(rows, where=kept) if item == rows else item)
    own = tuple(feature for feature in features if not feature.startswith("narrow:"))
    return [(changed, (*own, "replace:overruled"))]


def _uncut_rows(form: Query) -> Things:
    source = form.source
    while isinstance(source, Groups):
        source = source.members
    return source


def _keeping_figure(form: Query, source: Any) -> Query:
    """Where narrowing changed the figure that a cut goes by, the shown figure follows."""
    if form.source.best and source.best and form.source.best.value != source.best.value:
        old, new = form.source.best.value, source.best.value
        form = replace(form, outputs=tuple(new if o == old else o for o in form.outputs))
    return replace(form, source=source)


def _behind_figures(
    scene: Scene, form: Query, figure: Aggregate, predicate: Predicate
) -> Options[Query]:
    options: Options[Query] = []
    for bound, features in bind(scene, predicate, figure.path[-1].target)[:2]:
        if any(type(c) is Related and c.step == figure.path[0].back for c in walk(bound.where)):
            continue

        def change(item: Any, bound: Things = bound) -> Any:
            if type(item) is not Aggregate or item.path != figure.path:
                return item
            rows = restrict(Things(bound.entity, item.where), conditions_of(bound))
            return replace(item, where=rows.where)

        options.append((rewrite(form, change), (*features, "narrow:behind-figures")))
    return options


def lift(form: Query, lifted: Value | Grain) -> Query:
    """ "All countries again", "for all time"."""
    values = {value for item in walk(form) if (value := tested(item))}
    old = {value for value in values if _is_lifted(attribute_of(_undated(value)), lifted)}

    def tidy(item: Any) -> Any:
        if isinstance(item, Things | Aggregate):
            kept = (
                c
                for c in item.where
                if not (type(c) is Related and is_whole(c.things)) or c in before
            )
            return replace(item, where=tuple(kept))
        return item

    before = set(walk(form))
    return rewrite(_retested(form, old, ()), tidy)


def _undated(value: Value) -> Value:
    return value.value if type(value) is Period else value


def _is_lifted(attribute: Attribute | None, lifted: Value | Grain) -> bool:
    if attribute is None:
        return False
    if isinstance(lifted, Grain) or type(lifted) is Period:
        return attribute.is_temporal
    return attribute is attribute_of(lifted)


def invert(form: Query) -> Query:
    """ "And the rest?": those that fail the last condition."""
    rows = form.source.members if isinstance(form.source, Groups) else form.source
    if not isinstance(rows, Things) or not rows.where or rows.best:
        return form
    others = replace(rows, where=(*rows.where[:-1], negate(rows.where[-1])))
    source = replace(form.source, members=others) if isinstance(form.source, Groups) else others
    return replace(form, source=source)

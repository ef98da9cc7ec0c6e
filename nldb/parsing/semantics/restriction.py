"""Saying a predicate of a set of things or of groups, which narrows the set."""

from __future__ import annotations

from dataclasses import replace

from nldb.language.meanings import Has
from nldb.logic.form import (
    Aggregate,
    Compare,
    Condition,
    Function,
    Groups,
    Literal,
    Not,
    Operator,
    Related,
    Set,
    Thing,
    Things,
    Value,
)
from nldb.logic.node import walk
from nldb.logic.sets import (
    all_of,
    any_of,
    conditions_of,
    intersect,
    is_contradictory,
    is_named,
    is_whole,
    negate,
    restrict,
    tests_of,
    with_members,
    with_tests,
    within_set,
)
from nldb.parsing.drafts import (
    Both,
    Either,
    Every,
    Measured,
    Negated,
    Only,
    Predicate,
    Ranked,
    Universal,
)
from nldb.parsing.grammar import Options
from nldb.parsing.scene import Scene, noted, remembered
from nldb.parsing.semantics.argmax import rank
from nldb.parsing.semantics.binding import bind, measured
from nldb.parsing.semantics.comparisons import parts_of


@remembered
def narrow(scene: Scene, subject: Set, predicate: Predicate) -> Options[Set]:
    options: Options[Set] = []
    if isinstance(subject, Groups):
        options += _narrow_groups(scene, subject, predicate)
    else:
        for bound, features in bind(scene, predicate, subject.entity):
            if subject.best and bound.best and subject.best != bound.best:
                features += ("narrow:two-cuts",)
            narrowed = intersect(subject, bound)
            if is_contradictory(narrowed):
                features += ("narrow:contradiction",)
            elif narrowed == subject:
                features += ("narrow:no-change",)
            elif len(narrowed.where) < len(subject.where) + len(bound.where):
                features += ("narrow:same-link",)
            if subject.best and type(subject.best.value) is Aggregate:
                features += ("narrow:beside-figure",)
            options.append((narrowed, features))
            if bound.best and (figure := within_set(bound.best.value, subject)) != bound.best.value:
                inheriting = replace(narrowed, best=replace(bound.best, value=figure))
                options.append((inheriting, (*features, "narrow:figure-inherits")))
            options += noted(_best_of_each(scene, narrowed, bound), *features)
    if not is_about_figures(predicate):
        options += _by_narrower_figure(scene, subject, predicate)
    return scene.best(options)


def _best_of_each(scene: Scene, things: Things, bound: Things) -> Options[Set]:
    """ "The largest cities in the states that ...": in the plural, one for each state."""
    best = things.best
    match bound.where:
        case (Related(step, owners),) if best and best.count == 1 and not best.within:
            are_many = scene.is_counted(things.entity) and scene.is_counted(owners.entity)
            if are_many and step.to_one and not bound.best and not is_named(owners):
                each = replace(best, within=(Thing(owners.entity, (step,)),))
                return [(replace(things, best=each), ("narrow:best-of-each",))]
    return []


def is_about_figures(predicate: Predicate) -> bool:
    """Whether a predicate sums up many rows, and so cannot be said of just one."""
    match predicate:
        case Negated() | Only():
            return is_about_figures(predicate.predicate)
        case Both() | Either():
            return is_about_figures(predicate.first) or is_about_figures(predicate.second)
    return isinstance(predicate, Measured | Ranked | Every | Universal)


def _by_narrower_figure(scene: Scene, subject: Set, predicate: Predicate) -> Options[Set]:
    """ "Spent the most in 2024": the predicate limits the rows that a figure is taken over."""
    tests = tests_of(subject)
    last = tests[-1] if tests else None
    figure = subject.best.value if subject.best else last.left if type(last) is Compare else None
    if type(figure) is not Aggregate or not figure.path:
        return []
    options: Options[Set] = []
    for narrowed, features in narrow_figure(scene, figure, predicate):
        if subject.best:
            changed = replace(subject, best=replace(subject.best, value=narrowed))
        else:
            assert type(last) is Compare
            changed = with_tests(subject, (*tests[:-1], replace(last, left=narrowed)))
        options.append((changed, (*features, "narrow:figure")))
    return options


def narrow_figure(scene: Scene, figure: Aggregate, predicate: Predicate) -> Options[Aggregate]:
    """A figure over just those of its rows of which a predicate holds."""
    rows = Things(figure.path[-1].target, figure.where)
    return [
        (replace(figure, where=restrict(rows, conditions_of(bound)).where), features)
        for bound, features in bind(scene, predicate, rows.entity)
        if not any(type(c) is Related and c.step == figure.path[0].back for c in walk(bound.where))
    ]


def _narrow_groups(scene: Scene, groups: Groups, predicate: Predicate) -> Options[Set]:
    options: Options[Set] = []
    members, stressed = groups.members, isinstance(predicate, Both) and predicate.stressed
    if not groups.keys and is_about_figures(predicate):
        return []
    if isinstance(predicate, Ranked):
        return [] if groups.best else rank(scene, predicate, groups)
    if isinstance(predicate, Both) and is_about_figures(predicate):
        return [
            (both, left + right)
            for first, left in narrow(scene, groups, predicate.first)[:2]
            for both, right in narrow(scene, first, predicate.second)[:2]
        ]
    if isinstance(members, Things) and not is_about_figures(predicate):
        for bound, features in bind(scene, predicate, groups.entity):
            narrowed = intersect(members, bound)
            notes = ("narrow:contradiction",) if is_contradictory(narrowed) else ()
            sort = f"group:rows&{type(predicate).__name__}&both={stressed}"
            options.append((with_members(groups, narrowed), (*features, *notes, sort)))
    if groups.keys and (is_about_figures(predicate) or type(predicate) in (Both, Negated, Only)):
        for condition, features in _of_group(scene, predicate, Groups(members, groups.keys)):
            having = groups.having + parts_of(condition)
            sort = f"group:having&{type(predicate).__name__}&both={stressed}"
            options.append((replace(groups, having=having), (*features, sort)))
    return options


def _of_group(scene: Scene, predicate: Predicate, groups: Groups) -> Options[Condition]:
    """A predicate as a condition on a whole group: of rows, it holds if one member meets it."""
    match predicate:
        case Measured():
            return measured(scene, predicate, groups)
        case Negated():
            return [(negate(c), f) for c, f in _of_group(scene, predicate.predicate, groups)]
        case Universal():
            some = [c for c, _ in _any_member(scene, Has(predicate.things), groups)[:1]]
            odd = _any_member(scene, Has(predicate.exceptions), groups)
            return [(all_of((*some, Not(condition))), features) for condition, features in odd]
        case Only():
            others = _any_member(scene, Negated(predicate.predicate), groups)
            return [(Not(condition), features) for condition, features in others]
        case Both() | Either():
            return [
                (any_of(a, b) if type(predicate) is Either else all_of((a, b)), left + right)
                for a, left in _of_group(scene, predicate.first, groups)[:2]
                for b, right in _of_group(scene, predicate.second, groups)[:2]
                if a != b
            ]
    return _any_member(scene, predicate, groups)


def _any_member(scene: Scene, predicate: Predicate, groups: Groups) -> Options[Condition]:
    if isinstance(groups.members, Groups):
        return []
    options: Options[Condition] = []
    for bound, features in bind(scene, predicate, groups.entity):
        if not is_whole(bound):
            count: Value = Aggregate(Function.COUNT, where=conditions_of(bound))
            options.append((Compare(count, Operator.GREATER, Literal(0)), features))
    return noted(options, "group:any-member")

"""Saying a predicate of a set, which narrows the set."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.model import Attribute, Entity, Path
from nldb.domain.paths import is_to_one
from nldb.language.meanings import (
    Alike,
    Both,
    Combined,
    Comparison,
    Cut,
    Degree,
    Either,
    Every,
    Expression,
    Filled,
    Has,
    Measured,
    Negated,
    Only,
    Predicate,
    Ranked,
    Term,
    Total,
)
from nldb.language.measures import is_descending
from nldb.logic.form import (
    Aggregate,
    Among,
    Best,
    Compare,
    Condition,
    Field,
    Function,
    Groups,
    Literal,
    Not,
    Operator,
    Query,
    Related,
    Scalar,
    Set,
    Thing,
    Things,
    Value,
)
from nldb.logic.sets import (
    all_of,
    any_of,
    conditions_of,
    either,
    follow,
    intersect,
    is_contradictory,
    is_whole,
    negate,
    relate,
    restrict,
    rows_of,
    tests_of,
    with_members,
    with_tests,
)
from nldb.logic.values import attribute_of, kind_of, seen_from
from nldb.parsing.comparing import operator_for, parts_of, put_test
from nldb.parsing.grammar import Options
from nldb.parsing.guesses import graded_by, tested_by
from nldb.parsing.placing import place, total_query
from nldb.parsing.scene import Scene, noted, remembered, routes

ANY_COUNT = Total(Function.COUNT, None)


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
    if not is_about_figures(predicate):
        options += _narrow_figure(scene, subject, predicate)
    return scene.best(options)


def is_about_figures(predicate: Predicate) -> bool:
    """Whether a predicate sums up many rows, and so cannot be said of just one."""
    match predicate:
        case Negated() | Only():
            return is_about_figures(predicate.predicate)
        case Both() | Either():
            return is_about_figures(predicate.first) or is_about_figures(predicate.second)
    return isinstance(predicate, Measured | Ranked | Every)


def _narrow_figure(scene: Scene, subject: Set, predicate: Predicate) -> Options[Set]:
    """ "Spent the most in 2024": the predicate limits the rows that a figure is taken over."""
    tests = tests_of(subject)
    last = tests[-1] if tests else None
    figure = subject.best.value if subject.best else last.left if type(last) is Compare else None
    if type(figure) is not Aggregate or not figure.path:
        return []
    options: Options[Set] = []
    for bound, features in bind(scene, predicate, figure.path[-1].target):
        if any(type(c) is Related and c.step == figure.path[-1].back for c in bound.where):
            continue
        rows = restrict(Things(bound.entity, figure.where), conditions_of(bound))
        narrowed = replace(figure, where=rows.where)
        if subject.best:
            changed = replace(subject, best=replace(subject.best, value=narrowed))
        else:
            assert type(last) is Compare
            changed = with_tests(subject, (*tests[:-1], replace(last, left=narrowed)))
        options.append((changed, (*features, "narrow:figure")))
    return options


@remembered
def bind(scene: Scene, predicate: Predicate, entity: Entity) -> Options[Things]:
    """The rows of an entity of which a predicate holds."""
    return scene.best(_bind(scene, predicate, entity))


def _bind(scene: Scene, predicate: Predicate, entity: Entity) -> Options[Things]:
    whole = Things(entity)
    match predicate:
        case Has():
            rows = rows_of(predicate.things)
            return [
                (relate(path, rows), features + _arrival(path, rows))
                for path, features in routes(scene, entity, rows.entity)
            ]
        case Measured():
            return [
                (_plainly(entity, condition), features)
                for condition, features in _measured(scene, predicate, whole)
            ]
        case Ranked():
            return [(s, f) for s, f in rank(scene, predicate, whole) if isinstance(s, Things)]
        case Negated(Filled()):
            childless = [step for step in scene.graph.steps_from(entity) if not step.to_one]
            return [
                (
                    Things(entity, (Not(Related(step, Things(step.target))),)),
                    (
                        f"bind:childless&{min(len(childless), 2)}",
                        f"count:hint={scene.hint(step.target)}",
                    ),
                )
                for step in childless
            ]
        case Negated():
            return [
                (Things(entity, (negate(all_of(conditions_of(bound))),)), features)
                for bound, features in bind(scene, predicate.predicate, entity)
                if not is_whole(bound)
            ] + _negated_inside(scene, predicate.predicate, entity)
        case Both() | Either():
            return [
                (things, left + right + notes)
                for first, left in bind(scene, predicate.first, entity)[:2]
                for second, right in bind(scene, predicate.second, entity)[:2]
                for things, notes in _coordinated(predicate, first, second)
            ]
        case Only():
            return _only(scene, predicate.predicate, entity)
        case Every():
            return _every(scene, predicate.things, entity)
        case Alike():
            return _alike(scene, predicate, entity)
    return [
        (bound, guess + tested + features)
        for term, guess in tested_by(scene, predicate, entity)
        for said, tested in say_of(scene, term, predicate)
        for bound, features in bind(scene, said, entity)[:1]
    ]


def say_of(scene: Scene, expression: Expression, test: Predicate) -> Options[Predicate]:
    """The predicate that an expression passes a test."""
    if not isinstance(expression, Term):
        return [(Measured(expression, test), ())]
    rows = rows_of(expression.source)
    options: Options[Predicate] = []
    if type(expression.value) is Thing and isinstance(test, Filled):
        linked = relate(expression.value.path, Things(expression.value.entity))
        return [(Has(intersect(rows, linked)), ())] if expression.value.path else []
    for condition, features in put_test(scene, test, expression.value, Things(rows.entity)):
        tested = restrict(rows, parts_of(condition))
        notes = ("narrow:contradiction",) if is_contradictory(tested) else ()
        options.append((Has(tested), (*features, *notes, f"each-row:adds-up={expression.adds_up}")))
    if options and kind_of(expression.value) == "measure" and not isinstance(test, Filled):
        summed = Measured(Total(Function.SUM, rows, expression.value), test)
        options.append((summed, (f"summed:adds-up={expression.adds_up}",)))
    if isinstance(test, Both):
        options += [
            (Both(first, second), (*left, *right, "test:apart"))
            for first, left in say_of(scene, expression, test.first)[:1]
            for second, right in say_of(scene, expression, test.second)[:1]
        ]
    return options


def _arrival(path: Path, rows: Things) -> tuple[str, ...]:
    if not path:
        return ("bind:same-whole" if is_whole(rows) else "bind:same",)
    if any(type(c) is Related and c.step == path[-1].back for c in rows.where):
        return (f"bind:doubles-back&{path[-1].up}",)
    return (f"bind:{'any' if is_whole(rows) else 'some'}&to-one={is_to_one(path)}",)


def _measured(scene: Scene, predicate: Measured, subject: Set) -> Options[Condition]:
    test = predicate.test
    if predicate.against_own and isinstance(test, Comparison):
        assert isinstance(test.operand, Total | Combined)
        return [
            (Compare(left, operator_for(test.comparator, None), right), first + second)
            for left, first in place(scene, predicate.expression, subject, None)[:1]
            for right, second in place(scene, test.operand, subject, None)[:1]
        ]
    return [
        (condition, placed + tested)
        for value, placed in place(scene, predicate.expression, subject, None)
        for condition, tested in put_test(scene, predicate.test, value, subject)
    ]


def _plainly(entity: Entity, condition: Condition) -> Things:
    """A count of at least one, or of none, is just a link that is there or is not."""
    match condition:
        case Compare(Aggregate(Function.COUNT, None, path, where), operator, Literal(n)) if path:
            linked = relate(path, Things(path[-1].target, where))
            if (operator, n) in ((Operator.AT_LEAST, 1), (Operator.GREATER, 0)):
                return linked
            if (operator, n) in ((Operator.EQUAL, 0), (Operator.LESS, 1)):
                return Things(entity, (Not(linked.where[0]),))
    return Things(entity, parts_of(condition))


def rank(scene: Scene, predicate: Ranked, subject: Set) -> Options[Set]:
    """Cut a set down to its best members."""
    cut, degree = predicate.cut, predicate.cut.degree or Degree("")
    if predicate.expression is None:
        guessed: Options[Expression] = list(graded_by(scene, degree, subject.entity))
        if degree.adjective in ("", "large", "big", "small", "popular", "busy", "active", "good"):
            guessed.append((ANY_COUNT, (f"rank:by-count&{degree.adjective}",)))
        return [
            (ranked, guess + features)
            for expression, guess in guessed
            for ranked, features in rank(scene, Ranked(expression, cut), subject)
        ]
    expression, options = predicate.expression, list[tuple[Set, tuple[str, ...]]]()
    own = attribute_of(expression.value) if isinstance(expression, Term | Total) else None
    descending = is_descending(degree, own)
    if isinstance(expression, Term):
        is_own_key = isinstance(subject, Groups) and expression.value in subject.keys
        if type(expression.value) is Thing or (is_own_key and cut.count == 1):
            return []
        options += _rank_rows(scene, expression, cut, descending, subject)
    extreme = Function.MAXIMUM if descending else Function.MINIMUM
    for value, features in place(scene, expression, subject, extreme):
        best = Best(value, descending, cut.count, cut.nth)
        note = f"rank:{type(value).__name__}&{kind_of(value)}"
        options.append((replace(subject, best=best), (*features, note)))
    return options


def _rank_rows(scene: Scene, term: Term, cut: Cut, descending: bool, subject: Set) -> Options[Set]:
    """Rank by a value that each row has one of, where `place` would not."""
    rows, options = rows_of(term.source), list[tuple[Set, tuple[str, ...]]]()
    if isinstance(subject, Things) and is_whole(rows):
        return []
    for path, features in routes(scene, subject.entity, rows.entity):
        members = subject.members if isinstance(subject, Groups) else subject
        if is_to_one(path) and isinstance(members, Things) and not rows.best:
            best = Best(seen_from(path, term.value), descending, cut.count, cut.nth)
            ranked = intersect(replace(members, best=best), relate(path, rows))
            notes = (*features, f"rank:rows&{kind_of(term.value)}&adds-up={term.adds_up}")
            options.append(
                (with_members(subject, ranked) if isinstance(subject, Groups) else ranked, notes)
            )
    return options


def _coordinated(predicate: Both | Either, first: Things, second: Things) -> Options[Things]:
    entity, left, right = first.entity, conditions_of(first), conditions_of(second)
    if not left or not right or first == second:
        return []
    union = Things(entity, either(left, right))
    alike = type(union.where[0]).__name__
    if isinstance(predicate, Either):
        return [(union, (f"or:{alike}",))]
    apart, together = intersect(first, second, apart=True), intersect(first, second)
    if is_contradictory(apart):
        return [(union, ("and:means-or",))]
    if apart != together:
        return [(apart, ("and:apart",)), (together, ("and:together",))]
    if len(left) == len(right) == 1 and alike == "Related" and len(apart.where) == 2:
        return [(apart, ("and:both",)), (union, ("and:might-mean-or",))]
    return [(apart, ())]


def _negated_inside(scene: Scene, predicate: Predicate, entity: Entity) -> Options[Things]:
    """ "With orders not shipped": some linked row fails the test, rather than none passes it."""
    if not isinstance(predicate, Has) or not (inner := conditions_of(rows_of(predicate.things))):
        return []
    others = Things(predicate.things.entity, (negate(all_of(inner)),))
    return [
        (relate(path, others), (*features, "bind:negated-inside"))
        for path, features in routes(scene, entity, others.entity)[:1]
        if not is_to_one(path)
    ]


def _only(scene: Scene, predicate: Predicate, entity: Entity) -> Options[Things]:
    return [
        (restrict(some, [Not(other.where[0])], apart=True), features)
        for some, features in bind(scene, predicate, entity)[:1]
        for other, _ in _negated_inside(scene, predicate, entity)
    ]


def _every(scene: Scene, things: Set, entity: Entity) -> Options[Things]:
    everything = Total(Function.COUNT, things)
    needed = Scalar(total_query(everything, things))
    return [
        (Things(entity, (Compare(count, Operator.EQUAL, needed),)), features)
        for count, features in place(scene, everything, Things(entity), None)
    ]


def _alike(scene: Scene, predicate: Alike, entity: Entity) -> Options[Things]:
    term, other, options = predicate.term, predicate.other, list[tuple[Things, tuple[str, ...]]]()
    if isinstance(other, Term):
        if type(other.value) is not Thing or not other.value.path or not is_whole(other.source):
            return []
        name = getattr(attribute_of(term.value), "words", None)
        pairs = [
            (own, theirs)
            for own in entity.attributes
            for theirs in other.value.entity.attributes
            if own.words == theirs.words == name and other.source.entity is entity
        ]
        return [
            (Things(entity, (_equal_fields(own, theirs, other.value.path),)), ("alike:linked",))
            for own, theirs in pairs
        ]
    if is_whole(other):
        return []
    for value, placed in place(scene, term, Things(entity), None):
        for path, features in routes(scene, other.entity, entity)[:1]:
            others = follow(rows_of(other), path)
            sharing = Among((value,), Query(others, (value,)))
            options.append((Things(entity, (sharing,)), (*placed, *features, "alike:things")))
            rest = (sharing, negate(all_of(conditions_of(others))))
            excluded = f"alike:others&{scene.says('other', 'else')}"
            options.append((Things(entity, rest), (*placed, *features, excluded)))
    return options


def _equal_fields(own: Attribute, theirs: Attribute, path: Path) -> Condition:
    return Compare(Field(own), Operator.EQUAL, Field(theirs, path))


def _narrow_groups(scene: Scene, groups: Groups, predicate: Predicate) -> Options[Set]:
    options: Options[Set] = []
    members = groups.members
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
            sort = f"group:rows&{type(predicate).__name__}&both={scene.says('both')}"
            options.append((with_members(groups, narrowed), (*features, *notes, sort)))
    if groups.keys and (is_about_figures(predicate) or type(predicate) in (Both, Negated, Only)):
        for condition, features in _of_group(scene, predicate, Groups(members, groups.keys)):
            having = groups.having + parts_of(condition)
            sort = f"group:having&{type(predicate).__name__}&both={scene.says('both')}"
            options.append((replace(groups, having=having), (*features, sort)))
    return options


def _of_group(scene: Scene, predicate: Predicate, groups: Groups) -> Options[Condition]:
    """A predicate as a condition on a whole group: of rows, it holds if one member meets it."""
    match predicate:
        case Measured():
            return _measured(scene, predicate, groups)
        case Negated():
            return [(negate(c), f) for c, f in _of_group(scene, predicate.predicate, groups)]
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

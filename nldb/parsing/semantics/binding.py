"""The rows of an entity of which a predicate holds."""

from __future__ import annotations

from nldb.domain.model import Attribute, Entity, Path
from nldb.domain.paths import is_to_one
from nldb.language.meanings import Has, Term
from nldb.language.measures import is_money
from nldb.logic.form import (
    Aggregate,
    Among,
    AnyOf,
    Compare,
    Condition,
    Field,
    Function,
    Literal,
    Not,
    Operator,
    Query,
    Related,
    Scalar,
    Set,
    Thing,
    Things,
)
from nldb.logic.sets import (
    all_of,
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
)
from nldb.logic.values import attribute_of, kind_of
from nldb.parsing.drafts import (
    Alike,
    Both,
    Comparison,
    Either,
    Every,
    Expression,
    Filled,
    Measured,
    Negated,
    Only,
    Predicate,
    Ranked,
    Total,
    Universal,
)
from nldb.parsing.grammar import Options
from nldb.parsing.scene import Scene, loops, remembered, routes
from nldb.parsing.semantics.argmax import rank
from nldb.parsing.semantics.comparisons import operator_for, parts_of, put_test
from nldb.parsing.semantics.grounding import is_additive, place, total_query
from nldb.parsing.semantics.implicit import tested_by
from nldb.parsing.semantics.owners import owned_along
from nldb.words.morphology import is_plural
from nldb.words.units import TIME_UNITS


@remembered
def bind(scene: Scene, predicate: Predicate, entity: Entity) -> Options[Things]:
    """The rows of an entity of which a predicate holds."""
    return scene.best(_bind(scene, predicate, entity))


def _bind(scene: Scene, predicate: Predicate, entity: Entity) -> Options[Things]:
    whole = Things(entity)
    match predicate:
        case Has():
            return _has(scene, rows_of(predicate.things), entity)
        case Measured():
            return [
                (_plainly(entity, condition), features)
                for condition, features in measured(scene, predicate, whole)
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
        case Universal():
            return _universal(scene, predicate, entity)
        case Alike():
            return _alike(scene, predicate, entity)
    return [
        (bound, guess + tested + features)
        for term, guess in tested_by(scene, predicate, entity)
        for said, tested in say_of(scene, term, predicate)
        if not (term.adds_up and isinstance(said, Has))  # an order is as big as all its lines
        for bound, features in bind(scene, said, entity)[:1]
    ]


def _has(scene: Scene, rows: Things, entity: Entity) -> Options[Things]:
    together = [
        (relate(path, owned_along(rows, path)), features + _arrival(path, rows))
        for path, features in routes(scene, entity, rows.entity)
    ]
    return together + _bound_apart(scene, entity, rows) + _by_either_link(scene, entity, rows)


def _by_either_link(scene: Scene, entity: Entity, rows: Things) -> Options[Things]:
    """ "The voyages of a harbour", are those from it or those to it."""
    steps = [s for s in scene.graph.steps_from(entity) if s.up and s.target is rows.entity]
    if len(steps) != 2 or entity is rows.entity or is_whole(rows):
        return []
    if any(step.link.preferred or not step.link.role for step in steps):
        return []
    either_way = AnyOf(tuple(Related(step, rows) for step in steps))
    notes = ("bind:either-link", "path:steps=1", "path:to-one", *_arrival(tuple(steps[:1]), rows))
    said = ("bind:either-link&role-said",) * any(scene.hint(s.link) != "no" for s in steps)
    return [(Things(entity, (either_way,)), notes + said)]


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
        clash = ("narrow:contradiction",) if is_contradictory(tested) else ()
        options.append((Has(tested), (*features, *clash, f"each-row:adds-up={expression.adds_up}")))
    if options and kind_of(expression.value) == "measure" and not isinstance(test, Filled):
        summed = Measured(Total(Function.SUM, rows, expression.value), test)
        notes: tuple[str, ...] = ("summed:plural-column",) * _is_plural_tally(expression)
        if both := _against_other_sum(expression, test):
            summed, notes = both, ("summed:both-columns",)
        options.append((summed, (f"summed:adds-up={expression.adds_up}", *notes)))
        if not expression.adds_up and not is_additive(expression.value):
            averaged = Measured(Total(Function.AVERAGE, rows, expression.value), test)
            is_to_average = isinstance(test, Comparison) and test.operand is Function.AVERAGE
            sort = ("summed:adds-up=False", f"averaged:against-average={is_to_average}")
            column = attribute_of(expression.value)
            if not (column and is_money(column)):
                options.pop()  # prices may be added up, but ratings never are
            options.append((averaged, sort))
    if isinstance(test, Both):
        options += [
            (Both(first, second), (*left, *right, "test:apart"))
            for first, left in say_of(scene, expression, test.first)[:1]
            for second, right in say_of(scene, expression, test.second)[:1]
        ]
    return options


def _is_plural_tally(term: Term) -> bool:
    """ "Sales" and "deaths" are of all a thing's rows, where a "fee" may be that of any one."""
    column = attribute_of(term.value)
    if column is None or term.adds_up or column.unit in TIME_UNITS:
        return False
    return is_plural(column.words[-1]) and is_additive(term.value)


def _against_other_sum(term: Term, test: Predicate) -> Measured | None:
    """ "Months with more calls than visits" adds up both columns."""
    other = test.operand if isinstance(test, Comparison) else None
    if not isinstance(test, Comparison) or not isinstance(other, Term) or other.value == term.value:
        return None
    if not is_whole(other.source) or other.source.entity is not term.source.entity:
        return None
    if kind_of(other.value) != "measure" or not all(map(is_additive, (term.value, other.value))):
        return None
    left, right = (Total(Function.SUM, rows_of(term.source), t.value) for t in (term, other))
    return Measured(left, Comparison(test.comparator, right), against_own=True)


def each_apart(rows: Things) -> list[Things]:
    """ "Bought both tea and coffee" need not mean in one order: the orders of each."""
    links = [condition for condition in rows.where if type(condition) is Related]
    if rows.best or len(links) != 2 or links[0].step != links[1].step:
        return []
    return [Things(rows.entity, tuple(c for c in rows.where if c is not link)) for link in links]


def _bound_apart(scene: Scene, entity: Entity, rows: Things) -> Options[Things]:
    if not (halves := each_apart(rows)):
        return []
    return [
        (
            intersect(relate(path, halves[1]), relate(path, halves[0]), apart=True),
            (*features, f"bind:each-apart&{scene.is_counted(rows.entity)}"),
        )
        for path, features in routes(scene, entity, rows.entity)[:1]
        if not is_to_one(path)
    ]


def _arrival(path: Path, rows: Things) -> tuple[str, ...]:
    if not path:
        return ("bind:same-whole" if is_whole(rows) else "bind:same",)
    if any(type(c) is Related and c.step == path[-1].back for c in rows.where):
        return (f"bind:doubles-back&{path[-1].up}",)
    return (f"bind:{'any' if is_whole(rows) else 'some'}&to-one={is_to_one(path)}",)


def measured(scene: Scene, predicate: Measured, subject: Set) -> Options[Condition]:
    test = predicate.test
    if predicate.against_own and isinstance(test, Comparison):
        assert isinstance(test.operand, Expression)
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
        is_denial = isinstance(predicate.second, Negated) and not isinstance(
            predicate.first, Negated
        )
        # "Sent but not delivered" is never "sent, or not delivered".
        return [(apart, ("and:denial",)) if is_denial else (union, ("and:means-or",))]
    if apart != together and predicate.stressed:
        return [(apart, ("and:apart",))]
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
        for other, _ in _negated_inside(scene, _innermost(scene, predicate), entity)
    ]


def _innermost(scene: Scene, predicate: Predicate) -> Predicate:
    """Who "only bought tea" has no line of anything else, even in an order that holds tea."""
    match predicate:
        case Has(Things(entity, (Related(step, rows),), None)) if not step.up:
            return predicate if scene.is_counted(entity) or is_whole(rows) else Has(rows)
    return predicate


def _universal(scene: Scene, predicate: Universal, entity: Entity) -> Options[Things]:
    things = predicate.things
    ways = loops(scene, entity) if things.entity is entity else routes(scene, entity, things.entity)
    return [
        (Things(entity, (*relate(path, things).where, Not(odd.where[0]))), features)
        for path, features in ways
        if not is_to_one(path) and (odd := relate(path, predicate.exceptions))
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
            options.append((Things(entity, rest), (*placed, *features, "alike:others")))
    return options


def _equal_fields(own: Attribute, theirs: Attribute, path: Path) -> Condition:
    return Compare(Field(own), Operator.EQUAL, Field(theirs, path))

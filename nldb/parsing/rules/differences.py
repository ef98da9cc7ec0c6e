"""Two columns of one row set against each other: that they differ, by how much, or added up."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.model import Kind
from nldb.domain.paths import is_to_one
from nldb.language.meanings import Comparator, Degree, Has, Quantity, Term
from nldb.language.measures import OF_MANY
from nldb.language.wording import Wording
from nldb.logic.form import Compare, Field, Not, Operation, Operator, Present, Thing, Things
from nldb.logic.sets import intersect, is_whole, restrict
from nldb.logic.values import kind_of, seen_from
from nldb.parsing.drafts import Both, Comparison, Draft, Expression, Predicate, Total
from nldb.parsing.grammar import Options, rule, worded
from nldb.parsing.rules.analysis import arithmetic, comparable_figure
from nldb.parsing.rules.predicates import comparable
from nldb.parsing.scene import Scene, routes
from nldb.parsing.semantics.binding import say_of


@rule
def differing(scene: Scene, first: Expression, second: Expression) -> Options[Predicate]:
    """ "A different origin from its destination". What is not known is not known to differ."""
    if not (isinstance(first, Term) and isinstance(second, Term)):
        return []
    for near, far in ((first, second), (second, first)):
        left, right, rows = comparable(near.value), comparable(far.value), near.source
        if not (left and right and isinstance(rows, Things) and is_whole(far.source)):
            continue
        for path, features in routes(scene, rows.entity, far.source.entity)[:1]:
            right = seen_from(path, right)
            if is_to_one(path) and left != right and kind_of(left) is kind_of(right):
                tests = (Present(left), Present(right), Not(Compare(left, Operator.EQUAL, right)))
                return [(Has(restrict(rows, tests)), (*features, _likeness(near, far)))]
    return []


def _likeness(first: Term, second: Term) -> str:
    """Columns that hold the same sort of thing mostly end in the same word."""
    heads = {
        (value.entity if type(value) is Thing else getattr(value, "attribute", None))
        for value in (first.value, second.value)
    }
    return f"differ:alike={len({getattr(head, 'words', ())[-1:] for head in heads}) == 1}"


@worded
def unlike_its_twin(
    scene: Scene, wording: Wording, term: Term, again: Term | None = None
) -> Options[Predicate]:
    """ "A different town from the billing one": the one other column of towns."""
    if type(term.value) is not Field or again not in (None, term) or "from" not in wording.own:
        return []
    own = term.value.attribute
    twins = [a for a in own.entity.attributes if a is not own and a.words[-1] == own.words[-1]]
    return differing(scene, term, Term(term.source, Field(twins[0]))) if len(twins) == 1 else []


@rule
def other_in_role(scene: Scene, things: Things, role: Expression) -> Options[Predicate]:
    """ "Ended at a different harbour from its origin": the one other link to a harbour."""
    if not isinstance(role, Term) or type(role.value) is not Thing:
        return []
    steps = scene.graph.steps_from(role.source.entity)
    others = [s for s in steps if s.up and s.target is things.entity and (s,) != role.value.path]
    if role.value.entity is not things.entity or len(role.value.path) != 1 or len(others) != 1:
        return []
    other = Term(Things(role.source.entity), Thing(things.entity, (others[0],)))
    return differing(scene, role, other)


@rule
def ahead_by(
    scene: Scene, first: Expression, way: Comparator, second: Expression, extent: Predicate
) -> Options[Predicate]:
    """ "Spending exceeded the budget by over 500", or by over 10%."""
    if not isinstance(extent, Comparison) or not isinstance(extent.operand, Quantity):
        return []
    if way.degree is None or way.degree.adjective not in ("", "high", "low", "large", "big"):
        return []
    if not (isinstance(first, Term) and isinstance(second, Term)):
        return []
    is_above = way.degree.more != (way.degree.adjective == "low")
    larger, smaller = (first, second) if is_above else (second, first)
    gaps = arithmetic(scene, larger, Operation.SUBTRACT, smaller)
    if (unit := extent.operand.unit) and unit.name == "percent":
        extent = replace(extent, operand=Quantity(extent.operand.number))
        gaps = [
            (share, features)
            for gap, features in gaps
            for share, _ in arithmetic(scene, gap, Operation.PERCENT, second)
        ]
    test: Predicate = extent
    if extent.comparator.degree and not extent.comparator.degree.more:
        test = Both(Comparison(Comparator(Degree("")), Quantity(0)), extent)  # it is still ahead
    return [(said, f + g) for gap, f in gaps for said, g in say_of(scene, gap, test)[:1]]


@rule
def lead_over(
    scene: Scene, first: Expression, way: Comparator, second: Expression
) -> Options[Expression]:
    """ "By how much does the price exceed the cost"."""
    if way != Comparator(Degree("")) or not (isinstance(first, Term) and isinstance(second, Term)):
        return []
    return arithmetic(scene, first, Operation.SUBTRACT, second)


@rule
def added_up(scene: Scene, first: Term, second: Term) -> Options[Expression]:
    """ "Adults and children together"."""
    return arithmetic(scene, first, Operation.ADD, second)


@rule
def figures_side_by_side(scene: Scene, first: Expression, second: Expression) -> Options[Draft]:
    """ "Planned versus actual hours". What limits one column of a table limits the other."""
    if not isinstance(first, Term | Total) or not isinstance(second, Term | Total):
        return []
    if first.value == second.value or first.value is None or second.value is None:
        return []
    if any(kind_of(value) is not Kind.MEASURE for value in (first.value, second.value)):
        return []
    one, other = first.source, second.source
    if isinstance(one, Things) and isinstance(other, Things) and one.entity is other.entity:
        rows = intersect(one, other)
        return [(Draft((replace(first, source=rows), replace(second, source=rows))), ())]
    return [(Draft((first, second)), ("side-by-side:two-tables",))]


@rule
def which_column_is_more(
    scene: Scene, way: Comparator, first: Term, second: Term
) -> Options[Draft]:
    """ "Which is higher, exports or imports": both are shown."""
    if not way.degree or way.inclusive or way.degree.adjective not in OF_MANY:
        return []
    if first.source != second.source:
        return []
    return figures_side_by_side(scene, comparable_figure(first), comparable_figure(second))

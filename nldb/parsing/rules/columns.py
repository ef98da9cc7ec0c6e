"""A sentence that names the columns of the answer: "Return the name and number of visits"."""

from __future__ import annotations

from dataclasses import replace

from nldb.language.meanings import Term
from nldb.logic.form import Function, Set, Thing, Things
from nldb.logic.sets import is_whole
from nldb.parsing.drafts import Combined, Cut, Draft, Expression, Ranked, Sorting, Total
from nldb.parsing.grammar import Options, rule
from nldb.parsing.rules.expressions import converted
from nldb.parsing.rules.sentences import as_term
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.argmax import ANY_COUNT
from nldb.words.units import TIME_UNITS, Unit

Wanted = tuple[Expression, ...]


@rule
def things_as_column(scene: Scene, things: Set) -> Options[Expression]:
    return [(as_term(things), ())] if isinstance(things, Things) and is_whole(things) else []


@rule
def first_wanted(scene: Scene, column: Expression) -> Options[Wanted]:
    return [((column,), ())]


@rule
def also_wanted(scene: Scene, wanted: Wanted, column: Expression) -> Options[Wanted]:
    options: Options[Wanted] = [((*wanted, column), ())]
    is_count = isinstance(wanted[-1], Total) and wanted[-1].function is Function.COUNT
    if is_count and isinstance(column, Term) and type(column.value) is Thing:
        options = [((*wanted, Total(Function.COUNT, column.source)), ())]  # "of ships and ports"
    return [] if column in wanted else options


@rule
def answer_with(scene: Scene, draft: Draft, wanted: Wanted) -> Options[Draft]:
    if not draft.outputs or draft.columns or draft.whole:
        return []
    return [(replace(draft, columns=wanted), ())]


@rule
def answer_in(scene: Scene, draft: Draft, unit: Unit) -> Options[Draft]:
    """ "Give the answer in hours": whatever is shown or ranked by that can be."""

    def shown(expression: Expression) -> Expression:
        match expression:
            case Combined(str() as own) if own in TIME_UNITS and unit.dimension == "time":
                return replace(expression, operation=unit.name)
        return next((new for new, _ in converted(scene, expression, unit)), expression)

    outputs, columns = tuple(map(shown, draft.outputs)), tuple(map(shown, draft.columns))
    tests = tuple(
        replace(p, expression=shown(p.expression)) if isinstance(p, Ranked) and p.expression else p
        for p in draft.predicates
    )
    changed = replace(draft, outputs=outputs, columns=columns, predicates=tests)
    is_so = any(converted(scene, output, unit) for output in (*outputs, *columns))
    return [(changed, ())] if is_so or changed != draft else []


@rule
def with_its_figure(scene: Scene, draft: Draft, counted: Things | None = None) -> Options[Draft]:
    """ "Who sold the most, and how much": the figure of the ranking."""
    terms = [output for output in draft.outputs if isinstance(output, Term)]
    is_ranked = any(term.source.best for term in terms) or any(
        isinstance(predicate, Ranked) for predicate in draft.predicates
    )
    figure = Total(Function.COUNT, counted) if counted else ANY_COUNT
    return answer_with(scene, draft, (figure,)) if is_ranked else []


@rule
def for_the_top(
    scene: Scene, draft: Draft, cut: Cut, things: Set, amount: Expression
) -> Options[Draft]:
    """ "Sales by town, for the top 3 towns by number of shops"."""
    kept = as_term(things)
    is_key = isinstance(kept, Term) and [key.value for key in draft.keys] == [kept.value]
    if not is_key or draft.cut or draft.order or draft.whole or not draft.outputs:
        return []
    return [(replace(draft, cut=cut, order=(Sorting(amount),)), ())]

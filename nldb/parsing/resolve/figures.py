"""The figures that a draft leaves to be understood: "customers by country" counts them."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.model import Kind
from nldb.language.meanings import Has, Term
from nldb.language.measures import is_line_worth, money_of
from nldb.language.vocabulary import word_class
from nldb.logic.form import Aggregate, During, Field, Function, Related, Set, Thing, Things
from nldb.logic.node import walk
from nldb.logic.sets import follow, is_named
from nldb.logic.values import kind_of
from nldb.parsing.drafts import Draft, Expression, Total, has_figures
from nldb.parsing.grammar import Options
from nldb.parsing.rules.nouns import measures_of
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.grounding import is_additive, is_ratio


def show_the_tested(scene: Scene, draft: Draft) -> Options[Draft]:
    """ "Stock < 5" asks for the things whose stock that is."""
    if draft.outputs:
        return [(draft, ())]
    tested = [p.things.entity for p in (*draft.predicates, *draft.versus) if isinstance(p, Has)]
    shown = tuple(Term(Things(entity), Thing(entity)) for entity in tested[:1])
    return [(replace(draft, outputs=shown), ("recast:things-tested",))] if shown else []


def imply_figures(scene: Scene, draft: Draft) -> Options[Draft]:
    """Bare measures and things stand for their totals where the question wants figures."""
    draft = _without_own_rows(draft)
    outputs = draft.outputs
    grouped = bool(draft.keys or draft.versus)
    measures = [o for o in outputs if isinstance(o, Term) and kind_of(o.value) is Kind.MEASURE]
    grouped |= _are_beside_summed_rows(outputs, measures)
    options: Options[Draft] = []
    setting = (
        f"grouped={grouped}&figures={has_figures(draft)}&alone={len(measures) == len(outputs)}"
    )
    if any(measure.adds_up for measure in measures):
        summed = tuple(_added_up(o) if o in measures and o.adds_up else o for o in outputs)
        options.append((replace(draft, outputs=summed), (f"recast:add-up&{setting}",)))
        options.append((draft, (f"recast:leave-unsummed&{setting}",)))
    elif measures and _is_one_thing(measures[0].source):
        options.append((draft, ()))
    elif measures and (grouped or has_figures(draft) or len(measures) == len(outputs)):
        function, figures = None, []
        for output in outputs:
            if isinstance(output, Total) and output.function is not Function.COUNT:
                function = output.function
            if isinstance(output, Term) and output in measures:
                natural = Function.SUM if is_additive(output.value) else Function.AVERAGE
                output = _summed(output, function or natural)
            figures.append(output)
        note = f"recast:{'carry' if function else 'summarise'}&{setting}"
        rows = measures[0].source
        dated = any(type(item) is During for item in walk((rows, draft.predicates)))
        notes = (note, f"recast:summarise&dated={dated}&additive={is_additive(measures[0].value)}")
        options += [(replace(draft, outputs=tuple(figures)), notes), (draft, ())]
    else:
        options.append((draft, ()))
    counted = isinstance(outputs[0], Total) and outputs[0].function is Function.COUNT
    things = [o for o in outputs[1:] if isinstance(o, Term) and type(o.value) is Thing]
    if counted and things:
        counts = tuple(
            Total(Function.COUNT, o.source) if isinstance(o, Term) and o in things else o
            for o in outputs
        )
        options.append((replace(draft, outputs=counts), ("recast:carry-count",)))
        if len(things) > 1:
            but_last = (*counts[:-1], outputs[-1])
            options.append((replace(draft, outputs=but_last), ("recast:carry-count",)))
    last = outputs[-1]
    only_things = all(isinstance(o, Term) and o.value == Thing(o.source.entity) for o in outputs)
    if only_things and grouped and isinstance(last, Term) and not last.source.best:
        counts = tuple(Total(Function.COUNT, o.source) for o in outputs if isinstance(o, Term))
        options.append((replace(draft, outputs=counts), ("recast:count",)))
        options += [
            (replace(draft, outputs=(_summed(term, Function.SUM),)), (*guess, "recast:worth"))
            for term, guess in measures_of(scene, last.source)[:1]
            if len(outputs) == 1
        ]
    if draft.keys:
        options += [
            (both, (*features, "recast:count-beside"))
            for option, features in options
            if (both := _counted_beside_figures(scene, option))
        ]
        options += _cross_tabulated(draft)
    return options


def _are_beside_summed_rows(outputs: tuple[Expression, ...], measures: list[Term]) -> bool:
    """In "the top 5 towns by sales, and their profit" the profit is that of each town."""
    first = outputs[0]
    if not isinstance(first, Term) or first in measures or not first.source.best:
        return False
    figure = first.source.best.value
    if type(figure) is not Aggregate or not measures:
        return False
    summed = figure.path[-1].target if figure.path else first.source.entity
    return all(measure.source == Things(summed) for measure in measures)


def _without_own_rows(draft: Draft) -> Draft:
    """In "the average price per order, by town" an order is what is averaged, and is no key."""
    match draft.outputs:
        case (Total(Function.AVERAGE, Things(entity), Field()),) if draft.keys[1:] or draft.versus:
            own = Term(Things(entity), Thing(entity))
            return replace(draft, keys=tuple(key for key in draft.keys if key != own))
    return draft


def _counted_beside_figures(scene: Scene, draft: Draft) -> Draft | None:
    """In "orders and total sales by month" the orders are counted."""
    match draft.outputs:
        case (Term(Things(best=None) as rows, Thing(entity, ())), *figures) if figures:
            are_sums = all(isinstance(f, Total) and f.value is not None for f in figures)
            if are_sums and scene.is_counted(entity):
                return replace(draft, outputs=(Total(Function.COUNT, rows), *figures))
    return None


def _cross_tabulated(draft: Draft) -> Options[Draft]:
    """ "Gender by grade": how many rows have each pair."""
    match draft.outputs, draft.keys:
        case (Term(Things(best=None) as rows, Field() as kind),), (key,) if not draft.cut:
            kinds = {kind_of(kind), kind_of(key.value)}
            if kinds <= {Kind.CATEGORY, Kind.FLAG, Kind.YEAR} and kind != key.value:
                keys = (key, Term(Things(rows.entity), kind))
                counted = replace(draft, outputs=(Total(Function.COUNT, rows),), keys=keys)
                return [(counted, ("recast:crosstab", f"recast:crosstab&by={'by' in draft.cues}"))]
    return []


def _is_one_thing(things: Set) -> bool:
    """Whether there is nothing to add up, though ties or stretches may give it several rows."""
    if not isinstance(things, Things):
        return False
    return (
        things.best.count == 1 if things.best else things.entity.one_per_name and is_named(things)
    )


def _added_up(term: Term) -> Expression:
    return _summed(term, Function.AVERAGE if is_ratio(term.value) else Function.SUM)


def _summed(term: Expression, function: Function) -> Expression:
    return Total(function, term.source, term.value) if isinstance(term, Term) else term


def weigh_by_quantity(scene: Scene, draft: Draft) -> Options[Draft]:
    """ "The total price of the items in order 5" counts each as often as its line says."""
    outputs = tuple(_over_lines(scene, output) for output in draft.outputs)
    weighed = (replace(draft, outputs=outputs), ("recast:by-quantity",))
    return [(draft, ())] + [weighed] * (outputs != draft.outputs)


def _over_lines(scene: Scene, total: Expression) -> Expression:
    match total:
        case Total(Function.SUM, Things(_, where, None) as rows, Field(price, ())):
            steps = [c.step for c in where if type(c) is Related and not c.step.up]
            for step in steps if word_class("price").intersection(price.words) else ():
                for worth, how in money_of(step.target, scene.lexicon):
                    if is_line_worth(step.target, how):
                        return Total(Function.SUM, follow(rows, (step,)), worth)
    return total

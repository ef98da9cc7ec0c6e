"""Figures that a turn makes of the last one: its share, its change, its average, its best."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nldb.dialogue.reopening import figures_of, keys_of
from nldb.domain.model import Kind
from nldb.language.meanings import Degree, Term
from nldb.logic.form import Function, Groups, Operation, Query, Thing, Things
from nldb.logic.sets import is_whole, split_off
from nldb.logic.values import is_summary, kind_of
from nldb.parsing.drafts import (
    Change,
    Combined,
    Cut,
    Draft,
    Expression,
    Ranked,
    Revision,
    Running,
    Total,
)
from nldb.parsing.grammar import Options
from nldb.parsing.resolve.assembly import assemble
from nldb.parsing.rules.analysis import ratio, totalled
from nldb.parsing.rules.expressions import summarise_per
from nldb.parsing.scene import Scene, routes
from nldb.parsing.semantics.argmax import ANY_COUNT
from nldb.parsing.semantics.grounding import is_additive


def refigured(scene: Scene, form: Query, draft: Draft) -> Iterator[tuple[str, Options[Query]]]:
    figures = figures_of(form) if any(map(is_summary, form.outputs)) else ()
    if len(figures) != 1 or form.source.best or draft.order:
        return
    figure, keys = figures[0], keys_of(form)
    if ranking := _asks_for_the_best(draft):
        key, cut = ranking
        yield "rank-by-figure", _best_by(scene, figure, key, cut)
    if draft.outputs or draft.predicates or draft.cut:
        return
    match draft.revision, draft.keys:
        case None, (divisor,) if scene.lattice.says("per"):
            yield "divide", _each(scene, _divided(scene, figure, divisor), keys)
        case Revision(function=Function.AVERAGE), (each,):
            yield "average-per", _each(scene, _averaged(scene, figure, each), keys)
        case Revision(function=Function.SUM), () if keys:
            yield "ungroup", assemble(scene, Draft(figures))
        case Revision(in_shares=True), () if not keys:
            yield "as-share", _each(scene, _of_the_whole(figure), ())
        case Revision(along=str(how)), () if keys:
            along = Running(figure) if how == "running" else Change(figure, how == "growth")
            yield "along", assemble(scene, Draft((along,), keys))


def _each(scene: Scene, figures: Options[Expression], keys: tuple[Term, ...]) -> Options[Query]:
    return [
        (query, before + after)
        for figure, before in figures[:2]
        for query, after in assemble(scene, Draft((figure,), keys))
    ]


def _divided(scene: Scene, figure: Expression, divisor: Term) -> Options[Expression]:
    """ "Per click?", after a total. Nobody wants a group for each number of clicks."""
    is_tally = kind_of(divisor.value) is Kind.MEASURE and is_additive(divisor.value)
    return ratio(scene, figure, totalled(divisor)) if is_tally else []


def _averaged(scene: Scene, figure: Expression, each: Term) -> Options[Expression]:
    """ "Per customer on average"."""
    if not isinstance(figure, Total) or figure.source is None:
        return []
    if type(each.value) is not Thing:
        is_own = each.source.entity is figure.source.entity
        groups = Groups(figure.source if is_own else each.source, (each.value,))
        return summarise_per(scene, Function.AVERAGE, figure, groups)
    if each.source.entity is figure.source.entity:
        return [(replace(figure, function=Function.AVERAGE), ())] if figure.value else []
    owners, rows = each.source, figure.source
    for path, _ in routes(scene, rows.entity, owners.entity)[:1]:
        # What was asked of the owners themselves says which of them are averaged over.
        rest, own = split_off(rows, path) if isinstance(rows, Things) else (rows, None)
        figure, owners = (replace(figure, source=rest), own) if own else (figure, owners)
    return summarise_per(scene, Function.AVERAGE, figure, owners)


def _of_the_whole(figure: Expression) -> Options[Expression]:
    """ "As a percentage?": of what there was before the last condition, or else of everything."""
    match figure:
        case Total(Function.COUNT | Function.SUM, Things(entity, (*earlier, _), None)):
            wholes = dict.fromkeys((Things(entity, tuple(earlier)), Things(entity)))
            return [
                (Combined(Operation.PERCENT, figure, replace(figure, source=rows)), (note,))
                for rows, note in zip(
                    wholes, ("share:of-before", "share:of-everything"), strict=False
                )
            ]
    return []


def _asks_for_the_best(draft: Draft) -> tuple[Term, Cut] | None:
    """ "Which month was highest" names what is ranked, and not by what."""
    match draft:
        case Draft((Term() as key,), (), (Ranked(by, cut),), (), None) if by in (None, ANY_COUNT):
            pass
        case Draft((Term() as key,), (), (), (), Cut() as cut):
            pass
        case _:
            return None
    is_plain = cut.degree and cut.degree.adjective in ("", "high", "low", "big", "large", "good")
    is_kind = type(key.value) is Thing or kind_of(key.value) in (Kind.CATEGORY, Kind.YEAR)
    return (key, cut) if is_plain and is_kind and is_whole(key.source) else None


def _best_by(scene: Scene, figure: Expression, key: Term, cut: Cut) -> Options[Query]:
    degree = cut.degree or Degree("")
    plain = replace(cut, degree=Degree("", degree.more != (degree.adjective == "low")))
    return assemble(scene, Draft((figure,), (key,), cut=plain))

"""Taking a finished query apart, so that its figures can be given for other groups."""

from __future__ import annotations

from dataclasses import replace

from nldb.language.meanings import Term
from nldb.language.measures import is_line_worth, is_takings, takings
from nldb.logic.form import Aggregate, Arithmetic, Field, Function, Groups, Query, Things, Value
from nldb.logic.sets import follow, is_whole, restrict, rows_of
from nldb.logic.values import is_summary
from nldb.parsing.drafts import Combined, Expression, Total
from nldb.parsing.scene import Scene


def keys_of(form: Query) -> tuple[Term, ...]:
    """What the figures of a query are given for."""
    if not form.source.best and not any(map(is_summary, form.outputs)):
        return ()
    whole = Things(form.source.entity)
    return tuple(Term(whole, output) for output in form.outputs if not is_summary(output))


def figures_of(form: Query) -> tuple[Expression, ...]:
    """A query's figures, over all the rows behind them; for a listing, the count of its rows."""
    source = form.source
    values = [output for output in form.outputs if is_summary(output)]
    if not values and source.best and is_summary(source.best.value):
        values = [source.best.value]
    if not values:
        return (Total(Function.COUNT, source),)
    uncut = source.members if isinstance(source, Groups) else replace(source, best=None)
    figures = [_reopened(value, rows_of(uncut)) for value in values]
    return tuple(figure for figure in figures if figure) if all(figures) else ()


def _reopened(value: Value, rows: Things) -> Expression | None:
    if type(value) is Aggregate:
        start = Things(value.path[-1].target) if value.path and is_whole(rows) else None
        reached = restrict(start or follow(rows, value.path), value.where)
        return Total(value.function, reached, value.value, value.distinct)
    if type(value) is Arithmetic:
        left, right = _reopened(value.left, rows), _reopened(value.right, rows)
        return Combined(value.operation, left, right) if left and right else None
    return None


def by_lines(scene: Scene, figures: tuple[Expression, ...]) -> tuple[Expression, ...] | None:
    """The same money as the sum of its lines, which can be split by product as a total cannot."""
    match figures:
        case (Total(Function.SUM, Things() as rows, Field() as amount),):
            for line, worth, how in takings(scene.lexicon):
                steps = [
                    s for s in scene.graph.steps_from(rows.entity) if s.target is line and not s.up
                ]
                if (
                    steps
                    and is_line_worth(line, how)
                    and is_takings(rows.entity, amount, scene.lexicon)
                ):
                    return (Total(Function.SUM, follow(rows, (steps[0],)), worth),)
    return None

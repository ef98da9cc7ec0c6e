"""The periods that growth and running totals are taken over."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.model import Kind
from nldb.language.dates.periods import shift
from nldb.language.meanings import Term, When
from nldb.logic.form import During, Grain, Operation, Period, Things
from nldb.logic.values import kind_of
from nldb.parsing.drafts import Change, Combined, Comparison, Draft, Expression, Running, Total
from nldb.parsing.grammar import Options
from nldb.parsing.rules.expressions import restricted
from nldb.parsing.scene import Scene, noted
from nldb.parsing.semantics.implicit import dates_of


def add_timeline(scene: Scene, draft: Draft) -> Options[Draft]:
    """Growth and running totals need periods, whether or not the question names them."""
    moving = next((o for o in draft.outputs if isinstance(o, Change | Running)), None)
    terms = [term for term in (*draft.keys, *draft.outputs) if isinstance(term, Term)]
    if moving is None or any(
        type(t.value) is Period or kind_of(t.value) is Kind.YEAR for t in terms
    ):
        return [(draft, ())]
    if day := next((key for key in draft.keys if kind_of(key.value) is Kind.DATE), None):
        daily = replace(day, value=Period(day.value, Grain.DAY))
        return [(replace(draft, keys=tuple(daily if k is day else k for k in draft.keys)), ())]
    total = moving.total
    if not isinstance(total, Total) or not isinstance(total.source, Things):
        return []
    if isinstance(moving, Change) and (compared := _on_period_before(moving, total, total.source)):
        outputs = tuple(compared if output is moving else output for output in draft.outputs)
        return [(replace(draft, outputs=outputs), ("recast:on-period-before",))]
    match draft.predicates:
        case (Comparison(operand=When()) as dated,) if draft.outputs == (moving,):
            return [
                (timed, before + after)
                for change, before in restricted(scene, moving, dated)[:1]
                for timed, after in add_timeline(
                    scene, replace(draft, outputs=(change,), predicates=())
                )
            ]
    grain = Grain.MONTH if isinstance(moving, Running) else moving.grain or Grain.YEAR
    options: Options[Draft] = []
    for date, features in dates_of(scene, total.source.entity)[:2]:
        value = Period(date.value, grain) if kind_of(date.value) is Kind.DATE else date.value
        options.append((replace(draft, keys=(*draft.keys, replace(date, value=value))), features))
    return noted(options, "recast:timeline")


def _on_period_before(change: Change, total: Total, rows: Things) -> Expression | None:
    """ "Growth last year" sets that year against the one before."""
    for period in rows.where:
        if type(period) is During and period.start and period.end:
            start, end = period.start, period.end
            months = (end.year - start.year) * 12 + end.month - start.month
            if start.day != 1 or end.day != 1 or start.year < 3:
                return None
            if change.grain and months >= 12 * (1 + (change.grain is Grain.YEAR)):
                return None
            back = 12 if change.grain is Grain.YEAR else months
            if months not in (1, 3, 6, 12):
                # "From 2021 to 2024" sets the last period against the first.
                length = (
                    12 if months % 12 == 0 else 3 if months % 3 == 0 and start.month % 3 == 1 else 1
                )
                back, start = months - length, shift(end, Grain.MONTH, -length)
                total = replace(
                    total, source=_swapped(rows, period, During(period.value, start, end))
                )
            earlier = During(
                period.value, shift(start, Grain.MONTH, -back), shift(end, Grain.MONTH, -back)
            )
            operation = Operation.GROWTH if change.in_percent else Operation.SUBTRACT
            return Combined(
                operation, total, replace(total, source=_swapped(rows, period, earlier))
            )
    return None


def _swapped(rows: Things, old: During, new: During) -> Things:
    return replace(rows, where=tuple(new if c is old else c for c in rows.where))

"""The time since an event, or until it."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.model import Kind
from nldb.language.meanings import Comparator, Has, Term, When
from nldb.logic.form import Best, Elapsed, Field, Function, Groups, Literal, Set, Things, Value
from nldb.logic.sets import is_named, is_whole, rows_of
from nldb.logic.values import kind_of
from nldb.parsing.drafts import Comparison, Expression, Negated, Predicate, Total
from nldb.parsing.grammar import Options, rule
from nldb.parsing.rules.expressions import restricted
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.implicit import dates_of
from nldb.parsing.semantics.restriction import narrow


@rule
def time_since(scene: Scene, how: tuple[str, bool], event: Expression | Set) -> Options[Expression]:
    unit, is_ahead = how

    def elapsed(date: Value) -> Value:
        today = Literal(scene.today)
        return Elapsed(unit, today, date) if is_ahead else Elapsed(unit, date, today)

    match event:
        case Term(value=date) if kind_of(date) is Kind.DATE:
            each = replace(event, value=elapsed(date))
            rows = rows_of(event.source)
            if rows.entity.labels or is_whole(rows) or is_named(rows):
                return [(each, ())]
            # Of several events, the nearest is the one that the time is reckoned from.
            return [(Total(Function.MINIMUM, rows, each.value), ("since:nearest",)), (each, ())]
        case Total(Function.MAXIMUM | Function.MINIMUM as end, rows, Field() as date):
            is_nearest = (end is Function.MAXIMUM) != is_ahead
            function = Function.MINIMUM if is_nearest else Function.MAXIMUM
            time = Total(function, rows, elapsed(date))
            return [(time, ("since:nearest",))] if kind_of(date) is Kind.DATE else []
        case Things(best=Best(Field() as date, latest, 1, False, ())):
            end = Function.MAXIMUM if latest else Function.MINIMUM
            return time_since(scene, how, Total(end, replace(event, best=None), date))
        case Things():
            return [
                (time, guess + features)
                for date, guess in dates_of(scene, event.entity)[:2]
                if date.source.entity is event.entity
                for time, features in time_since(scene, how, replace(date, source=event))
            ]
    return []


@rule
def time_since_own(
    scene: Scene, how: tuple[str, bool], owner: Set, event: Expression | Set
) -> Options[Expression]:
    """ "Weeks since Ida last sailed"."""
    owned: Options[Expression | Set] = []
    if isinstance(event, Things | Groups):
        owned += narrow(scene, event, Has(owner))
    else:
        owned += restricted(scene, event, Has(owner))
    return [
        (time, before + after)
        for own, before in owned[:2]
        for time, after in time_since(scene, how, own)
    ]


@rule
def idle_for(scene: Scene, lately: When, events: Set) -> Options[Predicate]:
    """ "Gone 90 days without an order"."""
    dated = narrow(scene, events, Comparison(Comparator(None), lately))
    return [(Negated(Has(recent)), features) for recent, features in dated]

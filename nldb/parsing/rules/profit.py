"""Words of business that are figures of a profit, or of a price and a cost: "profit margin"."""

from __future__ import annotations

from nldb.domain.model import Attribute, Entity, Kind, Path
from nldb.language.meanings import Comparator, Degree, Quantity, Term
from nldb.language.measures import (
    is_line_worth,
    is_money,
    main_sums,
    money_of,
    money_words,
    quantities_of,
    units_sold,
)
from nldb.language.wording import Wording, cue_phrases
from nldb.logic.form import Arithmetic, Field, Function, Operation, Things, Value
from nldb.logic.node import walk
from nldb.logic.values import attribute_of
from nldb.parsing.drafts import Combined, Comparison, Expression, Predicate, Total
from nldb.parsing.grammar import Options, rule, worded
from nldb.parsing.scene import Scene, remembered
from nldb.parsing.semantics.binding import say_of
from nldb.words.morphology import singular

_NEGATIVE = Comparison(Comparator(Degree("", more=False)), Quantity(0))


@rule
def profit_margin(scene: Scene) -> Options[Expression]:
    stored = [
        (_total(entity, Field(profit)), _total(entity, Field(sales)))
        for entity in scene.lexicon.domain.entities
        for profit in _named(entity, "profit")
        for sales in _named(entity, "sale", "revenue", "turnover") or main_sums(entity)[:1]
    ]
    if stored:
        return [(Combined(Operation.PERCENT, *pair), ()) for pair in stored]
    return [
        (Combined(Operation.PERCENT, *pair), (f"margin:sold={gain.adds_up}",))
        for gain, sales in _gains(scene)
        for pair in [(_total(gain.source.entity, gain.value), _total(gain.source.entity, sales))]
    ]


@worded
def price_less_cost(scene: Scene, wording: Wording) -> Options[Expression]:
    """Profit, where no column holds it."""
    is_of_one = not {"per", "unit", "markup"}.isdisjoint(wording.own)
    gains = [gain for gain in _gains(scene) if not (is_of_one and gain[0].adds_up)]
    return [(gain, (f"profit:rivals={len(gains) > 1}&sold={gain.adds_up}",)) for gain, _ in gains]


@remembered
def _gains(scene: Scene) -> list[tuple[Term, Value]]:
    """What each row brought in less what it cost, and beside that what it brought in."""
    entities, found = scene.lexicon.domain.entities, list[tuple[Term, Value]]()
    if any("profit" in a.words for e in entities for a in e.attributes):
        return []
    if margins := [a for e in entities for a in e.attributes if "margin" in a.words]:
        return [  # a margin that is a sum of money is the profit
            (Term(Things(margin.entity), Field(margin), adds_up=True), Field(sales))
            for margin in filter(is_money, margins)
            for sales in main_sums(margin.entity)[:1]
        ]
    for entity in entities:
        own = _costs(entity, ())
        for sales, how in _takings(scene, entity):
            if how == "line":
                quantity = Field(quantities_of(entity)[0])
                steps = [step for step in scene.graph.steps_from(entity) if step.up]
                each = own or [cost for step in steps for cost in _costs(step.target, (step,))]
                costs: list[Value] = [Arithmetic(Operation.MULTIPLY, c, quantity) for c in each]
                # Beside a stored total, a line's plain "cost" is that of the whole line.
                if own and type(sales) is Field and not _is_each(own[0].attribute):
                    costs = list(own)
            else:
                costs = list(own)
            if len(costs) == 1:
                gain = Arithmetic(Operation.SUBTRACT, sales, costs[0])
                found.append((Term(Things(entity), gain, adds_up=how != "price"), sales))
    return found


def _takings(scene: Scene, entity: Entity) -> list[tuple[Value, str]]:
    lines = [
        (v, "line") for v, how in money_of(entity, scene.lexicon) if is_line_worth(entity, how)
    ]
    columns = [
        (Field(a), "price" if "price" in a.words else "amount")
        for a in entity.attributes
        if a.kind is Kind.MEASURE and _is_called(a, "selling") and not _is_called(a, "buying")
    ]
    lines = [line for line in lines if not _is_cost(line[0])]
    lines.sort(key=lambda line: "net" not in getattr(attribute_of(line[0]), "words", ()))
    is_sold = lines and any(a.entity is entity for a in units_sold(scene.lexicon))
    return lines[:1] if is_sold else [*columns] * (len(columns) == 1)


def _is_each(cost: Attribute) -> bool:
    return not money_words("each").isdisjoint(cost.words)


def _is_cost(value: Value) -> bool:
    return any(type(item) is Field and _is_called(item.attribute, "buying") for item in walk(value))


def _costs(entity: Entity, path: Path) -> list[Field]:
    """The columns of what the goods cost, and not what shipping or a repair did."""
    plain = cue_phrases("buying") | cue_phrases("plain amount") | set(entity.words)
    # A "case cost" stands beside a "case price".
    plain |= {word for a in entity.attributes if a.words[-1] == "price" for word in a.words}
    return [
        Field(a, path)
        for a in entity.attributes
        if a.kind is Kind.MEASURE and _is_called(a, "buying") and plain.issuperset(a.words)
    ]


def _is_called(attribute: Attribute, cue: str) -> bool:
    return not cue_phrases(cue).isdisjoint(map(singular, attribute.words))


@rule
def loss_making(scene: Scene) -> Options[Predicate]:
    return [
        option
        for entity in scene.lexicon.domain.entities
        for profit in _named(entity, "profit")
        for option in say_of(scene, Term(Things(entity), Field(profit), adds_up=True), _NEGATIVE)
    ]


def _named(entity: Entity, *names: str) -> list[Attribute]:
    """The measures that are called just that, but for words that any amount may carry."""
    return [
        attribute
        for attribute in entity.attributes
        if attribute.kind is Kind.MEASURE
        for own in [{singular(word) for word in attribute.words} - {"total", "amount"}]
        if len(own) == 1 and own <= set(names)
    ]


def _total(entity: Entity, value: Value) -> Total:
    return Total(Function.SUM, Things(entity), value)

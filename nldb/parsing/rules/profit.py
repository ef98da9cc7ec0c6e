"""Words of business that are figures of a profit column: "profit margin", "losing money"."""

from __future__ import annotations

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.meanings import Comparator, Degree, Quantity, Term
from nldb.logic.form import Field, Function, Operation, Things
from nldb.parsing.drafts import Combined, Comparison, Expression, Predicate, Total
from nldb.parsing.grammar import Options, rule
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.binding import say_of
from nldb.words.morphology import singular

_NEGATIVE = Comparison(Comparator(Degree("", more=False)), Quantity(0))


@rule
def profit_margin(scene: Scene) -> Options[Expression]:
    return [
        (Combined(Operation.PERCENT, _total(profit), _total(sales)), ())
        for entity in scene.lexicon.domain.entities
        for profit in _named(entity, "profit")
        for sales in _named(entity, "sale", "revenue", "turnover")
    ]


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


def _total(attribute: Attribute) -> Total:
    return Total(Function.SUM, Things(attribute.entity), Field(attribute))

"""The measures that everyday words imply: what "old" is measured by, and what "sales" are."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from nldb.domain.inference.audit import is_idle
from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.lexicon import Lexicon, content_words
from nldb.language.meanings import Degree, Features
from nldb.language.vocabulary import word_class
from nldb.logic.form import Arithmetic, Field, Literal, Operation, Value
from nldb.logic.node import walk
from nldb.words.concepts import scales
from nldb.words.morphology import is_plural, lemmas
from nldb.words.units import Unit, unit_named

PLAIN_ADJECTIVES = ("", "high", "low", "large", "small", "big", "great", "good", "bad")
OF_MANY = (*PLAIN_ADJECTIVES, "few", "many", "popular", "common", "frequent", "busy", "active")
_TIMELY = ("early", "late", "soon", "recent", "new", "old", "young")
_FALLING = ("low", "small", "few", "little", "short", "early", "bad")


@lru_cache(maxsize=4096)
def scale_attributes(adjective: str, entity: Entity) -> list[tuple[Attribute, int, bool]]:
    """Attributes that an adjective measures, how likely each is (0 is best), and its direction."""
    found = []
    for attribute in entity.attributes:
        if adjective in attribute.scales:
            found.append((-1, attribute, attribute.scales[adjective]))
        elif attribute.kind not in (Kind.FLAG, Kind.BLOB):
            words = {form for word in attribute.words for form in (word, *lemmas(word))}
            words |= {attribute.unit or "", "date" if attribute.is_temporal else ""}
            if attribute.kind is Kind.MEASURE and adjective in _TIMELY:
                words -= {"day", "month", "time"}  # "days lost" are not late or early
            for place, scale in enumerate(scales(adjective)):
                if words.issuperset(scale.noun.split()):
                    found.append((place, attribute, scale.rising))
                    break
    found = [taught for taught in found if taught[0] < 0] or found
    places = sorted({place for place, _, _ in found})
    return [(attribute, places.index(place), rising) for place, attribute, rising in found]


def is_descending(degree: Degree, attribute: Attribute | None) -> bool:
    """Whether the degree points to the high values of an attribute: "oldest" is a low date."""
    adjective = degree.adjective
    if not adjective:
        return degree.more
    measured = scale_attributes(adjective, attribute.entity) if attribute else []
    rising = next((rising for found, _, rising in measured if found is attribute), None)
    if rising is None and adjective in ("long", "short") and attribute and attribute.is_temporal:
        rising = adjective == "short"
    elif rising is None:
        known = scales(adjective)
        rising = adjective not in _FALLING and (not known or known[0].rising)
    return rising == degree.more


def is_money(attribute: Attribute) -> bool:
    unit = unit_named(attribute.unit) if attribute.unit else None
    if attribute.kind is not Kind.MEASURE:
        return False
    if unit:
        return unit.dimension.startswith("money")
    words = content_words(attribute.words)
    counted = word_class("quantity").intersection(words[-1:]) or "number" in words
    named = word_class("money").intersection(words)
    is_of_others = named == {"total"} and words[0] == "total" and is_plural(attribute.words[-1])
    return bool(named) and not counted and not is_of_others  # "total goals"


def is_headcount(attribute: Attribute) -> bool:
    """Whether it says how many people there were, in a row that is not itself a person."""
    words = content_words(attribute.words)
    is_count = (
        attribute.kind is Kind.MEASURE and not attribute.unit and "per" not in attribute.words
    )
    nouns = [word for word in words if word not in word_class("generic")]
    is_named = not word_class("headcount").isdisjoint(nouns[-1:])
    return is_count and is_named and not attribute.entity.is_person


def is_harm(entity: Entity) -> bool:
    """Whether the more of these there are, the worse."""
    return any(scale.rising and scale.noun == entity.words[-1] for scale in scales("bad"))


def measures_in(attribute: Attribute | None, unit: Unit) -> bool:
    own = unit_named(attribute.unit) if attribute and attribute.unit else None
    return own is not None and own.dimension == unit.dimension


def in_unit(value: Value, attribute: Attribute, unit: Unit) -> Value:
    """A value on an attribute's scale, converted to another unit of the same dimension."""
    own = unit_named(attribute.unit or "")
    if own is None or own.size == unit.size:
        return value
    if unit.size > own.size:
        return Arithmetic(Operation.DIVIDE, value, Literal(tidy(unit.size / own.size)))
    return Arithmetic(Operation.MULTIPLY, value, Literal(tidy(own.size / unit.size)))


def tidy(number: float) -> int | float:
    """A converted number without the noise of binary fractions."""
    rounded = float(f"{number:.12g}")
    return int(rounded) if rounded.is_integer() and abs(rounded) < 1e15 else rounded


def _measures(entity: Entity, topic: str) -> list[Attribute]:
    return [
        attribute
        for attribute in entity.attributes
        if attribute.kind is Kind.MEASURE
        and not is_idle(attribute)
        and word_class(topic).intersection(content_words(attribute.words))
    ]


def _quantities(entity: Entity) -> list[Attribute]:
    return [a for a in _measures(entity, "quantity") if not is_money(a) and "stock" not in a.words]


def is_trade_line(entity: Entity) -> bool:
    """Whether a row says how many of something were bought or sold."""
    return is_trade(entity) and bool(_quantities(entity))


def stock_and_price(entity: Entity) -> list[tuple[Attribute, Attribute]]:
    counts = [a for a in _measures(entity, "stocked") if not is_money(a)]
    return [(count, price) for count in counts for price in _measures(entity, "price")]


@lru_cache(maxsize=64)
def takings(lexicon: Lexicon) -> list[tuple[Entity, Value, str]]:
    """Each way to say how much money a row stands for: an amount, or price times quantity."""
    return [
        (entity, value, f"{how}&{standing}")
        for entity in lexicon.domain.entities
        for value, how in money_of(entity, lexicon)
        if (standing := _standing(entity, value, lexicon)) != "other" or how != "price"
    ]


def is_takings(entity: Entity, value: Value | None, lexicon: Lexicon) -> bool:
    return any(
        e is entity and v == value and how.startswith("amount") for e, v, how in takings(lexicon)
    )


def _standing(entity: Entity, value: Value, lexicon: Lexicon) -> str:
    """Whether money came in by trade, went out, or belongs to some other dated event."""
    words = {*entity.words, *(value.attribute.words if type(value) is Field else ())}
    if word_class("outlay") & words:
        return "outlay"
    if is_trade(entity):
        return "payment" if "payment" in entity.words else "trade"
    has_parent = any(step.up for step in lexicon.graph.steps_from(entity))
    return "event" if entity.default_date and has_parent and not entity.is_person else "other"


def is_trade(entity: Entity) -> bool:
    return bool(word_class("trade").intersection(entity.words))


def money_of(entity: Entity, lexicon: Lexicon) -> Iterator[tuple[Value, str]]:
    amounts = [a for a in _measures(entity, "sum_of_money") if is_money(a)]
    is_totalled = False
    for attribute in amounts:
        plain = word_class("money").issuperset(
            word
            for word in content_words(attribute.words)
            if word not in entity.words and not unit_named(word)
        )
        is_totalled |= plain
        yield Field(attribute), "amount" if plain else "other-amount"
    prices = [Field(a) for a in _measures(entity, "price") if is_money(a)]
    quantities = _quantities(entity)
    if quantities and not prices:
        for step in lexicon.graph.steps_from(entity):
            if step.up:
                prices += [Field(a, (step,)) for a in _measures(step.target, "price")]
    for price in prices:
        selling = "price" in price.attribute.words or len(prices) == 1
        if quantities and selling and not is_totalled:
            yield Arithmetic(Operation.MULTIPLY, price, Field(quantities[0])), "product"
        elif not quantities and not amounts:
            yield price, "price"


@lru_cache(maxsize=64)
def units_sold(lexicon: Lexicon) -> list[Attribute]:
    return [
        a for entity in lexicon.domain.entities if is_trade(entity) for a in _quantities(entity)
    ]


def fits_degree(degree: Degree | None, attribute: Attribute | None) -> bool:
    """Whether an attribute, or a count where there is none, can be more or less in this way."""
    if degree is None or degree.adjective in PLAIN_ADJECTIVES:
        return True
    measured = scale_attributes(degree.adjective, attribute.entity) if attribute else []
    return any(found is attribute for found, _, _ in measured)


def is_untimely(degree: Degree, value: Value) -> bool:
    """Amounts and quantities have no first or last."""
    if degree.adjective not in ("early", "late"):
        return False
    fields = [item.attribute for item in walk(value) if type(item) is Field]
    return any(is_money(a) or a in _quantities(a.entity) for a in fields)


def taught_fit(degree: Degree, attribute: Attribute | None) -> Features:
    """Whether a domain file gives an adjective to this column, or to another of its table."""
    if attribute and any(degree.adjective in other.scales for other in attribute.entity.attributes):
        return (f"graded:taught={degree.adjective in attribute.scales}",) * bool(attribute.scales)
    return ()


def sort_of(entity: Entity, lexicon: Lexicon) -> str:
    """Orders are events; the shops that take them are only referred to."""
    parents = [step.target for step in lexicon.graph.steps_from(entity) if step.up]
    is_many = any(entity.row_count > 3 * parent.row_count for parent in parents)
    return "event" if not entity.labels or (is_many and not entity.is_person) else "reference"


def is_itemised(entity: Entity, others: list[Entity], lexicon: Lexicon) -> bool:
    """Whether one of the others holds the lines that an entity's amount is made of."""
    lines = {line for line, _, how in takings(lexicon) if how.startswith("product")}
    children = {step.target for step in lexicon.graph.steps_from(entity) if not step.up}
    return not lines.intersection(children).isdisjoint(others)

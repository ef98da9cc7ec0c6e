"""The measures that everyday words imply: what "old" is measured by, and what "sales" are."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache

from nldb.domain.inference.audit import is_idle
from nldb.domain.model import Attribute, Entity, Kind, Tier
from nldb.language.lexicon import Lexicon, content_words
from nldb.language.meanings import Degree, Features
from nldb.language.vocabulary import entries, phrase_class, word_class
from nldb.logic.form import Arithmetic, Field, Literal, Operation, Value
from nldb.logic.node import walk
from nldb.words.concepts import scales
from nldb.words.morphology import is_plural, lemmas
from nldb.words.units import Unit, unit_named

PLAIN_ADJECTIVES = ("", "high", "low", "large", "small", "big", "great", "good", "bad")
OF_MANY = (*PLAIN_ADJECTIVES, "few", "many", "popular", "common", "frequent", "busy", "active")
_TIMELY = ("early", "late", "soon", "recent", "new", "old", "young")
_FALLING = ("low", "small", "few", "little", "short", "early", "bad")
_INCOMINGS = (
    ("amount&trade", "product&trade"),
    ("amount&payment",),
    ("amount&event", "product&event", "price&trade"),
    ("listed-price&trade", "listed-price&event"),
    ("amount&other", "product&other"),
    ("price&event", "price&other"),
)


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
    if attribute and attribute.grades and adjective in ("good", "bad"):
        return ((adjective == "bad") == (attribute.grades.sort == "harm")) == degree.more
    measured = scale_attributes(adjective, attribute.entity) if attribute else []
    rising = next((rising for found, _, rising in measured if found is attribute), None)
    if rising is None and attribute:
        if adjective in ("high", "low") and is_placing(attribute):
            rising = adjective == "low"
        elif adjective in ("good", "bad") and attribute.kind is Kind.MEASURE:
            # What an outage cost and how long it lasted are as bad as the outage.
            rising = (adjective == "bad") == is_harm(attribute.entity)
    if rising is None and adjective in ("long", "short") and attribute and attribute.is_temporal:
        rising = adjective == "short"
    elif rising is None:
        known = scales(adjective)
        rising = adjective not in _FALLING and (not known or known[0].rising)
    return rising == degree.more


@cache
def money_words(name: str) -> frozenset[str]:
    """One class of money.txt."""
    return frozenset(w for key, text in entries("money.txt") if key == name for w in text.split())


@lru_cache(maxsize=4096)
def is_money(attribute: Attribute) -> bool:
    unit = unit_named(attribute.unit) if attribute.unit else None
    if attribute.kind is not Kind.MEASURE:
        return False
    if unit:
        return unit.dimension.startswith("money")
    words = content_words(attribute.words)
    if words[-1] in ("rate", "limit") and money_words("money rates").intersection(words[-2:-1]):
        return True
    if (words[-1] in word_class("quantity") and "per" not in attribute.words) or "number" in words:
        return False
    named = (word_class("money") | money_words("money")).intersection(words)
    if named <= {"total", "net", "gross", "value"} and words[-1] in money_words("no money"):
        return False
    return bool(named) and not (named == {"total"} and _totals_counts(attribute))


def _totals_counts(total: Attribute) -> bool:
    """ "Total goals" is no money, and nor is a "views total" beside "views mobile"."""
    if total.words[0] == "total" and is_plural(total.words[-1]):
        return True
    stem = set(total.words) - {"total", *total.entity.words} - money_words("whole")
    parts = [
        other
        for other in total.entity.attributes
        if other.kind is Kind.MEASURE and "total" not in other.words and stem <= set(other.words)
    ]
    return bool(stem) and len(parts) > 1 and not any(map(is_money, parts))


def is_headcount(attribute: Attribute) -> bool:
    """Whether it says how many people there were, in a row that is not itself a person."""
    words = content_words(attribute.words)
    is_count = (
        attribute.kind is Kind.MEASURE and not attribute.unit and "per" not in attribute.words
    )
    if words in (("party", "size"), ("group", "size")) or attribute.words == ("covers",):
        return is_count
    nouns = [word for word in words if word not in word_class("generic")]
    is_named = not word_class("headcount").isdisjoint(nouns[-1:])
    return is_count and is_named and not attribute.entity.is_person


def is_rating(attribute: Attribute | None) -> bool:
    """Whether it is a mark on a short scale, of which many come to an average and not a sum."""
    if attribute is None or attribute.kind is not Kind.MEASURE or (attribute.high or 0) > 10:
        return False
    is_out_of = attribute.words[-1] in ("5", "10") and len(attribute.words) > 1
    return is_out_of or not {"star", "rating"}.isdisjoint(content_words(attribute.words))


def is_placing(column: Attribute) -> bool:
    """Not the position of a line in a list: each contest starts again from 1, and has many."""
    words = content_words(column.words)
    is_named = not word_class("placing").isdisjoint(words[-2:])
    is_ordering = not word_class("arranging").isdisjoint(words)
    is_number = column.is_numeric and column.kind in (Kind.MEASURE, Kind.IDENTIFIER)
    return is_named and is_number and not is_ordering and column.low == 1 and "id" not in words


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


@lru_cache(maxsize=4096)
def quantities_of(entity: Entity) -> list[Attribute]:
    """The columns that say how many of something a row is for."""
    counts = [
        a
        for a in entity.attributes
        if a.kind is Kind.MEASURE and not is_idle(a) and not is_money(a)
        if money_words("held").isdisjoint(a.words)
    ]
    named = [a for a in counts if word_class("quantity").intersection(content_words(a.words))]
    if named or not is_trade(entity) or not any("price" in a.words for a in entity.attributes):
        return named
    # Beside its price, a line may count what it sells by name: "cases", "tickets".
    plural = [a for a in counts if len(a.words) == 1 and is_plural(a.words[0]) and not a.unit]
    return plural if len(plural) == 1 and _is_line(entity) else []


def _is_line(entity: Entity) -> bool:
    return entity.words[-1] in ("line", "item", "detail", "sale")


def is_trade_line(entity: Entity) -> bool:
    """Whether a row says how many of something were bought or sold."""
    return is_trade(entity) and bool(quantities_of(entity))


def stock_of(entity: Entity) -> list[Attribute]:
    """The columns that say how much of something is in stock."""
    counts = [
        a
        for a in entity.attributes
        if a.kind is Kind.MEASURE and not is_money(a) and not is_idle(a)
        if (money_words("held") - money_words("stocked") - {"available"}).isdisjoint(a.words)
        if not {"life", "day", "order", "target"}.intersection(content_words(a.words))
    ]
    named = [a for a in counts if _counts_stock(a)]
    is_store = not {"stock", "inventory"}.isdisjoint(entity.words[-2:])
    is_store &= entity.words[-1] in ("stock", "inventory", "level", "item", "balance")
    return named or [a for a in counts if is_store and a.words in (("quantity",), ("units",))]


def _counts_stock(column: Attribute) -> bool:
    """ "Cases on hand" do, and a "stock account" does not."""
    rest = set(column.words) - money_words("stocked")
    known = money_words("stock count") | {*column.entity.words}
    is_count = all(word in known or is_plural(word) or unit_named(word) for word in rest)
    return is_count and len(rest) < len(set(column.words))


def unit_prices(entity: Entity, lexicon: Lexicon) -> list[Field]:
    """What one of a row's things costs or sells for, by the row or else by a parent's."""
    own = [Field(a) for a in _measures(entity, "price") if is_money(a)]
    return own or [
        Field(a, (step,))
        for step in lexicon.graph.steps_from(entity)
        if step.up
        for a in _measures(step.target, "price")
        if is_money(a)
    ]


@lru_cache(maxsize=64)
def takings(lexicon: Lexicon) -> list[tuple[Entity, Value, str]]:
    """Each way to say how much money a row stands for: an amount, or price times quantity."""
    found = [
        (entity, value, f"{how}&{standing}")
        for entity in lexicon.domain.entities
        for value, how in money_of(entity, lexicon)
        if (standing := _standing(entity, value, lexicon)) != "other"
        or how != "price"
        or _is_sole_sum(entity, lexicon)
    ]
    is_earned = any(how in sorts for _, _, how in found for sorts in _INCOMINGS[:3])
    return found + [
        (entity, price, f"listed-price&{standing}")
        for entity in lexicon.domain.entities
        for price in _listed_price(entity, lexicon)
        if (standing := _standing(entity, price, lexicon)) == "outlay" or not is_earned
    ]


def _listed_price(entity: Entity, lexicon: Lexicon) -> list[Field]:
    """An appointment with no money of its own stands for the price of its service."""
    if not entity.default_date or entity.labels or any(map(is_money, entity.attributes)):
        return []
    prices = [p for p in unit_prices(entity, lexicon) if not p.attribute.entity.is_person]
    once = [p for p in prices if money_words("by time").isdisjoint(p.attribute.words)]
    listed = [p for p in once if p.attribute.entity.labels and not p.attribute.entity.default_date]
    return listed if len(listed) == 1 and not quantities_of(entity) else []


def _is_sole_sum(entity: Entity, lexicon: Lexicon) -> bool:
    """Whether a dated sheet's one column of money is all that its database has."""
    sums = [a for e in lexicon.domain.entities for a in e.attributes if is_money(a)]
    return len(sums) == 1 and bool(entity.default_date) and not entity.labels


@lru_cache(maxsize=64)
def main_takings(lexicon: Lexicon) -> list[tuple[Entity, Value]]:
    """The takings that "sales" are likeliest to mean: those of the best sort that there is."""
    found = [row for row in takings(lexicon) if row[0].tier is Tier.ORIGINAL]
    for sorts in _INCOMINGS:
        if best := [(entity, value) for entity, value, how in found if how in sorts]:
            return best
    return []


@lru_cache(maxsize=64)
def incomings(lexicon: Lexicon) -> list[tuple[Entity, Value, str]]:
    """The takings that "revenue" may mean. Beside sums that came in, no cost or list price is."""
    found, main = takings(lexicon), main_takings(lexicon)
    if not any(
        (entity, value) in main and not how.startswith("price") for entity, value, how in found
    ):
        return found
    return [
        (entity, value, how)
        for entity, value, how in found
        if not how.endswith("outlay") and not (how.startswith("price") and entity.labels)
    ]


def is_takings(entity: Entity, value: Value | None, lexicon: Lexicon) -> bool:
    return any(
        e is entity and v == value and how.startswith("amount") for e, v, how in takings(lexicon)
    )


def is_line_worth(entity: Entity, how: str) -> bool:
    """Whether money of this sort is what a line came to: a price times a quantity, or as stored."""
    return how.startswith("product") or (how.startswith("amount") and is_trade_line(entity))


def _standing(entity: Entity, value: Value, lexicon: Lexicon) -> str:
    """Whether money came in by trade, went out, or belongs to some other dated event."""
    price = value.left if type(value) is Arithmetic else value
    words = {*entity.words, *(price.attribute.words if type(price) is Field else ())}
    if word_class("outlay") & words or is_bought_in(entity):
        return "outlay"
    if is_trade(entity):
        return "payment" if "payment" in entity.words else "trade"
    parents = [step.target for step in lexicon.graph.steps_from(entity) if step.up]
    is_dated = bool(entity.default_date) or (
        not entity.labels and any(p.default_date and not p.labels for p in parents)
    )
    return "event" if is_dated and parents and not entity.is_person else "other"


@lru_cache(maxsize=4096)
def is_trade(entity: Entity) -> bool:
    """Lines and items may be those of a recipe, a store or a catalogue, which sell nothing."""
    words = word_class("trade").intersection(entity.words)
    if "order" in words and not money_words("orders within").isdisjoint(entity.words):
        return any(map(is_money, entity.attributes))  # a work order may be billed
    if words and words <= {"line", "item"}:
        is_catalogue = any(label.unique for label in entity.labels) and entity.row_count > 1
        return not is_catalogue and money_words("untraded").isdisjoint(entity.words)
    return bool(words)


def money_of(entity: Entity, lexicon: Lexicon) -> Iterator[tuple[Value, str]]:
    amounts, main = _amounts(entity), main_sums(entity)
    yield from ((Field(a), "amount") for a in main)
    yield from ((Field(a), "other-amount") for a in amounts if a not in main)
    quantities = quantities_of(entity)
    prices = [
        price
        for price in unit_prices(entity, lexicon)
        if not price.path or (quantities and not _is_recipe_priced(entity, price))
    ]
    for price in prices:
        selling = "price" in price.attribute.words or len(prices) == 1
        if quantities and selling and not main:
            yield Arithmetic(Operation.MULTIPLY, price, Field(quantities[0])), "product"
        elif not quantities and not amounts and not main:
            yield price, "price"


def _is_recipe_priced(entity: Entity, price: Field) -> bool:
    """What goes into a thing, or lies in store, was not sold at its price."""
    is_unsold = not money_words("untraded").isdisjoint(entity.words) and not is_trade(entity)
    return is_unsold and "cost" not in price.attribute.words


def _amounts(entity: Entity) -> list[Attribute]:
    return [a for a in _measures(entity, "sum_of_money") if is_money(a)]


@lru_cache(maxsize=4096)
def main_sums(entity: Entity) -> list[Attribute]:
    """The columns that say what a whole row came to."""
    sums = [a for a in entity.attributes if is_money(a) and not is_idle(a) and not a.is_level]
    sums = [a for a in sums if money_words("each").isdisjoint(a.words)]
    lesser = [a for a in sums if money_words("lesser sums").intersection(a.words)]
    if not is_trade(entity):  # a bare "value" may be any reading or setting
        lesser = [a for a in lesser if a.words != ("value",) or a.unit]
    plain = [a for a in _amounts(entity) if _is_plain_sum(a)]
    also = [a for a in lesser if _is_plain_sum(a) and a not in plain]
    income = [a for a in sums if money_words("income").intersection(content_words(a.words))]
    income = [a for a in income if money_words("planned").isdisjoint(a.words)]
    for columns in (plain, also, income * (len(income) == 1 and not entity.is_person)):
        if whole := [a for a in columns if money_words("partial").isdisjoint(a.words)]:
            return [a for a in whole if "cost" not in a.words] or whole
    is_priced = any(is_money(a) for a in _measures(entity, "price"))
    return plain or also * (not is_priced)


def is_bought_in(entity: Entity) -> bool:
    """Whether its rows are orders to suppliers, or their bills."""
    words = set(entity.words)
    is_supplied = {"purchase", "order"} <= words or bool(money_words("bought in") & words)
    return is_supplied and is_trade(entity)


def is_gift(entity: Entity) -> bool:
    return not money_words("gifts").isdisjoint(entity.words)


def _is_plain_sum(column: Attribute) -> bool:
    words = [w for w in content_words(column.words) if not unit_named(w)]
    if money_words("planned").intersection(words) - {*column.entity.words}:
        return False
    rest = set(words) - {*column.entity.words} - word_class("money") - money_words("whole")
    is_taxed = not phrase_class("taxes.txt", "in a name").isdisjoint(words)
    return not rest or (is_taxed and rest <= {"vat", "tax", "gst"})


@lru_cache(maxsize=64)
def units_sold(lexicon: Lexicon) -> list[Attribute]:
    """The quantities of lines of trade, or failing those, of any rows that are priced by them."""
    entities = lexicon.domain.entities
    priced = [e for e, _, how in takings(lexicon) if how in ("product&event", "product&other")]
    return [
        a for entity in [*filter(is_trade_line, entities)] or priced for a in quantities_of(entity)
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
    return any(is_money(a) or a in quantities_of(a.entity) for a in fields)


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
    lines = {line for line, _, how in takings(lexicon) if is_line_worth(line, how)}
    children = {step.target for step in lexicon.graph.steps_from(entity) if not step.up}
    return not lines.intersection(children).isdisjoint(others)

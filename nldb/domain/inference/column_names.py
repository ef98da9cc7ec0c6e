"""What a column is called once its unit, its values and its neighbours are known."""

from __future__ import annotations

import math
import re

from nldb.domain.inference.headers import alternatives
from nldb.domain.model import Attribute, Entity, Kind, Words
from nldb.domain.profile.scan import Facts
from nldb.domain.text import fold, split_identifier
from nldb.words.dictionary import can_be, is_word
from nldb.words.morphology import is_participle, is_plural, singular
from nldb.words.store import listed_in_order, listed_words
from nldb.words.units import Unit, magnitude, unit_named

_MARKED_CURRENCY = re.compile(r"[$£€]|[(\[][A-Z]{3}[)\]]")
_TYPED_AS_WRITTEN = re.compile(r" \d+'?s\b|\bm/s\b|\bkm/h\b")  # though said as "top tens"
_PRICES = listed_words("column_names.txt", "price")
_VAGUE = {"estimated": "cost", "quoted": "price", "agreed": "price", "budgeted": "cost"}
_QUANTITIES = {"mass": "weight", "area": "area", "volume": "volume"}
_NOT_OF_THINGS = listed_words("column_names.txt", "not of things")
_PLATES = listed_in_order("column_names.txt", "plate")
_OF_VEHICLES = listed_words("column_names.txt", "of vehicles")
_TELLING_ROWS = 20


def name_columns(entity: Entity, facts: Facts) -> None:
    for attribute in entity.attributes:
        unit = unit_named(attribute.unit) if attribute.unit else None
        if unit and unit.dimension.startswith("money"):
            _drop_currency(attribute)
        elif unit and unit_named(attribute.words[-1]) == unit:
            _name_by_unit(attribute, unit)
        if others := alternatives(attribute.column):
            # The header `Core/Capital` lists its values, where `Town/City` has two names.
            held = {fold(str(value)) for value in facts.profiles[attribute.column].commonest}
            if held.isdisjoint(name[-1] for name in others):
                attribute.synonyms += tuple(n for n in others if _is_free(n, attribute))
        if _TYPED_AS_WRITTEN.search(attribute.column):
            attribute.synonyms += (split_identifier(attribute.column),)
        if attribute.kind is Kind.MEASURE:
            _name_without_tail(attribute)
    _find_bare_count(entity)
    _name_by_neighbours(entity)


def _drop_currency(money: Attribute) -> None:
    """Nobody says the sign in `Paid (£)`, and `£/t` is a price."""
    words = money.words
    signs = [i for i, word in enumerate(words) if _is_currency(word)]
    if not _MARKED_CURRENCY.search(money.column) or len(signs) != 1:
        return
    bare = (*words[: signs[0]], *words[signs[0] + 1 :])
    if not bare or bare[0] == "per":
        names = [("price" if bare else "amount", *bare)]
    elif len(bare) == 1 and bare[0] in _VAGUE:
        names = [(*bare, noun) for noun in (_VAGUE[bare[0]], "amount", "value")]
    elif len(bare) == 1 and (is_participle(bare[0]) or not can_be(bare[0], "noun")):
        names = [(*bare, "amount"), bare]
    else:
        names = [bare]
    others = (a for a in money.entity.attributes if a is not money)
    if all(
        tuple(w for w in a.words if not _is_currency(w)) not in (bare, names[0]) for a in others
    ):
        shorter = (tuple(w for w in name if not _is_currency(w)) for name in money.synonyms)
        money.words = names[0]
        money.synonyms = tuple(dict.fromkeys((*names[1:], *filter(None, shorter), words)))


def _is_currency(word: str) -> bool:
    unit = unit_named(word)
    return word == "pound" or (unit is not None and unit.dimension.startswith("money"))


def _name_by_unit(figure: Attribute, unit: Unit) -> None:
    """`calf_kg` is a calf's weight, but `cost_kg` is a cost per kilogram."""
    *front, last = figure.words
    if "per" in front:
        return
    is_one = not is_plural(last) and last not in ("m", "g", "l")
    if front and front[-1] in _PRICES and unit.dimension in _QUANTITIES and is_one:
        figure.words, figure.synonyms = (*front, "per", last), (figure.words, *figure.synonyms)
        figure.unit = None
    elif unit.dimension == "speed" and front and "speed" not in front:
        figure.synonyms += ((*front, "speed"),)
    elif (noun := _QUANTITIES.get(unit.dimension)) and len(front) < 2:
        said = {singular(word) for a in figure.entity.attributes for word in a.words}
        if noun not in said and all(is_word(w) and w not in _NOT_OF_THINGS for w in front):
            figure.synonyms += ((*front, noun),)


def _find_bare_count(entity: Entity) -> None:
    """A table of figures by year and class may end in a column that is just called `Number`."""
    if not entity.attributes:
        return
    *classes, last = entity.attributes
    is_bare = last.words == ("number",) and last.is_numeric and last.distinct_count > 2
    is_classed = len(classes) > 1 and all(
        a.kind in (Kind.CATEGORY, Kind.YEAR, Kind.DATE, Kind.IDENTIFIER) and not a.unique
        for a in classes
    )
    is_crossed = any(a.kind is Kind.CATEGORY and a.distinct_count < _TELLING_ROWS for a in classes)
    # Each count has its own cell among the classes, and counts do not run 1, 2, 3.
    cells = math.prod(a.distinct_count + a.has_missing for a in classes)
    is_serial = last.unique and (last.high or 0) - (last.low or 0) < last.distinct_count
    is_table = _TELLING_ROWS <= entity.row_count <= cells and not is_serial
    if is_bare and is_classed and is_crossed and is_table:
        last.kind, last.words, last.synonyms = Kind.MEASURE, ("count",), (last.words,)


def _name_without_tail(figure: Attribute) -> None:
    """`Pay (per annum)` is the pay and `Flow l/min` the flow, if no other column starts so."""
    words, tail = figure.words, split_identifier(figure.column.partition("(")[2])
    if len(words) > 3 and words[-2] == "per" and unit_named(words[-3]):
        front = words[:-3]
    elif tail and words[-len(tail) :] == tail and not (figure.unit and len(tail) == 1):
        front = words[: -len(tail)]
    else:
        return
    others = (a.words[: len(front)] for a in figure.entity.attributes if a is not figure)
    if front and front not in others and magnitude(words) == 1:
        figure.synonyms += (front,)


def _name_by_neighbours(entity: Entity) -> None:
    said = {singular(word) for attribute in entity.attributes for word in attribute.words}
    for column in entity.attributes:
        if column.name in ("actual", "actuals", "actual amount") and "budget" in said:
            column.synonyms += (("actual", "spend"), ("spend",)) * ("spend" not in said)
        if column.words[1:] == ("each",) and column.words[0] in _PRICES:
            column.synonyms += (("unit", column.words[0]),)
        if column.words[1:][-1:] == ("score",) and "score" not in column.column.lower():
            column.synonyms += (column.words[:-1],) * _is_free(column.words[:-1], column)
        is_plate = column.name.removesuffix(" number") in _PLATES and not column.unique
        if is_plate and said & _OF_VEHICLES and "vehicle" not in said:
            column.synonyms += (("vehicle",),)


def _is_free(name: Words, attribute: Attribute) -> bool:
    return all(other.words != name for other in attribute.entity.attributes)

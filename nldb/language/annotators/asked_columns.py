"""The columns that a wording asks for without naming them: "why", "where has it got to"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nldb.domain.model import Attribute, Domain, Entity, Kind
from nldb.language.asked_wordings import asked_words, span_of, wordings_by_sort
from nldb.language.marks import BY_RULE, MARKED
from nldb.language.meanings import Has, Term
from nldb.language.measures import is_money, is_trade_line, stock_of
from nldb.language.senses import Sense, attributes_of, entity_of, implied_term
from nldb.language.vocabulary import entries, word_class
from nldb.logic.form import Compare, Field, Operator, Present, Things
from nldb.words.morphology import lemmas, singular

_NEVER_IDLE = ("topic", "manner", "job", "progress", "reason", "meaning")
_RATE_UNITS = ("hour", "day", "night", "week", "month", "year")


def with_asked_columns(said: list[str], named: list[Sense], near: list[Entity]) -> list[Sense]:
    asked = [sense for sense in _asked_columns(said, near) if not _is_said(sense, named)]
    kept = [sense for sense in named if not any(_gives_way(sense, other) for other in asked)]
    return [*kept, *asked, *_rates(said, near), *_running_low(said, near)]


def asks_stored_reason(said: list[str], domain: Domain) -> bool:
    """Whether "why" may ask for a column of reasons, and not for an explanation of figures."""
    return not _judges(said) and any(
        _is_of_sort(attribute, "reason") for attribute in attributes_of(list(domain.entities))
    )


def _judges(said: list[str]) -> bool:
    return any(asked_words("judging").intersection((word, *lemmas(word))) for word in said if word)


def _asked_columns(said: list[str], near: list[Entity]) -> Iterator[Sense]:
    spans = {(sort, span) for sort, text in wordings_by_sort() if (span := span_of(text, said))}
    for sort, (start, end) in sorted(spans):
        if sort == "reason" and _judges(said):
            continue
        stocks = [a for entity in near for a in stock_of(entity)] if sort == "stock" else []
        for attribute in stocks or (a for a in attributes_of(near) if _is_of_sort(a, sort)):
            yield _column(start, end, attribute, sort)


def _is_of_sort(attribute: Attribute, sort: str) -> bool:
    """By its own name, or by that of the table whose rows it names."""
    entity, own = attribute.entity, {singular(word) for word in attribute.words}
    if attribute in entity.labels and sort in ("reason", "progress", "job", "manner", "origin"):
        own.add(singular(entity.words[-1]))
    if own.isdisjoint(asked_words(f"{sort} columns")) or attribute.is_temporal:
        return False
    match sort:
        case "pay":
            return attribute.kind is Kind.MEASURE and entity.is_person
        case "outlay" | "price":
            is_outlay = not own.isdisjoint(asked_words("outlay columns"))
            return is_money(attribute) and is_outlay == (sort == "outlay")
        case "stock":
            is_count = attribute.kind is Kind.MEASURE and not is_money(attribute)
            return is_count and own.isdisjoint(asked_words("limits")) and not is_trade_line(entity)
        case "progress" if own & {"state"} and "status" not in own:
            is_address = any(
                word_class("place") & {*a.words} - {"state"} for a in entity.attributes
            )
            return not is_address and not attribute.is_numeric
    return sort in ("phone", "contact") or not attribute.is_numeric


def _column(start: int, end: int, attribute: Attribute, sort: str) -> Sense:
    is_figure = attribute.kind is Kind.MEASURE
    tag = "measure" if is_figure else str(attribute.kind)
    sense = implied_term(start, end, attribute, Field(attribute), "asked", tag, sort)
    if sort == "reason" and attribute.has_missing:  # only those who left have a reason to leave
        rows = Things(attribute.entity, (Present(Field(attribute)),))
        sense.meaning = Term(rows, Field(attribute))
    sense.features += (BY_RULE, *[MARKED] * (sort in _NEVER_IDLE))
    return replace(sense, strength=0.7)


def _rates(said: list[str], near: list[Entity]) -> Iterator[Sense]:
    """ "What is a kayak per day" asks for its daily rate."""
    for start, unit in enumerate(said[1:]):
        if unit in _RATE_UNITS and said[start] in ("per", "a", "an"):
            for attribute in filter(is_money, attributes_of(near)):
                is_priced = word_class("price").intersection(attribute.words)
                if is_priced and word_class(f"each_{unit}").intersection(attribute.words):
                    yield _column(start, start + 2, attribute, "rate")


def _running_low(said: list[str], near: list[Entity]) -> Iterator[Sense]:
    wordings = dict(entries("asked.txt"))["running low"].split(" | ")
    span = next(filter(None, (span_of(f"[{text}]", said) for text in wordings)), None)
    for entity in near if span else ():
        stocks = stock_of(entity) or [
            a for a in entity.attributes if _is_of_sort(a, "stock") and "order" not in a.words
        ]
        for limit in entity.attributes:
            own = set(limit.words)
            is_floor = bool(own & asked_words("floors") and own & asked_words("floor nouns"))
            is_floor = is_floor or ("reorder" in own and "quantity" not in own)
            if span and is_floor and limit.is_numeric and len(stocks) == 1:
                low = Compare(Field(stocks[0]), Operator.LESS, Field(limit))
                meaning = Has(Things(entity, (low,)))
                yield Sense(
                    *span, "FLAG", meaning, "flag", (BY_RULE, "implied:running-low"), limit, 0.9
                )


def _is_said(asked: Sense, named: list[Sense]) -> bool:
    """Whether its words already name the column, as "in stock" names a stock quantity."""
    inside = (s for s in named if asked.start <= s.start and s.end <= asked.end)
    return any(
        s.target is asked.target and s.terminal == "ATTRIBUTE" and s.strength >= 0.8 for s in inside
    )


def _gives_way(sense: Sense, asked: Sense) -> bool:
    """ "Where has it got to" asks for no place, and what a thing cost us is not what we charge."""
    if "implied:asked&price" in asked.features and sense.start == asked.start:
        return sense.tag == "takings"
    if not asked.start <= sense.start < asked.end or not isinstance(sense.target, Attribute):
        return False
    if "implied:asked&outlay" in asked.features and asked.target:
        return sense.target.entity is entity_of(asked.target) and _is_of_sort(sense.target, "price")
    return sense.tag == "where" and "implied:asked&progress" in asked.features

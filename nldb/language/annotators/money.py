"""Senses of money that no column is named for: sales, pay, the value of stock."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nldb.domain.model import Entity, Kind
from nldb.language.lexicon import Lexicon
from nldb.language.measures import (
    stock_and_price,
    takings,
    units_sold,
)
from nldb.language.senses import Sense, Word, attributes_of, implied_term
from nldb.language.vocabulary import word_class
from nldb.logic.form import (
    Arithmetic,
    Field,
    Operation,
)
from nldb.words.morphology import singular


def trade_senses(index: int, words: list[Word], lexicon: Lexicon) -> Iterator[Sense]:
    word = words[index]
    forms = {word.text, *word.lemmas}
    if (
        words[0].text == "when"
        and word.part == "verb"
        and words[index - 1].text in ("last", "first")
    ):
        return  # "when did we last sell one" asks for no amount
    if forms & word_class("takings"):
        sort = "noun" if word.part == "noun" else "light" if word.weight != "content" else "verb"
        for entity, value, how in takings(lexicon):
            flow = f"spend={'spend' in forms or 'spending' in forms}&{how.rpartition('&')[2]}"
            yield implied_term(
                index, index + 1, entity, value, "takings", "takings", how, sort, flow
            )
    asks_money = any(other.text == "much" for other in words)
    if forms & word_class("units_sold") or ("sell" in forms and not asks_money):
        for attribute in units_sold(lexicon):
            sort = "verb" if "sell" in forms else "noun"
            yield implied_term(
                index, index + 1, attribute, Field(attribute), "sold", "takings", sort
            )


def stock_senses(index: int, words: list[Word], entities: list[Entity]) -> Iterator[Sense]:
    """ "Stock value", "the value of our inventory": what is in stock, times its price."""
    if words[index].text not in ("stock", "inventory"):
        return
    near = range(max(index - 3, 0), min(index + 2, len(words)))
    for other in (other for other in near if words[other].text in ("value", "worth")):
        start, end = min(index, other), max(index, other) + 1
        for entity in entities if all(w.is_glue for w in words[start + 1 : end - 1]) else ():
            for count, price in stock_and_price(entity):
                worth = Arithmetic(Operation.MULTIPLY, Field(price), Field(count))
                yield replace(
                    implied_term(start, end, count, worth, "stock-value", "takings"), strength=0.9
                )


def pay_senses(index: int, word: Word, entities: list[Entity]) -> Iterator[Sense]:
    """What people are paid, whatever its column is called."""
    if word_class("earning").isdisjoint((word.text, *word.lemmas)):
        return
    for attribute in attributes_of([entity for entity in entities if entity.is_person]):
        if attribute.kind is Kind.MEASURE and word_class("pay").intersection(attribute.words):
            sense = implied_term(
                index, index + 1, attribute, Field(attribute), "pay", "measure-verb"
            )
            sense.strength = 0.75
            if word.lemmas[0] == "earner":
                sense.terminal, sense.tag = "DOER", "doer"
            elif word.text == "payroll":
                sense = implied_term(
                    index, index + 1, attribute, Field(attribute), "pay", "takings"
                )
            yield sense


def without_money_as_things(senses: list[Sense], words: list[Word]) -> list[Sense]:
    """ "Revenue" is never a list of orders, and "sales" only where they are counted or listed."""
    money = {s.start for s in senses if s.tag == "takings" and words[s.start].part == "noun"}
    kept = []
    for sense in senses:
        if sense.terminal == "ENTITY" and sense.start in money and sense.strength < 0.95:
            if singular(words[sense.start].text) in word_class("sums"):
                continue
            sense.tag = "entity-money"
        kept.append(sense)
    return kept

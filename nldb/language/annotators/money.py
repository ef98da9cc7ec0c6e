"""Senses of money that no column is named for: sales, pay, the value of stock."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import takewhile

from nldb.domain.model import Attribute, Entity, Kind, Tier
from nldb.language.asked_wordings import span_of
from nldb.language.lexicon import Lexicon
from nldb.language.marks import BY_RULE, MARKED, Marks
from nldb.language.measures import (
    incomings,
    is_gift,
    is_money,
    is_trade,
    is_trade_line,
    main_takings,
    money_words,
    stock_of,
    takings,
    unit_prices,
    units_sold,
)
from nldb.language.senses import Sense, Word, attributes_of, entity_of, implied_term, says_at
from nldb.language.vocabulary import phrase_class, word_class
from nldb.logic.form import Arithmetic, Field, Operation, Value
from nldb.words.morphology import is_plural, singular

_DEGREES = ("the", "more", "less", "most", "least")
_WEAK_VERBS = ("make", "bring", "sell", "sold")
_WORTH = ("value", "worth", "valuation", "valued")


def trade_senses(index: int, words: list[Word], lexicon: Lexicon) -> Iterator[Sense]:
    word = words[index]
    forms = {word.text, *word.lemmas}
    if (
        words[0].text == "when"
        and word.part == "verb"
        and words[index - 1].text in ("last", "first")
    ):
        return  # "when did we last sell one" asks for no amount
    said = [other.text for other in words]
    asks_money = not money_words("asking money").isdisjoint(said)
    if forms & word_class("takings"):
        sort = "noun" if word.part == "noun" else "light" if word.weight != "content" else "verb"
        is_spent = "spend" in forms or "spending" in forms
        is_needed = _is_never_idle(index, said, lexicon)
        is_income = not money_words("income words").isdisjoint(forms)
        for entity, value, how in incomings(lexicon) if is_income else takings(lexicon):
            notes = [how, sort, f"spend={is_spent}&{how.rpartition('&')[2]}"]
            notes += ["main"] * ((entity, value) in main_takings(lexicon) and not is_spent)
            notes += ["of-units"] * (
                word.text == "sold" and not asks_money and is_trade_line(entity)
            )
            sense = implied_term(index, index + 1, entity, value, "takings", "takings", *notes)
            yield replace(sense, features=(*sense.features, *[MARKED] * is_needed))
            *front, head = entity.words
            if front and head in forms and says_at(words, index - len(front), *front):
                features = (*sense.features, "implied:takings&whole-name")  # "retail sales"
                yield replace(sense, start=index - len(front), features=features, strength=0.9)
    elif end := _end_of_taking(index, said, "taking verbs"):
        yield from _by_rule(index, end, "taken", main_takings(lexicon))
    elif _end_of_taking(index, said, "giving verbs") or word.text == "giving":
        yield from _by_rule(index, index + 1, "taken", _whole_sums(lexicon, is_gift))
    elif word.text in ("value", "worth") and {"stock", "inventory"}.isdisjoint(said):
        yield from _by_rule(index, index + 1, "worth", _whole_sums(lexicon, is_trade))
    elif "cost" in forms:
        yield from _costs(index, lexicon)
        yield from _labour_costs(index, said, lexicon)
    is_shifted = word.text in ("shifted", "shifting") and not lexicon.knows("shift")
    is_sold = "sell" in forms or is_shifted
    is_unit = bool(forms & word_class("units_sold")) or (
        "ticket" in forms and _sells_seats(lexicon)
    )
    if is_unit or (is_sold and not asks_money):
        earning = [
            a for a in units_sold(lexicon) if any(a.entity is e for e, _, _ in incomings(lexicon))
        ]
        for attribute in (is_sold and earning) or units_sold(lexicon):
            sort = "verb" if is_sold else "noun"
            sense = implied_term(
                index, index + 1, attribute, Field(attribute), "sold", "takings", sort
            )
            yield replace(sense, features=(*sense.features, *[BY_RULE, MARKED] * is_shifted))


def _sells_seats(lexicon: Lexicon) -> bool:
    """Whether what its lines count are tickets, though nothing is called that."""
    nouns = {entity.words[-1] for entity in lexicon.domain.entities}
    return "ticket" not in nouns and not money_words("ticketed").isdisjoint(nouns)


def _is_never_idle(index: int, said: list[str], lexicon: Lexicon) -> bool:
    """ "Daily takings" are no count of receipts. A second word for money may say it instead."""
    others = (word for at, word in enumerate(said) if at != index and word not in _WEAK_VERBS)
    is_alone = word_class("takings").isdisjoint(others) and "much" not in said
    is_noun = said[index] in money_words("never idle") and not lexicon.knows(said[index])
    return is_noun and is_alone and bool(main_takings(lexicon))


def _by_rule(
    start: int, end: int, how: str, sums: Iterable[tuple[Entity, Value]]
) -> Iterator[Sense]:
    for entity, value in sums:
        sense = implied_term(start, end, entity, value, how, "takings")
        yield replace(sense, features=(*sense.features, BY_RULE))


def _whole_sums(lexicon: Lexicon, is_apt: Callable[[Entity], bool]) -> list[tuple[Entity, Value]]:
    """What the rows of some sort of table came to."""
    return [
        (entity, value)
        for entity, value, how in takings(lexicon)
        if how.startswith(("amount", "product")) and entity.tier is Tier.ORIGINAL and is_apt(entity)
    ]


def _end_of_taking(index: int, said: list[str], sort: str) -> int | None:
    """Where a verb ends that asks for money taken: "what did we take", but not "take to ship"."""
    verbs = phrase_class("money.txt", sort)
    ends = [end for end in (index + 2, index + 1) if " ".join(said[index:end]) in verbs]
    end = next((min(end, len(said)) for end in ends if _has_no_object(said[end:])), 0)
    if not end or not {"long", "time", "many"}.isdisjoint(said[:index]) or said[index - 1] == "to":
        return None
    verb = f"[{' '.join(said[index:end])}]"
    wordings = phrase_class("money.txt", "taking")
    is_asked = any(span_of(text.replace("VERB", verb), said) for text in wordings)
    return end if is_asked else None


def _has_no_object(rest: list[str]) -> bool:
    following = next((word for word in rest if word not in _DEGREES), "")
    return not following.isalpha() or following in money_words("after taking")


def _costs(index: int, lexicon: Lexicon) -> Iterator[Sense]:
    """What lines cost is so many times the cost of one. A sheet's only money is its cost."""
    for entity, value, how in takings(lexicon):
        is_sole = type(value) is Field and len(takings(lexicon)) == 1 and how.endswith("outlay")
        if how == "product&outlay" or (is_sole and not lexicon.knows("cost")):
            sense = implied_term(index, index + 1, entity, value, "cost", "takings")
            yield replace(sense, features=(*sense.features, BY_RULE))


def _labour_costs(index: int, said: list[str], lexicon: Lexicon) -> Iterator[Sense]:
    """The cost of some hours is those hours at the rate of whoever worked them."""
    if money_words("labour").isdisjoint(said):
        return
    for entity in lexicon.domain.entities:
        hours = [a for a in entity.attributes if a.unit == "hour" and a.kind is Kind.MEASURE]
        rates = [
            Field(rate, (step,))
            for step in lexicon.graph.steps_from(entity)
            for rate in step.target.attributes
            if step.up and is_money(rate) and word_class("each_hour").intersection(rate.words)
        ]
        if len(hours) == len(rates) == 1 and not any(map(is_money, entity.attributes)):
            cost = Arithmetic(Operation.MULTIPLY, rates[0], Field(hours[0]))
            start = index - (index > 0 and said[index - 1] in money_words("labour"))
            is_of = said[index + 1 : index + 2] == ["of"]
            after = takewhile(money_words("labour").__contains__, said[index + 2 :] * is_of)
            length = len([*after])
            end = index + 1 + length + bool(length)
            if end - start > 1:
                sense = implied_term(start, end, hours[0], cost, "cost", "takings")
                yield replace(sense, features=(*sense.features, BY_RULE, MARKED), strength=0.9)


def price_senses(marks: Marks, lexicon: Lexicon) -> Iterator[Sense]:
    """ "How much is a latte" asks for the price of one."""
    start = marks.said.index("how") if "how" in marks.said else 0
    end = marks.end_of(start, phrase_class("money.txt", "asking a price"))
    if not end or not money_words("no price").isdisjoint(marks.said[end:]):
        return
    values = (s for s in marks.senses if s.terminal == "VALUE" and s.start >= end)
    for entity in dict.fromkeys(
        entity_of(s.target) for s in values if s.target and s.strength > 0.6
    ):
        # A sheet of sales may keep a thing's price only on its lines.
        lines = [s.target for s in lexicon.graph.steps_from(entity) if is_trade_line(s.target)]
        priced = (
            [p.attribute for p in unit_prices(e, lexicon) if not p.path] for e in (entity, *lines)
        )
        prices = next(filter(None, priced), [])
        for price in [a for a in prices if "cost" not in a.words] or prices:
            # "A case of" is in the name of a case price.
            is_named = singular(marks.text(end)) in price.words and marks.text(end + 1) == "of"
            sense = implied_term(start, end + is_named, price, Field(price), "price", "measure")
            yield replace(sense, features=(*sense.features, BY_RULE, MARKED), strength=0.8)


def stock_senses(
    index: int, words: list[Word], entities: list[Entity], lexicon: Lexicon
) -> Iterator[Sense]:
    """ "Stock value", "what is our inventory worth": what is in stock, times its price."""
    if words[index].text not in ("stock", "inventory"):
        return
    said = [word.text for word in words]
    worth = next((i for i, text in enumerate(said) if text in _WORTH), None)
    for count in (count for entity in entities for count in stock_of(entity)):
        if said[index] not in count.words or worth is not None:
            how = "stock" if worth is None else "stock-valued"
            held = implied_term(index, index + 1, count, Field(count), how, "measure")
            yield replace(held, features=(*held.features, BY_RULE), strength=0.8)
        if is_plural(unit := count.words[0]) and unit in said:  # the cases of "cases on hand"
            at = said.index(unit)
            held = implied_term(at, at + 1, count, Field(count), "stock-unit", "measure")
            yield replace(held, features=(*held.features, BY_RULE), strength=1.0)
        if worth is not None:
            yield from _stock_worth(count, sorted((index, worth)), worth, words, lexicon)


def _stock_worth(
    count: Attribute, pair: list[int], worth: int, words: list[Word], lexicon: Lexicon
) -> Iterator[Sense]:
    """At the price that the question names, or else at each that there is."""
    is_joined = all(word.is_glue for word in words[pair[0] + 1 : pair[1]])
    start, end = (pair[0], pair[1] + 1) if is_joined else (worth, worth + 1)
    for stored in count.entity.attributes:
        if is_money(stored) and not {"value", "valuation"}.isdisjoint(stored.words):
            sense = implied_term(start, end, stored, Field(stored), "stock-value", "takings")
            yield replace(sense, strength=0.9)
            return
    prices = unit_prices(count.entity, lexicon)
    said = {lemma for word in words for lemma in word.lemmas}
    if "cost" in said or not said.isdisjoint(("retail", "sell", "selling")):
        prices = [p for p in prices if ("cost" in p.attribute.words) == ("cost" in said)] or prices
    named = {"price", "retail", *(word for price in prices for word in price.attribute.words)}
    if any(says_at(words, end, "at", name) for name in named):
        after = takewhile(lambda word: singular(word.text) in named, words[end + 1 :])
        end += len([*after]) + 1
    for price in prices:
        value = Arithmetic(Operation.MULTIPLY, price, Field(count))
        yield replace(
            implied_term(start, end, count, value, "stock-value", "takings"), strength=0.9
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

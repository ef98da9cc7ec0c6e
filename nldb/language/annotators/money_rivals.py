"""The senses that give way to those of money and stock."""

from __future__ import annotations

from itertools import filterfalse

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.meanings import Term
from nldb.language.measures import (
    main_sums,
    money_words,
)
from nldb.language.senses import Sense, Word
from nldb.language.vocabulary import word_class
from nldb.logic.values import attribute_of
from nldb.words.morphology import is_plural, singular

_SIDES = frozenset({"gross", "net"})


def without_money_as_things(senses: list[Sense], words: list[Word]) -> list[Sense]:
    """ "Revenue" is never a list of orders, and "sales" only where they are counted or listed."""
    money = {s.start for s in senses if s.tag == "takings" and words[s.start].part == "noun"}
    mains = {s.start for s in senses if "implied:takings&main" in s.features} & money
    stocks = {s.start for s in senses if "implied:stock" in s.features}
    sides = _SIDES.intersection(word.text for word in words)
    earned = _earned_by_things(senses, words)

    def is_displaced(sense: Sense) -> bool:
        at, is_loose = sense.start, sense.terminal == "ATTRIBUTE" and sense.strength < 0.7
        return (
            (at in money and _is_by_its_table(sense))
            or (at in mains and _is_other_column(sense, words))
            or (at in stocks and is_loose)  # where stock is counted, it is no other quantity
            or (at in earned and _is_pay(sense))
            or (sense.tag == "takings" and _is_other_side(sense, sides))
            or _is_outcounted(sense, senses, words)
        )

    kept = []
    for sense in filterfalse(is_displaced, senses):
        if sense.terminal == "ENTITY" and sense.start in money and sense.strength < 0.95:
            if singular(words[sense.start].text) in word_class("sums"):
                continue
            sense.tag = "entity-money"
        kept.append(sense)
    return kept


def _is_by_its_table(sense: Sense) -> bool:
    """Sales are not the dates or the numbers of orders."""
    is_figure = getattr(sense.target, "kind", None) is Kind.MEASURE
    is_alone = sense.end == sense.start + 1 and sense.strength < 0.8
    return is_alone and not is_figure and "ATTRIBUTE:only-owner" in sense.features


def _earned_by_things(senses: list[Sense], words: list[Word]) -> set[int]:
    """The places of "earn" after a shop or a product, which earn no wages."""
    verbs = {
        s.start
        for s in senses
        if "implied:takings&main" in s.features and "earn" in words[s.start].lemmas
    }
    return {
        noun.end
        for noun in (senses if verbs else ())
        if noun.end in verbs and isinstance(noun.target, Entity) and noun.strength >= 0.8
        if noun.target.words[-1] in money_words("earners") | money_words("goods")
    }


def _is_pay(sense: Sense) -> bool:
    return isinstance(sense.target, Attribute) and sense.target.entity.is_person


def _is_other_side(sense: Sense, said: frozenset[str]) -> bool:
    """ "Gross sales" are not the net amount."""
    column = attribute_of(sense.meaning.value) if isinstance(sense.meaning, Term) else None
    own = _SIDES.intersection(column.words if column else ())
    return bool(said and own) and said.isdisjoint(own)


def _is_other_column(sense: Sense, words: list[Word]) -> bool:
    """Where rows say what they came to, revenue is not their price, their tax or their date."""
    column, is_alone = sense.target, sense.end == sense.start + 1 and sense.strength <= 0.6
    if not isinstance(column, Attribute) or sense.terminal != "ATTRIBUTE" or not is_alone:
        return False
    if sense.tag == "takings" or words[sense.start].text not in money_words("never idle"):
        return False
    is_apart = column.kind is not Kind.MEASURE or "price" in column.words
    return is_apart or column not in (main_sums(column.entity) or [column])


def _is_outcounted(sense: Sense, senses: list[Sense], words: list[Word]) -> bool:
    """Where some column counts cases, "cases" are not a case's weight or price."""
    column, text = sense.target, words[sense.start].text
    if not isinstance(column, Attribute) or sense.end > sense.start + 1 or not is_plural(text):
        return False
    if column.kind is not Kind.MEASURE or singular(text) not in column.words[:-1]:
        return False
    rivals = (s.target for s in senses if s.start == sense.start and s.terminal == "ATTRIBUTE")
    return text not in column.words and any(
        isinstance(rival, Attribute) and rival.kind is Kind.MEASURE and rival.words[0] == text
        for rival in rivals
    )

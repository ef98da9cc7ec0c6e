"""What "who", "where", "how big" and "how much" ask for, where no other word says."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nldb.domain.inference.audit import is_idle
from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.annotators.asked_columns import with_asked_columns
from nldb.language.annotators.particles import with_particle
from nldb.language.asked_wordings import asked_words, span_of
from nldb.language.marks import BY_RULE, MARKED
from nldb.language.measures import is_money, is_trade, main_sums
from nldb.language.senses import Sense, Word, attributes_of, implied_term
from nldb.language.vocabulary import word_class
from nldb.language.wording import cue_phrases
from nldb.logic.form import Field, Things
from nldb.words.dictionary import names_person, names_place
from nldb.words.morphology import lemmas, singular


def with_question_words(words: list[Word], named: list[Sense], near: list[Entity]) -> list[Sense]:
    said = ["" if word.token.quoted else word.text for word in words]
    senses = [
        with_particle(sense, said)
        for sense in with_asked_columns(said, named, near)
        if not any(
            test(sense, said)
            for test in (_mistakes_count, _mistakes_making, _mistakes_time, _mistakes_birth)
        )
    ]
    is_placed = any(s.start == 0 and "implied:asked" in s.features for s in senses)
    senses += [
        *_people(said, near),
        *_places(said, [] if is_placed else near),
        *_sizes(said, senses),
    ]
    return [*senses, *_sums(said, senses, near)]


def _people(said: list[str], near: list[Entity]) -> Iterator[Sense]:
    """ "Who" may be a column such as an owner's name, in a table of other things."""
    for attribute in attributes_of(near if said[:1] in (["who"], ["whose"]) else []):
        *before, last = attribute.words
        is_name = last == "name" and any(map(names_person, before[-1:]))
        is_text = not attribute.is_numeric and not attribute.is_temporal
        if (is_name or last == "by") and is_text and attribute not in attribute.entity.labels:
            yield implied_term(0, 1, attribute, Field(attribute), "who", "who", "named")


def _places(said: list[str], near: list[Entity]) -> Iterator[Sense]:
    """ "Where have we found damp" asks for the buildings, and not for their towns."""
    at = next((i for i, word in enumerate(said[:-1]) if word == "where"), None)
    if at is None or (
        at and not (said[at - 1] == "and" and said[at + 1] in cue_phrases("pronoun"))
    ):
        return
    compares = not {"than", "most", "highest", "lowest", "not", "no"}.isdisjoint(said)
    asks_address = bool(at) or (said[1] in (*cue_phrases("be"), "'s") and not compares)
    for entity in near:
        noun = entity.words[-1]
        is_place = noun in asked_words("premises") or (names_place(noun) and not is_trade(entity))
        is_sited = any(asked_words("addresses").intersection(a.words) for a in entity.attributes)
        if entity.labels and not entity.is_person and (is_place or (is_sited and not asks_address)):
            features = (BY_RULE, "implied:where-thing", f"implied:where-thing&place={is_place}")
            yield Sense(at, at + 1, "ENTITY", Things(entity), "what", features, entity, 0.3)
    for attribute in attributes_of(near if at else []):
        if not attribute.is_numeric and word_class("place").intersection(attribute.words):
            yield implied_term(at, at + 1, attribute, Field(attribute), "where", "where")


def _sizes(said: list[str], named: list[Sense]) -> Iterator[Sense]:
    """The size of a team is how many are in it, unless a column says."""
    span = span_of("[size]", said) or span_of("[sizes]", said)
    span = span or span_of("[how big]", said) or span_of("[how large]", said)
    if span is None or any(s.end == span[1] and s.strength >= 0.7 for s in named):
        return
    columns = (s.target for s in named if s.strength >= 0.85 and isinstance(s.target, Attribute))
    tables = (s.target for s in named if s.strength >= 0.85 and isinstance(s.target, Entity))
    is_each = not cue_phrases("grouping").isdisjoint(said) or said[span[0]] == "sizes"
    for body in (*(c for c in columns if c.kind is Kind.CATEGORY), *(tables if is_each else ())):
        if singular(body.words[-1]) in asked_words("bodies"):
            yield Sense(*span, "_COUNT", None, "count", (MARKED, "_COUNT:size"))
            return


def _sums(said: list[str], senses: list[Sense], near: list[Entity]) -> Iterator[Sense]:
    """ "How much went to each fund" asks for money, where no other word names a figure."""
    start = next((i for i in range(len(said) - 2) if said[i : i + 2] == ["how", "much"]), None)
    if start is None or any(_is_figure(sense) for sense in senses):
        return
    following = said[start + 2]
    is_verb = following in cue_phrases("auxiliary") or word_class("verb").intersection(
        lemmas(following)
    )
    if not is_verb and following not in ("money", "cash"):
        return  # "how much water" asks for no money
    for entity in near:
        sums = [a for a in entity.attributes if is_money(a) and not is_idle(a)]
        sums = [a for a in sums if a.words[-1] != "limit"] or sums  # a limit is nobody's money
        for attribute in main_sums(entity) or sums:
            rivals = min(len(main_sums(entity) or sums), 3)
            value, notes = Field(attribute), f"among={rivals}"
            sense = implied_term(start, start + 2, attribute, value, "how-much", "takings", notes)
            yield replace(sense, is_guess=rivals > 1)


def _is_figure(sense: Sense) -> bool:
    is_measure = isinstance(sense.target, Attribute) and sense.target.kind is Kind.MEASURE
    return (
        sense.tag == "takings"
        or sense.terminal == "FIGURE"
        or (is_measure and sense.strength >= 0.6)
    )


def _mistakes_count(sense: Sense, said: list[str]) -> bool:
    """ "Count" may stand for a column of figures, but is no other word for a phone number."""
    column = sense.target
    is_count = said[sense.start : sense.end] in (["count"], ["counts"]) and sense.strength < 0.95
    return is_count and isinstance(column, Attribute) and column.kind is not Kind.MEASURE


def _mistakes_making(sense: Sense, said: list[str]) -> bool:
    """In "how much did we make", the verb is not about the date on which a row was made."""
    is_date = isinstance(sense.target, Attribute) and sense.target.is_temporal
    asks_money = (
        said[:2] == ["how", "much"] and sense.start > 2 and said[2] in cue_phrases("auxiliary")
    )
    return is_date and asks_money and said[sense.start] in ("make", "made", "take", "taken")


def _mistakes_time(sense: Sense, said: list[str]) -> bool:
    """ "What time" asks for more than the hour, where the time itself is stored."""
    column = sense.target
    if not isinstance(column, Attribute) or column.words != ("hour",) or not sense.start:
        return False
    is_stored = any(other.words[-1] == "time" for other in column.entity.attributes)
    return (
        is_stored and said[sense.start - 1 : sense.end] == ["what", "time"] and "most" not in said
    )


def _mistakes_birth(sense: Sense, said: list[str]) -> bool:
    """ "When did she start" asks for no date of birth."""
    column = sense.target
    if sense.tag != "when" or not isinstance(column, Attribute) or "birth" not in column.words:
        return False
    is_of_joining = not {"start", "begin", "join"}.isdisjoint(said)
    return column.entity.is_person and said[:2] == ["when", "did"] and is_of_joining

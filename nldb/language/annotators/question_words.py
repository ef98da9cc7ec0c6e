"""The columns that the shape of a question asks for: "why", "where has it got to", "how much"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from nldb.domain.inference.audit import is_idle
from nldb.domain.model import Attribute, Domain, Entity, Kind
from nldb.language.marks import BY_RULE, MARKED
from nldb.language.meanings import Has, Term
from nldb.language.measures import is_money, is_trade, is_trade_line
from nldb.language.senses import Sense, Word, attributes_of, entity_of, implied_term
from nldb.language.vocabulary import entries, word_class
from nldb.language.wording import cue_phrases
from nldb.logic.form import Compare, Field, IsTrue, Not, Operator, Present, Things
from nldb.words.dictionary import names_person, names_place
from nldb.words.morphology import lemmas, singular

_OPPOSITE_PARTICLES = {"off": "on", "out": "in"}
_NEVER_IDLE = ("topic", "manner", "job", "progress", "reason", "meaning")
_RATE_UNITS = ("hour", "day", "night", "week", "month", "year")


def with_question_words(words: list[Word], named: list[Sense], near: list[Entity]) -> list[Sense]:
    said = ["" if word.token.quoted else word.text for word in words]
    asked = [sense for sense in _asked_columns(said, near) if not _is_said(sense, named)]
    named = [sense for sense in named if not any(_gives_way(sense, other) for other in asked)]
    named = [
        sense
        for sense in named
        if not (_mistakes_count(sense, said) or _mistakes_making(sense, said))
    ]
    found = [*asked, *_rates(said, near), *_running_low(said, near), *_people(said, near)]
    found += _places(said, near) if not asked else ()
    found += _sizes(said, named)
    found += _sums(said, named + found, near)
    return [_turned(sense, said) for sense in named] + found


def asks_stored_reason(said: list[str], domain: Domain) -> bool:
    """Whether "why" may ask for a column of reasons, and not for an explanation of figures."""
    return not _judges(said) and any(
        _is_of_sort(attribute, "reason") for attribute in attributes_of(list(domain.entities))
    )


def _judges(said: list[str]) -> bool:
    return any(_listed("judging").intersection((word, *lemmas(word))) for word in said if word)


@cache
def _listed(key: str) -> frozenset[str]:
    return frozenset(dict(entries("asked.txt"))[key].split())


@cache
def _wordings() -> list[tuple[str, re.Pattern[str]]]:
    table = dict(entries("asked.txt"))
    return [
        (sort, _pattern(wording))
        for sort, text in table.items()
        if f"{sort} columns" in table
        for wording in text.split(" | ")
    ]


@cache
def _pattern(wording: str) -> re.Pattern[str]:
    """Over words that each have a space on both sides."""
    parts = {"..": r"(?:\S* ){1,3}?", "...": r"(?:\S* ){1,10}?", "$": r"(?:[?.!] |please )*$"}
    body = "".join(
        parts.get(word, f"(?:{word.replace('/', '|')}) " if "/" in word else f"{word} ")
        for word in wording.split()
    )
    return re.compile(" " + re.sub(r"\[([a-z ]+)\]", r"(\1)", body))


def _span(pattern: re.Pattern[str], said: list[str]) -> tuple[int, int] | None:
    text = " " + "".join(f"{word.replace(' ', '_')} " for word in said)
    match = pattern.search(text)
    if match is None:
        return None
    start = text.count(" ", 0, match.start(1)) - 1
    return start, start + len(match[1].split())


def _asked_columns(said: list[str], near: list[Entity]) -> Iterator[Sense]:
    spans = {(sort, span) for sort, pattern in _wordings() if (span := _span(pattern, said))}
    for sort, (start, end) in sorted(spans):
        if sort == "reason" and _judges(said):
            continue
        for attribute in attributes_of(near):
            if _is_of_sort(attribute, sort):
                yield _column(start, end, attribute, sort)


def _is_of_sort(attribute: Attribute, sort: str) -> bool:
    """By its own name, or by that of the table whose rows it names."""
    entity, own = attribute.entity, {singular(word) for word in attribute.words}
    if attribute in entity.labels and sort in ("reason", "progress", "job", "manner", "origin"):
        own.add(singular(entity.words[-1]))
    if own.isdisjoint(_listed(f"{sort} columns")) or attribute.is_temporal:
        return False
    match sort:
        case "pay":
            return attribute.kind is Kind.MEASURE and entity.is_person
        case "outlay" | "price":
            is_outlay = not own.isdisjoint(_listed("outlay columns"))
            return is_money(attribute) and is_outlay == (sort == "outlay")
        case "stock":
            is_count = attribute.kind is Kind.MEASURE and not is_money(attribute)
            return is_count and own.isdisjoint(_listed("limits")) and not is_trade_line(entity)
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
    for attribute in attributes_of(near):
        if is_money(attribute) and not is_idle(attribute):
            rivals = min(sum(map(is_money, attribute.entity.attributes)), 3)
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
        is_place = noun in _listed("premises") or (names_place(noun) and not is_trade(entity))
        is_sited = any(_listed("addresses").intersection(a.words) for a in entity.attributes)
        if entity.labels and not entity.is_person and (is_place or (is_sited and not asks_address)):
            features = (BY_RULE, "implied:where-thing", f"implied:where-thing&place={is_place}")
            yield Sense(at, at + 1, "ENTITY", Things(entity), "what", features, entity, 0.3)
    for attribute in attributes_of(near if at else []):
        if not attribute.is_numeric and word_class("place").intersection(attribute.words):
            yield implied_term(at, at + 1, attribute, Field(attribute), "where", "where")


def _sizes(said: list[str], named: list[Sense]) -> Iterator[Sense]:
    """The size of a team is how many are in it, unless a column says."""
    span = _span(_pattern("[size]"), said) or _span(_pattern("[sizes]"), said)
    span = span or _span(_pattern("[how big]"), said) or _span(_pattern("[how large]"), said)
    if span is None or any(s.end == span[1] and s.strength >= 0.7 for s in named):
        return
    columns = (s.target for s in named if s.strength >= 0.85 and isinstance(s.target, Attribute))
    tables = (s.target for s in named if s.strength >= 0.85 and isinstance(s.target, Entity))
    is_each = not cue_phrases("grouping").isdisjoint(said) or said[span[0]] == "sizes"
    for body in (*(c for c in columns if c.kind is Kind.CATEGORY), *(tables if is_each else ())):
        if singular(body.words[-1]) in _listed("bodies"):
            yield Sense(*span, "_COUNT", None, "count", (MARKED, "_COUNT:size"))
            return


def _running_low(said: list[str], near: list[Entity]) -> Iterator[Sense]:
    wordings = dict(entries("asked.txt"))["running low"].split(" | ")
    span = next(filter(None, (_span(_pattern(f"[{text}]"), said) for text in wordings)), None)
    for entity in near if span else ():
        stocks = [
            a for a in entity.attributes if _is_of_sort(a, "stock") and "order" not in a.words
        ]
        for limit in entity.attributes:
            own = set(limit.words)
            is_floor = own & _listed("floors") and own & _listed("floor nouns")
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
    if not asked.start <= sense.start < asked.end or not isinstance(sense.target, Attribute):
        return False
    if "implied:asked&outlay" in asked.features and asked.target:
        return sense.target.entity is entity_of(asked.target) and _is_of_sort(sense.target, "price")
    return sense.tag == "where" and "implied:asked&progress" in asked.features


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


def _turned(sense: Sense, said: list[str]) -> Sense:
    """What is "off sale" is not on sale, and who has "opted out" has not opted in."""
    flag = sense.target
    if sense.terminal != "FLAG" or not isinstance(flag, Attribute):
        return sense
    if sense.meaning != Has(Things(flag.entity, (IsTrue(Field(flag)),))):
        return sense
    own = {lemma for word in flag.words for lemma in lemmas(word)}
    for index, word in enumerate(said):
        if _OPPOSITE_PARTICLES.get(word) in flag.words and word not in flag.words:
            beside = [*said[max(index - 1, 0) : index], *said[index + 1 : index + 3]]
            if any(own.intersection(lemmas(other)) for other in beside if other):
                return replace(sense, meaning=Has(Things(flag.entity, (Not(IsTrue(Field(flag))),))))
    return sense

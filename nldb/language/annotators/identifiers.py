"""Numbers that name a row, though not as it is stored or with no noun: "#412", "invoice 73"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from nldb.domain.model import Attribute, Kind, Storage, Stored, Tier
from nldb.domain.values.index import fold
from nldb.language.lexicon import Lexicon
from nldb.language.marks import BY_RULE
from nldb.language.meanings import Has
from nldb.language.senses import Sense, Word, attributes_of, entity_of
from nldb.language.vocabulary import word_class
from nldb.logic.form import Field, OneOf, Things
from nldb.words.morphology import is_plural
from nldb.words.units import unit_named

TRIED = 4  # columns, for one number
LONG = 4  # digits, from which a number needs no mark to pass for a key
_MOST_DIGITS = 18
_SERIAL = re.compile(r"([A-Za-z]{0,6}[-_/ #]?)(\d+)")
_TYPED_SERIAL = re.compile(r"([a-z]{1,6})[-_/]?(\d{1,18})")


class _Series(NamedTuple):
    """A column of codes such as "INV-00073"."""

    column: Attribute
    prefix: str
    width: int


def identifier_senses(words: list[Word], found: list[Sense], lexicon: Lexicon) -> Iterator[Sense]:
    stored = {
        index
        for sense in found
        if sense.terminal == "VALUE" and sense.strength >= 0.85
        for index in range(sense.start, sense.end)
    }
    for index, word in enumerate(words):
        if word.part != "number" or not word.text.isascii() or len(word.text) > _MOST_DIGITS:
            continue
        is_marked = index > 0 and words[index - 1].text == "#"
        if index in stored or not (is_marked or _ends_phrase(words, index)):
            continue
        if typed := _TYPED_SERIAL.fullmatch(word.text):
            series = [it for it in _series(lexicon) if fold(it.prefix) == typed[1]]
            yield from _in_series(index, index + 1, int(typed[2]), series, "padded", lexicon)
        elif word.text.isdigit():
            yield from _of_number(index - is_marked, index + 1, words, found, lexicon)


def _of_number(
    start: int, end: int, words: list[Word], found: list[Sense], lexicon: Lexicon
) -> Iterator[Sense]:
    text, is_marked = words[end - 1].text, end - start > 1
    number, before = int(text), words[start - 1].text if start else ""
    noun_end = start - (before in word_class("numbering"))
    nouns = [
        sense.target
        for sense in found
        if sense.end in (start, noun_end) and sense.target and sense.strength >= 0.7
        if sense.terminal in ("ENTITY", "ATTRIBUTE") and not is_plural(words[sense.end - 1].text)
    ]
    if nouns:  # a number that is stored as one is left to the grammar
        series = [it for it in _series(lexicon) if {it.column, it.column.entity} & set(nouns)]
        yield from _in_series(start, end, number, series, "after-noun", lexicon)
        return
    is_long = len(text) >= LONG and not 1800 < number < 2100 and not text.endswith("000")
    if not is_marked and not (is_long and before in ("", *word_class("before_key"))):
        return
    how = "marked" if is_marked else "bare"
    yield from _in_series(start, end, number, _series(lexicon), how, lexicon)
    named = {entity_of(s.target) for s in found if s.target and s.strength >= 0.7}
    fitting = [a for a in _numeric_keys(lexicon) if (a.low or 0) <= number <= (a.high or 0)]
    fitting.sort(key=lambda key: (key.entity not in named, -key.entity.prominence))
    for key in fitting[:TRIED]:
        yield _sense(start, end, key, (number,), f"{how}&alone={len(fitting) == 1}")


def _ends_phrase(words: list[Word], index: int) -> bool:
    """A number before a unit or a plural measures or counts."""
    following = words[index + 1].text if index + 1 < len(words) else ""
    is_counted = is_plural(following) and not words[index + 1].is_glue
    is_unit = following != "in" and unit_named(following)
    return not (is_counted or is_unit or following in ("or", "to", "+", "%"))


def _in_series(
    start: int, end: int, number: int, series: list[_Series], how: str, lexicon: Lexicon
) -> Iterator[Sense]:
    codes = {it: fold(f"{it.prefix}{number:0{it.width}}") for it in series}
    hits = lexicon.values.exact(codes.values())
    for it, code in codes.items():
        for hit in hits.get(code, ()):
            if hit.attribute is it.column:
                yield _sense(start, end, it.column, hit.stored, f"{how}&serial")


@lru_cache(maxsize=16)
def _identifiers(lexicon: Lexicon) -> list[Attribute]:
    tables = [e for e in lexicon.domain.entities if e.tier is Tier.ORIGINAL]
    referring = {column for link in lexicon.domain.links for column in link.child_columns}
    return [
        attribute
        for attribute in attributes_of(tables)
        if attribute.kind in (Kind.IDENTIFIER, Kind.LABEL) and attribute not in referring
    ]


@lru_cache(maxsize=16)
def _numeric_keys(lexicon: Lexicon) -> list[Attribute]:
    return [
        attribute
        for attribute in _identifiers(lexicon)
        if attribute.is_numeric and attribute.unique and not attribute.entity.is_junction
    ]


@lru_cache(maxsize=16)
def _series(lexicon: Lexicon) -> list[_Series]:
    series = []
    for column in _identifiers(lexicon):
        codes = lexicon.values.examples(column, 20) if column.storage is Storage.TEXT else []
        parts = [found for code in codes if (found := _SERIAL.fullmatch(code))]
        if len(parts) == len(codes) and len({part[1] for part in parts}) == 1:
            series.append(_Series(column, parts[0][1], min(len(part[2]) for part in parts)))
    return series


def _sense(start: int, end: int, key: Attribute, stored: tuple[Stored, ...], how: str) -> Sense:
    things = Things(key.entity, (OneOf(Field(key), stored),))
    features = (BY_RULE, f"VALUE:key={how}")
    return Sense(start, end, "VALUE", Has(things), "name", features, key, 0.9)

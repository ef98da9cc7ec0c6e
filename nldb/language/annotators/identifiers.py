"""Numbers that name a row, though not as it is stored or with no noun: "#412", "invoice 73"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from nldb.domain.model import Attribute, Kind, Storage, Stored, Tier
from nldb.domain.values.index import fold
from nldb.language.annotators.value_hits import Span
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
_IN_LISTS = (",", "and", "or", "&", "#")
_NUMBER = re.compile(r"[0-9]{1,18}")
_SERIAL = re.compile(r"([A-Za-z]{0,6}[-_/ #]?)(\d+)")
_TYPED_SERIAL = re.compile(r"([a-z]{1,6})[-_/]?([0-9]{1,18})")


class _Series(NamedTuple):
    """A column of codes such as "INV-00073"."""

    column: Attribute
    prefix: str
    width: int


def identifier_senses(words: list[Word], found: list[Sense], lexicon: Lexicon) -> Iterator[Sense]:
    values = (s for s in found if s.terminal == "VALUE" and s.strength >= 0.85)
    stored = {index for sense in values for index in range(sense.start, sense.end)}
    names = [s for s in found if s.terminal in ("ENTITY", "ATTRIBUTE") and s.strength >= 0.7]
    for index, word in enumerate(words):
        if word.part != "number" or index in stored:
            continue
        if typed := _TYPED_SERIAL.fullmatch(word.text):
            series = [it for it in _series(lexicon) if fold(it.prefix) == typed[1]]
            yield from _in_series((index, index + 1), [int(typed[2])], series, "padded", lexicon)
        elif _NUMBER.fullmatch(word.text):
            start = index
            while start and words[start - 1].text in word_class("numbering"):
                start -= 1
            if nouns := [sense for sense in names if sense.start < start <= sense.end <= index]:
                yield from _after_noun(nouns, index, words, lexicon)
            else:
                yield from _without_noun(index, words, found, lexicon)


def _after_noun(
    nouns: list[Sense], first: int, words: list[Word], lexicon: Lexicon
) -> Iterator[Sense]:
    """ "Invoice 73", "ticket no. 12" and "orders 4, 8 and 15"."""
    listed = _list_from(first, words)
    numbers = [int(words[index].text) for index in listed]
    is_list = len(listed) > 1
    if not _ends_phrase(words, listed[-1]):
        return
    for noun in nouns:
        span = noun.end, listed[-1] + 1
        if is_plural(words[noun.end - 1].text) and not is_list:
            continue
        series = [it for it in _series(lexicon) if noun.target in (it.column, it.column.entity)]
        yield from _in_series(span, numbers, series, "after-noun", lexicon)
        is_plain = not is_list and noun.end == first  # which the grammar reads
        for key in _numeric_keys(lexicon) if not is_plain else ():
            if noun.target is key.entity and all(_is_in_range(n, key) for n in numbers):
                yield _sense(span, key, tuple(numbers), f"after-noun&listed={is_list}")


def _list_from(first: int, words: list[Word]) -> list[int]:
    """The places of the numbers of "4, #8 and 15"."""
    listed = [first]
    for index in range(first + 1, len(words)):
        is_parted = words[index - 1].text in _IN_LISTS
        if is_parted and _NUMBER.fullmatch(words[index].text):
            listed.append(index)
        elif words[index].text not in _IN_LISTS:
            break
    return listed


def _without_noun(
    index: int, words: list[Word], found: list[Sense], lexicon: Lexicon
) -> Iterator[Sense]:
    text, before = words[index].text, words[index - 1].text if index else ""
    number, is_marked = int(text), before == "#"
    is_long = len(text) >= LONG and not 1800 < number < 2100 and not text.endswith("000")
    is_bare = is_long and before in ("", *word_class("before_key")) and _ends_phrase(words, index)
    if not (is_marked or is_bare):
        return
    span, how = (index - is_marked, index + 1), "marked" if is_marked else "bare"
    yield from _in_series(span, [number], _series(lexicon), how, lexicon)
    named = {entity_of(s.target) for s in found if s.target and s.strength >= 0.7}
    fitting = [key for key in _numeric_keys(lexicon) if _is_in_range(number, key)]
    fitting.sort(key=lambda key: (key.entity not in named, -key.entity.prominence))
    for key in fitting[:TRIED]:
        sense = _sense(span, key, (number,), f"{how}&alone={len(fitting) == 1}")
        sense.features += ("VALUE:key=of-first-table",) * (key is fitting[0])
        yield sense


def _is_in_range(number: int, key: Attribute) -> bool:
    return (key.low or 0) <= number <= (key.high or 0)


def _ends_phrase(words: list[Word], index: int) -> bool:
    """A number before a unit or a plural measures or counts."""
    following = words[index + 1].text if index + 1 < len(words) else ""
    is_counted = is_plural(following) and not words[index + 1].is_glue
    is_unit = following != "in" and unit_named(following)
    return not (is_counted or is_unit or following in ("or", "to", "+", "%"))


def _in_series(
    span: Span, numbers: list[int], series: list[_Series], how: str, lexicon: Lexicon
) -> Iterator[Sense]:
    for column, prefix, width in series:
        codes = [fold(f"{prefix}{number:0{width}}") for number in numbers]
        hits = lexicon.values.exact(codes)
        own = [[hit for hit in hits.get(code, ()) if hit.attribute is column] for code in codes]
        if all(own):
            stored = tuple(text for found in own for hit in found for text in hit.stored)
            yield _sense(span, column, stored, f"{how}&serial")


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


def _sense(span: Span, key: Attribute, stored: tuple[Stored, ...], how: str) -> Sense:
    things = Things(key.entity, (OneOf(Field(key), stored),))
    features = (BY_RULE, f"VALUE:key={how}")
    return Sense(*span, "VALUE", Has(things), "name", features, key, 0.9)

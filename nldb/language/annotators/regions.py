"""A part of the world stands for those of its countries that a column holds: "Europe", "abroad"."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

from nldb.domain.model import Attribute, Storage, Stored
from nldb.domain.text import fold
from nldb.language.annotators.names import attribute_role
from nldb.language.lexicon import Lexicon
from nldb.language.marks import BY_RULE, Marks
from nldb.language.meanings import Has
from nldb.language.senses import Sense, Word, attributes_of
from nldb.language.vocabulary import phrase_class
from nldb.logic.form import Condition, Field, Not, OneOf, Present, Things
from nldb.words.concepts import is_place
from nldb.words.store import read_lines, read_rules

VALUES_SAMPLED = 50
KNOWN_ENOUGH = 0.9  # of a column's values; the rest may be members in spellings that we lack


def with_regions(words: list[Word], named: list[Sense], lexicon: Lexicon) -> list[Sense]:
    """The "America" of "South America" is then no country."""
    marks = Marks(words, named)
    found: list[Sense] = []
    for start in range(len(words)):
        if any(sense.start <= start < sense.end for sense in found):
            continue
        end = marks.end_of(start, read_rules("regions.txt"))
        if end and not _is_stored(marks, start, end):
            found += _members(start, end, " ".join(marks.said[start:end]), lexicon)
        elif (end := marks.end_of(start, _words("abroad"))) and not _is_stored(marks, start, end):
            is_of_figure = marks.starting(end, "ATTRIBUTE") and not marks.starting(end, "ENTITY")
            found += () if is_of_figure else _abroad(start, end, lexicon)
    taken = {index for sense in found for index in range(sense.start, sense.end)}
    spans = {(sense.start, sense.end) for sense in found}
    return found + [
        s
        for s in named
        if not taken.issuperset(range(s.start, s.end))
        or (s.terminal == "VALUE" and (s.start, s.end) in spans)  # "Caribbean Cruise"
    ]


def _is_stored(marks: Marks, start: int, end: int) -> bool:
    return any(s.start <= start and end <= s.end and s.strength >= 0.8 for s in marks.senses)


def _members(start: int, end: int, region: str, lexicon: Lexicon) -> Iterator[Sense]:
    columns = _country_columns(lexicon)
    held: dict[Attribute, dict[Stored, None]] = defaultdict(dict)
    for hits in lexicon.values.exact(_spellings(region) if columns else ()).values():
        for hit in (hit for hit in hits if hit.attribute in columns):
            held[hit.attribute].update(dict.fromkeys(hit.stored))
    for column, stored in held.items():
        test = OneOf(Field(column), tuple(sorted(stored, key=str)))
        yield _sense(start, end, column, (test,), columns[column] < KNOWN_ENOUGH, lexicon)


def _abroad(start: int, end: int, lexicon: Lexicon) -> Iterator[Sense]:
    """Nothing says which country is home, so the commonest is only offered as that."""
    for column in _country_columns(lexicon):
        if not column.unique and column.distinct_count > 1:
            home = OneOf(Field(column), tuple(lexicon.values.examples(column, 1)))
            known = [Present(Field(column))] * column.has_missing
            yield _sense(start, end, column, (Not(home), *known), True, lexicon)


def _sense(
    start: int,
    end: int,
    column: Attribute,
    tests: tuple[Condition, ...],
    is_guess: bool,
    lexicon: Lexicon,
) -> Sense:
    role = attribute_role(column, lexicon)
    features = ("VALUE:match=alias", f"VALUE:is={role}", "VALUE:region", BY_RULE)
    meaning = Has(Things(column.entity, tests))
    return Sense(start, end, "VALUE", meaning, "value", features, column, 0.85, None, is_guess)


@lru_cache(maxsize=16)
def _country_columns(lexicon: Lexicon) -> dict[Attribute, float]:
    """Each with the share of its commonest values that are known places."""
    found = {}
    for column in attributes_of(list(lexicon.domain.entities)):
        name = (*column.words, *(column.entity.words[-1:] * (column in column.entity.labels)))
        if column.storage is Storage.TEXT and not _words("country columns").isdisjoint(name):
            values = lexicon.values.examples(column, VALUES_SAMPLED)
            share = sum(is_place(fold(value)) for value in values) / max(len(values), 1)
            found[column] = share
    return {column: share for column, share in found.items() if share > 0.5}


@cache
def _spellings(region: str) -> tuple[str, ...]:
    """Every way to write each of its countries."""
    found: list[str] = []
    for member in read_rules("regions.txt").get(region, ()):
        found += [*_places().get(member, ()), *_spellings(member)]
    return tuple(dict.fromkeys(found))


@cache
def _places() -> dict[str, list[str]]:
    """By first name. Countries come first, so Georgia has not the code of the state."""
    lines = (line.split(", ") for line in reversed(read_lines("places.txt")))
    return {names[0]: names for names in lines}


def _words(name: str) -> frozenset[str]:
    return phrase_class("parties.txt", name)

"""Other words for stored values, and for sets of them."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress

from nldb.domain.model import Attribute, Kind, Storage, Words
from nldb.domain.values.index import ValueIndex, fold
from nldb.language.lexicon import Lexicon, Taught
from nldb.language.meanings import Has
from nldb.logic.form import (
    Compare,
    Condition,
    Field,
    Literal,
    Matches,
    OneOf,
    Operator,
    Position,
    Things,
)
from nldb.logic.node import walk
from nldb.logic.sets import any_of
from nldb.teaching.file import DomainFile, listed
from nldb.teaching.naming import MistakeError, Names, base_form, spelt
from nldb.teaching.yamlfile import Node, nearest

VALUES_COMPARED = 50


def value_senses(file: DomainFile, lexicon: Lexicon) -> Iterator[tuple[Words, Taught]]:
    for phrases, attribute, meaning in value_groups(file, lexicon):
        for phrase in listed(phrases):
            yield base_form(" ".join(spelt(phrase))), Taught("VALUE", meaning, attribute)


def value_groups(file: DomainFile, lexicon: Lexicon) -> Iterator[tuple[Node, Attribute, Has]]:
    names = Names(lexicon.domain)
    for columns, entries in file.entries("values"):
        for attribute in names.columns_in(columns):
            for phrases, values in entries.pairs():
                try:
                    test = holds(attribute, [it.text() for it in values.items()], lexicon.values)
                except MistakeError as mistake:
                    raise values.mistake(str(mistake)) from None
                yield phrases, attribute, Has(Things(attribute.entity, (test,)))


def holds(attribute: Attribute, texts: list[str], values: ValueIndex) -> Condition:
    """That a column holds one of these values, in any stored spelling."""
    if not texts:
        raise MistakeError("expected a value or a list of values.")
    if attribute.kind in (Kind.FLAG, Kind.DATE, Kind.BLOB):
        raise MistakeError(f"{attribute!r} is a {attribute.kind}, and has no values to name.")
    first, *rest = (_equal(attribute, text, values) for text in texts)
    for test in rest:
        first = any_of(first, test)
    return first


def _equal(attribute: Attribute, text: str, values: ValueIndex) -> Condition:
    if attribute.storage is not Storage.TEXT:
        return Compare(Field(attribute), Operator.EQUAL, Literal(number_in(text)))
    phrase = fold(text)
    values.look_up([phrase])
    hits = [hit for hit in values.exact([phrase]).get(phrase, ()) if hit.attribute is attribute]
    common = values.examples(attribute, VALUES_COMPARED)
    stored = [spelling for hit in hits for spelling in hit.stored]
    # Folding drops punctuation, which alone tells "A+" from "A-".
    alike = [it for it in (*stored, *common) if it.strip().casefold() == text.strip().casefold()]
    if found := [it for it in stored if it in alike] or alike or stored:
        return OneOf(Field(attribute), tuple(found))
    for hit, edits in values.similar(phrase, VALUES_COMPARED):
        if hit.attribute is attribute and edits == 1 and phrase.replace(" ", "").isalpha():
            raise MistakeError(f"{attribute!r} holds no '{text}'. Did you mean '{hit.stored[0]}'?")
    # A file must still open on a day when no order happens to be pending.
    return Matches(Field(attribute), Position.WHOLE, text)


def absent_values(lexicon: Lexicon) -> list[str]:
    """A warning for each value that a taught word names and no row holds."""
    meanings = tuple(sense.meaning for taught in lexicon.taught.values() for _, sense in taught)
    warnings = []
    for part in dict.fromkeys(walk(meanings)):
        match part:
            case Matches(Field(attribute), Position.WHOLE, text):
                advice = nearest(text, lexicon.values.examples(attribute, VALUES_COMPARED))
                warnings.append(f"{attribute!r} holds no '{text}' at present.{advice}")
    return warnings


def number_in(text: str) -> int | float:
    with suppress(ValueError):
        if math.isfinite(number := float(text)):
            return int(text) if text.lstrip("-").isdigit() and abs(number) < 2**63 else number
    raise MistakeError(f"'{text}' is not a number.")

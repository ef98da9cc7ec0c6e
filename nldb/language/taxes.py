""" "Including VAT" and "before tax" choose between a gross and a net column."""

from __future__ import annotations

from functools import cache

from nldb.domain.model import Attribute, Kind
from nldb.language.lexicon import Lexicon
from nldb.language.tokens import Token
from nldb.language.vocabulary import entries
from nldb.words.morphology import singular


@cache
def _listed(name: str) -> list[str]:
    return dict(entries("taxes.txt"))[name].split(" | ")


@cache
def _phrases() -> dict[tuple[str, ...], str]:
    """Each wording and its side of the tax, the longest first."""
    found: dict[tuple[str, ...], str] = {}
    for tax in _listed("tax"):
        for side in ("with", "without", "before", "after"):
            found |= {tuple(f"{words} {tax}".split()): side for words in _listed(side)}
        for side in ("with", "without"):
            found |= {tuple(f"{tax} {words}".split()): side for words in _listed(f"{side}, behind")}
    return dict(sorted(found.items(), key=lambda item: -len(item[0])))


def as_gross_or_net(tokens: list[Token], lexicon: Lexicon) -> list[Token]:
    said = tuple("" if token.quoted else token.word for token in tokens)
    if set(said).isdisjoint(_listed("tax")):
        return tokens
    measures = [
        set(map(singular, column.words))
        for column in lexicon.words_of
        if isinstance(column, Attribute) and column.kind is Kind.MEASURE
    ]
    plain: list[Token] = []
    start = 0
    while start < len(tokens):
        phrase = next((it for it in _phrases() if said[start : start + len(it)] == it), ())
        end = start + (len(phrase) or 1)
        word = _meant(phrase, said[:start], measures) if phrase else None
        span = tokens[start].start, tokens[end - 1].end
        plain += [Token(word, word, *span)] if word else tokens[start:end]
        start = end
    return plain


def _meant(
    phrase: tuple[str, ...], earlier: tuple[str, ...], measures: list[set[str]]
) -> str | None:
    side = _phrases()[phrase]
    if phrase[0] in ("with", "without") and set(earlier).isdisjoint(_listed("sum")):
        return None
    sides = {word for name in ("with", "without", "before", "after") for word in _listed(name)}
    if any(words & sides and words & {*_listed("tax")} for words in measures):
        return None  # `price_ex_vat` is said by its own name
    if side in ("before", "after"):
        named = {word for words in measures if words & {"gross", "net"} for word in words}
        is_earned = not named.isdisjoint(_listed("earned"))
        is_priced = not named.union(phrase).isdisjoint(_listed("priced"))
        is_priced |= not is_earned and any(words & {*_listed("priced")} for words in measures)
        if is_earned == is_priced:
            return None
        side = "with" if (side == "before") == is_earned else "without"
    word = "gross" if side == "with" else "net"
    return word if any(word in words for words in measures) else None


def tax_phrase(said: tuple[str, ...]) -> tuple[int, int, str] | None:
    """Where a price is said to be "with" or "without" its tax, and which."""
    if set(said).isdisjoint(_listed("tax")):
        return None
    for start in range(len(said)):
        for phrase, side in _phrases().items():
            if said[start : start + len(phrase)] != phrase:
                continue
            is_sum = not set(said).isdisjoint(_listed("sum"))
            is_priced = not set(map(singular, said)).isdisjoint(_listed("priced"))
            if (phrase[0] in ("with", "without") and not is_sum) or not (is_priced or is_sum):
                return None
            side = {"before": "without", "after": "with"}.get(side, side) if is_priced else side
            return (start, start + len(phrase), side) if side in ("with", "without") else None
    return None


def is_tax(column: Attribute) -> bool:
    """Whether it holds an amount of tax, and not a rate."""
    rest = set(column.words) - {*_listed("tax")}
    return len(rest) < len(column.words) and rest <= {*_listed("of a tax"), *column.entity.words}

"""Inflection of lower-case words: by the dictionary, and by rule for words that it lacks."""

import re
from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache

from nldb.words.store import Trait, entry, has_trait

_FIRST_PREPOSITION = re.compile(r"(?= (?:of|in|per|by|for|to) )|\Z")
_BRITISH = (("our", "or"), ("tre", "ter"), ("ise", "ize"), ("isat", "izat"), ("lled", "led"))


class Degree(StrEnum):
    COMPARATIVE = "comparative"
    SUPERLATIVE = "superlative"


@lru_cache(maxsize=50_000)
def lemmas(word: str) -> tuple[str, ...]:
    """Every base form as a noun or verb, best first. A word that has none is its own."""
    if _is_known(word):
        return tuple(entry(word).lemmas.split()) or (word,)
    return tuple(dict.fromkeys((*_guess_verbs(word), _guess_singular(word), word)))


@lru_cache(maxsize=50_000)
def singular(noun: str) -> str:
    """The singular of a noun or compound: "order items", "dates of birth"."""
    return _inflect_head(noun, _singular)


@lru_cache(maxsize=50_000)
def plural(noun: str) -> str:
    """The plural of a noun or compound. A plural or a mass noun stays as it is."""
    *front, head = _FIRST_PREPOSITION.split(noun, maxsplit=1)[0].split(" ")
    if _is_no_noun(head) and " " in noun:  # "parts used", "paid by", "checked in date"
        before, _, last = noun.rpartition(" ")
        return noun if front or _is_no_noun(last) else f"{before} {_plural(last)}"
    return _inflect_head(noun, _plural)


def is_plural(word: str) -> bool:
    return singular(word) != word


@lru_cache(maxsize=50_000)
def is_participle(word: str) -> bool:
    """Whether this can be a past tense or a past participle."""
    if _is_known(word):
        return has_trait(word, Trait.PARTICIPLE)
    return word.endswith("ed") and bool(_guess_verbs(word))


def degree(word: str) -> tuple[str, Degree] | None:
    """The adjective of which this is the comparative or superlative, and which of the two."""
    if has_trait(word, Trait.COMPARATIVE):
        return entry(word).positive, Degree.COMPARATIVE
    if has_trait(word, Trait.SUPERLATIVE):
        return entry(word).positive, Degree.SUPERLATIVE
    return None


def add_s(word: str) -> str:
    """The regular plural of a noun, or third person of a verb."""
    if word.endswith("sis"):
        return word[:-2] + "es"
    if word.endswith(("s", "x", "z", "ch", "sh")):
        return word + "es"
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + "s"


def _is_known(word: str) -> bool:
    return has_trait(word, Trait.COMMON) or has_trait(word, Trait.PROPER)


def _is_no_noun(word: str) -> bool:
    is_verbal = has_trait(word, Trait.PARTICIPLE) and "n" not in entry(word).parts
    return is_verbal or word in ("by", "to", "from", "at", "as", "next")


def _inflect_head(noun: str, inflect: Callable[[str], str]) -> str:
    phrase, rest = _FIRST_PREPOSITION.split(noun, maxsplit=1)
    before, space, head = phrase.rpartition(" ")
    return before + space + (head and inflect(head)) + rest


def _singular(word: str) -> str:
    return (entry(word).singular or word) if _is_known(word) else _guess_singular(word)


def _plural(word: str) -> str:
    return word if _singular(word) != word else entry(word).plural or add_s(word)


def _guess_singular(word: str) -> str:
    # A run-together compound inflects as its last word does: "orderstatuses", "timeseries".
    for start in range(max(3, len(word) - 20), len(word) - 4):
        last = entry(word[start:]).singular or word[start:]
        if "n" in entry(last).parts and entry(last).centizipf >= 350:
            return word[:start] + last
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is", "'s")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "xes", "ches", "shes")):
        return word[:-2]
    return word[:-1]


def _guess_verbs(word: str) -> tuple[str, ...]:
    match = re.fullmatch("(.{3,})(?:ed|ing)", word)
    if not match:
        return ()
    stem = match[1]
    if stem.endswith("i") and word.endswith("ed"):
        return (stem[:-1] + "y",)
    if re.search(r"([bdgmnprt])\1$", stem):
        return stem[:-1], stem
    if re.search("([cuvz]|[^s]s|[^aeiou][aiou][^aeiouwxy])$", stem):
        return stem + "e", stem
    return stem, stem + "e"


@lru_cache(maxsize=50_000)
def respellings(word: str) -> list[str]:
    """How a word may be written on the other side of the Atlantic."""
    pairs = [pair for british in _BRITISH for pair in (british, british[::-1])]
    others = (word[:2] + word[2:].replace(one, other) for one, other in pairs)
    return [other for other in others if other != word and len(word) > 4 and _is_known(other)]

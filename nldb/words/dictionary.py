"""What a dictionary says of a lower-case word."""

from nldb.words.morphology import singular
from nldb.words.store import Trait, entry, has_trait

_PARTS = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}


def is_word(word: str) -> bool:
    """Whether this is an English word in any inflection: not a typo, abbreviation or mere name."""
    return has_trait(word, Trait.COMMON)


def is_proper(word: str) -> bool:
    """Whether this is a known name. Many names are words as well: "baker", "turkey"."""
    return has_trait(word, Trait.PROPER)


def frequency(word: str) -> float:
    """The Zipf frequency, log10 of the uses in a billion words; 0 for an unknown word."""
    return entry(word).centizipf / 100


def part_of_speech(word: str) -> str | None:
    """The likeliest part for this very form. Function words and unknown words have none."""
    return _PARTS.get(entry(word).parts[:1])


def can_be(word: str, part: str) -> bool:
    return any(_PARTS[letter] == part for letter in entry(word).parts)


def names_person(noun: str) -> bool:
    """Whether the noun, or the last word of a compound, commonly means a person."""
    return has_trait(_head(noun), Trait.PERSON)


def names_place(noun: str) -> bool:
    """Whether the noun, or the last word of a compound, commonly means a place."""
    return has_trait(_head(noun), Trait.PLACE)


def _head(noun: str) -> str:
    return singular(noun.partition(" of ")[0].rpartition(" ")[2])

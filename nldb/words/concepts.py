"""What adjectives measure, and the other ways in which values and column names are written."""

from functools import lru_cache
from typing import NamedTuple

from nldb.words.store import fellows, read_rules


class Scale(NamedTuple):
    noun: str
    rising: bool  # whether more of the adjective is a higher value


def scales(adjective: str) -> tuple[Scale, ...]:
    """The words in the names of columns that an adjective's base form measures, likeliest first."""
    signed_nouns = read_rules("scales.txt").get(adjective, ())
    return tuple(Scale(signed[1:], signed[0] == "+") for signed in signed_nouns)


@lru_cache(maxsize=50_000)
def aliases(phrase: str) -> tuple[str, ...]:
    """Other ways to write a stored value, given in lower case and without punctuation."""
    return tuple(dict.fromkeys(fellows("aliases.txt", phrase) + fellows("places.txt", phrase)))


def is_place(phrase: str) -> bool:
    """Whether this is the name, adjective or code of a country, state or city."""
    return bool(fellows("places.txt", phrase))


def expansions(abbreviation: str) -> tuple[str, ...]:
    """What a part of a column's name may stand for, likeliest first."""
    return read_rules("abbreviations.txt").get(abbreviation, ())

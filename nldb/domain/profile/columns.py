"""What the values of a column have in common."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from decimal import Decimal
from math import isfinite, isnan
from operator import lt
from types import NoneType
from typing import Any

from nldb.domain.model import Stored
from nldb.domain.profile import formats, odd_cells
from nldb.domain.text import Latin1, plain_spaced

KEPT_VALUES = 50
PROSE_LENGTH = 120  # mean characters: longer text is read, not named
LONGEST_VALUE = 200
EXACT_FLOATS = 2**53  # a float holds every whole number below this
_NUMBER = int | float | Decimal
_ODD_SPACE = re.compile(r"[^\S ]")


@dataclass
class Profile:
    """Facts about a column. Those of two sets of rows merge into the facts about both."""

    has_nulls: bool = False
    has_blanks: bool = False
    has_placeholders: bool = False  # "N/A" and the like
    has_numbers: bool = False
    has_fractions: bool = False
    has_floats: bool = False
    has_nan: bool = False
    has_text: bool = False
    has_latin1: bool = False
    has_bytes: bool = False
    has_time: bool = False
    has_meridiem: bool = False  # a time ends in AM or PM
    has_accents: bool = False
    has_variants: bool = False
    has_repeats: bool = False
    has_secrets: bool = False  # password hashes, private keys or signed tokens: none is kept
    is_ascending: bool = False  # numbers that mostly grow from each row to the next
    is_whole_key: bool = False  # a big table's foreign key, with no fraction in any row
    is_sampled: bool = False  # some rows were never read
    distinct_count: int = 0
    low: float | None = None
    high: float | None = None
    mean_length: float = 0
    formats: list[str] = field(default_factory=lambda: list(formats.FORMATS))
    usual: list[str] = field(default_factory=lambda: list(formats.FORMATS))  # but for `odd`
    odd: list[str] = field(default_factory=list)
    clock: list[str] = field(default_factory=list)
    spaces: str = ""  # white space other than the plain kind
    noise: str = ""
    capitals: str = ""  # outside ASCII
    commonest: list[Stored] = field(default_factory=list)

    @property
    def is_listed(self) -> bool:
        """Whether `commonest` holds every value."""
        return len(self.commonest) == self.distinct_count

    @property
    def is_number_text(self) -> bool:
        return self.has_text and formats.NUMBER in self.formats and self.low is not None

    @property
    def is_date_text(self) -> bool:
        is_formatted = self.has_text and bool(self.formats)
        return is_formatted and not self.has_numbers and formats.NUMBER not in self.formats

    @property
    def is_prose(self) -> bool:
        return self.mean_length > PROSE_LENGTH

    @property
    def has_names(self) -> bool:
        """Whether a question might mention one of the values."""
        is_quantity = self.is_number_text and (self.has_fractions or bool(self.noise.strip()))
        is_other = self.is_date_text or is_quantity or self.is_prose or self.has_secrets
        return self.has_text and not is_other


def profile_of(counts: Counter[Any]) -> Profile:
    """The profile of values, given how often each occurs."""
    types = set(map(type, counts))
    strings = _of_types(counts, types, lambda it: issubclass(it, str))
    texts = list(filter(str.strip, strings))
    others = _of_types(counts, types, lambda it: not issubclass(it, str | NoneType))
    numbers = list(map(float, _of_types(others, types, lambda it: issubclass(it, _NUMBER))))
    dates = [value for value in others if isinstance(value, date)] if not numbers else []
    profile = Profile(
        has_nulls=None in counts,
        has_blanks=len(texts) < len(strings),
        has_numbers=bool(numbers),
        has_floats=float in types,
        has_nan=any(map(isnan, numbers)),
        has_latin1=Latin1 in types and Latin1 in set(map(type, texts)),
        spaces=_in_order(_ODD_SPACE.findall("".join(strings))),
        is_ascending=sum(map(lt, numbers, numbers[1:])) > 0.9 * len(numbers),
        has_bytes=b"" in counts,
        has_time=any(isinstance(value, datetime) for value in dates),
        has_repeats=counts.total() - counts[None] > len(strings) + len(others),
        distinct_count=len(texts) + len(others),
        commonest=[
            value if isinstance(value, Stored) else float(value)
            for value, _ in counts.most_common(KEPT_VALUES + 2)
            if isinstance(value, Stored | Decimal) and str(value).strip()
        ][:KEPT_VALUES],
    )
    numbers += [float(day.year) for day in dates]
    if formats.are_secrets(texts):
        profile.has_secrets, profile.commonest = True, []
    if texts:
        numbers += _describe_text(profile, texts, len(numbers))
    if numbers := list(filter(isfinite, numbers)):
        profile.low, profile.high = min(numbers), max(numbers)
        profile.has_fractions = not all(map(float.is_integer, numbers))
    return profile


def _of_types(
    values: Iterable[Any], types: set[type], is_wanted: Callable[[type], bool]
) -> list[Any]:
    """Most columns hold one type, and then no value need be looked at."""
    wanted = set(filter(is_wanted, types))
    if wanted == types:
        return list(values)
    return [value for value in values if type(value) in wanted] if wanted else []


def _describe_text(profile: Profile, texts: list[str], number_count: int) -> list[float]:
    joined = "".join(texts)
    profile.has_text = True
    profile.has_accents = not joined.isascii()
    if profile.has_accents:
        profile.capitals = _in_order(c for c in set(joined) if not c.isascii() and c != c.lower())
    profile.has_variants = _has_variants(texts)
    profile.mean_length = len(joined) / len(texts)
    if profile.spaces:
        texts = list(map(plain_spaced, texts))
        profile.has_variants |= len(set(map(str.casefold, texts))) < len(texts)
    profile.formats = profile.usual = formats.fitting(texts)
    if not profile.formats and formats.are_numbers_or_placeholders(texts):
        profile.formats = profile.usual = [formats.NUMBER]
        profile.has_placeholders = True
        texts = [text for text in texts if not formats.is_placeholder(text)]
    elif not profile.formats or (number_count and formats.NUMBER not in profile.formats):
        profile.usual, profile.odd = odd_cells.usual_formats(texts, number_count)
        if not profile.usual:
            return []
        texts = list(set(texts).difference(profile.odd))
    joined = "".join(texts)
    profile.has_time |= ":" in joined
    profile.has_meridiem = profile.has_time and "m" in joined.lower()
    if formats.NUMBER in profile.usual:
        profile.noise = "".join(mark for mark in formats.NUMBER_NOISE if mark in joined)
    elif formats.ISO_DATE in profile.usual and profile.has_time:
        profile.clock = formats.clocks(texts)
    return list(map(float, formats.magnitudes(texts, profile.usual[0])))


def _in_order(letters: Iterable[str]) -> str:
    return "".join(sorted(set(letters)))


def _has_variants(texts: list[str]) -> bool:
    trimmed = list(map(str.strip, texts))
    return trimmed != texts or len(set(map(str.casefold, trimmed))) < len(texts)


def merge(first: Profile, second: Profile) -> Profile:
    """The profile of the rows of both, where no value of one is known to be in the other."""
    lows = [bound for bound in (first.low, second.low) if bound is not None]
    highs = [bound for bound in (first.high, second.high) if bound is not None]
    values = list(dict.fromkeys(first.commonest + second.commonest))
    shared = len(first.commonest) + len(second.commonest) - len(values)
    texts = [value for value in values if isinstance(value, str)]
    usual, odd = _usual_in_both(first, second)
    return Profile(
        has_nulls=first.has_nulls or second.has_nulls,
        has_blanks=first.has_blanks or second.has_blanks,
        has_placeholders=first.has_placeholders or second.has_placeholders,
        has_numbers=first.has_numbers or second.has_numbers,
        has_fractions=first.has_fractions or second.has_fractions,
        has_floats=first.has_floats or second.has_floats,
        has_nan=first.has_nan or second.has_nan,
        has_text=first.has_text or second.has_text,
        has_latin1=first.has_latin1 or second.has_latin1,
        has_bytes=first.has_bytes or second.has_bytes,
        has_time=first.has_time or second.has_time,
        has_meridiem=first.has_meridiem or second.has_meridiem,
        has_accents=first.has_accents or second.has_accents,
        has_variants=first.has_variants or second.has_variants or _has_variants(texts),
        has_repeats=first.has_repeats or second.has_repeats or shared > 0,
        has_secrets=first.has_secrets or second.has_secrets,
        is_ascending=first.is_ascending,
        is_sampled=first.is_sampled or second.is_sampled,
        distinct_count=first.distinct_count + second.distinct_count - shared,
        low=min(lows, default=None),
        high=max(highs, default=None),
        mean_length=first.mean_length or second.mean_length,
        formats=[name for name in first.formats if name in second.formats],
        usual=usual,
        odd=odd,
        clock=sorted({*first.clock, *second.clock}),
        spaces=_in_order(first.spaces + second.spaces),
        noise="".join(m for m in formats.NUMBER_NOISE if m in first.noise + second.noise),
        capitals=_in_order(first.capitals + second.capitals),
        commonest=values[:KEPT_VALUES],
    )


def _usual_in_both(first: Profile, second: Profile) -> tuple[list[str], list[str]]:
    lesser, greater = sorted((first, second), key=lambda profile: profile.distinct_count)
    usual, odd = [name for name in greater.usual if name in lesser.usual], lesser.odd
    if not usual and greater.usual and lesser.is_listed:  # a batch with little but odd cells
        usual = greater.usual if greater.has_text else [formats.NUMBER]
        texts = (value for value in lesser.commonest if isinstance(value, str))
        odd = list(odd_cells.misfits(usual[0], texts))
    odd = list(dict.fromkeys(greater.odd + odd))
    is_usual = usual and odd_cells.are_few(odd, first.distinct_count + second.distinct_count)
    return (usual, odd) if is_usual else ([], [])


def allowing_for_unseen(profile: Profile, nullable: bool) -> Profile:
    """The profile with every doubt settled the way that reads any text or gap rightly."""
    is_words = profile.has_text and not profile.formats
    return replace(
        profile,
        has_nulls=profile.has_nulls or nullable,
        has_blanks=profile.has_blanks or profile.has_text,
        has_accents=profile.has_accents or is_words,
        has_variants=profile.has_variants or is_words,
        # Folding a whole alphabet is too slow in SQLite to do on the off chance.
        capitals=profile.capitals if profile.has_variants or len(profile.capitals) <= 8 else "",
    )

"""Recognise numbers and dates that are stored as text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import filterfalse
from typing import NamedTuple

from nldb.domain.model import Clock, Storage
from nldb.words.store import listed_words

_DAY = r"(?:0?[1-9]|[12]\d|3[01])"
_MONTH = r"(?:0?[1-9]|1[0-2])"
_YEAR = r"(?P<year>[12]\d{3}|9999)"
MONTH_NAME = (
    "(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_CLOCK = r"(?: \d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?)?"
_ISO_CLOCK = r"(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)? ?(?:Z|UTC|[+-]\d\d(?::?\d\d)?)?)?"
_DIGITS = r"(?:(?:0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?|\.\d+)"

_SECRET = re.compile(
    r"""\$(2[abxy]?|argon2(id?|d)|scrypt|pbkdf2[-\w]*|[156yPHS]|apr1)\$\S{20} | \{S?SHA\d*\}\S{20}
      | (pbkdf2|scrypt|argon2|bcrypt|SCRAM-SHA)[-\w:]*\$\S{20} | -----BEGIN\ [A-Z ]*PRIVATE\ KEY
      | eyJ[\w-]{10,}\.eyJ | ([sr]k_(live|test)|gh[pousr]|github_pat)_\w{16} | xox[abp]-\d""",
    re.VERBOSE,
)
_TRIED_FOR_SECRETS = 20
_CLOCKS = {
    Clock.T: re.compile(r"\dT\d"),
    Clock.SPACE: re.compile(r"\d \d"),
    Clock.UTC: re.compile(r"Z|UTC|[+-]00(?::?00)?$", re.MULTILINE),
    Clock.OFFSET: re.compile(r":[\d.]+ ?[+-](?!00(?::?00)?$)", re.MULTILINE),
    Clock.SHORT: re.compile(r"UTC|:[\d.]+ ?[+-]\d+$", re.MULTILINE),
}

PLACEHOLDERS = listed_words("placeholders.txt", "placeholder")

NUMBER_NOISE = "$€£¥,% "


class Format(NamedTuple):
    storage: Storage
    separator: str
    pattern: re.Pattern[str]


def _format(storage: Storage, separator: str, pattern: str) -> tuple[str, Format]:
    return f"{storage.name}{separator}", Format(storage, separator, re.compile(pattern, re.ASCII))


FORMATS = dict(
    [
        _format(Storage.NUMBER_TEXT, "", rf" *(?:[-+]?[$€£¥]? ?|[$€£¥]-){_DIGITS}(?: ?[%€])? *"),
        _format(
            Storage.ISO_DATE,
            "",
            rf"(?P<year>\d{{4}})-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01]){_ISO_CLOCK}",
        ),
        *(
            _format(Storage.YEAR_FIRST, mark, rf"{_YEAR}[{mark}]{_MONTH}[{mark}]{_DAY}{_CLOCK}")
            for mark in "/.-"
        ),
        *(
            _format(storage, mark, rf"{first}[{mark}]{second}[{mark}]{_YEAR}{_CLOCK}")
            for mark in "/.-"
            for storage, first, second in (
                (Storage.DAY_FIRST, _DAY, _MONTH),
                (Storage.MONTH_FIRST, _MONTH, _DAY),
            )
        ),
        _format(Storage.DAY_MONTH_NAME, " ", rf"{_DAY}(?:st|nd|rd|th)? {MONTH_NAME} {_YEAR}"),
        _format(Storage.DAY_MONTH_NAME, "-", rf"{_DAY}-{MONTH_NAME}-{_YEAR}"),
        _format(Storage.MONTH_NAME_DAY, " ", rf"{MONTH_NAME} {_DAY}(?:st|nd|rd|th)?,? {_YEAR}"),
    ]
)
NUMBER = Storage.NUMBER_TEXT.name
ISO_DATE = Storage.ISO_DATE.name

_WITHOUT_NOISE = str.maketrans("", "", NUMBER_NOISE)


def fitting(texts: Sequence[str]) -> list[str]:
    """The names of the formats that all the texts are written in."""
    return [name for name, it in FORMATS.items() if all(map(it.pattern.fullmatch, texts))]


def are_secrets(texts: Sequence[str]) -> bool:
    tried = texts[:_TRIED_FOR_SECRETS]
    return 2 * sum(1 for text in tried if _SECRET.match(text)) >= len(tried) > 0


def clocks(iso_dates: Sequence[str]) -> list[str]:
    lines = "\n".join(iso_dates)
    return [clock for clock, pattern in _CLOCKS.items() if pattern.search(lines)]


def is_placeholder(text: str) -> bool:
    return text.strip().lower() in PLACEHOLDERS


def are_numbers_or_placeholders(texts: Sequence[str]) -> bool:
    return all(map(is_placeholder, filterfalse(FORMATS[NUMBER].pattern.fullmatch, texts)))


def magnitudes(texts: Sequence[str], name: str) -> list[float]:
    """The numbers that the texts spell, or the years of their dates."""
    if name == NUMBER:
        return [float(text.translate(_WITHOUT_NOISE)) for text in texts]
    matches = map(FORMATS[name].pattern.fullmatch, texts)
    return [int(match["year"]) for match in matches if match]

"""Writing parameters' values into a question, and remembering where they stand."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Mapping
from typing import NamedTuple

from nldb.language.dates import Range, find_dates
from nldb.language.numbers import find_numbers
from nldb.language.tokens import tokenize
from nldb.reports.file import PLACEHOLDER

_SLOT = re.compile(
    rf"(?P<quote>[\"'\u2018\u201c])?{PLACEHOLDER.pattern}(?(quote)[\"'\u2019\u201d])"
)
_QUOTES = ('"', "'", "`")


class Slot(NamedTuple):
    """A parameter's value, and the characters of the question that it takes up."""

    name: str
    value: str
    start: int
    end: int


class Wording(NamedTuple):
    question: str
    slots: tuple[Slot, ...]


def worded(
    template: str, values: Mapping[str, str], defaults: Mapping[str, str], today: dt.date
) -> Wording:
    """Numbers and dates go in as they are. All else is quoted, which makes it one token."""
    question, slots, position = "", [], 0
    for found in _SLOT.finditer(template):
        name = found["name"].lower()
        value = values[name]
        is_bare = not found["quote"] and all(
            _is_number_or_date(text, today) for text in (defaults[name], value)
        )
        written = value if is_bare else _quoted(value)
        question += template[position : found.start()]
        slots.append(Slot(name, value, len(question), len(question) + len(written)))
        question += written
        position = found.end()
    return Wording(question + template[position:], tuple(slots))


def _is_number_or_date(text: str, today: dt.date) -> bool:
    tokens = tokenize(text)
    spans = [(number.start, number.end) for number in find_numbers(tokens)]
    spans += [(d.start, d.end) for d in find_dates(tokens, today) if isinstance(d.when, Range)]
    return (0, len(tokens)) in spans


def _quoted(value: str) -> str:
    """In the first marks that the value does not close. If it closes all, reading it fails."""
    spellings = [f"{mark}{value}{mark}" for mark in _QUOTES]
    whole = (text for text in spellings if [token.text for token in tokenize(text)] == [value])
    return next(whole, spellings[0])

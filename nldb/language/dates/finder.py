"""Try the date rules at every word that could open a date."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from nldb.language.dates import compound, relative, written, years
from nldb.language.dates.periods import IMPOSSIBLE_DATE, Range, Recurring
from nldb.language.dates.phrase import MONTHS, UNITS, Phrase, apply
from nldb.language.tokens import Token, tokenize
from nldb.logic.form import Grain

_OPENING_WORDS = frozenset(
    [*MONTHS, *UNITS, *years.OPENING_WORDS, *relative.OPENING_WORDS, *compound.OPENING_WORDS, "a"]
)
_DIGIT = re.compile(r"\d")
_DATE_SHAPED = re.compile(r"\d{4}|\d[-/.]\d\d?[-/.]\d")


class DateSpan(NamedTuple):
    """A time over the tokens `start` up to `end`."""

    start: int
    end: int
    when: Range | Recurring
    ambiguous: bool = False  # the same words have another span, and nothing says which is meant


def find_dates(
    tokens: Sequence[Token], today: date, fiscal_start_month: int | None = None
) -> list[DateSpan]:
    """Every plausible span, overlapping or not, with and without a leading "the"."""
    phrase = Phrase(tokens, today, fiscal_start_month)
    spans: list[DateSpan] = []
    for index, token in enumerate(tokens):
        if token.quoted:
            spans.extend(_quoted(token, index, phrase))
        elif token.word in _OPENING_WORDS or phrase.number(index) or _DIGIT.search(token.word):
            spans.extend(_spans_at(phrase, index))
    spans += [
        span._replace(start=span.start - 1) for span in spans if phrase[span.start - 1] == "the"
    ]
    return sorted(_settled(list(dict.fromkeys(spans))), key=lambda span: (span.start, span.end))


def _spans_at(phrase: Phrase, start: int) -> Iterator[DateSpan]:
    for end, when, ambiguous in apply(compound.RULES, phrase, start):
        if isinstance(when, Recurring):
            yield DateSpan(start, end, when)
            continue
        with suppress(*IMPOSSIBLE_DATE):
            days = compound.resolve(when, phrase.today)
            yield DateSpan(start, end, days, ambiguous)
            if days.grain is Grain.DAY and (after := written.after_time(phrase, end)):
                yield DateSpan(start, after, days, ambiguous)


def _quoted(token: Token, index: int, phrase: Phrase) -> Iterator[DateSpan]:
    """'2024-03-15' is still a date in quotes, but 'May' and 'Yesterday' are names."""
    if _DATE_SHAPED.search(token.word):
        inner = tokenize(token.text)
        for span in _spans_at(Phrase(inner, phrase.today, phrase.fiscal_start_month), 0):
            if span.end == len(inner):
                yield span._replace(start=index, end=index + 1)


def _settled(spans: list[DateSpan]) -> list[DateSpan]:
    """A span is no longer ambiguous once its rival has turned out impossible."""
    rivals = Counter((span.start, span.end) for span in spans if span.ambiguous)
    return [span._replace(ambiguous=span.ambiguous and rivals[span[:2]] > 1) for span in spans]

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
    pieces = [(index, piece) for index, token in enumerate(tokens) for piece in _unquoted(token)]
    phrase = Phrase([piece for _, piece in pieces], today, fiscal_start_month)
    spans: list[DateSpan] = []
    for index in range(len(pieces)):
        if phrase[index] in _OPENING_WORDS or phrase.number(index) or _DIGIT.search(phrase[index]):
            found = list(_spans_at(phrase, index))
            if phrase[index - 1] == "the":
                spans += [span._replace(start=index - 1) for span in found]
            spans += found
    whole = _over_whole_tokens(spans, [owner for owner, _ in pieces])
    settled = _with_glosses(_settled(list(dict.fromkeys(whole))), tokens)
    return sorted(settled, key=lambda span: (span.start, span.end))


def _spans_at(phrase: Phrase, start: int) -> Iterator[DateSpan]:
    for end, when, ambiguous in apply(compound.RULES, phrase, start):
        if isinstance(when, Recurring):
            yield DateSpan(start, end, when)
            continue
        with suppress(*IMPOSSIBLE_DATE):
            days = compound.resolve(when, phrase.today)
            if not days.year_stated and relative.is_of_every_year(phrase, start, end):
                continue
            yield DateSpan(start, end, days, ambiguous)
            if days.grain is Grain.DAY and (after := written.after_time(phrase, end)):
                yield DateSpan(start, after, days, ambiguous)


def _unquoted(token: Token) -> list[Token]:
    """In quotes '2024-03-15' is still a date, but 'May' and 'Yesterday' are names."""
    return tokenize(token.text) if token.quoted and _DATE_SHAPED.search(token.word) else [token]


def _over_whole_tokens(spans: list[DateSpan], owners: list[int]) -> Iterator[DateSpan]:
    """Count in the question's own tokens, and drop what covers only part of a quoted string."""
    edges = [-1, *owners, -1]
    for span in spans:
        first, last = owners[span.start], owners[span.end - 1]
        if edges[span.start] != first and edges[span.end + 1] != last:
            yield span._replace(start=first, end=last + 1)


def _with_glosses(spans: list[DateSpan], tokens: Sequence[Token]) -> list[DateSpan]:
    """ "2024 (Jan 1 to Dec 31)" is one time, as the brackets only spell out its ends."""
    said = ["", *(token.word for token in tokens), ""]
    bracketed = [span for span in spans if (said[span.start], said[span.end + 1]) == ("(", ")")]
    for gloss in bracketed:
        glossed = [
            span._replace(end=gloss.end + 1)
            for span in spans
            if span.end == gloss.start - 1 and _is_spelt_out(span.when, gloss.when)
        ]
        if glossed:
            others = (
                span for span in spans if span.end < gloss.start - 1 or span.start > gloss.end
            )
            spans = [*others, *glossed]
    return spans


def _is_spelt_out(time: Range | Recurring, ends: Range | Recurring) -> bool:
    if not (isinstance(time, Range) and isinstance(ends, Range)):
        return False
    same_days = all(
        (a.month, a.day) == (b.month, b.day) for a, b in zip(time[:2], ends[:2], strict=True)
    )
    return time[:2] == ends[:2] or (same_days and not ends.year_stated)


def _settled(spans: list[DateSpan]) -> list[DateSpan]:
    """A span is no longer ambiguous once its rival has turned out impossible."""
    rivals = Counter((span.start, span.end) for span in spans if span.ambiguous)
    return [span._replace(ambiguous=span.ambiguous and rivals[span[:2]] > 1) for span in spans]

"""What the date rules read, what they give, and the words they share."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from nldb.language.dates.periods import IMPOSSIBLE_DATE, Partial, Range, Recurring
from nldb.language.numbers import NumberSpan, find_numbers
from nldb.language.tokens import Token
from nldb.logic.form import Grain

# The calendar module's names follow the locale, and these must stay English.
MONTH_NAMES = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = {
    spelling.lower(): number
    for number, name in enumerate(MONTH_NAMES, 1)
    for spelling in (name, name[:3])
} | {"sept": 9}
WEEKDAYS = {name.lower(): number for number, name in enumerate(DAY_NAMES)}
UNTIL = ("to", "through", "thru", "until", "till", "-")
UNITS = {
    spelling + plural: grain
    for grain, spellings in {
        Grain.DAY: ("day",),
        Grain.WEEK: ("week", "wk"),
        Grain.MONTH: ("month",),
        Grain.QUARTER: ("quarter", "qtr"),
        Grain.YEAR: ("year", "yr"),
        Grain.DECADE: ("decade",),
    }.items()
    for spelling in spellings
    for plural in ("", "s")
}


class Match(NamedTuple):
    """What a rule read, up to the token `end`."""

    end: int
    when: Range | Partial | Recurring
    ambiguous: bool = False


class Phrase:
    """A question's words and numbers, and the calendar they are read against."""

    def __init__(self, tokens: Sequence[Token], today: date, fiscal_start_month: int | None):
        self.today = today
        self.fiscal_start_month = fiscal_start_month
        self._words = {index: token.word for index, token in enumerate(tokens) if not token.quoted}
        self._numbers = {
            number.start: number
            for number in reversed(find_numbers(tokens))  # the longest is listed first
            if isinstance(number.value, int) and number.value > 0 and not number.symbol
        }

    def __getitem__(self, index: int) -> str:
        """The word at `index`: empty if it is quoted, or past either end."""
        return self._words.get(index, "")

    def skip(self, index: int, *optional: str) -> int:
        """The index after whichever of these words are there, in this order."""
        for word in optional:
            index += self[index] == word
        return index

    def follows(self, index: int, text: str) -> int | None:
        """The index after `text`, if its words come next."""
        for word in text.split():
            if self[index] != word:
                return None
            index += 1
        return index

    def number(self, index: int) -> NumberSpan | None:
        """The positive whole number that starts at `index`."""
        return self._numbers.get(index)


Rule = Callable[[Phrase, int], Iterator[Match]]


def apply(rules: Sequence[Rule], phrase: Phrase, start: int) -> Iterator[Match]:
    """What the rules read at `start`. A rule stops at a date that cannot exist."""
    for rule in rules:
        try:
            yield from rule(phrase, start)
        except IMPOSSIBLE_DATE:
            continue

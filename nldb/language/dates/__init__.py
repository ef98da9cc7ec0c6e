"""Find every span of a question that could name a date, a period or a range of them."""

from nldb.language.dates.finder import DateSpan, find_dates
from nldb.language.dates.periods import Range, Recurring

__all__ = ["DateSpan", "Range", "Recurring", "find_dates"]

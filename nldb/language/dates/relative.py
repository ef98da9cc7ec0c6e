"""Rules for periods that count from today, and for days and months that come round again."""

from collections.abc import Iterator

from nldb.language.dates.periods import ONE_DAY, Partial, Range, Recurring, between, period, shift
from nldb.language.dates.phrase import (
    DAY_NAMES,
    MONTH_NAMES,
    MONTHS,
    UNITS,
    UNTIL,
    WEEKDAYS,
    Match,
    Phrase,
)
from nldb.language.dates.years import OFFSETS, current_fiscal_year
from nldb.logic.form import Grain

_NAMED_DAYS = {"today": 0, "yesterday": -1, "tomorrow": 1, "tonight": 0}
_STEPS_AWAY = {"before last": -2, "before yesterday": -2, "after next": 2, "after tomorrow": 2}
_DIRECTIONS = dict.fromkeys(("last", "past", "previous", "prior", "preceding", "trailing"), -1)
_DIRECTIONS |= dict.fromkeys(("next", "coming", "upcoming"), 1)
_TO_DATE = {"ytd": Grain.YEAR, "qtd": Grain.QUARTER, "mtd": Grain.MONTH, "wtd": Grain.WEEK}
_COMPARING = ("than", "over", "under", "least", "most")
_DAY_SETS = {
    spelling: labels
    for name, labels in {
        "weekend": DAY_NAMES[5:],
        "weekday": DAY_NAMES[:5],
        **{day.lower(): (day,) for day in DAY_NAMES},
    }.items()
    for spelling in (name, name + "s")
}
_EACH = ("each", "every")
_REST = ("rest", "remainder")
_SATURDAY = WEEKDAYS["saturday"]

OPENING_WORDS = frozenset([*_NAMED_DAYS, *_DIRECTIONS, *_TO_DATE, *_DAY_SETS, *_REST, "fytd", "so"])


def named_day(phrase: Phrase, start: int) -> Iterator[Match]:
    """today; yesterday; tomorrow"""
    if phrase[start] in _NAMED_DAYS:
        yield Match(start + 1, period(phrase.today, Grain.DAY, _NAMED_DAYS[phrase[start]]))


def neighbouring_period(phrase: Phrase, start: int) -> Iterator[Match]:
    """this week; last month; previous calendar year; last full quarter"""
    if phrase[start] not in OFFSETS:
        return
    index = phrase.skip(start + 1, "full", "complete", "calendar")
    if index == start + 1 and _rolls(phrase, start):
        return
    if phrase.follows(start, "next day"):
        return  # the one after some other day, which need not be tomorrow
    if grain := _singular_unit(phrase[index]):
        yield Match(index + 1, period(phrase.today, grain, OFFSETS[phrase[start]]))


def two_periods_away(phrase: Phrase, start: int) -> Iterator[Match]:
    """year before last; day after tomorrow"""
    if grain := _singular_unit(phrase[start]):
        offset = _STEPS_AWAY.get(f"{phrase[start + 1]} {phrase[start + 2]}")
        if offset and (grain is Grain.DAY) == (phrase[start + 2] in _NAMED_DAYS):
            yield Match(start + 3, period(phrase.today, grain, offset))


def rolling(phrase: Phrase, start: int) -> Iterator[Match]:
    """last 30 days; next two weeks; past year; in the last month: each includes today"""
    if phrase[start] not in _DIRECTIONS:
        return
    number = phrase.number(start + 1)
    if number and not number.ordinal and phrase[number.end] in UNITS:
        end, count = number.end + 1, int(number.value)
    elif _singular_unit(phrase[start + 1]) and _rolls(phrase, start):
        end, count = start + 2, 1
    else:
        return
    yield Match(end, _rolled(phrase, UNITS[phrase[end - 1]], count * _DIRECTIONS[phrase[start]]))


def last_whole_periods(phrase: Phrase, start: int) -> Iterator[Match]:
    """last 3 full months; past two calendar years"""
    number = phrase.number(start + 1)
    if _DIRECTIONS.get(phrase[start]) == -1 and number and not number.ordinal:
        index = phrase.skip(number.end, "full", "complete", "whole", "calendar")
        if index > number.end and (grain := UNITS.get(phrase[index])):
            end = period(phrase.today, grain).start
            yield Match(index + 1, between(shift(end, grain, -int(number.value)), end))


def ago(phrase: Phrase, start: int) -> Iterator[Match]:
    """3 months ago: that whole month, but that very day when compared, as by "more than"."""
    if (number := phrase.number(start)) and not number.ordinal:
        index, count = number.end, int(number.value)
    elif phrase[start] == "a":
        index, count = start + 1, 1
    else:
        return
    if (phrase[index], phrase[index + 1]) == ("fortnight", "ago"):
        width = Grain.DAY if phrase[start - 1] in _COMPARING else Grain.WEEK
        yield Match(index + 2, period(shift(phrase.today, Grain.WEEK, -2 * count), width))
    elif phrase[index] in UNITS and phrase[index + 1] == "ago":
        grain = UNITS[phrase[index]]
        width = Grain.DAY if phrase[start - 1] in _COMPARING else grain
        yield Match(index + 2, period(shift(phrase.today, grain, -count), width))


def to_date(phrase: Phrase, start: int) -> Iterator[Match]:
    """ytd; month to date; so far this year; this quarter so far; fiscal year to date"""
    end: int | None
    if phrase[start] in (*_TO_DATE, "fytd"):
        end, fiscal = start + 1, phrase[start] == "fytd"
        grain = _TO_DATE.get(phrase[start], Grain.YEAR)
    else:
        leading = phrase.follows(start, "so far this")
        index = leading or phrase.skip(start, "this", "current")
        fiscal = phrase[index] in ("fiscal", "financial") and phrase[index + 1] == "year"
        index += fiscal
        if phrase[index] not in UNITS:
            return
        grain = UNITS[phrase[index]]
        end = index + 1 if leading else phrase.follows(index + 1, "to date")
        if end is None and phrase[start] in ("this", "current"):
            end = phrase.follows(index + 1, "so far")
    if end and (phrase.fiscal_start_month or not fiscal):
        whole = current_fiscal_year(phrase) if fiscal else period(phrase.today, grain)
        yield Match(end, between(whole.start, phrase.today + ONE_DAY))


def neighbouring_month(phrase: Phrase, start: int) -> Iterator[Match]:
    """last March: the latest that is over; this March; next March"""
    if phrase[start] in ("last", "this", "next") and (month := MONTHS.get(phrase[start + 1])):
        offset = OFFSETS[phrase[start]]
        is_on_that_side = (month - phrase.today.month) * offset > 0
        year = phrase.today.year + (0 if is_on_that_side else offset)
        yield Match(start + 2, Partial(Grain.MONTH, year, month))


def neighbouring_weekday(phrase: Phrase, start: int) -> Iterator[Match]:
    """last Friday: the latest before today; this Friday; next weekend"""
    is_weekend = phrase[start + 1] == "weekend"
    weekday = _SATURDAY if is_weekend else WEEKDAYS.get(phrase[start + 1])
    if phrase[start] in ("last", "this", "next") and weekday is not None:
        offset = OFFSETS[phrase[start]]
        days_ahead = weekday - phrase.today.weekday()
        is_on_that_side = days_ahead * offset > 0 and not is_weekend
        first = phrase.today + ONE_DAY * (days_ahead + (0 if is_on_that_side else 7 * offset))
        yield Match(start + 2, between(first, first + ONE_DAY * (1 + is_weekend)))


def latest_weekday(phrase: Phrase, start: int) -> Iterator[Match]:
    """Friday, which after "since" is the latest one"""
    neighbours = (
        phrase[start + 2 * way] for way in (-1, 1) if phrase[start + way] in ("and", "or")
    )
    is_listed = any(word in WEEKDAYS for word in neighbours) and "between" not in (
        phrase[start - 1],
        phrase[start - 3],
    )
    if phrase[start] in WEEKDAYS and not is_listed:
        days_back = (phrase.today.weekday() - WEEKDAYS[phrase[start]]) % 7
        day = period(phrase.today, Grain.DAY, -days_back)
        yield Match(start + 1, day._replace(year_stated=False))


def recurring(phrase: Phrase, start: int) -> Iterator[Match]:
    """weekends; Mondays; December"""
    if phrase[start] in _DAY_SETS:
        yield Match(start + 1, Recurring(Grain.WEEKDAY, _DAY_SETS[phrase[start]]))
    index = phrase.follows(start, "month of") or start
    if month := MONTHS.get(phrase[index]):
        yield Match(index + 1, Recurring(Grain.MONTH_OF_YEAR, (MONTH_NAMES[month - 1],)))


def recurring_quarter(phrase: Phrase, start: int) -> Iterator[Match]:
    """every Q4; Q1 of each year"""
    if phrase[start] in ("q1", "q2", "q3", "q4") and is_of_every_year(phrase, start, start + 1):
        yield Match(start + 1, Recurring(Grain.QUARTER_OF_YEAR, (phrase[start].upper(),)))


def is_of_every_year(phrase: Phrase, start: int, end: int) -> bool:
    """Whether some words are marked as in "every March" and "March of each year"."""
    after = end + (phrase[end] in ("of", "in"))
    is_followed = phrase[after] in _EACH and phrase[after + 1] == "year"
    return is_followed or phrase[start - 1] in _EACH


def run_of_weekdays(phrase: Phrase, start: int) -> Iterator[Match]:
    """Monday to Friday; from Friday through Sunday"""
    index = phrase.skip(start, "from")
    first, last = WEEKDAYS.get(phrase[index]), WEEKDAYS.get(phrase[index + 2])
    if first is not None and last is not None and phrase[index + 1] in UNTIL:
        days = (DAY_NAMES * 2)[first : first + (last - first) % 7 + 1]
        yield Match(index + 3, Recurring(Grain.WEEKDAY, days))


def list_of_weekdays(phrase: Phrase, start: int) -> Iterator[Match]:
    """Saturday and Sunday; Mondays, Wednesdays or Fridays"""
    days: list[str] = []
    index = start
    while len(named := _DAY_SETS.get(phrase[index], ())) == 1:
        days += named
        end, index = index + 1, phrase.skip(index + 1, ",", "and", "or")
    if len(days) > 1 and phrase[start - 1] not in ("between", "compare"):
        yield Match(end, Recurring(Grain.WEEKDAY, tuple(dict.fromkeys(days))))


def rest_of_period(phrase: Phrase, start: int) -> Iterator[Match]:
    """rest of the year; remainder of this month: from today"""
    is_rest = phrase[start] in _REST and phrase[start + 1] == "of"
    grain = _singular_unit(phrase[start + 3])
    if is_rest and grain and phrase[start + 2] in ("the", "this"):
        yield Match(start + 4, between(phrase.today, period(phrase.today, grain).end))


def this_period_last_year(phrase: Phrase, start: int) -> Iterator[Match]:
    """this month last year; this day last year"""
    grain = _singular_unit(phrase[start + 1]) if phrase[start] == "this" else None
    if grain and grain is not Grain.YEAR and (end := phrase.follows(start + 2, "last year")):
        yield Match(end, period(shift(phrase.today, Grain.YEAR, -1), grain))


def fortnight(phrase: Phrase, start: int) -> Iterator[Match]:
    """last fortnight; next couple of weeks"""
    if not (way := _DIRECTIONS.get(phrase[start])):
        return
    if phrase[start + 1] == "fortnight":
        end, grain = start + 2, Grain.WEEK
    elif (index := phrase.follows(start + 1, "couple of")) and phrase[index] in UNITS:
        end, grain = index + 1, UNITS[phrase[index]]
    else:
        return
    yield Match(end, _rolled(phrase, grain, 2 * way))


def _rolled(phrase: Phrase, grain: Grain, count: int) -> Range:
    far = shift(phrase.today, grain, count)
    return (
        between(far + ONE_DAY, phrase.today + ONE_DAY) if count < 0 else between(phrase.today, far)
    )


def _singular_unit(word: str) -> Grain | None:
    return None if word.endswith("s") else UNITS.get(word)


def _rolls(phrase: Phrase, start: int) -> bool:
    """Whether one period counts from today: "in the last month" does, "last month" does not."""
    if phrase[start] in ("last", "next"):
        return (
            phrase[start - 1] == "the"
            and phrase[start - 2] in ("in", "within", "over", "during")
            and phrase[start + 1] != "quarter"
        )
    return phrase[start] not in OFFSETS


RULES = (
    named_day,
    neighbouring_period,
    two_periods_away,
    rolling,
    last_whole_periods,
    ago,
    to_date,
    neighbouring_month,
    neighbouring_weekday,
    latest_weekday,
    recurring,
    recurring_quarter,
    run_of_weekdays,
    list_of_weekdays,
    rest_of_period,
    this_period_last_year,
    fortnight,
)

from datetime import date
from random import Random

import pytest

from nldb.language.dates import Range, Recurring, find_dates
from nldb.language.tokens import tokenize
from nldb.logic.form import Grain

TODAY = date(2026, 3, 18)  # a Wednesday
APRIL = 4

# Phrasings | the first day, and the day after the last
CORPUS = """
2014; the year 2014; year of 2014 | 2014-01-01 2015-01-01
2024-03-15; 2024/3/15; 15/03/2024; 3/15/24; 15.03.2024; 15-Mar-2024 | 2024-03-15 2024-03-16
March 15, 2024; the 15th of March 2024; Friday, Mar. 15th 2024 | 2024-03-15 2024-03-16
2024-03-15 15:06:20; 2024-03-15T15:06:20Z; 15 March 2024 at 3pm | 2024-03-15 2024-03-16
'2024-03-15'; "2024-03-15 15:06:20" | 2024-03-15 2024-03-16
March of 2024; 2024-03; 03/2024; Mar-2024; Mar '24; the month of March 2024 | 2024-03-01 2024-04-01
Q3 2024; 2024 Q3; 2024-Q3; third quarter of 2024; quarter 3 2024 | 2024-07-01 2024-10-01
first quarter of last year; last year's first quarter; Q1 last year | 2025-01-01 2025-04-01
second half of 2023; H2 2023; last half of 2023; last 6 months of 2023 | 2023-07-01 2024-01-01
the last quarter of 2023 | 2023-10-01 2024-01-01
first week of June 2024 | 2024-06-01 2024-06-08
the 1990s; the 90s; '90s; 1990's; the nineties | 1990-01-01 2000-01-01
today | 2026-03-18 2026-03-19
yesterday; last Tuesday; a day ago | 2026-03-17 2026-03-18
tomorrow; next Thursday; this Thursday | 2026-03-19 2026-03-20
last Wednesday | 2026-03-11 2026-03-12
last weekend | 2026-03-14 2026-03-16
this week; the current week | 2026-03-16 2026-03-23
last month; previous month; last February; a month ago | 2026-02-01 2026-03-01
next quarter | 2026-04-01 2026-07-01
last 30 days; the past thirty days | 2026-02-17 2026-03-19
the past year; last 12 months; last 4 quarters | 2025-03-19 2026-03-19
next 2 weeks | 2026-03-18 2026-04-01
last 2 full months | 2026-01-01 2026-03-01
3 months ago | 2025-12-01 2026-01-01
the year before last; two years ago | 2024-01-01 2025-01-01
last March; march last year | 2025-03-01 2025-04-01
ytd; year-to-date; so far this year; this year so far; quarter to date | 2026-01-01 2026-03-19
mtd; month to date | 2026-03-01 2026-03-19
the start of the year; beginning of 2026 | 2026-01-01 2026-01-02
end of last month | 2026-02-28 2026-03-01
FY2024; FY24; FY 2024; fiscal 2024; financial year 2024 | 2023-04-01 2024-04-01
this fiscal year | 2025-04-01 2026-04-01
last fiscal year | 2024-04-01 2025-04-01
fiscal year to date; fytd | 2025-04-01 2026-03-19
Q1 FY24; first quarter of FY24 | 2023-04-01 2023-07-01
between jan 10 and feb 20 2026; jan 10 2026 to feb 20 | 2026-01-10 2026-02-21
from 2021 to 2025; 2021-2025; 2021-25; between 2021 and 2025; 2021 - 2025 | 2021-01-01 2026-01-01
10 June 2024 through 31 July 2024 | 2024-06-10 2024-08-01
from November to February 2024 | 2023-11-01 2024-03-01
June 1-15, 2024; 1-15 June 2024; 1 to 15 June 2024; June 1 to 15 2024 | 2024-06-01 2024-06-16
between 03/04/2024 and 15/04/2024 | 2024-04-03 2024-04-16
between '2024-04-03' and '2024-04-15'; from "April 3, 2024" to 2024-04-15 | 2024-04-03 2024-04-16
from 2025 until now | 2025-01-01 2026-03-19
"""
YEAR_ASSUMED = """
december | 2025-12-01 2026-01-01
March | 2026-03-01 2026-04-01
jan 10; the tenth of January | 2026-01-10 2026-01-11
March 19 | 2025-03-19 2025-03-20
feb 29 | 2024-02-29 2024-03-01
Q3 | 2025-07-01 2025-10-01
H1; first half | 2026-01-01 2026-07-01
March 1-15 | 2026-03-01 2026-03-16
from nov to feb | 2025-11-01 2026-03-01
"""
NOT_DATES = (
    "999; 3000; 2,024; 2024.03; $2024; 30s; Q5; H3; 2024-13-01; 2023-02-29; 31/04/2024; 13/13/2024;"
    " feb 29 2023; feb 30; 2023-2021; from 2025 to 2021; between 5 and 10; March 15-1; in 2024;"
    " Monday 15 March 2024; last 0 days; last 1.5 years; last 99999999999 days; 5000 years ago;"
    " 'May'; 'Yesterday'; fifth quarter of 2024; first half of the 1990s"
)


def cases(corpus):
    for line in corpus.strip().splitlines():
        phrasings, ends = line.split(" | ")
        for text in phrasings.split("; "):
            yield pytest.param(text, *map(date.fromisoformat, ends.split()), id=text)


def spans(text, before="", today=TODAY, fiscal_start_month=APRIL):
    """The spans that cover all of `text`."""
    tokens = tokenize(f"orders {before} {text} please")
    whole = (1 + len(before.split()), len(tokens) - 1)
    return [span for span in find_dates(tokens, today, fiscal_start_month) if span[:2] == whole]


def ranges(text, **options):
    return [span.when for span in spans(text, **options) if isinstance(span.when, Range)]


def ends(text, **options):
    return [f"{found.start} {found.end}" for found in ranges(text, **options)]


@pytest.mark.parametrize(("text", "start", "end"), list(cases(CORPUS)))
def test_range(text, start, end):
    assert [(each.start, each.end, each.year_stated) for each in ranges(text)] == [
        (start, end, True)
    ]
    assert not any(span.ambiguous for span in spans(text))


@pytest.mark.parametrize(("text", "start", "end"), list(cases(YEAR_ASSUMED)))
def test_a_missing_year_is_the_latest_that_has_begun(text, start, end):
    assert [(each.start, each.end, each.year_stated) for each in ranges(text)] == [
        (start, end, False)
    ]


@pytest.mark.parametrize("text", NOT_DATES.split("; "))
def test_not_a_date(text):
    assert spans(text) == []


@pytest.mark.parametrize(
    ("text", "grain"),
    [
        ("2024", Grain.YEAR),
        ("last week", Grain.WEEK),
        ("H1", Grain.HALF),
        ("the 90s", Grain.DECADE),
        ("January to March 2024", Grain.QUARTER),
        ("February to April 2024", None),
        ("last 7 days", None),
        ("FY24", None),
    ],
)
def test_grain(text, grain):
    assert [found.grain for found in ranges(text)] == [grain]


@pytest.mark.parametrize(
    ("text", "grain", "labels"),
    [
        ("weekends", Grain.WEEKDAY, "Saturday Sunday"),
        ("weekdays", Grain.WEEKDAY, "Monday Tuesday Wednesday Thursday Friday"),
        ("Mondays", Grain.WEEKDAY, "Monday"),
        ("from Saturday to Monday", Grain.WEEKDAY, "Saturday Sunday Monday"),
        ("dec", Grain.MONTH_OF_YEAR, "December"),
    ],
)
def test_recurring(text, grain, labels):
    assert Recurring(grain, tuple(labels.split())) in [span.when for span in spans(text)]


def test_day_and_month_that_could_be_either_way_round():
    assert ends("03/04/2024") == ["2024-04-03 2024-04-04", "2024-03-04 2024-03-05"]
    assert [span.ambiguous for span in spans("03/04/2024")] == [True, True]
    assert [span.ambiguous for span in spans("04/04/2024")] == [False]


def test_both_ends_of_a_range_are_read_the_same_way_round():
    assert ends("01/02/2024 to 03/04/2024") == ["2024-02-01 2024-04-04", "2024-01-02 2024-03-05"]


@pytest.mark.parametrize(
    ("before", "text", "expected"),
    [
        ("in", "the last month", "2026-02-19 2026-03-19"),
        ("more than", "3 months ago", "2025-12-18 2025-12-19"),
        ("before", "the end of 2024", "2025-01-01 2025-01-02"),
        ("after", "the start of 2024", "2023-12-31 2024-01-01"),
    ],
)
def test_the_words_before_can_settle_the_meaning(before, text, expected):
    assert ends(text, before=before) == [expected]


def test_no_year_is_assumed_beside_a_stated_one():
    found = find_dates(tokenize("March 15, 2024 or June 2023"), TODAY)
    assert {span.when.start.year for span in found if isinstance(span.when, Range)} == {2023, 2024}


def test_rolling_back_from_the_end_of_a_long_month():
    assert ends("past month", today=date(2024, 3, 31)) == ["2024-03-01 2024-04-01"]


def test_fiscal_years_need_their_first_month():
    assert ends("FY24", fiscal_start_month=None) == []
    assert ends("FY24", fiscal_start_month=1) == ["2024-01-01 2025-01-01"]


@pytest.mark.parametrize("today", [TODAY, date.min, date.max])
def test_any_words_give_sound_spans(today):
    random = Random(1)
    vocabulary = (CORPUS + NOT_DATES).replace(";", "").split()
    for _ in range(400):
        starts = random.choices(range(len(vocabulary)), k=4)
        tokens = tokenize(" ".join(word for at in starts for word in vocabulary[at : at + 2]))
        for span in find_dates(tokens, today, APRIL):
            assert 0 <= span.start < span.end <= len(tokens)
            assert isinstance(span.when, Recurring) or span.when.start < span.when.end

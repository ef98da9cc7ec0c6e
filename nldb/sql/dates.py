"""Calendar periods, ranges and durations."""

from __future__ import annotations

import datetime as dt

from sqlalchemy import and_

from nldb.domain.model import Attribute, Kind, Storage
from nldb.logic.form import Elapsed, Field, Grain, Period, Value
from nldb.sql.dialects import Flavour
from nldb.sql.elements import Expression, Template, bound, constant
from nldb.sql.errors import UnsupportedForm
from nldb.sql.instants import in_zone, midnight, without_offset
from nldb.sql.scope import Scope
from nldb.sql.storage import CYCLES, DATES, UNIX_TIMES, Aspect, attribute_of, origin_of, storage_of
from nldb.sql.text_dates import concatenate, read_year

# Not from `calendar`, whose names follow the locale.
CYCLE_NAMES = {
    Grain.WEEKDAY: "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(),  # noqa: SIM905
    Grain.MONTH_OF_YEAR: (  # noqa: SIM905
        "January February March April May June July August September October November December"
    ).split(),
}
_RECURRING = (Grain.HOUR, Grain.MINUTE, Grain.DAY_OF_YEAR, Grain.QUARTER_OF_YEAR)
_SECONDS = {"week": 604_800, "day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
_PERIODS_IN_YEAR = {Grain.HALF: 2, Grain.QUARTER: 4, Grain.MONTH: 12}


def is_calendar(grain: Grain) -> bool:
    return grain not in CYCLES and grain not in _RECURRING


def is_year(value: Value) -> bool:
    attribute = attribute_of(value)
    return attribute is not None and attribute.kind is Kind.YEAR


def has_time(value: Value) -> bool:
    attribute = attribute_of(value)
    return attribute is not None and attribute.has_time


def iso_text(scope: Scope, value: Value) -> Expression:
    """A date as ISO text, which may have a time after it, by the clock that days go by."""
    flavour = scope.flavour
    if zoned := _zoned(value):
        return Template(flavour.unix_as_iso, in_zone(zoned, _instant(scope, value)))
    match storage_of(value):
        case Storage.ISO_DATE:
            return scope.term(value, Aspect.LOCAL)
        case Storage.NATIVE_DATE:
            return Template(flavour.native_as_iso, scope.term(value))
        case Storage.UNIX_SECONDS:
            return Template(flavour.unix_as_iso, scope.term(value))
        case Storage.UNIX_MILLISECONDS:
            return Template(flavour.milliseconds_as_iso, scope.term(value))
    raise UnsupportedForm("Only a date whose day and month are known can be used that way.")


def day_text(scope: Scope, value: Value) -> Expression:
    return _cut(iso_text(scope, value), 1, 10)


def seconds(scope: Scope, value: Value, other: Value) -> Expression:
    """Since 1970, to set against another time: as instants if both are, else by the clock."""
    if _is_instant(value) and _is_instant(other):
        return _instant(scope, value)
    text = iso_text(scope, value)
    text = without_offset(text) if _is_instant(value) else _cut(text, 1, 19)
    return Template(scope.flavour.seconds, text)


def _is_instant(value: Value) -> bool:
    attribute = attribute_of(value)
    return attribute is not None and attribute.is_instant


def _zoned(value: Value) -> Attribute | None:
    attribute = attribute_of(value)
    return attribute if attribute and attribute.time_zone else None


def _instant(scope: Scope, value: Value) -> Expression:
    flavour, term = scope.flavour, scope.term(value)
    match storage_of(value):
        case Storage.UNIX_SECONDS:
            return term
        case Storage.UNIX_MILLISECONDS:
            return Template(flavour.floor, Template("{0} / 1000", term))
        case Storage.NATIVE_DATE:
            return Template(flavour.floor, Template(flavour.zoned_as_unix, term))
    return Template(flavour.seconds, without_offset(term))


def period_label(scope: Scope, period: Period) -> Expression:
    flavour, value = scope.flavour, period.value
    match period.grain:
        case Grain.YEAR:
            return _year_text(scope, value)
        case Grain.DECADE:
            return concatenate(flavour, _cut(_year_text(scope, value), 1, 3), "0s")
        case Grain.HALF | Grain.QUARTER:
            part = _part_of_year(iso_text(scope, value), period.grain)
            return concatenate(flavour, _year_text(scope, value), part)
        case Grain.QUARTER_OF_YEAR:
            return _cut(period_label(scope, Period(value, Grain.QUARTER)), 6, 2)
        case Grain.MONTH:
            return _cut(iso_text(scope, value), 1, 7)
        case Grain.DAY_OF_YEAR:
            return _cut(iso_text(scope, value), 6, 5)
        case Grain.WEEK:
            return Template(flavour.monday, day_text(scope, value))
        case Grain.DAY:
            return day_text(scope, value)
        case Grain.MINUTE:
            return _cut(concatenate(flavour, iso_text(scope, value), " 00:00"), 12, 5)
        case Grain.HOUR:
            hour = Template("nullif(substr({0}, 12, 2), '')", iso_text(scope, value))
            or_zero = "CASE WHEN {0} IS NOT NULL THEN coalesce({1}, '0') END"
            return Template(flavour.integer, Template(or_zero, scope.term(value), hour))
    return _cycle_label(scope.term(period, Aspect.POSITION), period.grain)


def _cycle_label(position: Expression, grain: Grain) -> Expression:
    cases = "".join(f" WHEN {place} THEN '{name}'" for place, name in enumerate(CYCLE_NAMES[grain]))
    return Template(f"CASE {{0}}{cases} END", position)


def _part_of_year(day: Expression, grain: Grain) -> Expression:
    letter, step = ("H", 6) if grain is Grain.HALF else ("Q", 3)
    cases = "".join(
        f" WHEN {{0}} <= '{month:02}' THEN '-{letter}{month // step}'"
        for month in range(step, 13, step)
    )
    return Template(f"CASE{cases} END", _cut(day, 6, 2))


def enclosing_label(flavour: Flavour, label: Expression, own: Grain, grain: Grain) -> Expression:
    """The label of the longer period that holds the one with this label."""
    match grain:
        case Grain.WEEKDAY | Grain.MONTH_OF_YEAR:
            return _cycle_label(position_in_cycle(flavour, label, grain), grain)
        case Grain.DECADE:
            return concatenate(flavour, _cut(label, 1, 3), "0s")
        case Grain.HALF if own is Grain.QUARTER:
            half = Template("CASE WHEN {0} <= '2' THEN '-H1' ELSE '-H2' END", _cut(label, 7, 1))
            return concatenate(flavour, _cut(label, 1, 4), half)
        case Grain.HALF | Grain.QUARTER:
            return concatenate(flavour, _cut(label, 1, 4), _part_of_year(label, grain))
    return _cut(label, 1, 4 if grain is Grain.YEAR else 7)


def cycle_position(scope: Scope, period: Period) -> Expression:
    text = day_text if period.grain is Grain.WEEKDAY else iso_text
    return position_in_cycle(scope.flavour, text(scope, period.value), period.grain)


def position_in_cycle(flavour: Flavour, day: Expression, grain: Grain) -> Expression:
    if grain is Grain.WEEKDAY:
        return Template(flavour.weekday, day)
    return Template("{0} - 1", _digits(flavour, day, 6, 2))


def label_number(flavour: Flavour, label: Expression, grain: Grain) -> Expression:
    """A number for a calendar period, which grows by `period_step` from one to the next."""
    if grain in (Grain.DAY, Grain.WEEK):
        return Template(flavour.seconds, label)
    year = _digits(flavour, label, 1, 4)
    if grain in (Grain.YEAR, Grain.DECADE):
        return year
    part = _digits(flavour, label, 6 if grain is Grain.MONTH else 7, 2)
    return Template(f"{{0}} * {_PERIODS_IN_YEAR[grain]} + {{1}}", year, part)


def period_step(grain: Grain) -> int:
    return _SECONDS.get(grain.value, 10 if grain is Grain.DECADE else 1)


def numbered_label(flavour: Flavour, number: Expression, grain: Grain) -> Expression:
    """The label of the period that has this `label_number`."""

    def written(whole: Expression) -> Expression:
        return Template(flavour.text, Template(flavour.integer, whole))

    if grain in (Grain.DAY, Grain.WEEK):
        return _cut(Template(flavour.unix_as_iso, number), 1, 10)
    if grain in (Grain.YEAR, Grain.DECADE):
        return concatenate(flavour, written(number), "s" * (grain is Grain.DECADE))
    year = Template(flavour.floor, Template(f"({{0}} - 1) / {_PERIODS_IN_YEAR[grain]}", number))
    part = Template(f"{{0}} - {{1}} * {_PERIODS_IN_YEAR[grain]}", number, year)
    if grain is Grain.MONTH:
        return concatenate(flavour, written(year), "-", _cut(written(part + constant(100)), 2, 2))
    return concatenate(flavour, written(year), "-H" if grain is Grain.HALF else "-Q", written(part))


def elapsed(scope: Scope, value: Elapsed) -> Expression:
    flavour, ends = scope.flavour, (value.end, value.start)
    if value.unit in _SECONDS:
        span = Template("{0} - {1}", seconds(scope, *ends), seconds(scope, *reversed(ends)))
        return Template(f"{flavour.real} * {{0}} / {_SECONDS[value.unit]}", span)
    years = Template("{0} - {1}", *(year_number(scope, end) for end in ends))
    if value.unit == "year" and any(map(is_year, ends)):
        return years
    texts = [iso_text(scope, end) for end in ends]
    unfinished = "CASE WHEN {0} < {1} THEN 1 ELSE 0 END"
    if value.unit == "year":
        return years - Template(unfinished, *(_cut(text, 6, 5) for text in texts))
    if value.unit != "month":
        raise UnsupportedForm(f"{value.unit!r} is not a unit of time.")
    months = Template("{0} - {1}", *(_digits(flavour, text, 6, 2) for text in texts))
    short = Template(unfinished, *(_cut(text, 9, 2) for text in texts))
    return Template("{0} * 12 + {1} - {2}", years, months, short)


def year_number(scope: Scope, value: Value) -> Expression:
    if is_year(value):
        return scope.term(value)
    return Template(scope.flavour.integer, _year_text(scope, value))


def during(scope: Scope, value: Value, start: dt.date | None, end: dt.date | None) -> Expression:
    """A half-open range. A year or a longer period lies where its first day does."""
    origin, storage = origin_of(value), storage_of(value)
    tests: list[Expression] = []
    if isinstance(origin, Period) and is_calendar(origin.grain):
        subject = scope.term(value)
        if start and start > dt.date.min:
            tests.append(subject > bound(label_before(start, origin.grain)))
        if end:
            tests.append(subject <= bound(label_before(end, origin.grain)))
        return and_(*tests) if tests else subject.is_not(None)
    if is_year(value) or storage is Storage.UNSETTLED_DATE:
        if not is_year(value) and not all(_starts_year(day) for day in (start, end) if day):
            raise UnsupportedForm("Only the year can be read where day and month are unsettled.")
        subject = year_number(scope, value)
    elif storage not in DATES:
        raise UnsupportedForm("Only a date or a year can lie in a range of dates.")
    elif storage is Storage.ISO_DATE and _zoned(value):
        subject = _instant(scope, value)
    elif isinstance(value, Field) and _compares_as_stored(value.attribute, storage):
        # The bare column can use its index.
        subject, attribute = scope.term(value, Aspect.STORED), value.attribute
        is_doubted = attribute.is_sampled and storage is Storage.ISO_DATE
        if attribute.has_blanks or attribute.has_invalid or attribute.odd_cells or is_doubted:
            tests.append(scope.term(value, Aspect.LOCAL).is_not(None))
    else:
        subject = scope.term(value, Aspect.LOCAL)
    if end:
        tests.insert(0, subject < _limit(scope.flavour, value, end))
    if start:
        tests.insert(0, subject >= _limit(scope.flavour, value, start))
    return and_(*tests) if tests else subject.is_not(None)


def _compares_as_stored(attribute: Attribute, storage: Storage) -> bool:
    is_mended = attribute.spaces or any(attribute.odd_cells.values())
    return attribute.storage is storage and not is_mended


def _limit(flavour: Flavour, value: Value, day: dt.date) -> Expression:
    """The first instant of a day, written as the value is."""
    storage = storage_of(value)
    if is_year(value) or storage is Storage.UNSETTLED_DATE:
        return bound(day.year if _starts_year(day) else day.year + 1)
    if (zoned := _zoned(value)) or storage in UNIX_TIMES:
        scale = 1000 if storage is Storage.UNIX_MILLISECONDS else 1
        moment = bound(midnight(day, zoned.time_zone if zoned else "") * scale)
        return Template(flavour.unix_as_zoned, moment) if storage is Storage.NATIVE_DATE else moment
    text = bound(day.isoformat()[:10])
    return Template("CAST({0} AS DATE)", text) if storage is Storage.NATIVE_DATE else text


def _starts_year(day: dt.date) -> bool:
    return (day.month, day.day) == (1, 1)


def label_before(limit: dt.date, grain: Grain) -> str:
    """The label of the last period that begins before a day."""
    day = dt.date.fromordinal(max(limit.toordinal() - 1, 1))
    text = (day - dt.timedelta(day.weekday() if grain is Grain.WEEK else 0)).isoformat()
    return {
        Grain.DECADE: f"{text[:3]}0s",
        Grain.YEAR: text[:4],
        Grain.HALF: f"{text[:4]}-H{(day.month + 5) // 6}",
        Grain.QUARTER: f"{text[:4]}-Q{(day.month + 2) // 3}",
        Grain.MONTH: text[:7],
    }.get(grain, text)


def _year_text(scope: Scope, value: Value) -> Expression:
    flavour, attribute = scope.flavour, attribute_of(value)
    if is_year(value):
        return Template(flavour.text, Template(flavour.integer, scope.term(value)))
    if attribute and attribute.storage is Storage.UNSETTLED_DATE:
        return read_year(flavour, attribute, scope.term(value))
    return _cut(iso_text(scope, value), 1, 4)


def _cut(text: Expression, start: int, length: int) -> Expression:
    return Template("substr({0}, {1}, {2})", text, constant(start), constant(length))


def _digits(flavour: Flavour, text: Expression, start: int, length: int) -> Expression:
    return Template(flavour.integer, _cut(text, start, length))

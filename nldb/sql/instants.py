"""Times that name an instant: ISO text with an offset, Unix times and the engines' zoned types."""

from __future__ import annotations

import datetime as dt
from bisect import bisect_left
from functools import cache
from zoneinfo import ZoneInfo

from nldb.domain.model import Attribute, Clock
from nldb.sql.dialects import Flavour
from nldb.sql.elements import Expression, Template, constant
from nldb.sql.text_dates import concatenate

_WEEK = 7 * 86_400
_EARLIEST_YEAR, _LATEST_YEAR, _YEARS_AHEAD = 1900, 2100, 2
_WITHOUT_OFFSET = (
    "CASE WHEN substr({0}, 17, 1) = ':' THEN substr({0}, 1, 19) ELSE substr({0}, 1, 16) END"
)
# SQLite reads an offset only as Z or +01:00.
_WITH_FULL_OFFSET = (
    "CASE WHEN {0} GLOB '*:*[+-]??' THEN {0} || ':00'"
    " WHEN {0} GLOB '*:*[+-]????' THEN substr({0}, 1, length({0}) - 2) || ':' || substr({0}, -2)"
    " ELSE replace({0}, 'UTC', '') END"
)
_SIGNED_HOURS = "^[^:]*:[^+-]*([+-][0-9][0-9])"
_MINUTES = "^[^:]*:[^+-]*[+-][0-9][0-9]:?([0-9][0-9])"
_FRACTION = "^[^.]*([.][0-9]*[1-9])"


def is_uneven(attribute: Attribute) -> bool:
    """Whether the order of its ISO text is not the order of time."""
    return Clock.OFFSET in attribute.clock or {Clock.T, Clock.SPACE} <= set(attribute.clock)


def without_offset(text: Expression) -> Expression:
    return Template(_WITHOUT_OFFSET, text)


def evened(flavour: Flavour, attribute: Attribute, text: Expression) -> Expression:
    """ISO text written one way, in UTC where it has offsets. A time with none counts as UTC."""
    if Clock.OFFSET not in attribute.clock:
        return Template("replace({0}, 'T', ' ')", text)
    if flavour.first_match is None:
        if Clock.SHORT in attribute.clock:
            text = Template(_WITH_FULL_OFFSET, text)
        pattern = "replace(strftime('%Y-%m-%d %H:%M:%f', {0}), '.000', '') || '+00:00'"
        return Template(pattern, text)
    hours, minutes, fraction = (
        Template(flavour.first_match, text, constant(pattern))
        for pattern in (_SIGNED_HOURS, _MINUTES, _FRACTION)
    )
    offset = Template(
        "coalesce(3600 * {1}, 0) + coalesce(CASE WHEN {0} LIKE '-%' THEN -60 ELSE 60 END * {2}, 0)",
        hours,
        *(Template(flavour.integer, digits) for digits in (hours, minutes)),
    )
    seconds = Template("{0} - {1}", Template(flavour.seconds, without_offset(text)), offset)
    whole = Template(flavour.unix_as_iso, seconds)
    return concatenate(flavour, whole, Template("coalesce({0}, '')", fraction), "+00:00")


def midnight(day: dt.date, zone: str) -> int:
    """When a day begins there, or with no zone in UTC, in seconds since 1970."""
    clock = ZoneInfo(zone) if zone else dt.UTC
    return int(dt.datetime(day.year, day.month, day.day, tzinfo=clock).timestamp())


def in_zone(attribute: Attribute, seconds: Expression) -> Expression:
    """Seconds since 1970 by the clocks of the attribute's time zone.

    The offsets are spelt out, since SQLite knows no zones and MySQL often has none loaded.
    """
    first = 1970 if attribute.is_sampled or attribute.low is None else int(attribute.low)
    last = max(int(attribute.high or 0), dt.date.today().year) + _YEARS_AHEAD
    years = max(first - 1, _EARLIEST_YEAR), min(last, _LATEST_YEAR)
    changes, latest = _clock_changes(attribute.time_zone, *years)
    cases = "".join(f" WHEN {{0}} < {moment} THEN {offset}" for moment, offset in changes)
    offset = Template(f"CASE{cases} ELSE {latest} END", seconds) if cases else constant(latest)
    return Template("{0} + {1}", seconds, offset)


@cache
def _clock_changes(name: str, first_year: int, last_year: int) -> tuple[list[tuple[int, int]], int]:
    """The moment of each change with the offset until then, and the offset after the last."""
    zone = ZoneInfo(name)
    epoch = dt.datetime.fromtimestamp(0, dt.UTC)

    def offset(moment: int) -> int:
        local = (epoch + dt.timedelta(seconds=moment)).astimezone(zone)
        return int((local.utcoffset() or dt.timedelta()).total_seconds())

    start, end = (midnight(dt.date(year, 1, 1), name) for year in (first_year, last_year + 1))
    changes = []
    for week in range(start, end, _WEEK):
        if (before := offset(week)) != offset(week + _WEEK):
            moments = range(week, week + _WEEK + 1)
            changed = bisect_left(moments, True, key=lambda moment: offset(moment) != before)
            changes.append((moments[changed], before))
    return changes, offset(end)

"""Stored values, periods and durations in plain Python, for the evaluator."""

import datetime as dt
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from nldb.domain.model import Kind, Storage

DATE_PATTERNS = {
    Storage.DAY_FIRST: ("%d/%m/%Y", "%d/%m/%Y %H:%M", "%d/%m/%Y %I:%M:%S %p"),
    Storage.MONTH_FIRST: ("%m/%d/%Y", "%m/%d/%Y %H:%M", "%m/%d/%Y %I:%M:%S %p"),
    Storage.YEAR_FIRST: ("%Y/%m/%d", "%Y/%m/%d %H:%M"),
    Storage.DAY_MONTH_NAME: ("%d %B %Y",),
    Storage.MONTH_NAME_DAY: ("%b %d, %Y",),
}
SECONDS = {"week": 604800, "day": 86400, "hour": 3600, "minute": 60, "second": 1}
EPOCH = dt.datetime(1970, 1, 1)


@dataclass(frozen=True, order=True)
class Label:
    """A period."""

    position: object
    text: str | int


def meaning(attribute, stored):
    if stored is None or (isinstance(stored, str) and not stored.strip()):
        return None
    if attribute.kind is Kind.FLAG:
        return int(stored in attribute.true_values)
    match attribute.storage:
        case Storage.TEXT:
            return stored.strip().lower() if attribute.has_variants else stored
        case Storage.NUMBER:
            return Fraction(stored)
        case Storage.NUMBER_TEXT:
            digits = "".join(mark for mark in stored if mark not in attribute.noise)
            return Fraction(digits) if digits[-1].isdigit() else None
        case Storage.ISO_DATE | Storage.NATIVE_DATE:
            return dt.datetime.fromisoformat(str(stored))
        case Storage.UNIX_SECONDS:
            return EPOCH + dt.timedelta(seconds=stored)
        case Storage.UNIX_MILLISECONDS:
            return EPOCH + dt.timedelta(milliseconds=stored)
    for pattern in DATE_PATTERNS[attribute.storage]:
        try:
            return dt.datetime.strptime(
                stored.replace(attribute.noise.strip() or "/", "/"), pattern
            )
        except ValueError:
            continue
    return None


def without_accents(text):
    letters = unicodedata.normalize("NFD", text.strip().lower())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def first_instant(value):
    if isinstance(value, Label):
        return value.position
    return value if isinstance(value, dt.datetime) else dt.datetime(int(value), 1, 1)


def period(value, grain):
    moment = first_instant(value)
    day = dt.datetime(moment.year, moment.month, moment.day)
    match grain:
        case "decade":
            return Label(dt.datetime(day.year // 10 * 10, 1, 1), f"{day.year // 10}0s")
        case "year":
            return Label(day.replace(month=1, day=1), f"{day:%Y}")
        case "half" | "quarter":
            months = 6 if grain == "half" else 3
            index = (day.month - 1) // months
            start = day.replace(month=index * months + 1, day=1)
            return Label(start, f"{day:%Y}-{grain[0].upper()}{index + 1}")
        case "month":
            return Label(day.replace(day=1), f"{day:%Y-%m}")
        case "week" | "day":
            start = day - dt.timedelta(day.weekday() if grain == "week" else 0)
            return Label(start, f"{start:%Y-%m-%d}")
        case "day of the week":
            return Label(day.weekday(), f"{day:%A}")
        case "month of the year":
            return Label(day.month, f"{day:%B}")
        case "quarter of the year":
            return Label((day.month + 2) // 3, f"Q{(day.month + 2) // 3}")
        case "month and day":
            return Label((day.month, day.day), f"{day:%m-%d}")
        case "time of day":
            return Label(moment.time().replace(second=0), f"{moment:%H:%M}")
    return Label(moment.hour, moment.hour)


def elapsed(unit, start, end):
    if unit in SECONDS:
        return Fraction(int((end - start).total_seconds()), SECONDS[unit])
    months = (end.year - start.year) * 12 + end.month - start.month - (end.day < start.day)
    return months if unit == "month" else months // 12

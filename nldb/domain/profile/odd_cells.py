"""A few cells that are not written as the rest of a column of numbers or dates is."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterable, Sequence
from itertools import filterfalse, islice

from nldb.domain.model import Storage
from nldb.domain.profile.formats import FORMATS, ISO_DATE, NUMBER, fitting

MOST_ODD = 200  # distinct values, each of which is spelt out in SQL
_LONGEST_ODD = 100
_TRIED = 16
_MONTHS = "janfebmaraprmayjunjulaugsepoctnovdec"
_CLOCK = re.compile(r" (\d\d?)(:\d\d)(:\d\d)? ?([ap]m)?$", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)
_AMOUNT = r"[$€£¥]?((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)"
_IN_THE_RED = re.compile(rf"[$€£¥]? ?\({_AMOUNT}\)|{_AMOUNT}-", re.ASCII)  # as accounts write it
_AS_MONEY = re.compile(r"[$€£¥,]|\.\d\d\b")
_TWIN = {Storage.DAY_FIRST: Storage.MONTH_FIRST, Storage.MONTH_FIRST: Storage.DAY_FIRST}


def usual_formats(texts: Sequence[str], number_count: int) -> tuple[list[str], list[str]]:
    """The formats that all but a few distinct texts are in, and those few; or nothing.

    `number_count` is how many distinct values beside the texts are stored as numbers.
    """
    tried = texts[:: max(1, len(texts) // _TRIED)]
    likely = [NUMBER] if number_count else [name for name in FORMATS if _fits_half(name, tried)]
    found = {name: list(islice(misfits(name, texts), MOST_ODD + 1)) for name in likely}
    if not found:
        return [], []
    odd = min(found.values(), key=len)
    usual = [name for name in found if found[name] == odd]
    # Where day and month come in either order, neither order can be trusted.
    if (twin := _twin(usual[0])) and any(map(FORMATS[twin].pattern.fullmatch, odd)):
        usual = [name for name in FORMATS if name in (usual[0], twin)]
        odd = list(misfits(twin, odd))
    return (usual, odd) if are_few(odd, len(texts) + number_count) else ([], [])


def misfits(name: str, texts: Iterable[str]) -> Iterable[str]:
    return filterfalse(FORMATS[name].pattern.fullmatch, texts)


def are_few(odd: Sequence[str], distinct_count: int) -> bool:
    is_short = all(len(text) <= _LONGEST_ODD for text in odd)
    telling = [text for text in odd if not text.startswith("0000-00-00")]
    return is_short and len(odd) <= MOST_ODD and len(telling) <= distinct_count / 3


def as_numbers(odd: Sequence[str], is_money: bool) -> dict[str, str | None]:
    """Each that is a number all the same, as '066.5' and '1e3' are. None for the rest."""
    return {text: _as_number(text.strip(), is_money) for text in odd}


def _as_number(text: str, is_money: bool) -> str | None:
    # Outside accounts, `(3)` is a footnote, `2-` a grade and `2019-` a time that has not ended.
    owed = _IN_THE_RED.fullmatch(text)
    if owed and (is_money or _AS_MONEY.search(text)):
        return f"-{(owed[1] or owed[2]).replace(',', '')}"
    return text if _NUMBER.fullmatch(text) else None


def as_iso_dates(odd: Sequence[str]) -> dict[str, str | None]:
    """What each says as an ISO date. None where it is no date, or could be either of two."""
    fits = {text: fitting([text.strip()]) for text in odd}
    settled = {names[0] for names in fits.values() if len(names) == 1}
    dates: dict[str, str | None] = {}
    for text, names in fits.items():
        names = [name for name in names if name in settled] or names
        readings = {_as_iso(text.strip(), name) for name in names if name != NUMBER}
        dates[text] = readings.pop() if len(readings) == 1 else None
    return dates


def _fits_half(name: str, texts: Sequence[str]) -> bool:
    return 2 * sum(1 for _ in filter(FORMATS[name].pattern.fullmatch, texts)) >= len(texts)


def _twin(name: str) -> str | None:
    storage, separator, _ = FORMATS[name]
    return f"{_TWIN[storage].name}{separator}" if storage in _TWIN else None


def _as_iso(text: str, name: str) -> str | None:
    if name == ISO_DATE:
        return text
    numbers = list(map(int, re.findall(r"\d+", text)))
    if word := re.search(r"(?<!\d)[A-Za-z]{3}", text):
        numbers.insert(1, _MONTHS.index(word[0].lower()) // 3 + 1)
    day, month, year = numbers[:3]
    if FORMATS[name].storage is Storage.MONTH_FIRST:
        day, month = month, day
    elif FORMATS[name].storage is Storage.YEAR_FIRST:
        day, year = year, day
    try:
        date = dt.date(year, month, day).isoformat()
    except ValueError:
        return None
    if not (clock := _CLOCK.search(text)):
        return date
    hour = int(clock[1]) % 12 + 12 * (clock[4].lower() == "pm") if clock[4] else int(clock[1])
    return f"{date} {hour:02}{clock[2]}{clock[3] or ':00'}"

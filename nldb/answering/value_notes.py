"""Notes on how stored values were read: what was left out, and where days begin."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator

from nldb.domain.model import Attribute, Clock, Kind, Storage
from nldb.english.literals import quoted
from nldb.english.phrase import listed
from nldb.logic.form import Compare, During, Field, Literal, Period, Query
from nldb.logic.node import walk
from nldb.sql.compiler import Compiler
from nldb.sql.execution import Runner
from nldb.sql.storage import attribute_of

_NAMED = 3


def value_notes(query: Query, compiler: Compiler, runner: Runner) -> list[str]:
    parts = list(walk(query))
    asked_for = {part for part in parts if isinstance(part, str)}
    notes = []
    for attribute in dict.fromkeys(part.attribute for part in parts if isinstance(part, Field)):
        unread = [text for text, meaning in attribute.odd_cells.items() if meaning is None]
        is_parsed = attribute.storage in (Storage.NUMBER_TEXT, Storage.ISO_DATE)
        if is_parsed and attribute.is_sampled and attribute.is_stored:
            found = runner.run(compiler.unreadable(attribute), _NAMED + 1).rows
            unread = [text for (text,) in found]
        if unread and asked_for.isdisjoint(unread):
            notes.append(_left_out(attribute, unread))
    return [*notes, *dict.fromkeys(map(_where_days_begin, _by_calendar(parts)))]


def _left_out(attribute: Attribute, unread: list[str]) -> str:
    named = [*map(quoted, sorted(unread)[:_NAMED]), *(["others"] if unread[_NAMED:] else [])]
    sort = "a date" if attribute.kind is Kind.DATE else "a number"
    return f"Left out of {attribute.name}, as not plainly {sort}: {listed(named)}."


def _by_calendar(parts: list[object]) -> Iterator[Attribute]:
    """The instants that are put into days, hours or other periods."""
    for part in parts:
        match part:
            case During(value) | Period(value) | Compare(value, _, Literal(dt.date())):
                if (attribute := attribute_of(value)) and attribute.is_instant:
                    yield attribute


def _where_days_begin(attribute: Attribute) -> str:
    if attribute.time_zone:
        return f"Days begin at midnight in {attribute.time_zone}."
    if Clock.OFFSET in attribute.clock:
        return "Days go by each time as it is written, as no time_zone is set."
    zone = "the database's time zone" if Clock.SESSION in attribute.clock else "UTC"
    return f"Days begin at midnight in {zone}, as no time_zone is set."

"""States of something that a row has until a date: a licence, a warranty, a probation."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.annotators.state_words import State, phrases
from nldb.language.lifecycles import is_called, lifecycle_words, qualifier
from nldb.language.marks import Marks
from nldb.language.senses import attributes_of
from nldb.language.vocabulary import word_class
from nldb.logic.form import (
    Condition,
    During,
    Field,
)
from nldb.words.dictionary import is_word
from nldb.words.morphology import singular

_EXPIRING = ("run out", "holding", "covered", "uncovered")
_BEFORE_NAME = ("on", "for", "with", "their", "its")
_PAPERS = word_class("expiring_paper")


def run_out(marks: Marks, start: int, near: list[Entity], today: dt.date) -> Iterator[State]:
    """ "An expired permit", "whose cover has run out", "on probation"."""
    leads = {name: marks.end_of(start, phrases(name)) for name in _EXPIRING}
    is_named = marks.starting(start, "ATTRIBUTE", strength=0.4)
    if not (any(leads.values()) or is_named) or {"when", "does", "will"} & {*marks.said[:start]}:
        return
    for date in attributes_of(near):
        if date.kind is not Kind.DATE or not is_called(date, phrases("expiry")):
            continue
        what = {*map(singular, qualifier(date, phrases("expiry")))}
        short = {word for word in date.words if len(word) == 3 and not is_word(word)}  # "dbs"
        what |= short - lifecycle_words("idle")
        parts = (*date.words, *date.column.lower().split("_"))
        what = what and what | {singular(word) for word in parts if word not in word_class("link")}
        for end, has_passed in _expiry_phrases(marks, start, leads, what, date):
            if not any(marks.starting(place, "DATE") for place in range(end, end + 3)):
                time = (None, today) if has_passed else (today, None)
                test: Condition = During(Field(date), *time)
                yield State(start, end, date, (test,), ("expiry", f"expiry={bool(what)}"))


def _expiry_phrases(
    marks: Marks, index: int, leads: dict[str, int | None], what: set[str], date: Attribute
) -> Iterator[tuple[int, bool]]:
    """Where each way to say it ends, and whether it says that the date has passed."""

    def after_name(place: int) -> int:
        while singular(marks.text(place)) in what - phrases("expiry"):
            place += 1
            place += singular(marks.text(place)) in _PAPERS and marks.text(place) not in what
        return place

    if not what:
        end = leads["run out"]
        is_plain = marks.text(index) in ("ended", "finished", "over", "elapsed")
        is_plain |= is_called(date, frozenset({"end"}))
        if end and not is_plain and marks.text(end) not in (*phrases("of an event"), "of"):
            yield end, True
        return
    for name, end in leads.items():
        if end and name in ("run out", "holding"):  # "out of date on their first aid"
            while marks.text(end) in _BEFORE_NAME or marks.text(end) in date.entity.words:
                end += 1
        if end and (last := after_name(end)) > end and not marks.starting(last, "GRAIN"):
            yield last, name in ("run out", "uncovered")
    if (place := after_name(index)) > index:
        verb = marks.after(place, "auxiliary")
        is_denied = marks.text(verb) == "not"
        verb += is_denied + (marks.text(verb + is_denied) in ("yet", "already", "still"))
        for name in ("run out", "holding"):
            if end := marks.end_of(verb, phrases(name)):
                yield end, (name == "run out") != is_denied

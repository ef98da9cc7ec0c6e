"""What befalls a row later has a time of its own: an order's date is not when it was shipped."""

from __future__ import annotations

from collections.abc import Iterator, Set

from nldb.domain.model import Attribute
from nldb.language.annotators.event_dates import date_words
from nldb.language.annotators.state_words import phrases
from nldb.language.events import is_timed
from nldb.language.lifecycles import beginning_of, is_called, lifecycle_words
from nldb.language.senses import Sense, Word
from nldb.words.morphology import lemmas

_STATES = ("VALUE", "FLAG")


def is_misdated(
    words: list[Word], used: list[Sense], timed: Set[Attribute], asked: Set[Attribute]
) -> bool:
    """Whether such an event is timed, or its time is asked for, by dates of other events alone."""
    times = [s.start for s in used if s.terminal == "DATE" or s.tag == "period"]
    named = {s.target for s in used if s.strength >= 0.85 and s.tag != "period"}
    for start, end, verb in _later_events(words, used):
        dates = asked | (timed if any(start < time for time in times) else set())
        is_other = dates and all(_is_of_another_event(date, verb) for date in dates)
        if is_other and named.isdisjoint(dates) and not _has_nearer_verb(words, end, times):
            return True
    return False


def _later_events(words: list[Word], used: list[Sense]) -> Iterator[tuple[int, int, str]]:
    """The verbs that are listed, and any other that names a state and has a time right after."""
    later = lifecycle_words("later events")
    states = {s.start for s in used if s.terminal in _STATES and s.end == s.start + 1}
    for start, word in enumerate(words):
        following = "".join(other.text for other in words[start + 1 : start + 2])
        verbs = [(start + 2, f"{form} {following}") for form in word.lemmas]
        verbs += [(start + 1, form) for form in word.lemmas]
        verbs = [pair for pair in verbs if pair[1] in later]
        is_deed = start in states and word.text.endswith("ed") and not _is_opening(word)
        is_deed &= lifecycle_words("outcomes").isdisjoint(word.lemmas)
        if is_deed and is_timed(start + 1, words, used):
            verbs.append((start + 1, word.lemmas[-1]))
        for end, verb in verbs[:1]:
            if _is_verb(words, used, start, end):
                yield start, end, verb


def _is_verb(words: list[Word], used: list[Sense], start: int, end: int) -> bool:
    """It is none in "cancelled orders", "status cancelled" or the name of a table or an amount."""
    own = next((s for s in used if s.start <= start < s.end), None)
    if own and own.terminal not in _STATES and own.tag != "date-verb":
        return False
    if own and (own.start < start or own.end > end):
        return False
    before = words[start - 1].text if start else ""
    is_labelled = own and any(s.target is own.target and s is not own for s in used)
    if is_labelled or before in phrases("before a noun") | lifecycle_words("labelling"):
        return False
    has_subject = before in lifecycle_words("doers") or any(
        s.end == start and s.terminal == "ENTITY" for s in used
    )
    return has_subject or not any(s.start == end and s.target and s.tag != "period" for s in used)


def _has_nearer_verb(words: list[Word], end: int, times: list[int]) -> bool:
    """In "shipped, and placed in May" the time is that of the placing."""
    between = words[end : min((time for time in times if time >= end), default=end)]
    return any(word.text.endswith("ed") and _is_opening(word) for word in between)


def _is_opening(verb: Word) -> bool:
    return not (lifecycle_words("beginning") | lifecycle_words("openings")).isdisjoint(verb.lemmas)


def _is_of_another_event(date: Attribute, verb: str) -> bool:
    """A flight is cancelled for the day of the flight, but an order not on the day it is placed."""
    entity, own = date.entity, date_words().get(verb, frozenset()) | {verb}
    is_its_table = any(not own.isdisjoint((word, *lemmas(word))) for word in entity.words)
    if is_called(date, own) or is_its_table or entity.series:
        return False
    openings = lifecycle_words("openings")
    is_lasting = entity.words[-1] in openings | lifecycle_words("tie") or (
        entity.is_person and is_called(date, lifecycle_words("beginning"))
    )
    is_first = is_lasting and date is beginning_of(entity)
    return is_first or is_called(date, openings | lifecycle_words("later events"))

"""In "who last booked the hall", it is the booking that is last, and not the person."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.language.annotators.state_words import phrases
from nldb.language.marks import Marks, marked
from nldb.language.meanings import Degree
from nldb.language.senses import Sense, is_date_column
from nldb.words.dictionary import can_be
from nldb.words.morphology import is_plural

_ADVERBS = {("last",): "late", ("most", "recently"): "late", ("first",): "early"}
_EACH = ("each", "every")
_DOINGS = ("entity-participle", "entity-verb")


def last_doer_senses(marks: Marks) -> Iterator[Sense]:
    yield from _last_seen(marks)
    yield from _last_of_each(marks)
    if not _asks_for_one(marks):
        return
    for adverb, adjective in _ADVERBS.items():
        for start in range(1, len(marks.said)):
            end = start + len(adverb)
            if tuple(marks.said[start:end]) == adverb and _is_adverb(marks, start, end):
                yield marked(start, end, "IN_TURN", adjective, Degree(adjective))


def _last_seen(marks: Marks) -> Iterator[Sense]:
    """ "When was Ida last seen" names nothing that she did, so any of her rows may say."""
    said = [text for text in marks.said if text.isalnum()]
    if marks.text(0) != "when" or "last" not in said[-3:-1] or marks.text(2) in _EACH:
        return
    start = marks.said.index("last")
    end = start + len(said) - said.index("last")
    is_named = any(s.target and s.strength >= 0.7 and s.end > start for s in marks.senses)
    if " ".join(marks.said[start + 1 : end]) in phrases("appearing") and not is_named:
        yield marked(0, 1, "_LAST_SEEN", "when")
        yield marked(start, end, "_LAST_SEEN", "last")


def _last_of_each(marks: Marks) -> Iterator[Sense]:
    """ "When did each shop last sell tea" asks for one date for each."""
    if marks.text(0) != "when" or marks.text(2) not in _EACH:
        return
    for adverb, adjective in _ADVERBS.items():
        for start in range(4, len(marks.said)):
            end = start + len(adverb)
            is_said = tuple(marks.said[start:end]) == adverb and marks.text(start - 1) != "'s"
            if not is_said or marks.starting(start, "DATE") or marks.is_in_name(start, end):
                continue
            if any(is_date_column(s.target) for s in marks.starting(end, "ATTRIBUTE")):
                continue  # which says itself what date is meant
            ends = [end]
            verb = marks.end_of(end, phrases("appearing"))
            if verb and not marks.starting(end, "ENTITY", "VALUE"):
                ends.append(verb)
            yield Sense(0, 3, "_WHEN_EACH", None, "when")
            yield from (Sense(start, at, "LAST_TIME", Degree(adjective), adjective) for at in ends)


def _asks_for_one(marks: Marks) -> bool:
    """ "Which crews first sailed in May" is about the first voyage of each."""
    asks = marks.text(0) == "who" or (marks.text(0) == "which" and not is_plural(marks.text(1)))
    is_of_each = any(marks.is_cue(index, "grouping") for index in range(len(marks.said)))
    is_measured = any(
        s.terminal in ("DATE", "COMPARATOR") and s.strength == 1 for s in marks.senses
    )
    return asks and not is_of_each and not is_measured


def _is_adverb(marks: Marks, start: int, end: int) -> bool:
    is_determined = marks.is_cue(start - 1, "article") or marks.is_cue(start - 1, "possessive")
    if is_determined or marks.text(start - 1) == "'s" or marks.is_in_name(start, end):
        return False
    if marks.text(end).isalnum():
        is_verb = can_be(marks.text(end), "verb") and not marks.starting(
            end, "ATTRIBUTE", strength=0.95
        )
        return is_verb and bool(marks.starting(end, "ENTITY"))
    return any(s.tag in _DOINGS and s.strength >= 0.7 and s.end <= start for s in marks.senses)

"""Words that set one figure or column against another, and that no reading may pass over."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nldb.domain.model import Attribute, Kind
from nldb.language.marks import MARKED, Marks, marked
from nldb.language.senses import Sense
from nldb.language.wording import cue_phrases

_NEAR = 4  # words between "different" and its "from"


def comparing_senses(marks: Marks) -> Iterator[Sense]:
    for index, text in enumerate(marks.said):
        if text in ("rate", "rates") and _is_rate_of_events(marks, index):
            yield marked(index - (marks.text(index - 1) == "through"), index + 1, "_RATE", "event")
        elif text == "different" and _has_other_side(marks, index):
            yield marked(index, index + 1, "_DIFFERENT", "from")
        elif text in ("plus", "minus") and _is_between_measures(marks, index):
            yield from _as_marked(marks, index, "OPERATION")
        elif marks.said[index - 1 : index + 2] == ["the", "mean", "per"]:
            yield from _as_marked(marks, index, "FUNCTION")  # and not "I mean"
        elif marks.text(index - 1) == "what" and marks.text(0) in ("of", "among", "out"):
            yield from _as_marked(marks, index, "_SHARE")  # "of these, what percent ..."


def _as_marked(marks: Marks, index: int, terminal: str) -> list[Sense]:
    found = marks.starting(index, terminal)[:1]
    return [replace(sense, features=(MARKED, *sense.features)) for sense in found]


def _is_between_measures(marks: Marks, index: int) -> bool:
    """ "Salary plus bonus" is one figure, where "name plus salary" is two columns."""
    sides = (
        marks.ending(index, "ATTRIBUTE", strength=0.5),
        marks.starting(index + 1, "ATTRIBUTE", strength=0.5),
    )
    before, after = (
        {
            s.target.entity
            for s in side
            if isinstance(s.target, Attribute) and s.target.kind is Kind.MEASURE
        }
        for side in sides
    )
    return bool(before & after)


def _is_rate_of_events(marks: Marks, index: int) -> bool:
    """ "The refund rate" is a share, unless a column holds it. "The daily rate" is a price."""
    event = index - 1 - (marks.text(index - 1) == "through")
    if event < 0 or cue_phrases("rated").isdisjoint(marks.words[event].lemmas):
        return False
    naming = [s for s in marks.senses if s.start <= event < s.end and s.strength >= 0.4]
    is_stored = any(cue_phrases("ratios") & set(getattr(s.target, "words", ())) for s in naming)
    return not is_stored and not any(s.end > index and s.terminal != "_RATE" for s in naming)


def _has_other_side(marks: Marks, index: int) -> bool:
    """ "A different port from its origin", where "different ports from 2020" are just several."""
    if marks.text(index - 1) not in ("a", "is", "was", "are", "were", "be"):
        return False
    ahead = marks.said[index + 1 : index + 1 + _NEAR]
    is_single = marks.text(index - 1) == "a"
    return not {"from", "than", "to"}.isdisjoint(ahead if is_single else ahead[:1])

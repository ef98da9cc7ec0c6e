"""Senses for the time between two dates of one row: "took over 90 days to settle"."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.model import Attribute, Kind
from nldb.language.meanings import Term
from nldb.language.senses import Sense, Word
from nldb.logic.form import Elapsed, Field, Things
from nldb.words.morphology import singular
from nldb.words.units import TIME_UNITS

_UNITS = set(TIME_UNITS) - {"second"}  # which is mostly an ordinal
_LASTING = ("take", "within", "after", "long", "time", "wait")


def duration_senses(words: list[Word], named: list[Sense], closed: list[Sense]) -> Iterator[Sense]:
    in_dates = {i for s in closed if s.terminal == "DATE" for i in range(s.start, s.end)}
    loose = [word for index, word in enumerate(words) if index not in in_dates]
    unit = next((singular(w.text) for w in loose if singular(w.text) in _UNITS), None)
    cue = next((form for word in loose for form in word.lemmas if form in _LASTING), None)
    if cue is None or (unit is None and cue not in ("take", "time")):
        return
    dates = {
        sense.target: sense
        for sense in sorted(named, key=lambda sense: sense.strength)
        if isinstance(sense.target, Attribute) and sense.target.kind is Kind.DATE
        if sense.terminal == "ATTRIBUTE" and sense.strength >= 0.6
        if words[sense.start].text not in ("date", "time", "day", "days")
    }
    for date, sense in dates.items():
        entity, is_start = date.entity, _is_counted_from(words, sense.start)
        others = [other for other in dates if other.entity is entity and other is not date]
        for other in others or filter(None, [entity.default_date]):
            if other is not date and other.kind is Kind.DATE:
                start, end = (date, other) if is_start else (other, date)
                term = Term(Things(entity), Elapsed(unit or "day", Field(start), Field(end)))
                features = ("implied:duration", f"implied:duration&{cue}")
                yield Sense(
                    sense.start, sense.end, "ATTRIBUTE", term, "duration", features, date, 0.7
                )


def _is_counted_from(words: list[Word], index: int) -> bool:
    """As in "days after delivery" and "within a week of delivery", but not "half of those sent"."""
    return any(
        word.text in ("after", "from")
        or (word.text == "of" and at > 0 and singular(words[at - 1].text) in TIME_UNITS)
        for at, word in enumerate(words[:index])
        if at >= index - 3
    )

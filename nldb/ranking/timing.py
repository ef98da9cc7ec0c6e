"""Features of which date a reading goes by."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.model import Kind
from nldb.language.events import dates_of_state, timed_event
from nldb.language.lifecycles import endings_of, is_called, lifecycle_words
from nldb.language.senses import Sense, entity_of
from nldb.logic.form import Best, During, Period
from nldb.logic.row_sets import attributes_in
from nldb.parsing.scene import Scene
from nldb.ranking.outline import Outline


def timing_features(scene: Scene, outline: Outline, used: list[Sense]) -> Iterator[str]:
    timed = attributes_in(tuple(item for item in outline.items if type(item) in (During, Period)))
    ranked = attributes_in(tuple(item.value for item in outline.items if type(item) is Best))
    for entity in {entity_of(sense.target) for sense in used if sense.target and _goes_on(sense)}:
        ends = (end for sort in ("open", "owed") for end in endings_of(entity, sort, Kind.DATE))
        if any(end.has_missing and end in ranked for end in ends):
            yield "odd:ranked-by-an-end-not-reached"
    if not timed:
        return
    words, senses = scene.lattice.words, scene.lattice.senses
    events = (timed_event(index, words, senses) for index in range(len(words)))
    if any(dates and timed.isdisjoint(dates) for dates in events):
        yield "odd:timed-by-another-date"
    for days in (item for item in outline.items if type(item) is During):
        is_ahead = days.start and (
            days.start > scene.today or (days.start, days.end) == (scene.today, None)
        )
        if is_ahead and any(is_called(a, lifecycle_words("records")) for a in attributes_in(days)):
            yield "timed:record-in-the-future"
    is_past = any(type(i) is During and i.end and i.end <= scene.today for i in outline.items)
    is_current = any(a.words[0] == "current" for a in outline.attributes if a.kind is Kind.MEASURE)
    if is_past and is_current and not scene.lattice.says("current"):
        yield "timed:current-column-in-the-past"
    series = attributes_in(tuple(s.meaning for s in used if s.tag == "period"))
    ranges = attributes_in(tuple(item for item in outline.items if type(item) is During))
    if series and ranges and series.isdisjoint(ranges):
        yield "timed:series-and-range-apart"  # "by month in 2024" speaks of one date
    unnamed = timed.difference(s.target for s in used if s.tag != "period")
    nouns = {sense.start for sense in used if sense.terminal == "ENTITY"}
    for sense in used:
        for date in dates_of_state(sense, words):
            # "Cancelled orders in May" may as well be May's orders.
            sort = "adjective" if sense.end in nouns else sense.terminal
            if any(other.entity is date.entity and other is not date for other in unnamed):
                yield f"timed:beside-the-state's-date&{sort}"
            elif date in unnamed:
                yield f"timed:by-the-state's-date&{sort}"


def _goes_on(sense: Sense) -> bool:
    return "implied:state" in sense.features and "state:over" not in sense.features

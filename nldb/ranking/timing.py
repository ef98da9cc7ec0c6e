"""Features of which date a reading goes by."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.language.events import dates_of_state, timed_event
from nldb.language.senses import Sense
from nldb.logic.form import During, Period
from nldb.logic.row_sets import attributes_in
from nldb.parsing.scene import Scene
from nldb.ranking.outline import Outline


def timing_features(scene: Scene, outline: Outline, used: list[Sense]) -> Iterator[str]:
    timed = attributes_in(tuple(item for item in outline.items if type(item) in (During, Period)))
    if not timed:
        return
    words, senses = scene.lattice.words, scene.lattice.senses
    events = (timed_event(index, words, senses) for index in range(len(words)))
    if any(dates and timed.isdisjoint(dates) for dates in events):
        yield "odd:timed-by-another-date"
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

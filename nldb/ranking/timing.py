"""Features of which date a reading goes by."""

from __future__ import annotations

from collections.abc import Iterator, Set

from nldb.domain.model import Attribute, Entity, Kind, Step
from nldb.domain.paths import is_to_one
from nldb.language.annotators.state_words import phrases
from nldb.language.events import dates_not_reached, is_timed, timed_event
from nldb.language.later_events import is_misdated
from nldb.language.lifecycles import endings_of, is_called, lifecycle_words
from nldb.language.senses import Sense, entity_of
from nldb.language.wording import is_for_each
from nldb.logic.form import Aggregate, Best, During, Function, Period
from nldb.logic.row_sets import attributes_in
from nldb.parsing.scene import Scene, routes
from nldb.ranking.outline import Outline
from nldb.words.morphology import is_participle

UNDATED_EVENT = "timed:event-has-no-date"


def timing_features(scene: Scene, outline: Outline, used: list[Sense]) -> Iterator[str]:
    timed = attributes_in(tuple(item for item in outline.items if type(item) in (During, Period)))
    ranked = attributes_in(tuple(item.value for item in outline.items if type(item) is Best))
    for entity in {entity_of(sense.target) for sense in used if sense.target and _goes_on(sense)}:
        ends = (end for sort in ("open", "owed") for end in endings_of(entity, sort, Kind.DATE))
        if any(end.has_missing and end in ranked for end in ends):
            yield "odd:ranked-by-an-end-not-reached"
    words, senses = scene.lattice.words, scene.lattice.senses
    verbs = (sense for sense in senses if sense.tag == "date-verb" and words[0].text == "when")
    if any(_is_passed_over(verb, outline, used) for verb in verbs):
        yield "timed:event-passed-over"
    asked = {date for date in outline.shown if date.is_temporal and words[0].text == "when"}
    if is_misdated(words, used, timed, asked):
        yield UNDATED_EVENT
    if not timed:
        return
    events = (timed_event(index, words, senses) for index in range(len(words)))
    if any(dates and timed.isdisjoint(dates) for dates in events):
        yield "odd:timed-by-another-date"
    for days in (item for item in outline.items if type(item) is During):
        is_ahead = days.start and (
            days.start > scene.today or (days.start, days.end) == (scene.today, None)
        )
        if is_ahead and any(_is_record(date, used) for date in attributes_in(days)):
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
    if _skips_nearer_event(scene, unnamed, used):
        yield "timed:skips-nearer-event"
    nouns = {sense.start for sense in used if sense.terminal == "ENTITY"}
    if _counts_rows_for_periods(scene, outline, used):
        yield "odd:counts-rows-for-periods"
    if _is_by_another_grain(scene, outline, used):
        yield "odd:by-another-period"
    for sense in used:
        unreached = (date for date in dates_not_reached(sense, words) if date.has_missing)
        if timed.intersection(unreached) and not is_timed(sense.end, words, used):
            yield "odd:timed-by-a-date-not-reached"
        for date in sense.entered_on:
            # "Cancelled orders in May" may as well be May's orders.
            sort = "adjective" if sense.end in nouns else sense.terminal
            if any(other.entity is date.entity and other is not date for other in unnamed):
                yield f"timed:beside-the-state's-date&{sort}"
            elif date in unnamed:
                yield f"timed:by-the-state's-date&{sort}"


def _is_passed_over(event: Sense, outline: Outline, used: list[Sense]) -> bool:
    """ "When did it go out" is not asked of the date of the order."""
    if event.strength < 0.75 or not isinstance(date := event.target, Attribute):
        return False
    if any(sense.start < event.end and event.start < sense.end for sense in used):
        return False
    is_other = any(it.is_temporal and it.entity is date.entity for it in outline.shown)
    return is_other and date not in outline.attributes


def _counts_rows_for_periods(scene: Scene, outline: Outline, used: list[Sense]) -> bool:
    """ "How many days had no orders" counts days, of which each has many orders."""
    counted = {s.end for s in used if s.terminal == "_COUNT"}.difference(s.start for s in used)
    dates = {s.target for s in scene.lattice.senses if s.tag == "period" and s.start in counted}
    is_row = any(a in dates and (a.unique or a.entity.series) for a in outline.attributes)
    is_rows = any(
        type(item) is Aggregate and item.function is Function.COUNT and item.value is None
        for item in outline.form.outputs
    )
    return bool(dates) and is_rows and not (is_row or outline.nodes["Period"])


def _is_by_another_grain(scene: Scene, outline: Outline, used: list[Sense]) -> bool:
    """Whether "by day" is passed over in a series that goes by something else."""
    grains = {item.grain for item in outline.items if type(item) is Period}
    said = {
        period.grain
        for sense in scene.lattice.senses
        if sense.tag == "period" and sense.start and is_for_each(scene.lattice.words, sense.start)
        if type(period := getattr(sense.meaning, "value", None)) is Period
        if not any(other.start <= sense.start < other.end for other in used)
    }
    return bool(grains and said) and grains.isdisjoint(said)


def _skips_nearer_event(scene: Scene, unnamed: Set[Attribute], used: list[Sense]) -> bool:
    """In "members who came to yoga in May", May is when they came and not when they joined."""
    time = next((sense for sense in used if sense.terminal == "DATE"), None)
    named = [sense for sense in used if time and sense.target and sense.end <= time.start]
    if len(named) < 2:
        return False
    named.sort(key=lambda sense: sense.start)
    first, last = named[0].target, named[-1].target
    if not isinstance(first, Entity) or last is None or not unnamed:
        return False
    if any(date.entity is not first for date in unnamed):
        return False
    return any(
        not is_to_one(path) and any(map(_is_dated, path))
        for path, _ in routes(scene, first, entity_of(last))[:1]
    )


def _is_record(date: Attribute, used: list[Sense]) -> bool:
    """Whether a date can only lie behind. One that is named by a past tense mostly does."""
    if is_called(date, lifecycle_words("records")):
        return True
    is_planned = (
        is_called(date, phrases("planned") | phrases("deadline")) or date in date.entity.span[1:]
    )
    is_named = any(sense.target is date for sense in used)
    return any(map(is_participle, date.words)) and not (is_planned or is_named)


def _is_dated(step: Step) -> bool:
    return any(a.kind is Kind.DATE and not a.is_audit for a in step.target.attributes)


def _goes_on(sense: Sense) -> bool:
    return "implied:state" in sense.features and "state:over" not in sense.features

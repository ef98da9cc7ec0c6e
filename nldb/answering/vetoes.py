"""Reasons not to answer with a reading, however sure the ranker is of it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from nldb.answering.peers import same_of_peers
from nldb.domain.model import Attribute, Storage
from nldb.english import refusal
from nldb.language.dates import Range
from nldb.language.meanings import When
from nldb.language.senses import Weight
from nldb.logic.form import (
    Aggregate,
    Best,
    Condition,
    During,
    Elapsed,
    Field,
    Function,
    Grain,
    Not,
    OneOf,
    Order,
    Period,
    Present,
    Query,
)
from nldb.logic.node import rewrite, walk
from nldb.logic.values import attribute_of
from nldb.ranking.candidate import Candidate
from nldb.ranking.outcomes import Trial
from nldb.words.dictionary import can_be


@dataclass
class Veto:
    """Why the question is declined, or else the readings to choose between."""

    reason: str = ""
    choices: list[Candidate] = field(default_factory=list)


def veto(first: Candidate, candidates: list[Candidate], trial: Trial | None) -> Veto | None:
    if verb := command(first):
        return Veto(refusal.only_reads(verb))
    if column := unsettled_column(first.core):
        return Veto(refusal.unsettled_dates(column))
    if date := too_coarse_date(first):
        return Veto(refusal.kept_by_period(date.entity.name, date.period))
    if any(sense.tag == "either-way" for sense in first.senses):
        return Veto(choices=_by_date([first, *candidates]))
    if peers := same_of_peers(first, candidates):
        return Veto(choices=[first, *peers])
    if (rival := otherwise_meant(first)) and _may_differ(first, rival, trial):
        return Veto(choices=[first, rival])
    if (rival := never_happened(first)) and _may_differ(first, rival, trial):
        return Veto(choices=[rival, first])
    return None


def _may_differ(first: Candidate, rival: Candidate, trial: Trial | None) -> bool:
    return not (trial and trial(first).covers(trial(rival)))


def _by_date(candidates: list[Candidate]) -> list[Candidate]:
    """The best reading for each way to take a date such as 03/04/2024."""
    best: dict[tuple[object, ...], Candidate] = {}
    for found in candidates:
        dates = tuple(sense.meaning for sense in found.senses if sense.tag == "either-way")
        if dates:
            best.setdefault(dates, found)
    return list(best.values())


def otherwise_meant(first: Candidate) -> Candidate | None:
    """The same reading with the other test that one of its words may stand for."""
    for test, other in (sense.doubt for sense in first.senses if sense.doubt):
        if test in walk(first.core):
            return replace(first, core=_swapped(first.core, test, other))
    return None


def never_happened(first: Candidate) -> Candidate | None:
    """ "Not shipped" may be any status but that one, delivered too, or no shipping date."""
    for denial in walk(first.core):
        if type(denial) is not Not or type(denial.condition) is not OneOf:
            continue
        state = denial.condition.value
        if type(state) is not Field:
            continue
        said = (s for s in first.senses if s.terminal == "VALUE" and s.target is state.attribute)
        for other in (o for sense in said for o in first.chart.lattice.covering[sense.start]):
            date = other.target
            if other.tag != "date-verb" or other.strength < 0.7 or not isinstance(date, Attribute):
                continue
            if date.entity is state.attribute.entity and date.has_missing:
                undated = Not(Present(Field(date, state.path)))
                return replace(first, core=_swapped(first.core, denial, undated))
    return None


def _swapped(form: Query, old: Condition, new: Condition) -> Query:
    return rewrite(form, lambda item: new if item == old else item)


def command(first: Candidate) -> str | None:
    """ "Refund order 44" tells us to do it, where "refunded orders" asks."""
    opening = first.senses[0]
    words = first.chart.lattice.words
    word = words[opening.start]
    leads = all(w.weight is Weight.FILLER for w in words[: opening.start]) and len(first.senses) > 1
    is_bare_verb = word.text == word.lemmas[0] and can_be(word.text, "verb")
    is_state = opening.terminal in ("VALUE", "FLAG", "ROLE") and opening.strength < 0.9
    names_one = any(
        sense.tag == "name" or sense.terminal == "NUMBER" for sense in first.senses[1:3]
    )
    return word.text if leads and is_bare_verb and is_state and names_one else None


def too_coarse_date(first: Candidate) -> Attribute | None:
    """The date of monthly or quarterly rows, where they are added up for a day or a week."""
    times = (sense.meaning.time for sense in first.senses if isinstance(sense.meaning, When))
    if not any(isinstance(time, Range) and time.grain in (Grain.DAY, Grain.WEEK) for time in times):
        return None
    items = list(walk(first.core))
    sums = (it for it in items if isinstance(it, Aggregate) and it.function is Function.SUM)
    summed = {column.entity for column in map(attribute_of, sums) if column}
    for days in (item for item in items if isinstance(item, During)):
        date = attribute_of(days.value)
        if date and date.period and date.entity in summed and not date.entity.series:
            is_part = days.start and days.end and not days.start.day == days.end.day == 1
            if is_part:
                return date
    return None


def unsettled_column(form: Query) -> str | None:
    """A column whose day and month cannot be told apart, where the form needs them."""
    for item in walk(form):
        if isinstance(item, During):
            needs = any(day and (day.month, day.day) != (1, 1) for day in (item.start, item.end))
            values = [item.value] * needs
        elif isinstance(item, Period):
            values = [item.value] * (item.grain not in (Grain.YEAR, Grain.DECADE))
        elif isinstance(item, Elapsed):
            values = [item.start, item.end]
        elif isinstance(item, Order | Best) or (
            type(item) is Aggregate and item.function != "count"
        ):
            values = [item.value] if type(item.value) is Field else []
        else:
            continue
        for attribute in map(attribute_of, values):
            if attribute and attribute.storage is Storage.UNSETTLED_DATE:
                return repr(attribute)
    return None

"""Which time a reading is about, where rows hold for a while: now, on some date, or ever."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from nldb.domain.model import Attribute, Entity, Kind, Step
from nldb.domain.shapes.cues import says
from nldb.language.dates import Range
from nldb.language.lifecycles import beginning_of, going_on
from nldb.language.meanings import Verb, When
from nldb.language.senses import Sense, entity_of, says_at
from nldb.language.vocabulary import entries
from nldb.logic.form import (
    Aggregate,
    Best,
    Compare,
    During,
    Elapsed,
    Field,
    Function,
    Not,
    OneOf,
    Operator,
    Period,
    Query,
    Related,
    Things,
)
from nldb.logic.node import rewrite, walk
from nldb.logic.row_sets import Conditions, attributes_in, with_conditions
from nldb.logic.sets import conditions_of, is_named
from nldb.logic.timelines import (
    ONE_DAY,
    as_of,
    by_entry,
    dates_in,
    holding,
    is_latest,
    is_one_day,
    latest,
    summed_level,
    without_sums_over_time,
)
from nldb.parsing.grammar import Options
from nldb.parsing.scene import Scene, noted, remembered
from nldb.words.morphology import is_participle, is_plural

UNSETTLED = "tense:level-or-flow"
# A reading with such a feature accounts for the phrases of that class.
_HOLDS = ("accounts:now", "accounts:state", "accounts:point")


@cache
def _phrases() -> dict[str, list[list[str]]]:
    phrases: dict[str, list[list[str]]] = defaultdict(list)
    for name, text in entries("tense.txt"):
        phrases[name] += [phrase.split() for phrase in text.split("|")]
    return phrases


@remembered
def spoken(scene: Scene, name: str) -> frozenset[int]:
    """The words of the question that belong to phrases of a class."""
    words = scene.lattice.words
    said = {word.text for word in words}
    return frozenset(
        index
        for phrase in _phrases()[name]
        if said.issuperset(phrase)
        for start in range(len(words))
        if says_at(words, start, *phrase)
        for index in range(start, start + len(phrase))
    )


def in_time(scene: Scene, query: Query, senses: list[Sense]) -> Options[Query]:
    notes = _of_time_words(scene, query, senses)
    options = _at_its_time(scene, query, senses)
    if spoken(scene, "now") or spoken(scene, "today"):
        for now, features in _going_on_now(scene, query, senses):
            # With nothing else said of people, "now" is all that narrows them.
            is_all = "tense:now&going-on&all-people" in features
            whole = [(form, (*f, "tense:now&gone-too")) for form, f in options if form == query]
            options = (
                [o for o in options if o[0] != query] + whole * (not is_all) + [(now, features)]
            )
    return noted(options, *notes)


def _of_time_words(scene: Scene, query: Query, senses: list[Sense]) -> Iterator[str]:
    """Words that add nothing to a reading that has their dates: "take", "new members since May"."""
    if spoken(scene, "lasting") and any(type(part) is Elapsed for part in walk(query)):
        yield "accounts:lasting"
    if any(feature.startswith("implied:tenure") for s in senses for feature in s.features):
        yield "accounts:tenure"
    if spoken(scene, "always") and not any("implied:state" in s.features for s in senses):
        yield "accounts:always"
    for index in spoken(scene, "novelty"):
        noun = next((s.target for s in senses if s.start > index and s.terminal == "ENTITY"), None)
        stored = (
            s.target for s in scene.lattice.covering[index] if s.terminal in ("VALUE", "FLAG")
        )
        if any(isinstance(column, Attribute) and column.entity is noun for column in stored):
            continue
        timed = [p for p in walk(query) if type(p) is Period or (type(p) is During and p.start)]
        if isinstance(noun, Entity) and beginning_of(noun) in attributes_in(tuple(timed)):
            yield "accounts:novelty"


def _going_on_now(scene: Scene, query: Query, senses: list[Sense]) -> Options[Query]:
    """ "Now" may leave out the rows that a flag or a status marks as over."""
    clock = _Clock(scene, senses, set(), set())
    if not clock.says("now") or any(
        s.terminal == "DATE" and s.start in spoken(scene, "now") for s in senses
    ):
        return []
    words = scene.lattice.words
    if any(s.terminal == "ATTRIBUTE" and says_at(words, s.start - 1, "current") for s in senses):
        return []  # it is the value that is current
    mentioned, sorts = attributes_in(query), set[str]()

    def change(entity: Entity, where: Conditions) -> Conditions:
        tests = going_on(entity, "current", scene.lexicon, scene.today)
        is_said = any(not mentioned.isdisjoint(attributes_in(t.conditions)) for t in tests)
        if not tests or is_said or entity.is_history or is_named(Things(entity, where)):
            return where
        is_unspoken = scene.hint(entity) == "no" and not entity.is_person
        is_of_the_day = clock.says("today") and not _lasts(entity)  # "how many calls today"
        if (
            is_unspoken
            or is_of_the_day
            or tests[0].evidence in ("planned-date", "odd-status", "deletion")
        ):
            return where
        sorts.add(f"{'some' if where else 'all'}-{'people' if entity.is_person else 'things'}")
        return (*where, *tests[0].conditions)

    now = with_conditions(query, change)
    return [(now, (f"tense:now&going-on&{max(sorts)}", *_HOLDS))] if sorts else []


def _at_its_time(scene: Scene, query: Query, senses: list[Sense]) -> Options[Query]:
    parts = list(walk(query))
    links = [part.link for part in parts if type(part) is Step]
    attributes = attributes_in(query) | {key for link in links for key in link.child_columns}
    entities = {part for part in parts if type(part) is Entity}
    entities |= {attribute.entity for attribute in attributes}
    has_dates = any(type(part) is During for part in parts)
    is_current = any(attribute.current_of for attribute in attributes)
    if not (has_dates or is_current or any(entity.span or entity.series for entity in entities)):
        return [(query, ())]
    clock = _Clock(scene, senses, attributes, entities)
    levels = filter(None, map(summed_level, parts))
    if any(level.entity.is_unsettled for level in levels):
        return [(query, (UNSETTLED,)), (without_sums_over_time(query, True), (UNSETTLED,))]
    options: Options[Query] = []
    for held, first in clock.held(_on_the_day(scene, query, senses)):
        for last, second in clock.latest(held):
            settled = without_sums_over_time(last, bool(spoken(scene, "level")))
            features = first + second
            if settled != last:
                features += (f"tense:{clock.tense}&level-summed", "accounts:so_far", *_HOLDS)
            if is_current:
                features += clock.current_features(has_dates)
            settled = _once_but_no_longer(scene, settled)
            options.append((by_entry(settled), tuple(dict.fromkeys(features))))
    return options


class _Clock:
    """The time that one reading's words speak of."""

    def __init__(
        self, scene: Scene, senses: list[Sense], attributes: set[Attribute], entities: set[Entity]
    ) -> None:
        self.scene, self.attributes, self.entities = scene, attributes, entities
        named = [sense for sense in senses if _means_more_than_time(scene, sense)]
        self.taken = {index for sense in named for index in range(sense.start, sense.end)}
        opening = [word.text for word in scene.lattice.words[:2]]
        if "now" in opening and opening[0] != "right":  # "and now by month" only moves on
            self.taken.add(opening.index("now"))
        self.targets = {sense.target for sense in senses}
        self.plurals = {
            entity_of(sense.target)
            for sense in senses
            if sense.target and sense.terminal != "VALUE"
            if is_plural(scene.lattice.words[sense.end - 1].text)
        }
        self.doings = {
            step.target
            for sense in senses
            if type(sense.meaning) is Verb and _is_in_the_present(scene, sense)
            for step in sense.meaning.path[:-1]
        }
        self.is_dated = any(sense.terminal in ("DATE", "SHIFT", "NUMBER") for sense in senses)
        self.is_state_said = any("implied:state" in sense.features for sense in senses)
        self.tense = next(filter(self.says, ("now", "ever", "perfect", "past")), "plain")
        is_perfect = self.tense == "plain" and any(_is_perfect(scene, sense) for sense in senses)
        self.tense = "ever" if self.tense == "perfect" or is_perfect else self.tense
        self.is_current = any(a.current_of or a.is_level for a in attributes)

    def says(self, name: str) -> bool:
        return not spoken(self.scene, name) <= self.taken

    def current_features(self, has_dates: bool) -> tuple[str, ...]:
        pasts = {a.current_of.entity for a in self.attributes if a.current_of}
        mixed = ["tense:current&dated", f"tense:current&dated&{self.tense}"] * has_dates + [
            "tense:current&history"
        ] * bool(pasts & self.entities)
        return f"tense:{self.tense}&current", *mixed, "accounts:now"

    def held(self, query: Query) -> Options[Query]:
        """Rows that begin and end, taken as events, and as states."""
        # "Of those hired in 2020, how many are still here" is about today.
        days = (part for part in walk(query) if type(part) is During and _start_of(part.value))
        is_kept = self.scene.follows and not self.is_dated and any(map(_is_unended, walk(query)))
        is_now = self.tense == "now" or self.is_state_said or is_kept
        is_aside = is_now and any(d.start and not is_one_day(d) for d in days)
        then = query if is_aside else with_conditions(query, self._holding_then)
        if then != query:
            cue = self._cue(query)
            features = (f"tense:held&{cue}", *_HOLDS)
            began = (f"tense:began&{cue}", *["accounts:beginning"] * cue.endswith("history"))
            is_event = cue == "none&thing" or cue.startswith("beginning")
            return [(query, began)] * (cue != "again") + [(then, features)] * (not is_event)
        spans = [
            e for e in self.entities if e.span and self.attributes.isdisjoint(e.span[is_aside:])
        ]
        if not spans:
            return [(query, ())]
        is_history = any(entity.is_history for entity in spans)
        tense = "now" if self.says("state") and self.tense == "plain" else self.tense
        if self.says("today") and not (self.says("state") or any(map(_lasts, spans))):
            return [(query, ())]
        is_doing = tense == "plain" and any(e in self.doings and _is_tenure(e) for e in spans)
        tense = "now" if is_doing else tense
        if not is_history and (tense != "now" or self.is_current):
            return [(query, ())]
        sort = "history" if is_history else f"span&open={any(e.span[1].has_missing for e in spans)}"
        if any(_counts_states(part) for part in walk(query)) and tense != "now":
            tense = "ever"
        holders = [entity for entity in spans if entity.is_history or not is_history]
        now = with_conditions(query, lambda e, w: self._holding_now(e, w) if e in holders else w)
        whole = (f"tense:{tense}&whole-{sort}", *["accounts:ever"] * is_history)
        is_present = now != query and (
            is_doing or (tense == "plain" and self._is_of_present(query))
        )
        options: Options[Query] = [] if is_present else [(query, whole)]
        if now != query and tense != "ever":
            options.append((now, (f"tense:{tense}&holding-{sort}", *_HOLDS)))
        return options

    def _is_of_present(self, query: Query) -> bool:
        """Whether it asks about states of which each thing has one at a time, and so of today's.

        Her "salaries" are all that she has had, and so may be those of which one is the highest.
        """
        pasts = {attribute.entity for attribute in attributes_in(query)}
        pasts = {entity for entity in pasts if entity.has_one_current}
        functions = {part.function for part in walk(query) if type(part) is Aggregate}
        if functions - {Function.MINIMUM, Function.MAXIMUM}:
            return bool(pasts)
        is_ranked = any(type(part) is Best for part in walk(query))
        return bool(pasts) and not (functions or is_ranked) and pasts.isdisjoint(self.plurals)

    def _cue(self, query: Query) -> str:
        """How surely the words speak of a state, and of what sort of rows."""
        dated = [p for p in walk(query) if type(p) is During and _start_of(p.value)]
        start = _start_of(dated[0].value)
        assert start is not None
        if self.scene.follows and any(map(_is_unended, walk(query))):
            return "again"
        is_verb_said = self.scene.hint(start) != "no" and not self.says("state")
        # Asked of tickets or trips, "how many did we have on Monday" counts those that began then.
        entity = start.entity
        lasts = _lasts(entity)
        is_today = self.says("now") and not entity.span
        is_point = self.says("point") or (lasts and is_one_day(dated[0]) and not is_today)
        if self.says("beginning") or (start in self.targets and not self.says("state")):
            cue = "beginning"
        elif self.says("state") or (is_point and (self.says("having") or self.says("now"))):
            cue = "state"
        else:
            cue = "none" if is_verb_said else "having" if lasts and self.says("having") else "none"
        is_ongoing = entity.span and entity.span[1].has_missing
        sort = "history" if entity.is_history else "span" if is_ongoing else "thing"
        return f"{cue}&{sort}"

    def _holding_then(self, entity: Entity, where: Conditions) -> Conditions:
        for period in where:
            if type(period) is During and period.end and (start := _start_of(period.value)):
                rest = [c for c in where if c is not period and not _is_unended(c)]
                if period.start or len(rest) == len(where) - 1:
                    return (*rest, *holding(start, period.start, period.end))
        return where

    def _holding_now(self, entity: Entity, where: Conditions) -> Conditions:
        if not entity.is_history and is_named(Things(entity, where)):
            return where
        begun, unended = holding(entity.span[0], None, self.scene.today + ONE_DAY)
        is_timeless = entity.span[0].has_missing or entity.span[0] in self.attributes
        return (*where, unended) if is_timeless else (*where, begun, unended)

    def latest(self, query: Query) -> Options[Query]:
        """The rows of a series, all of them and each owner's last."""
        series = {a.entity for a in self.attributes if a.is_level and not a.entity.is_unsettled}
        if not series:
            return [(query, ())]
        if self.scene.follows:
            query = with_conditions(query, _without_stale_cut)
        if any(map(is_latest, (p for p in walk(query) if type(p) is Things))):
            return [(query, ("accounts:now",))]
        dates = {entity.series[-1] for entity in series}
        periods = [p for p in walk(query) if type(p) is During and attributes_in(p) <= dates]
        untested = rewrite(query, lambda item: None if item in periods else item)
        functions = {p.function for p in walk(query) if type(p) is Aggregate and _has_level(p)}
        is_ranked = any(_has_level(p.best) for p in walk(query) if type(p) is Things)
        if dates & attributes_in(untested) or Function.SUM in functions:
            return [(query, (f"tense:{self.tense}&timeline",) * (not functions))]
        is_status = all(a.kind is not Kind.MEASURE for a in self.attributes if a.is_level)
        sort = "status" if is_status else "summary" if functions or is_ranked else "level"
        if sort == "level" and query.source.entity in series and not _has_level(query.outputs):
            if crossing := _first_reaching(self.scene, query):
                return [(crossing, ("tense:first-reaching",))]
            sort = "rows"
        if periods:
            is_point = all(is_one_day(period) or not period.start for period in periods)
            tense = "now" if self.tense == "now" else "point" if is_point else "period"
        else:
            tense = "now" if self.says("so_far") else self.tense
        last = rewrite(query, lambda item: _last_rows(item, series))
        options: Options[Query] = [(query, (f"tense:{tense}&whole-{sort}", "accounts:ever"))]
        if last != query and tense != "ever":
            if (tense, sort) == ("point", "level") and self._is_of_ledger(series):
                options = []
            options.append((last, (f"tense:{tense}&latest-{sort}", "accounts:so_far", *_HOLDS)))
        return options

    def _is_of_ledger(self, series: set[Entity]) -> bool:
        """A day has one balance, unless its entries are asked for."""
        return all(e.entry_order and e not in self.targets | self.plurals for e in series)


def _lasts(entity: Entity) -> bool:
    """Whether its rows are states and things that are kept, rather than events."""
    return entity.is_history or entity.is_person or says(entity.words[-1:], "holding")


def _is_tenure(entity: Entity) -> bool:
    """Whether its rows hold until further notice."""
    return entity.is_history or entity.span[1].has_missing


def _is_in_the_present(scene: Scene, verb: Sense) -> bool:
    """ "Who manages it" and "who is it managed by", but not "who managed it"."""
    word, before = scene.lattice.words[verb.start], scene.lattice.words[: verb.start]
    is_past = is_participle(word.text) and not word.text.endswith("ing")
    is_past |= word.text not in word.lemmas[:1] and not word.text.endswith(("s", "ing"))
    return not is_past or any(other.text in ("is", "are") for other in before)


def _is_perfect(scene: Scene, verb: Sense) -> bool:
    """ "Who has managed it"."""
    words = scene.lattice.words
    follows = verb.start > 0 and words[verb.start - 1].text in ("has", "have")
    return follows and verb.terminal in ("VERB", "ROLE") and is_participle(words[verb.start].text)


def _means_more_than_time(scene: Scene, sense: Sense) -> bool:
    """ "Open" may be a status, and "current" part of "the current year" or of a column's name."""
    if sense.terminal == "DATE":
        return not spoken(scene, "now").issuperset(range(sense.start, sense.end)) and not (
            spoken(scene, "point").intersection(range(sense.start, sense.end))
        )
    if sense.terminal == "ATTRIBUTE" and isinstance(sense.target, Attribute):
        return sense.strength >= 0.9 and not (sense.target.current_of or sense.target.is_temporal)
    return sense.terminal in ("VALUE", "FLAG", "SUPERLATIVE")


def _on_the_day(scene: Scene, query: Query, senses: list[Sense]) -> Query:
    """ "As of" a period is at its end, and a day's figure is that of the month that holds it."""
    times = (sense.meaning.time for sense in senses if type(sense.meaning) is When)
    ends = {time.start: time.end for time in times if isinstance(time, Range)}

    def changed(item: Any) -> Any:
        if type(item) is not During or type(item.value) is not Field or item.start is None:
            return item
        date = item.value.attribute
        is_state = _start_of(item.value) or date.entity.series[-1:] == (date,)
        if is_state and spoken(scene, "as_of") and not item.end and item.start in ends:
            item = During(item.value, ends[item.start] - ONE_DAY, ends[item.start])
        if date.period and is_one_day(item) and not date.entity.series:
            month = item.start.month - (date.period == "quarter") * ((item.start.month - 1) % 3)
            return replace(item, start=item.start.replace(month=month, day=1))
        return item

    return rewrite(query, changed)


def _first_reaching(scene: Scene, query: Query) -> Query | None:
    """ "When did the total reach 100" asks for the first date on which it had."""
    rows = query.source
    if type(rows) is not Things or rows.best or not spoken(scene, "when"):
        return None
    passed = (Operator.GREATER, Operator.AT_LEAST)
    tests = [c for c in rows.where if type(c) is Compare and c.operator in passed]
    if not any(attribute.increment for attribute in attributes_in(tuple(tests))):
        return None
    *owners, date = map(Field, rows.entity.series)
    return Query(replace(rows, best=Best(date, False, within=tuple(owners))), (*owners, date))


def _counts_states(item: object) -> bool:
    """Whether it tests how many rows of a history a thing has: at one time it has but one."""
    match item:
        case Compare(Aggregate(Function.COUNT, path=(first, *_))):
            currents = (a.current_of for a in first.source.attributes if a.current_of)
            return any(past.entity is first.target for past in currents)
    return False


def _has_level(tree: object) -> bool:
    return any(attribute.is_level for attribute in attributes_in(tree))


def _start_of(value: object) -> Attribute | None:
    """The attribute, if the value is the date on which a row begins to hold."""
    if type(value) is not Field or value.path or value.attribute.kind is not Kind.DATE:
        return None
    date, entity = value.attribute, value.attribute.entity
    if entity.span:
        return date if date is entity.span[0] else None
    lasts = bool(entity.labels) and date is entity.default_date
    return date if lasts and says(date.words, "start", "arrival") else None


def _is_unended(condition: object) -> bool:
    match condition:
        case Not(During(Field(date), None, _)):
            return date.entity.span[1:] == (date,)
    return False


def _last_rows(item: Any, series: set[Entity]) -> Any:
    if type(item) is Things and item.entity in series:
        return latest(as_of(item))
    if type(item) is Aggregate and item.path and item.path[-1].target in series:
        rows = latest(as_of(Things(item.path[-1].target, item.where)))
        return replace(item, where=conditions_of(rows))
    return item


def _without_stale_cut(entity: Entity, where: Conditions) -> Conditions:
    """A follow-up that names a date changes which row is the latest."""
    rest = tuple(condition for condition in where if not is_latest(condition))
    return rest if entity.series and dates_in(rest, entity.series[-1]) else where


def _once_but_no_longer(scene: Scene, query: Query) -> Query:
    if not any(says_at(scene.lattice.words, i, "no", "longer") for i in spoken(scene, "now")):
        return query
    return with_conditions(query, lambda entity, where: (*where, *_once(scene, entity, where)))


def _once(scene: Scene, entity: Entity, where: Conditions) -> Iterator[Related]:
    for condition in where:
        match condition:
            case Not(OneOf(Field(current, ()), options)) if past := current.current_of:
                rows = Things(past.entity, (OneOf(Field(past), options),))
                steps = scene.graph.steps_from(entity)
                yield from (Related(s, rows) for s in steps if s.target is past.entity and not s.up)
            case Not(Related(step, Things(history, tests))) if any(map(is_latest, tests)):
                if ever := tuple(test for test in tests if not is_latest(test)):
                    yield Related(step, Things(history, ever))

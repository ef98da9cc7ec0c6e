"""Features of readings that take a figure over other rows than the words do."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.senses import Sense, Word, entity_of
from nldb.logic.form import (
    Aggregate,
    AnyOf,
    Compare,
    During,
    Function,
    Groups,
    Related,
    Thing,
    Things,
    Value,
)
from nldb.logic.node import walk
from nldb.logic.values import attribute_of
from nldb.ranking.outline import Outline
from nldb.words.dictionary import names_person
from nldb.words.morphology import singular

MOST_LISTED = 200
_VERBS = ("entity-verb", "entity-participle")


def grain_features(words: list[Word], outline: Outline, used: list[Sense]) -> Iterator[str]:
    if _sums_the_single(words, outline, used):
        yield "odd:single-but-summed"
    if _tests_each_deed(outline, used):
        yield "odd:figure-of-the-verb"
    if _averages_each_event(words, outline, used):
        yield "odd:average-for-each-event"
    if _joins_listed_periods(words, outline, used):
        yield "odd:periods-within-each-other"
    if _counts_by_who(words, outline, used):
        yield "odd:who-said-of-the-counted"
    if _cuts_the_keys(words, outline, used):
        yield "odd:cuts-the-keys"
    if _averages_the_parts(words, outline, used):
        yield "odd:total-is-not-summed"
    if outline.nodes["Scalar"] and any(sense.terminal == "BY_PERIOD" for sense in used):
        is_grouped = any(type(item) is Groups and item.keys for item in outline.items)
        yield from ["odd:periodic-average-of-rows"] * (not is_grouped)


def _sums_the_single(words: list[Word], outline: Outline, used: list[Sense]) -> bool:
    """ "The biggest single gift" is one row's, where "the biggest single donor" gave many."""
    source = outline.form.source
    figure = source.best.value if source.best else None
    if type(figure) is not Aggregate or figure.function is not Function.SUM:
        return False
    column = attribute_of(figure)
    return any(
        column is not None
        and (sense.target is column or sense.target is column.entity)
        and (isinstance(source, Groups) or entity_of(sense.target) is not source.entity)
        for sense in used
        if sense.target and sense.start and words[sense.start - 1].text in ("single", "individual")
    )


def _tests_each_deed(outline: Outline, used: list[Sense]) -> bool:
    """Who "bought more than 5 products" need not have had them all in one order."""
    deeds = {sense.target for sense in used if sense.tag in _VERBS}
    return bool(deeds) and any(
        type(test) is Compare and type(test.left) is Aggregate
        for link in outline.items
        if type(link) is Related and not link.step.up and link.step.target in deeds
        for test in link.things.where
    )


def _averages_each_event(words: list[Word], outline: Outline, used: list[Sense]) -> bool:
    """ "The average spend per receipt" is one figure, and not one for each of thousands."""
    form, source = outline.form, outline.form.source
    if source.best or not any(_is_average(output) for output in form.outputs):
        return False
    shown = [o.entity if type(o) is Thing else attribute_of(o) for o in form.outputs[:1]]
    is_per = any(
        words[sense.start - 1].text == "per"
        and not names_person(singular(words[sense.end - 1].text))
        for sense in used
        if sense.start and (sense.target in shown or sense.tag == "reference-as-thing")
    )
    match shown:
        case [Entity() as things]:
            return is_per and things.row_count > MOST_LISTED and things.default_date is not None
        case [Attribute(kind=Kind.IDENTIFIER) as key]:
            return is_per and key.distinct_count > MOST_LISTED
    return False


def _is_average(value: Value) -> bool:
    return type(value) is Aggregate and value.function is Function.AVERAGE


def _joins_listed_periods(words: list[Word], outline: Outline, used: list[Sense]) -> bool:
    """Of "this week and this month", no row is asked to be in both."""
    dates = [sense for sense in used if sense.terminal == "DATE"]
    starts = {date.start for date in dates}
    if not any(d.end + 1 in starts and words[d.end].text in ("and", ",") for d in dates):
        return False
    for rows in (item for item in outline.items if type(item) is Things):
        periods = [t for t in rows.where if type(t) in (During, AnyOf)]
        tested = [
            {d.value for d in walk(t) if type(d) is During and d.start and d.end} for t in periods
        ]
        if any(one & other for one, other in combinations(tested, 2)):
            return True
    return False


def _counts_by_who(words: list[Word], outline: Outline, used: list[Sense]) -> bool:
    """In "clients with 3 orders who never complained", "who" is not said of the orders."""
    for noun in used:
        things = noun.target
        if not isinstance(things, Entity) or things.is_person or noun.end >= len(words):
            continue
        later = [s for s in used if s.start > noun.end and s.target]
        if words[noun.end].text != "who" or not later:
            continue
        said = {sense.target for sense in later} - {things}
        for count in (item for item in outline.items if type(item) is Aggregate):
            is_of_them = count.path and count.path[-1].target is things
            if is_of_them and not said.isdisjoint(walk(count.where)):
                return True
    return False


def _cuts_the_keys(words: list[Word], outline: Outline, used: list[Sense]) -> bool:
    """ "The top 3 clubs in each town" are not 3 towns."""
    source = outline.form.source
    best = source.best
    if not best or best.within or best.count <= 1:
        return False
    ranked: list[object] = [*walk(source.keys)] if isinstance(source, Groups) else [source.entity]
    return any(
        sense.target in ranked and words[sense.start - 1].text in ("each", "every")
        for sense in used
        if sense.target and any(s.terminal == "NUMBER" and s.end < sense.start for s in used)
    )


def _averages_the_parts(words: list[Word], outline: Outline, used: list[Sense]) -> bool:
    """ "The average total given per donor" adds up each donor's gifts first."""
    said = [word.text for word in words]
    if "per" not in said or outline.nodes[Function.SUM]:
        return False
    return any(
        said[sense.end : sense.end + 1] == ["total"]
        and not any("total" in column.words for column in outline.attributes)
        for sense in used
        if sense.meaning is Function.AVERAGE
    )

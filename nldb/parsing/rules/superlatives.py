"""Superlatives and cuts: "the oldest", "the top 5 by sales", "the next"."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.model import Kind
from nldb.language.meanings import Degree, Quantity, Term
from nldb.language.wording import Wording
from nldb.logic.form import (
    Groups,
    OneOf,
    Set,
    Things,
)
from nldb.logic.values import kind_of
from nldb.parsing.drafts import Cut, Expression, Ranked
from nldb.parsing.grammar import Options, rule, tight, worded
from nldb.parsing.rules.modifiers import fixed_test
from nldb.parsing.rules.nouns import amounts
from nldb.parsing.scene import Scene, noted
from nldb.parsing.semantics.argmax import ANY_COUNT, demand_for_parts
from nldb.parsing.semantics.binding import say_of
from nldb.parsing.semantics.implicit import dates_of
from nldb.parsing.semantics.restriction import narrow

LARGEST_CUT = 100_000


def count_in(quantity: Quantity) -> int | None:
    number = quantity.number
    whole = isinstance(number, int) and not quantity.unit and 0 < number <= LARGEST_CUT
    return int(number) if whole else None


@rule
def so_many(scene: Scene, number: Quantity, things: Set) -> Options[Set]:
    """ "The three accounts with the highest balance"."""
    count = count_in(number)
    if count and things.best and things.best.count == 1:
        return [(replace(things, best=replace(things.best, count=count)), ())]
    return []


@worded
def top_of(scene: Scene, wording: Wording, cut: Cut, things: Set) -> Options[Set]:
    """ "The top 5 staff with the most complaints": the cut says how many, the rest by what."""
    listed = (len(c.options) for c in getattr(things, "where", ()) if type(c) is OneOf)
    if cut.count == 1 and max(listed, default=0) > 1 and wording.holds("or") and not things.best:
        return noted(narrow(scene, things, Ranked(None, cut)), "cut:of-those-listed")
    is_plain = cut.degree in (Degree(""), Degree("early"))
    return so_many(scene, Quantity(cut.count), things) if is_plain and not cut.nth else []


@tight
def next_of(scene: Scene, things: Set) -> Options[Set]:
    ahead = fixed_test(scene, "future")[0][0]
    return [
        (first, guess + before + after)
        for date, guess in dates_of(scene, things.entity)[:2]
        for coming, _ in say_of(scene, date, ahead)[:1]
        for later, before in narrow(scene, things, coming)[:1]
        for first, after in narrow(scene, later, Ranked(date, Cut(1, Degree("early"))))[:1]
    ]


@rule
def cut_one(scene: Scene, degree: Degree) -> Options[Cut]:
    return [(Cut(1, degree), ())]


@tight
def cut_top(scene: Scene, degree: Degree, number: Quantity) -> Options[Cut]:
    count = count_in(number)
    is_year = count and 1800 < count < 2100 and count % 100  # as in "the lowest 2012 output"
    return [(Cut(count, degree), ())] if count and not is_year else []


@rule
def cut_many(scene: Scene, number: Quantity, degree: Degree) -> Options[Cut]:
    return cut_top(scene, degree, number)


@tight
def cut_top_many(scene: Scene, top: Degree, number: Quantity, degree: Degree) -> Options[Cut]:
    return cut_top(scene, degree, number) if top in (Degree(""), Degree("early")) else []


@tight
def cut_nth(scene: Scene, place: int, degree: Degree) -> Options[Cut]:
    return [(Cut(place, degree, nth=True), ())] if 1 < place <= LARGEST_CUT else []


@tight
def superlative(scene: Scene, cut: Cut, things: Set) -> Options[Set]:
    """ "The oldest singer", and "the third highest price"."""
    if isinstance(things, Groups) and kind_of(things.keys[0]) in (Kind.MEASURE, Kind.DATE):
        own = Term(Things(things.entity), things.keys[0])
        return narrow(scene, things, Ranked(own, cut)) if cut.count > 1 else []
    return narrow(scene, things, Ranked(None, cut))


@tight
def superlative_by(scene: Scene, cut: Cut, measure: Expression, things: Set) -> Options[Set]:
    """ "The best selling artists"."""
    return narrow(scene, things, Ranked(measure, cut))


@tight
@worded
def commonest(scene: Scene, wording: Wording, cut: Cut, things: Set) -> Options[Set]:
    demands = demand_for_parts(scene, things.entity) if wording.holds("in demand") else []
    return narrow(scene, things, Ranked(ANY_COUNT, cut)) + [
        (ranked, guess + features)
        for demand, guess in demands
        for ranked, features in narrow(scene, things, Ranked(demand, cut))
    ]


@rule
def ranked_by(scene: Scene, cut: Cut, things: Set, by: Expression | Set) -> Options[Set]:
    """ "The top 5 artists by tracks"."""
    return [
        (ranked, guess + features)
        for measure, guess in amounts(scene, by)
        for ranked, features in narrow(scene, things, Ranked(measure, cut))
    ]


@rule
def cut_second(scene: Scene) -> Options[Cut]:
    return cut_nth(scene, 2, Degree(""))


@tight
def best_doers(scene: Scene, cut: Cut, measure: Term) -> Options[Set]:
    """ "The top five earners"."""
    return narrow(scene, measure.source, Ranked(measure, cut))

"""One figure over another: "the refund rate", "what share of the budget was spent", "per head"."""

from __future__ import annotations

from itertools import pairwise

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.meanings import Comparator, Has, Quantity, Term
from nldb.language.measures import is_headcount, is_money
from nldb.language.wording import Wording, cue_phrases
from nldb.logic.form import (
    Aggregate,
    Compare,
    Field,
    Function,
    Literal,
    OneOf,
    Operation,
    Operator,
    Set,
    Things,
)
from nldb.logic.sets import either, is_named, is_whole, relate, restrict
from nldb.logic.values import kind_of
from nldb.parsing.drafts import (
    Combined,
    Comparison,
    Cut,
    Expression,
    Measured,
    Predicate,
    Ranked,
    Total,
)
from nldb.parsing.grammar import Options, rule, tight, worded
from nldb.parsing.rules.analysis import percentage_of, ratio, share_that, totalled
from nldb.parsing.rules.sentences import MOST_LEVELS
from nldb.parsing.scene import Scene, noted
from nldb.parsing.semantics.grounding import is_additive
from nldb.words.morphology import is_plural, singular

WHOLES_TRIED = 2


@tight
def rate_of_kind(scene: Scene, things: Set) -> Options[Expression]:
    """ "The late return rate", and "the complaint rate" of what can be complained about."""
    if not isinstance(things, Things) or things.best:
        return []
    if not is_whole(things):
        return _rate_of_state(scene, Has(things))
    parents = [step.target for step in scene.graph.steps_from(things.entity) if step.up]
    return _shares_of_the_largest(scene, parents, Has(things))


@tight
def rate_among(scene: Scene, things: Set, predicate: Predicate) -> Options[Expression]:
    """ "The booking cancellation rate"."""
    if not isinstance(things, Things) or is_named(things):
        return []
    return share_that(scene, Total(Function.COUNT, things), predicate)


@tight
@worded
def rate_of_outcome(scene: Scene, wording: Wording, predicate: Predicate) -> Options[Expression]:
    """A win rate is of what was won or lost, where the rest is still to be decided."""
    options = _rate_of_state(scene, predicate)
    if "win" not in wording.own or not isinstance(predicate, Has):
        return options
    won, values = predicate.things, scene.lexicon.values
    lost = [hit for hit in values.containing("lost") if hit.attribute.entity is won.entity]
    stages = [hit for hit in lost if hit.attribute.kind is Kind.CATEGORY][:1]
    if not isinstance(won, Things) or not stages or any(values.containing("draw")):
        return options
    losing = OneOf(Field(stages[0].attribute), stages[0].stored)
    decided = Total(Function.COUNT, Things(won.entity, either(won.where, (losing,))))
    return options + noted(share_that(scene, decided, predicate), "rate:of-the-decided")


def _rate_of_state(scene: Scene, predicate: Predicate) -> Options[Expression]:
    """A state that is a row of a look-up table is that of the things that refer to it."""
    if not isinstance(predicate, Has) or not isinstance(predicate.things, Things):
        return []
    entity = predicate.things.entity
    if not is_named(predicate.things):
        return share_that(scene, Total(Function.COUNT, Things(entity)), predicate)
    holders = [step.target for step in scene.graph.steps_from(entity) if not step.up]
    return _shares_of_the_largest(scene, holders, predicate)


def _shares_of_the_largest(
    scene: Scene, entities: list[Entity], predicate: Predicate
) -> Options[Expression]:
    likeliest = sorted(
        dict.fromkeys(entities), key=lambda e: (scene.hint(e) != "sure", -e.row_count)
    )
    return [
        (share, (*features, f"rate:whole={place}"))
        for place, entity in enumerate(likeliest[:WHOLES_TRIED])
        for share, features in share_that(scene, Total(Function.COUNT, Things(entity)), predicate)
    ]


@tight
def rate_of_tally(scene: Scene, term: Term) -> Options[Expression]:
    """ "The open rate": opens, out of the column that counts the chances of one."""
    if type(term.value) is not Field or not _is_tally(part := term.value.attribute):
        return []
    wholes = [
        whole
        for whole in _tallies(part.entity, "chances")
        if whole is not part and (whole.high or 0) >= (part.high or 0)
    ]
    wholes.sort(key=lambda whole: (scene.hint(whole) != "sure", whole.high or 0))
    return [
        (
            Combined(Operation.PERCENT, totalled(term), totalled(Term(term.source, Field(whole)))),
            (f"rate:chances={place}",),
        )
        for place, whole in enumerate(wholes[:WHOLES_TRIED])
    ]


def _is_tally(column: Attribute) -> bool:
    return column.kind is Kind.MEASURE and not is_money(column) and is_additive(Field(column))


def _tallies(entity: Entity, of: str) -> list[Attribute]:
    """The columns that count things of one class of words."""
    counting = (a for a in entity.attributes if _is_tally(a) and "per" not in a.words)
    return [a for a in counting if not cue_phrases(of).isdisjoint(map(singular, a.words))]


def _heads(entity: Entity) -> list[Attribute]:
    return [*dict.fromkeys((*filter(is_headcount, entity.attributes), *_tallies(entity, "heads")))]


@tight
def repeat_rate(scene: Scene, things: Set | None = None) -> Options[Expression]:
    """ "The repeat purchase rate": of those with any, the share with more than one."""
    if things is not None and not is_whole(things):
        return []
    entities = [things.entity] if things else scene.lexicon.domain.entities
    steps = [step for entity in entities for step in scene.graph.steps_from(entity)]
    downward = dict.fromkeys(step.back if step.up else step for step in steps)
    options: Options[Expression] = []
    for step in sorted(downward, key=lambda step: -step.target.row_count):
        if step.source.is_person and not step.to_one and step.target is not step.source:
            once = relate((step,), Things(step.target))
            count = Aggregate(Function.COUNT, path=(step,))
            again = restrict(once, [Compare(count, Operator.GREATER, Literal(1))])
            counts = (Total(Function.COUNT, rows) for rows in (again, once))
            options.append((Combined(Operation.PERCENT, *counts), (f"rate:whole={len(options)}",)))
    return options[:WHOLES_TRIED]


@rule
def share_of_measure(scene: Scene, whole: Expression, part: Expression) -> Options[Expression]:
    """ "What share of the budget was spent", where both are columns."""
    if not (isinstance(whole, Term) and isinstance(part, Term)) or whole.value == part.value:
        return []
    if not all(kind_of(term.value) is Kind.MEASURE for term in (whole, part)):
        return []
    if type(whole.value) is not Field or type(part.value) is not Field:
        return []
    columns = whole.value.attribute, part.value.attribute
    if not all(is_money(column) or _is_tally(column) for column in columns):
        return []
    fits = (columns[0].high or 0) >= (columns[1].high or 0)
    alike = f"share:measure&fits={fits}&same-table={columns[0].entity is columns[1].entity}"
    return noted(percentage_of(scene, totalled(part), totalled(whole))[:1], alike)


@rule
def per_head(scene: Scene, amount: Expression) -> Options[Expression]:
    """Over a column that counts people, or else over the people themselves."""
    total = totalled(amount)
    if not isinstance(total, Total) or not isinstance(total.source, Things):
        return []
    if total.function not in (Function.SUM, Function.COUNT) or not is_additive(total.value):
        return []
    rows, entity = total.source, total.source.entity
    if entity.is_person and total.function is Function.SUM:
        return [(Total(Function.AVERAGE, rows, total.value), ("per-head:average",))]
    own = set(getattr(getattr(total.value, "attribute", None), "words", ()))
    parents = [step.target for step in scene.graph.steps_from(entity) if step.up]
    heads = [a for a in _heads(entity) if Field(a) != total.value]
    heads.sort(key=lambda head: -len(own.intersection(head.words)))
    if heads and (total.function is Function.COUNT or len(heads) < len(_heads(entity))):
        return []  # nobody counts places, days or other people per head
    is_stored = any(
        "per" in column.words and own & set(column.words) for column in entity.attributes
    )
    how = "column-beside-stored" if is_stored else "column"
    divisors = [(Total(Function.SUM, rows, Field(head)), how) for head in heads]
    for parent in parents:
        if parent.is_person:
            divisors.append((Total(Function.COUNT, Things(parent)), "people"))
        for head in _heads(parent):
            divisors.append((Total(Function.SUM, Things(parent), Field(head)), "parent"))
    return [
        (each, (*features, f"per-head:{how}", f"rate:whole={place}"))
        for place, (divisor, how) in enumerate(divisors[:WHOLES_TRIED])
        for each, features in ratio(scene, total, divisor)
    ]


@worded
def per_unit(scene: Scene, wording: Wording, amount: Expression, unit: Term) -> Options[Expression]:
    """ "Spend for each bike repaired" is for one of the things that a column counts."""
    if not isinstance(amount, Term) or type(unit.value) is not Field or amount.value == unit.value:
        return []
    column = unit.value.attribute
    ones = {singular(word) for word in column.words if is_plural(word)}
    is_one = any(a in cue_phrases("grouping") and b in ones for a, b in pairwise(wording.own))
    # A few levels, as of bedrooms, may well be groups.
    if not is_one or not _is_tally(column) or column.distinct_count <= MOST_LEVELS:
        return []
    if kind_of(amount.value) is not Kind.MEASURE or not is_additive(amount.value):
        return []
    return noted(ratio(scene, totalled(amount), totalled(unit)), "per:counted-unit")


@worded
def average_per_unit(
    scene: Scene, wording: Wording, function: Function, amount: Expression, unit: Term
) -> Options[Expression]:
    return per_unit(scene, wording, amount, unit) if function is Function.AVERAGE else []


@worded
def count_per_thing(
    scene: Scene, wording: Wording, counted: Set, operation: Operation, things: Set
) -> Options[Expression]:
    """ "Which town has the most shops per owner"."""
    if operation is not Operation.DIVIDE or not (
        wording.has("grading") or wording.following == "by"
    ):
        return []
    if not isinstance(counted, Things) or not is_whole(things) or counted.entity is things.entity:
        return []
    return ratio(scene, Total(Function.COUNT, counted), Total(Function.COUNT, things))


@rule
def most_per_thing(scene: Scene, term: Expression, cut: Cut, things: Set) -> Options[Predicate]:
    """ "Spends the most per visit"."""
    if (
        not isinstance(term, Term)
        or kind_of(term.value) is not Kind.MEASURE
        or not is_whole(things)
    ):
        return []
    if things.entity is term.source.entity:
        return [(Ranked(Total(Function.AVERAGE, term.source, term.value), cut), ())]
    ratios = ratio(scene, totalled(term), Total(Function.COUNT, things))
    return [(Ranked(each, cut), features) for each, features in ratios]


@rule
def so_large_a_share(
    scene: Scene, comparator: Comparator, portion: float, amount: Expression, predicate: Predicate
) -> Options[Predicate]:
    """ "With over half of their orders late"."""
    test = Comparison(comparator, Quantity(round(100 * portion, 6)))
    shares = share_that(scene, amount, predicate) if comparator.degree else []
    return [(Measured(share, test), features) for share, features in shares]


@rule
def so_large_a_share_after(
    scene: Scene, predicate: Predicate, comparator: Comparator, portion: float, amount: Expression
) -> Options[Predicate]:
    """ "Cancelled over half of their orders"."""
    return so_large_a_share(scene, comparator, portion, amount, predicate)


@rule
def largest_share(
    scene: Scene, predicate: Predicate, cut: Cut, amount: Expression
) -> Options[Predicate]:
    """ "Cancelled the largest share of their orders"."""
    return [(Ranked(share, cut), f) for share, f in share_that(scene, amount, predicate)]

"""The parts of a whole question: what to show, group by, sort by and keep."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.model import Kind
from nldb.domain.paths import is_to_one
from nldb.language.meanings import Degree, Quantity, Shift, Term
from nldb.language.wording import Wording, has_cue
from nldb.logic.form import Function, Grain, Groups, Set, Thing, Things
from nldb.logic.sets import is_whole
from nldb.logic.values import attribute_of, grades_of, kind_of
from nldb.parsing.drafts import (
    Cut,
    Draft,
    Expression,
    Measured,
    Negated,
    Predicate,
    Revision,
    Sorting,
    Total,
)
from nldb.parsing.grammar import Options, rule, tight, worded
from nldb.parsing.rules.expressions import Summary, restricted, summarise
from nldb.parsing.rules.modifiers import column_of
from nldb.parsing.scene import Scene, routes
from nldb.parsing.semantics.same_year import in_one_year

MOST_OUTPUTS = 12
MOST_LEVELS = 20  # of a measure that sorts rows into groups, as stars or bedrooms do
_OF_ORDER = ("rank", "sorted", "alphabet")


@worded
def add_part(scene: Scene, wording: Wording, draft: Draft, part: Draft) -> Options[Draft]:
    if draft.of_all or (part.of_all and draft != Draft(predicates=draft.predicates)):
        return []  # what follows "are all" belongs to its subject or to what is claimed of that
    if draft.whole or (draft.columns and part.outputs):
        return []
    if (draft.cut and part.cut) or (draft.versus and part.versus):
        return []
    if draft.revision and part.revision:
        return []
    if _has_figure(draft) and _has_figure(part) and not wording.holds("listing"):
        return []  # "units of tea sold" is one figure
    if part.keys and not draft.keys and _tests_what_is_counted(draft.outputs, draft.predicates):
        return []
    is_keyed_first = draft.keys and has_cue(wording.own[:1], "grouping")
    if is_keyed_first and _tests_what_is_counted(draft.outputs, part.predicates):
        return []
    if draft.keys and _is_said_of_the_counted(wording, draft, part):
        (count,) = draft.outputs
        narrowed = restricted(scene, count, part.predicates[0])
        return [(replace(draft, outputs=(some,)), features) for some, features in narrowed]
    joined = Draft(
        tuple(dict.fromkeys(draft.outputs + part.outputs)),
        tuple(dict.fromkeys(draft.keys + part.keys)),
        tuple(dict.fromkeys(draft.predicates + part.predicates)),
        _sorted_by(draft.order, part),
        draft.cut or part.cut,
        draft.versus or part.versus,
        draft.revision or part.revision,
        draft.cues | part.cues | (wording.among("pronoun") if _has_figure(part) else set()),
        part.of_all,
        draft.columns,
    )
    if len(joined.outputs) > MOST_OUTPUTS:
        return []
    if _is_ranked_by_grade(draft, part):
        order = (Sorting(part.keys[0], draft.order[0].degree),)
        return [(replace(draft, order=order), ("order:by-grade",))]
    notes = (f"parts:{_sort_of(draft)}>{_sort_of(part)}", *_nearness(scene, draft, part))
    return [(joined, notes + ("parts:bare-after-key",) * _may_be_second_key(wording, draft, part))]


def _is_ranked_by_grade(draft: Draft, part: Draft) -> bool:
    """ "Rank the tickets by priority" sorts the tickets, as it would by a number."""
    is_open = len(draft.order) == 1 and draft.order[0].expression is None and not draft.keys
    if not is_open or _has_figure(draft) or len(part.keys) != 1 or "by" not in part.cues:
        return False
    return grades_of(part.keys[0].value) is not None


def _is_said_of_the_counted(wording: Wording, draft: Draft, part: Draft) -> bool:
    """ "How many boats of each rig have over 3 races": the verb is the boats', not the rigs'."""
    is_main_verb = has_cue(wording.gap[:1], "auxiliary") and has_cue(wording.own[:2], "how many")
    is_test = part == Draft(predicates=part.predicates[:1])
    return is_main_verb and is_test and _tests_what_is_counted(draft.outputs, part.predicates)


def _may_be_second_key(wording: Wording, draft: Draft, part: Draft) -> bool:
    """In "calls by branch and status" the status is a key, and no further column."""
    match part.outputs:
        case (Term(Things(where=(), best=None), value),) if draft.keys and draft.outputs:
            is_kind = type(value) is Thing or kind_of(value) is Kind.CATEGORY
            return is_kind and has_cue(wording.own[-5:-2], "grouping") and "and" in wording.own[-3:]
    return False


def _has_figure(draft: Draft) -> bool:
    return any(not isinstance(output, Term) or output.adds_up for output in draft.outputs)


def _tests_what_is_counted(outputs: tuple[Expression, ...], tests: tuple[Predicate, ...]) -> bool:
    """In "the number of boats with over 3 races, by rig" the races are each boat's, not a rig's."""
    match outputs, tests:
        case (Total(Function.COUNT, Things() as own, value),), (*_, Measured(Total() as tested)):
            is_of_others = tested.source is not None and tested.source.entity is not own.entity
            return is_of_others or value is not None or tested.function is Function.COUNT
    return False


def _sorted_by(first: tuple[Sorting, ...], part: Draft) -> tuple[Sorting, ...]:
    """ "Sorted ... by age ... descending" is one order, however it is spread over the question."""
    second = part.order
    if first and second:
        one, other = first[-1], second[0]
        value = getattr(one.expression, "value", None)
        is_said_again = not one.degree and value and value == getattr(other.expression, "value", 0)
        if one.expression is None or other.expression is None or is_said_again:
            # The later direction holds, but "descending alphabetical order" is descending.
            is_reversed = "alphabet" in part.cues and one.degree == Degree("")
            degree = one.degree if is_reversed else other.degree or one.degree
            both = Sorting(one.expression or other.expression, degree)
            return (*first[:-1], both, *second[1:])
    return first + second


def _sort_of(draft: Draft) -> str:
    if draft.outputs:
        last = draft.outputs[-1]
        if not isinstance(last, Term):
            return "total"
        sort = "thing" if type(last.value) is Thing else "value"
        return sort if is_whole(last.source) else f"some-{sort}"
    return "key" if draft.keys else "predicate" if draft.predicates else "order"


def _sources(draft: Draft) -> list[Set]:
    phrases = [*draft.keys, *draft.outputs, *(s.expression for s in draft.order)]
    found = [e.source for e in phrases if isinstance(e, Term | Total) and e.source]
    return found + [p.things for p in draft.predicates if hasattr(p, "things")]


def _nearness(scene: Scene, draft: Draft, part: Draft) -> tuple[str, ...]:
    known, added = _sources(draft), _sources(part)
    if not known or not added:
        return ()
    entity = added[0].entity
    if any(source.entity is entity for source in known):
        return (f"parts:{_sort_of(part)}&same",)
    found = routes(scene, known[-1].entity, entity)
    if not found:
        return ("parts:unlinked",)
    path = found[0][0]
    return (f"parts:{_sort_of(part)}&steps={min(len(path), 3)}&{is_to_one(path)}",)


def as_term(phrase: Expression | Set) -> Expression:
    if isinstance(phrase, Things):
        return Term(phrase, Thing(phrase.entity))
    return Term(phrase, phrase.keys[0]) if isinstance(phrase, Groups) else phrase


@worded
def show_value(scene: Scene, wording: Wording, expression: Expression) -> Options[Draft]:
    is_figure = not isinstance(expression, Term) or kind_of(expression.value) is Kind.MEASURE
    lists_values = is_figure and wording.holds("and") > wording.holds("or")
    cues = {"and", *["each"] * (wording.has("each") or has_cue((wording.following,), "each"))}
    cues = (cues if lists_values else set()) | wording.among("other")
    return [(Draft(outputs=(expression,), cues=frozenset(cues)), ())]


@worded
def show_things(scene: Scene, wording: Wording, things: Set) -> Options[Draft]:
    if isinstance(things, Groups) and things.keys[1:]:
        keys = tuple(Term(things, key) for key in things.keys)
        return [(Draft(outputs=keys), ("show:groups",))]
    if isinstance(things, Groups) and not things.having and not things.best:
        return []
    if all(has_cue(wording.lead, cue) for cue in ("and", "relative", "having")):
        return []  # "... and that have a yawl" is a condition, and not a column
    sort = "groups" if isinstance(things, Groups) else f"named={bool(things.entity.labels)}"
    cues = frozenset(filter(wording.has, ["other"]))
    return [(Draft(outputs=(as_term(things),), cues=cues), (f"show:{sort}",))]


@worded
def show_sorted(scene: Scene, wording: Wording, things: Set) -> Options[Draft]:
    """ "Sort the staff": by what comes later."""
    if not isinstance(things, Things) or not has_cue(wording.own[:1], "sort"):
        return []
    cues = wording.among(*_OF_ORDER)
    return [(Draft(outputs=(as_term(things),), order=(Sorting(None),), cues=cues), ())]


@rule
def show_details(scene: Scene, things: Set) -> Options[Draft]:
    if not isinstance(things, Things):
        return []
    return [(Draft(outputs=(Term(things, Thing(things.entity), in_full=True),)), ())]


@worded
def pair(
    scene: Scene, wording: Wording, first: Summary, second: Summary
) -> Options[tuple[Summary, ...]]:
    if second is Function.SUM and len(wording.own) == 2:
        return []  # "the average total" is one figure
    if second is Function.AVERAGE and isinstance(first, Degree) and len(wording.own) == 2:
        return []  # and so is "the highest average"
    if isinstance(second, Degree) and has_cue((*wording.own, wording.following), "frequent"):
        return []  # "the most and least common" rank by counts
    return append(scene, (first,), second)


@rule
def append(scene: Scene, some: tuple[Summary, ...], more: Summary) -> Options[tuple[Summary, ...]]:
    return [] if more in some else [((*some, more), ())]


@rule
def show_summaries(
    scene: Scene, summaries: tuple[Summary, ...], of: Expression | Set
) -> Options[Draft]:
    totals = [summarise(scene, summary, of) for summary in summaries]
    if not all(totals):
        return []
    return [(Draft(outputs=tuple(options[0][0] for options in totals)), totals[0][0][1])]


@rule
def show_range(scene: Scene, term: Expression) -> Options[Draft]:
    if not isinstance(term, Term) or kind_of(term.value) not in (
        Kind.MEASURE,
        Kind.DATE,
        Kind.YEAR,
    ):
        return []
    return show_summaries(scene, (Function.MINIMUM, Function.MAXIMUM), term)


@tight
def show_split(scene: Scene, term: Expression) -> Options[Draft]:
    """ "The gender split": how many have each value."""
    if not isinstance(term, Term) or kind_of(term.value) not in (Kind.CATEGORY, Kind.FLAG):
        return []
    key = Term(Things(term.source.entity), term.value)
    return [(Draft(outputs=(Total(Function.COUNT, term.source),), keys=(key,)), ())]


@worded
def group_by(scene: Scene, wording: Wording, phrase: Expression | Set) -> Options[Draft]:
    key = as_term(phrase)
    if (isinstance(key, Total) and key.source) or (isinstance(key, Term) and key.adds_up):
        return [(Draft(order=(Sorting(key, Degree("")),)), ("key:figure",))]
    if not isinstance(key, Term) or (isinstance(phrase, Groups) and is_whole(phrase.members)):
        return []
    grouped = Draft(keys=(key,), cues=wording.among("by", "grouping"))
    notes = [f"key:{kind_of(key.value)}&whole={is_whole(key.source)}"]
    column = attribute_of(key.value)
    if column and column.kind is Kind.MEASURE and column.distinct_count > MOST_LEVELS:
        notes += ["key:per-quantity"] * (wording.own[0] == "per")  # which is a divisor
    return [(grouped, tuple(notes))]


@worded
def group_also_by(
    scene: Scene, wording: Wording, draft: Draft, phrase: Expression | Set
) -> Options[Draft]:
    return [
        (both, first + second)
        for part, first in group_by(scene, wording, phrase)
        for both, second in add_part(scene, wording, draft, part)
    ]


@worded
def sort_by(
    scene: Scene,
    wording: Wording,
    expression: Expression | None = None,
    degree: Degree | None = None,
) -> Options[Draft]:
    return [(Draft(order=(Sorting(expression, degree),), cues=wording.among(*_OF_ORDER)), ())]


@worded
def sort_towards(
    scene: Scene, wording: Wording, degree: Degree, expression: Expression | None = None
) -> Options[Draft]:
    if expression and has_cue(wording.gap, "having"):
        return []  # "dearest first, with nights" shows the nights
    return sort_by(scene, wording, expression, degree)


@rule
def then_by(scene: Scene, draft: Draft, expression: Expression) -> Options[Draft]:
    if draft.order[-1].expression is None:
        return []
    return [(replace(draft, order=(*draft.order, Sorting(expression))), ())]


@rule
def first_of(scene: Scene, first: Degree, last: Degree) -> Options[Degree]:
    """ "From oldest to youngest"."""
    adjective = first.adjective or (last.adjective if first.more != last.more else "")
    return [(Degree(adjective, first.more), ())] if first != last else []


@rule
def cut_result(scene: Scene, cut: Cut) -> Options[Draft]:
    return [(Draft(cut=cut), (f"cut:many={cut.count > 1}",))]


@rule
def require(scene: Scene, predicate: Predicate) -> Options[Draft]:
    return [(Draft(predicates=(predicate,)), ())]


@worded
def contrast(scene: Scene, wording: Wording, first: Predicate, second: Predicate) -> Options[Draft]:
    return contrast_also(scene, wording, Draft(versus=(first,)), second)


@worded
def contrast_also(scene: Scene, wording: Wording, draft: Draft, other: Predicate) -> Options[Draft]:
    first = draft.versus[0]
    if other in draft.versus or column_of(first) is not column_of(other):
        return []
    first, other = in_one_year(first, other)
    draft = replace(draft, versus=(first, *draft.versus[1:]))
    said = wording.holds("contrast")
    notes = (f"contrast:said={said}", *["contrast:opposites"] * (other == Negated(first)))
    return [(Draft(versus=(*draft.versus, other)), notes)]


@rule
def summarise_again(scene: Scene, function: Function) -> Options[Draft]:
    return _revision(scene, Revision(function=function))


@rule
def lift_condition(scene: Scene, term: Term | None = None) -> Options[Draft]:
    return _revision(scene, Revision(lifted=term.value if term else Grain.DAY))


@rule
def invert_condition(scene: Scene) -> Options[Draft]:
    return _revision(scene, Revision(inverts=True))


@rule
def as_shares(scene: Scene) -> Options[Draft]:
    return _revision(scene, Revision(in_shares=True))


@rule
def shift_period(scene: Scene, shift: Shift) -> Options[Draft]:
    return _revision(scene, Revision(shift=shift))


@rule
def renumber(scene: Scene, number: Quantity) -> Options[Draft]:
    return _revision(scene, Revision(number=number))


def _revision(scene: Scene, revision: Revision) -> Options[Draft]:
    return [(Draft(revision=revision), ())] if scene.follows else []


@worded
def sort_from(
    scene: Scene, wording: Wording, first: Degree, expression: Expression, last: Degree
) -> Options[Draft]:
    """ "From best paid to worst"."""
    return sort_by(scene, wording, expression, first) if first != last else []


@rule
def count_and(scene: Scene, summary: Summary) -> Options[tuple[Summary, ...]]:
    return append(scene, (Function.COUNT,), summary)


@worded
def sort_between(
    scene: Scene,
    wording: Wording,
    first: Degree,
    expression: Expression,
    last: Degree,
    again: Expression,
) -> Options[Draft]:
    """ "From the most visited to the least visited"."""
    return sort_from(scene, wording, first, expression, last) if expression == again else []

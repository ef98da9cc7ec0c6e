"""Follow-ups that are not whole questions: each is a change to the previous logical form."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nldb.dialogue.conditions import lift, narrow_query, replace_condition, shift
from nldb.dialogue.context import Context, Turn
from nldb.dialogue.reopening import figures_of, keys_of
from nldb.domain.model import Kind
from nldb.language.meanings import (
    Comparator,
    Comparison,
    Cut,
    Degree,
    Draft,
    Expression,
    Has,
    Predicate,
    Ranked,
    Term,
    Total,
)
from nldb.language.measures import fits_degree, is_descending
from nldb.language.senses import Sense
from nldb.logic.form import Aggregate, Best, Function, Groups, Query, Set, Thing, Things
from nldb.logic.node import rewrite
from nldb.logic.sets import is_whole, rows_of
from nldb.logic.values import attribute_of, is_summary, kind_of
from nldb.parsing.assembly import assemble
from nldb.parsing.extremes import ANY_COUNT
from nldb.parsing.grammar import Options
from nldb.parsing.narrowing import narrow
from nldb.parsing.ordering import ordered
from nldb.parsing.placing import place
from nldb.parsing.rules.superlatives import count_in
from nldb.parsing.scene import Scene, noted

_CUES = frozenset(
    [
        "about",
        "only",
        "just",
        "instead",
        "also",
        "too",
        "add",
        "same",
        "now",
        "and",
        "but",
        "then",
        "again",
        "make",
        "include",
        "which",
        "what",
        "how",
        "who",
        "many",
        "list",
        "show",
        "all",
        "meant",
        "back",
    ]
)
_TIES = frozenset(
    [
        "only",
        "just",
        "also",
        "too",
        "instead",
        "each",
        "those",
        "these",
        "them",
        "their",
        "it",
        "its",
    ]
)


def follow_ups(scene: Scene, draft: Draft, used: list[Sense], context: Context) -> Options[Query]:
    """Every way to read a draft as building on the last question, or as a question of its own."""
    turn = context.turns[0]
    own = {referent.things for referent in turn.referents if referent.is_main}
    points = any(sense.terminal == "PREVIOUS" for sense in used)
    # "Sort them by name" is about the answer itself, and not a new listing of its things.
    rest = _without_pointer(draft, own) if points else draft
    ways = [("new", assemble(scene, draft))]
    if rest is not None and (points or not _is_whole_request(scene)):
        ways += _edits(scene, rest, turn)
    if draft.outputs and not points:
        ways.append(("about", _about_the_same(scene, draft, turn)))
    cues = sorted(_CUES & scene.said)
    length = min(len(scene.lattice.words) // 2, 5)
    return [
        (query, (*features, f"edit:{way}", f"edit:{way}&length={length}", *notes))
        for way, options in ways
        for notes in [(f"edit:{way}&points={points}", *(f"edit:{way}&{cue}" for cue in cues))]
        for query, features in scene.best(options, 3 if way == "new" else 2)
        if way == "new" or query != turn.form
    ]


def _is_whole_request(scene: Scene) -> bool:
    """ "List the suppliers" and "how many are there" start afresh, unless a word ties them back."""
    said = [word.text for word in scene.lattice.words if word.text.isalnum()]
    names_things = any(s.terminal == "ENTITY" and s.strength >= 0.9 for s in scene.lattice.senses)
    opens = said[:1] == ["list"] or (said[:2] == ["how", "many"] and said[-2:] == ["are", "there"])
    return opens and names_things and _TIES.isdisjoint(said)


def _without_pointer(draft: Draft, own: set[Set]) -> Draft | None:
    outputs = tuple(o for o in draft.outputs if not (isinstance(o, Term) and _is_just(o, own)))
    predicates = tuple(p for p in draft.predicates if not (isinstance(p, Has) and p.things in own))
    outputs = tuple(
        replace(o, source=Things(o.source.entity)) if isinstance(o, Term) and o.source in own else o
        for o in outputs
    )
    rest = replace(draft, outputs=outputs, predicates=predicates)
    return rest if rest not in (draft, Draft()) else None


def _is_just(term: Term, own: set[Set]) -> bool:
    is_itself = type(term.value) is Thing and not term.value.path
    return term.source in own and (is_itself or isinstance(term.source, Groups))


def _edits(scene: Scene, draft: Draft, turn: Turn) -> Iterator[tuple[str, Options[Query]]]:
    if draft.versus:
        return
    form, draft = turn.form, _numbers_as_cuts(draft, turn.form)
    for way, options in _with_predicates(scene, form, draft.predicates):
        for query, before in scene.best(options, 2):
            for change, reshaped in _reshaped(scene, query, draft):
                finished = [
                    (last, before + features + more)
                    for shaped, features in scene.best(reshaped, 2)
                    for last, more in _reordered(scene, shaped, draft)
                ]
                yield change or way or "order", finished


def _numbers_as_cuts(draft: Draft, form: Query) -> Draft:
    """ "Make it 5" moves the cut or the threshold, and "which has the fewest" makes a cut."""
    if draft.revision and (number := draft.revision.number):
        if form.source.best and (count := count_in(number)):
            return replace(draft, revision=None, cut=Cut(count))
        test = Comparison(Comparator(None), number)
        return replace(draft, revision=None, predicates=(test, *draft.predicates))
    match draft.predicates:
        case (Ranked(None, cut),):
            return replace(draft, predicates=(), cut=cut)
    return draft


def _with_predicates(
    scene: Scene, form: Query, predicates: tuple[Predicate, ...]
) -> Iterator[tuple[str, Options[Query]]]:
    if not predicates:
        yield "", [(form, ())]
        return
    for way, change in (("replace", replace_condition), ("narrow", narrow_query)):
        options = change(scene, form, predicates[0])
        for predicate in predicates[1:]:
            options = [
                (changed, features + more)
                for query, features in options[:2]
                for changed, more in replace_condition(scene, query, predicate)
                or narrow_query(scene, query, predicate)
            ]
        yield way, options


def _reshaped(scene: Scene, form: Query, draft: Draft) -> Iterator[tuple[str, Options[Query]]]:
    if revision := draft.revision:
        if revision.function:
            revised = _resummarised(form, revision.function)
        else:
            revised = (
                lift(form, revision.lifted) if revision.lifted else shift(form, revision.shift)
            )
        if revised == form:
            return
        form = revised
    if draft.keys and not draft.outputs:
        yield "regroup", _regrouped(scene, form, draft.keys)
        yield (
            "subgroup",
            _regrouped(scene, form, (*keys_of(form), *draft.keys)) if keys_of(form) else [],
        )
        key = draft.keys[0]
        measure = Total(Function.COUNT, key.source) if type(key.value) is Thing else key
        yield "remeasure", _remeasured(scene, form, (measure,)) if form.source.best else []
    elif draft.outputs and not draft.keys:
        yield from _with_outputs(scene, form, draft.outputs)
    elif not draft.outputs:
        yield "revise" if draft.revision else "", [(form, ())]


def _resummarised(form: Query, function: Function) -> Query:
    def change(item: object) -> object:
        if type(item) is Aggregate and item.value and item.function is not Function.COUNT:
            return replace(item, function=function)
        return item

    best = rewrite(form.source.best, change)
    return replace(
        form,
        source=replace(form.source, best=best),
        outputs=rewrite(form.outputs, change),
        order=rewrite(form.order, change),
    )


def _regrouped(scene: Scene, form: Query, keys: tuple[Term, ...]) -> Options[Query]:
    best = form.source.best
    cut = (
        Cut(best.count, Degree("", best.descending), best.nth) if best and best.count > 1 else None
    )
    draft = Draft(outputs=figures_of(form), keys=keys)
    options = noted(assemble(scene, draft), f"regroup:uncut&{bool(cut)}")
    if cut:
        options += noted(assemble(scene, replace(draft, cut=cut)), "regroup:keeps-cut")
    return options


def _remeasured(scene: Scene, form: Query, figures: tuple[Expression, ...]) -> Options[Query]:
    """The same things or groups, by another figure."""
    source, best = replace(form.source, best=None), form.source.best
    kept = tuple(output for output in form.outputs if not is_summary(output))
    if not kept:
        return []
    if best:
        cut = Cut(best.count, Degree("", best.descending), best.nth)
        return [(Query(s, kept), f) for s, f in narrow(scene, source, Ranked(figures[0], cut))]
    return [
        (Query(source, (*kept, value)), f) for value, f in place(scene, figures[0], source, None)
    ]


def _with_outputs(
    scene: Scene, form: Query, outputs: tuple[Expression, ...]
) -> Iterator[tuple[str, Options[Query]]]:
    source = form.source
    if outputs == (ANY_COUNT,):
        counted = source.members if isinstance(source, Groups) and not source.keys else source
        yield "count", [(Query(Groups(counted), (Aggregate(Function.COUNT),)), ())]
    added: Options[Query] = [(replace(form, distinct=False), ())]
    for output in outputs:
        added = [
            (replace(query, outputs=(*query.outputs, value)), features + more)
            for query, features in added[:2]
            for value, more in place(scene, output, source, None)
            if value not in query.outputs
        ]
    yield "add", added
    yield "show", [(replace(q, outputs=q.outputs[len(form.outputs) :]), f) for q, f in added]
    first = outputs[0]
    if len(outputs) > 1:
        return
    if keys_of(form) and (not isinstance(first, Term) or kind_of(first.value) is Kind.MEASURE):
        yield "remeasure", _remeasured(scene, form, outputs)
    was_a_count = form.outputs == (Aggregate(Function.COUNT),) and not keys_of(form)
    if (
        was_a_count
        and isinstance(first, Term)
        and type(first.value) is Thing
        and is_whole(first.source)
    ):
        yield "same-for", [(Query(Groups(first.source), form.outputs), ())]


def _reordered(scene: Scene, form: Query, draft: Draft) -> Options[Query]:
    source, cut = form.source, draft.cut
    if isinstance(source, Groups) and not source.keys and (cut or draft.order):
        source = rows_of(source)
        form = Query(source, (Thing(source.entity),))
    if cut is None or draft.order or not (source.best or form.order):
        return ordered(scene, form, draft)
    old = source.best or Best(form.order[0].value, form.order[0].descending)
    descending = old.descending
    is_from_top = cut.degree in (Degree(""), Degree("early")) and (cut.count > 1 or form.order)
    if cut.degree and not is_from_top:
        descending = is_descending(cut.degree, attribute_of(old.value))
    count = old.count if cut.count == 1 and descending != old.descending else cut.count
    moved = replace(old, count=count, nth=cut.nth, descending=descending)
    fits = fits_degree(cut.degree, attribute_of(old.value))
    options = [(Query(replace(source, best=moved), form.outputs), (f"edit:moves-cut&{fits}",))]
    afresh = Query(replace(source, best=None), form.outputs)
    return [*options, *noted(ordered(scene, afresh, draft), "edit:cuts-afresh")]


def _about_the_same(scene: Scene, draft: Draft, turn: Turn) -> Options[Query]:
    """ "Who was the customer?": a whole question, of the things that the last one was about."""
    options: Options[Query] = []
    for referent in turn.referents[:3]:
        if not is_whole(referent.things) and referent.role != "value":
            limited = replace(draft, predicates=(*draft.predicates, Has(referent.things)))
            sources = [getattr(output, "source", None) for output in draft.outputs]
            bare = all(source is None or is_whole(source) for source in sources)
            notes = (
                f"about:{referent.role}&single={referent.is_single}",
                f"about:bare={bare and not draft.predicates}&single={referent.is_single}",
                f"about:the={scene.says('the')}&plural={scene.says_plural}",
            )
            options += noted(assemble(scene, limited)[:1], *notes)
    return options

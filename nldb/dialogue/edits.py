"""The changes that a fragment can make to the previous logical form."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nldb.dialogue.conditions import invert, lift, narrow_query, overruled, replace_condition
from nldb.dialogue.context import Turn
from nldb.dialogue.manner import Manner
from nldb.dialogue.periods import shift_periods
from nldb.dialogue.refiguring import refigured
from nldb.dialogue.reopening import by_lines, figures_of, keys_of
from nldb.dialogue.substitution import with_column, with_table
from nldb.domain.model import Kind
from nldb.language.meanings import Comparator, Degree, Features, Term
from nldb.language.measures import fits_degree, is_descending
from nldb.logic.form import (
    Aggregate,
    Best,
    Field,
    Function,
    Groups,
    Query,
    Set,
    Thing,
    Things,
    Value,
)
from nldb.logic.node import rewrite, walk
from nldb.logic.sets import is_whole, rows_of, within_set
from nldb.logic.values import attribute_of, is_summary, kind_of
from nldb.parsing.drafts import (
    Comparison,
    Cut,
    Draft,
    Expression,
    Filled,
    Negated,
    Predicate,
    Ranked,
    Revision,
    Share,
    Total,
)
from nldb.parsing.grammar import Options
from nldb.parsing.resolve.assembly import assemble
from nldb.parsing.resolve.ordering import ordered
from nldb.parsing.rules.expressions import summarise
from nldb.parsing.rules.nouns import measures_of
from nldb.parsing.rules.superlatives import count_in
from nldb.parsing.scene import Scene, noted
from nldb.parsing.semantics.argmax import ANY_COUNT
from nldb.parsing.semantics.grounding import place
from nldb.parsing.semantics.restriction import narrow


def edits(
    scene: Scene, draft: Draft, turn: Turn, manner: Manner
) -> Iterator[tuple[str, Options[Query]]]:
    if draft.versus:  # "male vs female"
        if not (draft.outputs or turn.form.source.best) and (figures := figures_of(turn.form)):
            keys = draft.keys or (keys_of(turn.form) if len(draft.versus) == 1 else ())
            yield "contrast", assemble(scene, replace(draft, outputs=figures, keys=keys))
        return
    yield from refigured(scene, turn.form, draft)
    if draft.predicates == (Negated(Filled()),) and _is_only_tests(draft):
        draft = Draft(revision=Revision(inverts=True))  # "which ones have not?"
    form, draft = turn.form, _keys_as_order(_numbers_as_cuts(draft, turn.form))
    keeps_rows = manner.selects and turn.shown != form
    if keeps_rows and draft.predicates:
        form = turn.shown
    elif keeps_rows and draft.cut and draft.cut.degree and not (draft.outputs or draft.keys):
        yield "order", _best_of_shown(scene, turn, draft, draft.cut)
        return
    for way, options in _with_predicates(scene, form, draft.predicates):
        if way == "replace" and keeps_rows:
            continue
        for query, before in scene.best(options, 2):
            for change, reshaped in (
                *_reshaped(scene, query, draft),
                *_substituted(scene, query, draft, manner),
            ):
                finished = [
                    (last, before + features + more)
                    for shaped, features in scene.best(reshaped, 2)
                    for last, more in _reordered(scene, shaped, draft)
                ]
                yield change or way or "order", _dated_if_asked(scene, finished)
            if way == "narrow" and _is_only_tests(draft) and keys_of(form):
                yield "drill", noted(_drilled(query), *before)


def _dated_if_asked(scene: Scene, options: Options[Query]) -> Options[Query]:
    """ "When was the latest?" asks for the date that it is the latest by."""
    dated: Options[Query] = []
    for query, features in options:
        best = query.source.best if scene.lattice.says("when") else None
        if best and kind_of(best.value) is Kind.DATE and best.value not in query.outputs:
            query = replace(query, outputs=(*query.outputs, best.value))
            features += ("edit:asks-when",)
        dated.append((query, features))
    return dated


def merged(form: Query, afresh: Options[Query]) -> Options[Query]:
    """ "Also show the total for each type": a whole question whose columns join the last one's."""
    options: Options[Query] = []
    before, everything = form.source, Things(form.source.entity)
    unfiltered = Groups(everything, before.keys) if isinstance(before, Groups) else everything
    for query, features in afresh:
        if query.source in (before, unfiltered) and not form.distinct:
            outputs = tuple(dict.fromkeys((*form.outputs, *query.outputs)))
            joined = replace(form, outputs=outputs, order=query.order or form.order, distinct=False)
            options.append((joined, features))
    return options


def _is_only_tests(draft: Draft) -> bool:
    return not (draft.outputs or draft.keys or draft.order or draft.cut or draft.revision)


def _substituted(
    scene: Scene, form: Query, draft: Draft, manner: Manner
) -> Iterator[tuple[str, Options[Query]]]:
    """The same question with the one column or table that a turn names in place of another."""
    named = (*draft.outputs, *draft.keys)
    is_in_place = manner.repairs or (manner.is_elliptical and not manner.is_of_them)
    if len(named) != 1 or draft.revision or not is_in_place:
        return
    match named[0]:
        case Term(source, value) as term if is_whole(source):
            if type(value) is Field and not value.path:
                yield "swap", with_column(form, value.attribute)
            if type(value) is Thing and not draft.keys:
                yield "same-for", with_table(form, source.entity, scene.graph)
            is_key = kind_of(value) is not Kind.MEASURE and not draft.keys
            if is_key and keys_of(form) and any(type(item) is Aggregate for item in walk(form)):
                yield "rekey", _regrouped(scene, form, (term,))
        case Total(Function.COUNT, Things() as source, None) if is_whole(source):
            if Aggregate(Function.COUNT) in form.outputs:
                yield "same-for", with_table(form, source.entity, scene.graph)


def _best_of_shown(scene: Scene, turn: Turn, draft: Draft, cut: Cut) -> Options[Query]:
    """ "Which is the cheapest?", after the five dearest, is one of those five."""
    shown, old = turn.shown, turn.form.source.best
    options = noted(ordered(scene, shown, draft), "edit:cuts-afresh")
    if old and cut.degree and not draft.order:
        attribute = attribute_of(old.value)
        best = Best(old.value, is_descending(cut.degree, attribute), cut.count, cut.nth)
        fits = f"edit:moves-cut&{fits_degree(cut.degree, attribute)}"
        options.append((replace(shown, source=replace(shown.source, best=best)), (fits,)))
    return options


def _drilled(form: Query) -> Options[Query]:
    """ "List the open ones", after a count for each status."""
    if not isinstance(form.source, Groups) or form.source.best:
        return []
    rows = rows_of(form.source)
    return [(Query(rows, (Thing(rows.entity),)), ())]


def _keys_as_order(draft: Draft) -> Draft:
    """In "sort them by name", "by" makes no groups."""
    if len(draft.keys) == len(draft.order) == 1 and draft.order[0].expression is None:
        return replace(draft, keys=(), order=(replace(draft.order[0], expression=draft.keys[0]),))
    return draft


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
        if way == "narrow":
            yield "replace", [found for option in options for found in overruled(form, *option)]
    if not form.source.best and (lines := by_lines(scene, figures_of(form))):
        itemised = Draft(outputs=lines, keys=keys_of(form), predicates=predicates)
        yield "narrow", noted(assemble(scene, itemised), "edit:by-lines")


def _reshaped(scene: Scene, form: Query, draft: Draft) -> Iterator[tuple[str, Options[Query]]]:
    if revision := draft.revision:
        if revision.function and not any(map(is_summary, form.outputs)):
            yield "sum-up", _summed_up(scene, form, revision.function)
        if revision.function and keys_of(form):
            yield "sum-up", _summed_again(scene, form, revision.function)
        if revision.in_shares and keys_of(form) and not form.source.best:
            shares = tuple(map(Share, figures_of(form)[:1]))
            yield "revise", assemble(scene, Draft(outputs=shares, keys=keys_of(form)))
        if (revised := _revised(form, revision)) == form:
            return
        form = revised
    if draft.keys and not draft.outputs:
        kind = f"regroup:{kind_of(draft.keys[0].value)}&cut={bool(form.source.best)}"
        yield "regroup", noted(_regrouped(scene, form, draft.keys), kind)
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
    elif draft.outputs == (ANY_COUNT,):
        counted = (Total(Function.COUNT, rows_of(form.source)),)
        yield "count", assemble(scene, Draft(outputs=counted, keys=draft.keys))
    elif {key.value for key in draft.keys} <= {*form.outputs, Thing(form.source.entity)}:
        # "Add the manager of each employee", where there is a row for each already.
        yield "add", noted(_added(scene, form, draft.outputs), "add:for-each")


def _revised(form: Query, revision: Revision) -> Query:
    if revision.function:
        return _resummarised(form, revision.function)
    if revision.inverts:
        return invert(form)
    if revision.shift:
        return shift_periods(form, revision.shift)
    return lift(form, revision.lifted) if revision.lifted else form


def _summed_up(scene: Scene, form: Query, function: Function) -> Options[Query]:
    """ "In total?", after a listing: of the figures in it, or else of its main measure."""
    rows = form.source
    if not isinstance(rows, Things):
        return []
    shown = [o for o in form.outputs if kind_of(o) is Kind.MEASURE]
    measures = [(Term(rows, value), ("sum-up:shown",)) for value in shown[-1:]]
    return [
        (query, (*guess, *summing, *features))
        for term, guess in measures or measures_of(scene, rows)[:1]
        for total, summing in summarise(scene, function, term)[:1]
        for query, features in assemble(scene, Draft(outputs=(total,)))
    ]


def _summed_again(scene: Scene, form: Query, function: Function) -> Options[Query]:
    """ "What is the average?", after a figure for each of some things: of those figures."""
    figures = [output for output in form.outputs if type(output) is Aggregate]
    if len(figures) != 1 or form.limit is not None:
        return []
    note = f"sum-up:again&asked={scene.lattice.says('what')}"
    return [(Query(Groups(form.source), (Aggregate(function, figures[0]),)), (note,))]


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
    if lines := by_lines(scene, draft.outputs):
        options += noted(assemble(scene, replace(draft, outputs=lines)), "edit:by-lines")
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
        # What was counted by its different values, such as orders by their lines, still is.
        before = form.outputs[0]
        is_count = counted is not source and type(before) is Aggregate and before.distinct
        figure = before if is_count else Aggregate(Function.COUNT)
        yield "count", [(Query(Groups(counted), (figure,)), ())]
        if isinstance(counted, Things) and counted.where and counted.best:
            # After "the last outage", "how many have we had" counts outages.
            uncut = Groups(replace(counted, best=None))
            yield "count", [(Query(uncut, (figure,)), (f"count:uncut&{counted.best.count == 1}",))]
    added = _added(scene, form, outputs)
    yield "add", added
    yield "show", [(replace(q, outputs=q.outputs[len(form.outputs) :]), f) for q, f in added]
    first = outputs[0]
    if len(outputs) > 1:
        return
    if keys_of(form) and (not isinstance(first, Term) or kind_of(first.value) is Kind.MEASURE):
        yield "remeasure", _remeasured(scene, form, outputs)


def _added(scene: Scene, form: Query, outputs: tuple[Expression, ...]) -> Options[Query]:
    source = form.source
    notes: Features = ()
    if form.distinct and isinstance(source, Things) and all(type(o) is Total for o in outputs):
        # After a list of a column's values, a figure is one for each value.
        source, notes = Groups(source, form.outputs), ("add:figure-of-each-value",)
    added: Options[Query] = [(replace(form, source=source, distinct=False), notes)]
    for output in outputs:
        added = [
            (replace(query, outputs=(*query.outputs, _within(value, source))), features + more)
            for query, features in added[:2]
            for value, more in place(scene, output, source, None)
            if value not in query.outputs
        ]
    return added


def _within(figure: Value, source: Set) -> Value:
    """After "what did Ida buy", "how many of each" is how many she bought.

    After "who sold most in May", "how many" is how many they sold in May.
    """
    ranking = source.best and source.best.value
    match figure, ranking:
        case Aggregate(where=()) as own, Aggregate(path=path, where=tests) if own.path == path:
            figure = replace(own, where=tests)
    return within_set(figure, source) if isinstance(source, Things) else figure


def _reordered(scene: Scene, form: Query, draft: Draft) -> Options[Query]:
    source, cut = form.source, draft.cut
    if isinstance(source, Groups) and not source.keys and (cut or draft.order):
        return _other_extreme(form, cut) + _reordered_rows(scene, form, draft)
    if cut and cut.degree and not (draft.order or source.best or form.order):
        return _by_shown(form, cut) + ordered(scene, form, draft)
    return _reordered_rows(scene, form, draft)


def _other_extreme(form: Query, cut: Cut | None) -> Options[Query]:
    """ "And the highest?", after an average."""
    if cut is None or cut.degree is None or cut.count > 1:
        return []
    attribute = attribute_of(form.outputs[0])
    extreme = Function.MAXIMUM if is_descending(cut.degree, attribute) else Function.MINIMUM
    fits = attribute and fits_degree(cut.degree, attribute)
    return [(_resummarised(form, extreme), ("edit:other-extreme",))] if fits else []


def _by_shown(form: Query, cut: Cut) -> Options[Query]:
    """ "Which has the highest?", of the measure that was last shown."""
    value, degree = form.outputs[-1], cut.degree or Degree("")
    if type(value) is not Field or kind_of(value) not in (Kind.MEASURE, Kind.DATE, Kind.YEAR):
        return []
    best = Best(value, is_descending(degree, value.attribute), cut.count, cut.nth)
    fits = f"edit:cuts-by-shown&{fits_degree(degree, value.attribute)}"
    return [(replace(form, source=replace(form.source, best=best)), (fits,))]


def _reordered_rows(scene: Scene, form: Query, draft: Draft) -> Options[Query]:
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

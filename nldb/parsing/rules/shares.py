"""A figure beside the whole or the average that it is part of."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.model import Kind
from nldb.language.meanings import Term
from nldb.language.wording import Wording
from nldb.logic.form import Arithmetic, Function, Operation, Scalar, Thing, Things
from nldb.logic.values import kind_of
from nldb.parsing.drafts import Draft, Expression, Predicate, Share, Total
from nldb.parsing.grammar import Options, rule, worded
from nldb.parsing.rules.analysis import share, share_that, totalled
from nldb.parsing.rules.sentences import as_term
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.grounding import is_additive, total_query


@rule
def share_within(scene: Scene, amount: Expression, inner: Term, outer: Term) -> Options[Draft]:
    """ "The share of calls by outcome in each year": each year adds up to 100."""
    total = totalled(amount)
    if not isinstance(total, Total) or inner == outer or total.distinct:
        return []
    is_added = total.function in (Function.COUNT, Function.SUM)
    return [(Draft((Share(total, outer),), (outer, inner)), ())] if is_added else []


@rule
def share_within_first(
    scene: Scene, outer: Term, amount: Expression, inner: Term
) -> Options[Draft]:
    return share_within(scene, amount, inner, outer)


@rule
def share_of_rows_within(scene: Scene, inner: Term, outer: Term) -> Options[Draft]:
    """ "The share of each outcome within each year"."""
    if kind_of(inner.value) is not Kind.CATEGORY:
        return []
    return share_within(scene, Total(Function.COUNT, inner.source), inner, outer)


@rule
def share_of_each(
    scene: Scene, owner: Term, amount: Expression, predicate: Predicate
) -> Options[Draft]:
    """ "What percentage of each branch's calls were missed"."""
    return [(Draft((part,), (owner,)), f) for part, f in share_that(scene, amount, predicate)]


@worded
def share_of_each_kind(
    scene: Scene, wording: Wording, kind: Term, predicate: Predicate
) -> Options[Draft]:
    """ "What percentage of each grade are women"."""
    if kind_of(kind.value) is not Kind.CATEGORY or "of" not in wording.gap:
        return []
    return share_of_each(scene, kind, Total(Function.COUNT, kind.source), predicate)


@rule
def share_of_own_total(scene: Scene, amount: Expression, again: Expression) -> Options[Expression]:
    """ "Salary as a percentage of total salary"."""
    return share(scene, amount) if totalled(amount) == totalled(again) else []


@rule
def from_the_average(scene: Scene, term: Expression) -> Options[Expression]:
    """ "How far above the average is Ida's salary"."""
    if not isinstance(term, Term) or term.adds_up or kind_of(term.value) is not Kind.MEASURE:
        return []
    peers = Things(term.source.entity)
    average = Scalar(total_query(Total(Function.AVERAGE, peers, term.value), peers))
    return [(replace(term, value=Arithmetic(Operation.SUBTRACT, term.value, average)), ())]


@rule
def beside_the_average(scene: Scene, term: Expression) -> Options[Draft]:
    """ "Each employee's salary compared with the average"."""
    return [
        (Draft((as_term(gap.source), term, gap)), features)
        for gap, features in from_the_average(scene, term)
        if isinstance(gap, Term) and isinstance(gap.source, Things)
    ]


@rule
def groups_as_shares(scene: Scene, draft: Draft) -> Options[Draft]:
    """ "Calls by outcome, as a percentage"."""
    if draft.whole or not draft.keys or len(draft.outputs) != 1:
        return []
    figure = draft.outputs[0]
    if isinstance(figure, Term) and type(figure.value) is Thing:
        figure = Total(Function.COUNT, figure.source)
    total = totalled(figure)
    is_added = isinstance(total, Total) and total.function in (Function.COUNT, Function.SUM)
    is_number = not isinstance(figure, Term) or kind_of(figure.value) is Kind.MEASURE
    return [(replace(draft, outputs=(Share(total),)), ())] if is_added and is_number else []


@worded
def each_ones_share(
    scene: Scene, wording: Wording, owner: Term, amount: Expression
) -> Options[Draft]:
    """ "Each branch's share of last year's calls": the shares add up to 100."""
    shares = share(scene, amount)[:1] if "'s" in wording.own[:4] else []
    return [(Draft((figure,), (owner,)), features) for figure, features in shares]


@worded
def over_them_all(scene: Scene, wording: Wording, draft: Draft, kind: Term) -> Options[Draft]:
    """ "Calls across all branches" are not split by branch. A bare measure is added up."""
    if draft.whole or not draft.outputs or kind in (*draft.keys, *draft.outputs):
        return []
    is_count = "number" in wording.own or wording.holds("how many")
    if kind_of(kind.value) is Kind.MEASURE or (is_count and wording.has("average")):
        return []  # "the average number of calls across all branches" is that of a branch
    outputs = tuple(
        totalled(output) if _is_bare_tally(output) else output for output in draft.outputs
    )
    return [(replace(draft, outputs=outputs), ())]


def _is_bare_tally(output: Expression) -> bool:
    if not isinstance(output, Term) or output.source.best:
        return False
    return kind_of(output.value) is Kind.MEASURE and is_additive(output.value)


@rule
def over_them_all_first(scene: Scene, kind: Term, draft: Draft) -> Options[Draft]:
    return over_them_all(scene, Wording(), draft, kind)


@rule
def all_together(scene: Scene, draft: Draft, kind: Term) -> Options[Draft]:
    """ "Calls last month, all branches together"."""
    return over_them_all(scene, Wording(), draft, kind)

"""Senses of money that is owed: a column of balances, or the amounts of what is unpaid."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator

from nldb.domain.model import Attribute, Entity, Kind
from nldb.domain.shapes.parties import is_party
from nldb.language.annotators.state_words import State, phrases
from nldb.language.lexicon import Lexicon
from nldb.language.lifecycles import MOST_STATUSES, going_on, is_called, progress_of, qualifier
from nldb.language.marks import BY_RULE, MARKED, Marks
from nldb.language.meanings import Term
from nldb.language.measures import is_bought_in, is_line_worth, money_of, money_words
from nldb.language.senses import Sense, attributes_of
from nldb.language.vocabulary import phrase_class, word_class
from nldb.logic.form import (
    Aggregate,
    Arithmetic,
    Compare,
    During,
    Field,
    Function,
    Literal,
    OneOf,
    Operation,
    Operator,
    Things,
    Value,
)
from nldb.logic.sets import follow, restrict


def debt_senses(
    marks: Marks, near: list[Entity], lexicon: Lexicon, today: dt.date
) -> Iterator[Sense]:
    for index in range(len(marks.said)):
        yield from _partly_paid(marks, index, near)
        if marks.text(index) in money_words("arriving"):
            yield from _arrived(index, near, lexicon)
        if marks.text(index) in ("debtor", "debtors") and not lexicon.knows("debtor"):
            yield from _debtors(index, near, lexicon, today)
        end = marks.end_of(index, phrases("debt"))
        if not end or marks.is_in_name(index, end):
            continue
        start = index - (marks.text(index - 1) in phrases("continuity"))
        is_adjective = bool(marks.starting(end, "ENTITY"))
        if marks.text(end) in ("amount", "amounts", "balance", "balances", "money"):
            end += 1
        is_late = marks.text(index) in ("overdue", "past")
        if is_late and {"much", "total", "amount", "balance", "money"}.isdisjoint(marks.said):
            continue
        for entity in _on_that_side(near, marks):
            for column, owing, value, how in _debts(entity, lexicon, today):
                if not (rows := _past_due(owing, today) if is_late else owing):
                    continue
                if how in ("column", "balance") and not is_late:
                    some = (Compare(value, Operator.GREATER, Literal(0)),)
                    yield State(start, end, column, some, (f"by=debt-{how}",)).sense()
                if not is_adjective:
                    term, notes = Term(rows, value, adds_up=True), (BY_RULE, f"implied:debt&{how}")
                    yield Sense(start, end, "ATTRIBUTE", term, "takings", notes, column, 0.8)


def _on_that_side(near: list[Entity], marks: Marks) -> list[Entity]:
    """What we owe is on suppliers' bills, and what we are owed is not."""
    for side, is_ours in (("we owe", True), ("owed to us", False)):
        wordings = phrase_class("money.txt", side)
        if any(marks.end_of(index, wordings) for index in range(len(marks.said))):
            bills = [entity for entity in near if is_bought_in(entity)]
            return (bills or near) if is_ours else [e for e in near if e not in bills]
    return near


def _debtors(index: int, near: list[Entity], lexicon: Lexicon, today: dt.date) -> Iterator[Sense]:
    """The biggest debtors are those who owe most, by their own row or by their bills."""
    for entity in near:
        parents = [s for s in lexicon.graph.steps_from(entity) if s.up and is_party(s.target)]
        for column, rows, value, how in _debts(entity, lexicon, today):
            notes = (BY_RULE, f"implied:debt&{how}")
            if is_party(entity):
                yield Sense(index, index + 1, "DOER", Term(rows, value), "doer", notes, column, 0.8)
            for step in parents if not is_party(entity) else ():
                owed = Aggregate(Function.SUM, value, (step.back,), rows.where)
                term = Term(Things(step.target), owed)
                yield Sense(index, index + 1, "DOER", term, "doer", notes, column, 0.8)


def _debts(
    entity: Entity, lexicon: Lexicon, today: dt.date
) -> Iterator[tuple[Attribute, Things, Value, str]]:
    """Each way to say how much is owed on a row, with the rows of which it holds."""
    measures = [a for a in entity.attributes if a.kind is Kind.MEASURE]
    names = phrases("debt column")
    plain = names | word_class("money")
    owed = [a for a in measures if is_called(a, names) and not qualifier(a, plain)]
    for column in owed:
        is_plain = is_called(column, names - {"balance", "remaining", "due"})
        yield column, Things(entity), Field(column), "column" if is_plain else "balance"
    if any(column.low == 0 for column in owed):
        return  # it falls to nothing as a bill is paid, and so says more than the bill's total
    tests = going_on(entity, "owed", lexicon, today)[:1]
    rows = Things(entity, tests[0].conditions if tests else ())
    if progress := progress_of(entity, "owed"):
        paid, whole = progress
        yield whole, rows, Arithmetic(Operation.SUBTRACT, Field(whole), Field(paid)), "rest"
    elif tests and not _is_paid_in_parts(entity, lexicon):
        sums = [(v.attribute, how) for v, how in money_of(entity, lexicon) if type(v) is Field]
        sums.sort(key=lambda sum_: ("total" not in sum_[0].words, sum_[1] != "amount"))
        billed = (column for column, how in sums if how != "price" and "paid" not in column.words)
        if amount := next(billed, None):
            yield amount, rows, Field(amount), "unpaid"
        else:
            yield from _owed_on_lines(tests[0].column, rows, lexicon)


def _is_paid_in_parts(entity: Entity, lexicon: Lexicon) -> bool:
    """What is owed on a loan is less than its principal, once some instalments are paid."""
    children = (step.target for step in lexicon.graph.steps_from(entity) if not step.to_one)
    return any(child.words[-1] in money_words("part payment") for child in children)


def _owed_on_lines(
    column: Attribute, unpaid: Things, lexicon: Lexicon
) -> Iterator[tuple[Attribute, Things, Value, str]]:
    """An order with no total of its own is owed what its lines come to."""
    for step in (step for step in lexicon.graph.steps_from(unpaid.entity) if not step.to_one):
        for worth, how in money_of(step.target, lexicon):
            if is_line_worth(step.target, how):
                yield column, follow(unpaid, (step,)), worth, "unpaid"


def _arrived(index: int, near: list[Entity], lexicon: Lexicon) -> Iterator[Sense]:
    """Payments that failed were not taken."""
    for column in attributes_of([entity for entity in near if entity.words[-1] == "payment"]):
        if column.kind is Kind.CATEGORY and column.words[-1] in ("status", "state", "result"):
            stored = lexicon.values.examples(column, MOST_STATUSES)
            arrived = tuple(text for text in stored if text.lower() in money_words("arrived"))
            if arrived and any(text.lower() in money_words("never arrived") for text in stored):
                came = (OneOf(Field(column), arrived),)
                yield State(index, index + 1, column, came, ("by=status",)).sense(MARKED)


def _partly_paid(marks: Marks, index: int, near: list[Entity]) -> Iterator[Sense]:
    end = marks.end_of(index, phrases("partly paid"))
    if end and not any(value.end == end for value in marks.starting(index, "VALUE")):
        for paid, whole in filter(None, (progress_of(entity, "owed") for entity in near)):
            some = Compare(Field(paid), Operator.GREATER, Literal(0))
            short = Compare(Field(paid), Operator.LESS, Field(whole))
            yield State(index, end, paid, (some, short), ("by=amounts",)).sense(MARKED)


def _past_due(rows: Things, today: dt.date) -> Things | None:
    dues = [a for a in rows.entity.attributes if a.kind is Kind.DATE and "due" in a.words]
    return restrict(rows, [During(Field(dues[0]), None, today)]) if dues else None

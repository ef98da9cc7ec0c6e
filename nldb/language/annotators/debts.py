"""Senses of money that is owed: a column of balances, or the amounts of what is unpaid."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.annotators.state_words import State, phrases
from nldb.language.lexicon import Lexicon
from nldb.language.lifecycles import going_on, is_called, listed, qualifier
from nldb.language.marks import BY_RULE, Marks
from nldb.language.meanings import Term
from nldb.language.measures import is_money, money_of
from nldb.language.senses import Sense
from nldb.language.vocabulary import word_class
from nldb.logic.form import Arithmetic, Compare, Field, Literal, Operation, Operator, Things, Value


def debt_senses(
    marks: Marks, near: list[Entity], lexicon: Lexicon, today: dt.date
) -> Iterator[Sense]:
    for index in range(len(marks.said)):
        end = marks.end_of(index, phrases("debt"))
        if not end or marks.is_in_name(index, end):
            continue
        start = index - (marks.text(index - 1) in phrases("continuity"))
        is_adjective = bool(marks.starting(end, "ENTITY"))
        if marks.text(end) in ("amount", "amounts", "balance", "balances", "money"):
            end += 1
        for entity in near:
            for column, rows, value, how in _debts(entity, lexicon, today):
                if how != "unpaid":
                    some = (Compare(value, Operator.GREATER, Literal(0)),)
                    yield State(start, end, column, some, (f"by=debt-{how}",)).sense()
                if not is_adjective:
                    term, notes = Term(rows, value, adds_up=True), (BY_RULE, f"implied:debt&{how}")
                    yield Sense(start, end, "ATTRIBUTE", term, "takings", notes, column, 0.8)


def _debts(
    entity: Entity, lexicon: Lexicon, today: dt.date
) -> Iterator[tuple[Attribute, Things, Value, str]]:
    """Each way to say how much is owed on a row, with the rows of which it holds."""
    measures = [a for a in entity.attributes if a.kind is Kind.MEASURE]
    names = phrases("debt column")
    for column in measures:
        if is_called(column, names) and not qualifier(column, names | word_class("money")):
            is_plain = is_called(column, names - {"balance", "remaining", "due"})
            yield column, Things(entity), Field(column), "column" if is_plain else "balance"
    paid = [a for a in measures if is_money(a) and "paid" in a.words]
    amounts = [value for value, how in money_of(entity, lexicon) if how.endswith("amount")]
    plain = [value for value, how in money_of(entity, lexicon) if how == "amount"]
    billed = [v for v in plain + amounts if type(v) is Field and v.attribute not in paid]
    billed = [v for v in billed if not is_called(v.attribute, listed("owed endings"))]
    billed.sort(key=lambda value: "total" not in value.attribute.words)
    tests = going_on(entity, "owed", lexicon, today)[:1]
    for amount in billed[:1]:
        rows = Things(entity, tests[0].conditions if tests else ())
        if paid and not paid[0].has_missing and amount in plain:
            rest = Arithmetic(Operation.SUBTRACT, amount, Field(paid[0]))
            yield amount.attribute, rows, rest, "rest"
        elif tests:
            yield amount.attribute, rows, amount, "unpaid"

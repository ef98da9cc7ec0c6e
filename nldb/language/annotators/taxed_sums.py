"""A sum with or without its tax, where one is stored and the other must be worked out."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.marks import BY_RULE, MARKED, Marks
from nldb.language.measures import main_sums, money_words
from nldb.language.senses import Sense, implied_term
from nldb.language.taxes import is_tax, tax_phrase
from nldb.logic.form import Arithmetic, Field, Operation, Value


def taxed_sum_senses(marks: Marks, near: list[Entity]) -> Iterator[Sense]:
    """ "Sales excluding VAT" are not the sales that bore none."""
    found = tax_phrase(tuple(marks.said))
    if found is None or marks.is_in_name(*found[:2]):
        return
    start, end, side = found
    beside = [s for s in marks.senses if s.tag == "takings" and (s.end == start or s.start == end)]
    start, end = min([start, *(s.start for s in beside)]), max([end, *(s.end for s in beside)])
    for entity in near:
        if value := _sum_on_side(entity, side == "with"):
            sense = implied_term(start, end, entity, value, "taxed", "takings")
            yield replace(sense, features=(*sense.features, BY_RULE, MARKED), strength=0.8)


def _sum_on_side(entity: Entity, is_with: bool) -> Value | None:
    taxes = [a for a in entity.attributes if a.kind is Kind.MEASURE and is_tax(a)]
    sums = main_sums(entity)
    if len(taxes) != 1 or len(sums) != 1 or (holds := _holds_tax(sums[0], taxes[0])) is None:
        return None
    if holds == is_with:
        return Field(sums[0])
    operation = Operation.ADD if is_with else Operation.SUBTRACT
    return Arithmetic(operation, Field(sums[0]), Field(taxes[0]))


def _holds_tax(total: Attribute, tax: Attribute) -> bool | None:
    """None where the names do not say."""
    if not money_words("before tax").isdisjoint(total.words):
        return False
    is_part = "of which" in tax.column.lower().replace("_", " ")
    is_whole = not money_words("with tax").isdisjoint(total.words) and "line" not in total.words
    return is_part or is_whole or None

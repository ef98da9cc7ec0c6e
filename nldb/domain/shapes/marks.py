"""Columns that say how other cells count: as deleted, or in which currency or unit."""

from __future__ import annotations

from nldb.domain.model import Attribute, Entity, Kind, Link, Storage
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor
from nldb.words.store import listed_in_order
from nldb.words.units import unit_named

_IDLE = listed_in_order("dates.txt", "of any mark")


def find_deletion_mark(editor: Editor, entity: Entity) -> None:
    for attribute in () if entity.deletion_mark else editor.open_columns(entity):
        rest = [w for w in attribute.words if w not in _IDLE and w not in entity.words]
        if len(rest) == 1 and says(rest, "deletion"):
            is_optional_date = attribute.kind is Kind.DATE and attribute.has_missing
            is_log = attribute.kind is Kind.DATE and (attribute.low or 1971) <= 1970
            if attribute.kind is Kind.FLAG or (is_optional_date and not is_log):
                entity.deletion_mark = attribute
                return


def find_unit_columns(editor: Editor, entity: Entity) -> None:
    for place, attribute in enumerate(entity.attributes):
        is_varied = attribute.storage is Storage.TEXT and attribute.distinct_count > 1
        is_named = says(attribute.words, "unit") and editor.hints.allows(attribute)
        if not (is_varied and is_named) or attribute.unique:
            continue
        units = [unit_named(str(value).strip()) for value in editor.commonest(attribute)]
        is_money = "currency" in attribute.words
        if len({unit or place for place, unit in enumerate(units)}) < 2:
            continue  # "kg" and "KG"
        if is_money or sum(map(bool, units)) > 0.5 * len(units):
            for amount in _amounts(entity, place, is_money):
                amount.unit_column = amount.unit_column or attribute
            for link in editor.domain.links if is_money else ():
                if link.parent is entity and not _has_currency(link.child):
                    _share_currency(link, attribute)


def _has_currency(entity: Entity) -> bool:
    return any("currency" in attribute.words for attribute in entity.attributes)


def _is_money(attribute: Attribute) -> bool:
    unit = unit_named(attribute.unit or "")
    is_converted = (unit and unit.size == 1) or says(attribute.words, "converted")
    return attribute.kind is Kind.MEASURE and says(attribute.words, "money") and not is_converted


def _amounts(entity: Entity, place: int, is_money: bool) -> list[Attribute]:
    if is_money:
        return list(filter(_is_money, entity.attributes))
    beside = entity.attributes[max(place - 1, 0) : place + 2]
    measures = [a for a in beside if a.kind is Kind.MEASURE and not a.unit]
    return [a for a in measures if not says(a.words, "price")][:1]


def _share_currency(link: Link, currency: Attribute) -> None:
    """The balances of an account, and the lines of an invoice, are in its currency."""
    if says(currency.entity.words[-1:], "document") or currency.entity.words[-1] == "account":
        for amount in filter(_is_money, link.child.attributes):
            if amount.unit_column is None:
                amount.unit_column, amount.unit_links = currency, (link,)

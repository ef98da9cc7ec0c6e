"""Goods are counted by the quantities on their lines: "how many lattes" is no count of lines."""

from __future__ import annotations

from nldb.domain.model import Entity, Kind, Step
from nldb.language.lexicon import content_words
from nldb.language.measures import is_money, is_trade, money_words, quantities_of, stock_of
from nldb.language.wording import cue_phrases
from nldb.logic.form import Condition, Field, Function, OneOf, Related, Things
from nldb.logic.sets import follow, is_named
from nldb.parsing.drafts import Expression, Total
from nldb.parsing.grammar import Options
from nldb.parsing.scene import Scene

_OF_THE_PAST = cue_phrases("of the past")


def count_goods(scene: Scene, things: Things, following: str) -> Options[Expression]:
    """Where only a stored value names them, and no word their table."""
    entity = things.entity
    if not things.where or things.best or scene.hint(entity) == "sure":
        return []
    if _has_quantities(entity):
        return _summed(things, "line") if any(map(_picks_goods, things.where)) else []
    if not _is_goods(entity):
        return []
    lines = [
        step
        for step in scene.graph.steps_from(entity)
        if not step.to_one and _has_quantities(step.target)
    ]
    said = [c for c in things.where if type(c) is Related and c.step in lines]
    if said:
        rest = Things(entity, tuple(c for c in things.where if c is not said[0]))
        return _summed(_lines_of(rest, said[0].step, said[0].things), "moved")
    is_one = is_named(things) and any(type(c) is OneOf for c in things.where)
    if is_one and following not in _OF_THE_PAST and (held := _in_stock(scene, things)):
        return held
    sold = [step for step in lines if is_trade(step.target)] or lines
    return _summed(follow(things, (sold[0],)), "named") if is_one and len(sold) == 1 else []


def _in_stock(scene: Scene, goods: Things) -> Options[Expression]:
    """ "How many filters do we have", by their own row or those of their stores."""
    below = [(step,) for step in scene.graph.steps_from(goods.entity) if not step.to_one]
    for rows in (goods, *(follow(goods, path) for path in below)):
        if counts := stock_of(rows.entity):
            return [(Total(Function.SUM, rows, Field(counts[0])), ("count:goods&named",))]
    return []


def _lines_of(goods: Things, step: Step, lines: Things) -> Things:
    return Things(lines.entity, (*follow(goods, (step,)).where, *lines.where))


def _summed(lines: Things, how: str) -> Options[Expression]:
    quantity = Field(quantities_of(lines.entity)[0])
    return [(Total(Function.SUM, lines, quantity), (f"count:goods&{how}",))]


def _has_quantities(entity: Entity) -> bool:
    columns = quantities_of(entity)
    is_bare = bool(columns) and ("quantity" in columns[0].words or is_trade(entity))
    is_listed = any(label.unique for label in entity.labels)
    return is_bare and not is_listed and money_words("untraded").isdisjoint(entity.words[-1:])


def _is_goods(entity: Entity) -> bool:
    is_priced = any(is_money(a) and {"price", "cost"} & {*a.words} for a in entity.attributes)
    is_called = not money_words("goods").isdisjoint(entity.words)
    return (is_priced or is_called) and not is_trade(entity) and not entity.is_person


def _picks_goods(condition: Condition) -> bool:
    match condition:
        case OneOf(Field(column, ())) if column.kind is not Kind.MEASURE:
            return not money_words("goods").isdisjoint(content_words(column.words))
        case Related(step, parents):
            return step.up and bool(parents.where) and _is_goods(parents.entity)
    return False

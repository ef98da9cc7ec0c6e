"""What a column of limits is a limit for: the spending behind "over budget"."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from nldb.domain.inference.audit import is_idle
from nldb.domain.model import Attribute, Kind, Tier
from nldb.language.lexicon import content_words
from nldb.language.meanings import Term
from nldb.language.measures import is_money
from nldb.language.vocabulary import entries
from nldb.logic.form import Field, Things
from nldb.parsing.grammar import Options
from nldb.parsing.scene import Scene, remembered
from nldb.words.morphology import singular


class Pairing(NamedTuple):
    limits: frozenset[str]
    limited: frozenset[str]
    is_for_sum: bool


@cache
def _pairings() -> list[Pairing]:
    return [
        Pairing(frozenset(key.lstrip("+").split()), frozenset(text.split()), key[0] == "+")
        for key, text in entries("limits.txt")
    ]


def _words(column: Attribute) -> set[str]:
    return {singular(word) for word in content_words(column.words)}


@remembered
def limited_by(scene: Scene, limit: Attribute) -> Options[Term]:
    """Columns of the limit's own table or of its children. Those that add up are to be summed."""
    own = _words(limit)
    pairings = [pairing for pairing in _pairings() if pairing.limits & own]
    if not pairings or limit.kind is not Kind.MEASURE:
        return []
    limiting = {word for pairing in pairings for word in pairing.limits}
    children = (step.target for step in scene.graph.steps_from(limit.entity) if not step.up)
    tables = dict.fromkeys([limit.entity, *(e for e in children if e.tier is Tier.ORIGINAL)])
    options: Options[Term] = []
    for column in (column for table in tables for column in table.attributes):
        words, is_own = _words(column), column.entity is limit.entity
        if not _is_commensurate(column, limit) or words & limiting or is_idle(column):
            continue
        paired = [pairing for pairing in pairings if pairing.limited & words]
        is_namesake = bool(words & own - {*limit.entity.words})
        if paired or (is_namesake and is_own):
            is_summed = not is_own and any(pairing.is_for_sum for pairing in paired)
            features = (
                f"limit:paired={bool(paired)}",
                f"limit:namesake={is_namesake}",
                f"limit:own={is_own}",
                f"limit:hint={scene.hint(column)}",
            )
            term = Term(Things(column.entity), Field(column), adds_up=is_summed)
            options.append((term, features))
    return scene.best(options, 2)


def _is_commensurate(column: Attribute, limit: Attribute) -> bool:
    if column.kind is not Kind.MEASURE or not column.entity.row_count:
        return False
    if column.unit and limit.unit:
        return column.unit == limit.unit
    if is_money(limit):
        return not column.unit or is_money(column)
    # A bare "target" may be one for money, but a reorder level or a number of hours is not.
    is_bare = any(
        pairing.limits & _words(limit) and "amount" in pairing.limited for pairing in _pairings()
    )
    return not is_money(column) or (is_bare and not limit.unit)

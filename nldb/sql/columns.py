"""The columns of one table in a SELECT, stored or computed."""

from __future__ import annotations

from sqlalchemy import and_, true

from nldb.domain.model import Attribute, Computed
from nldb.domain.shapes.spelling import LOOKED_UP, Subquery, key_name
from nldb.sql.block import Block
from nldb.sql.elements import Expression, Reference, Template


class TableColumns:
    def __init__(self, block: Block, alias: str) -> None:
        self._block, self._alias = block, alias
        self._looked_up: dict[tuple[str, tuple[str, ...]], Expression] = {}

    def __call__(self, attribute: Attribute) -> Expression:
        computed = attribute.computed
        if computed is None:
            return Reference(self._alias, attribute.column)
        slots: list[Expression] = [Reference(self._alias, name) for name in computed.columns]
        if computed.look_up:
            wanted = computed.look_up, computed.keys
            if wanted not in self._looked_up:
                self._looked_up[wanted] = self._join(attribute.column, computed)
            slots.append(self._looked_up[wanted])
        return slots[0] if computed.pattern == "{0}" else Template(computed.pattern, *slots)

    def _join(self, name: str, computed: Computed) -> Expression:
        alias = self._block.aliases.take(f"{self._alias}_{name}")
        same = (
            Reference(alias, key_name(place)) == Reference(self._alias, key)
            for place, key in enumerate(computed.keys)
        )
        on = and_(true(), *same)
        self._block.add(lambda: Subquery(computed.look_up).alias(alias), on, outer=True)
        return Reference(alias, LOOKED_UP)

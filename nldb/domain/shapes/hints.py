"""What a domain file says of the shape of the data, before anything is inferred."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from nldb.domain.model import Attribute, Entity

if TYPE_CHECKING:
    from nldb.domain.shapes.editor import Editor


def _only_infer(_: Editor, steps: Iterator[object]) -> None:
    list(steps)


@dataclass(frozen=True)
class Hints:
    """Its `repr` is part of the key under which a domain is cached. Names are case-folded."""

    as_stored: tuple[str, ...] = ()  # tables and `table.column`s in which no shape is sought
    mentioned: tuple[str, ...] = ()  # the `table.column`s that the file names, which must remain
    pinned: tuple[str, ...] = ()  # those that it needs to remain in their own table
    in_formulas: tuple[str, ...] = ()  # the tables that its formulas name
    trimmed: tuple[str, ...] = ()  # the tables of which it may hide some columns
    declarations: str = ""  # as they are written
    # Makes what declarations it can, and again after each of the steps of inference given to it.
    declare: Callable[[Editor, Iterator[object]], None] = field(default=_only_infer, repr=False)

    def allows(self, attribute: Attribute) -> bool:
        if not self.as_stored:
            return True
        table, column = attribute.place
        names = (table, f"{table}.{column}", attribute.entity.table, repr(attribute))
        return not any(name.casefold() in self.as_stored for name in names)

    def mentions(self, attribute: Attribute) -> bool:
        return ".".join(attribute.place).casefold() in self.mentioned

    def has_formula_on(self, entity: Entity) -> bool:
        return entity.table.casefold() in self.in_formulas

    def trims(self, entity: Entity) -> bool:
        return entity.table.casefold() in self.trimmed

    def pins(self, attribute: Attribute) -> bool:
        return ".".join(attribute.place).casefold() in self.pinned or not self.allows(attribute)

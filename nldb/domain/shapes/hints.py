"""What a domain file says of the shape of the data, before anything is inferred."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from nldb.domain.model import Attribute

if TYPE_CHECKING:
    from nldb.domain.shapes.editor import Editor


@dataclass(frozen=True)
class Hints:
    """Its `repr` is part of the key under which a domain is cached."""

    as_stored: tuple[str, ...] = ()  # tables and `table.column`s in which no shape is sought
    mentioned: tuple[str, ...] = ()  # the `table.column`s that the file names, which must remain
    pinned: tuple[str, ...] = ()  # those that it needs to remain in their own table
    declarations: str = ""  # as they are written
    declare: Callable[[Editor], None] = field(default=lambda _: None, repr=False)

    def allows(self, attribute: Attribute) -> bool:
        table, column = attribute.place
        return table not in self.as_stored and f"{table}.{column}" not in self.as_stored

    def mentions(self, attribute: Attribute) -> bool:
        return ".".join(attribute.place) in self.mentioned

    def pins(self, attribute: Attribute) -> bool:
        return ".".join(attribute.place) in self.pinned or not self.allows(attribute)

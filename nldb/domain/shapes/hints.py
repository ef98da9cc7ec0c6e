"""What a domain file says of the shape of the data, before anything is inferred."""

from __future__ import annotations

from dataclasses import dataclass

from nldb.domain.model import Attribute


@dataclass(frozen=True)
class Hints:
    as_stored: tuple[str, ...] = ()  # tables and `table.column`s in which no shape is sought
    mentioned: tuple[str, ...] = ()  # the `table.column`s that the file names, which must stay

    def allows(self, attribute: Attribute) -> bool:
        table, column = attribute.place
        return table not in self.as_stored and f"{table}.{column}" not in self.as_stored

    def mentions(self, attribute: Attribute) -> bool:
        return ".".join(attribute.place) in self.mentioned

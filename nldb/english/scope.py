"""What a value or condition is said about."""

from __future__ import annotations

from typing import NamedTuple, Protocol

from nldb.domain.model import Entity
from nldb.english.names import Names
from nldb.english.phrase import Phrase
from nldb.logic.form import Condition, Groups, Query, Set


class Voice(Protocol):
    """The way back from values and conditions to the sets and queries that they hold."""

    names: Names
    casual: bool  # "in Brazil" and "in 2024" will do, as an exact restatement stands beside them

    def clauses(self, conditions: tuple[Condition, ...], scope: Scope) -> str: ...

    def inner_set(self, members: Set) -> Phrase: ...

    def inner_query(self, query: Query) -> Phrase: ...


class Scope(NamedTuple):
    voice: Voice
    members: Set
    plural: bool = True
    rows_said: bool = False  # the words around a group's figure say what rows it is a figure of

    @property
    def entity(self) -> Entity:
        return self.members.entity

    @property
    def names(self) -> Names:
        return self.voice.names

    @property
    def are(self) -> str:
        return "are" if self.plural else "is"

    @property
    def have(self) -> str:
        return "have" if self.plural else "has"

    @property
    def their(self) -> str:
        is_person = self.entity.is_person and not isinstance(self.members, Groups)
        return "their" if self.plural or is_person else "its"

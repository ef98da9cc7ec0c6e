"""What a logical form is made of, gathered in one walk."""

from __future__ import annotations

from collections import Counter
from functools import cached_property

from nldb.domain.model import Attribute, Entity, Link, Step
from nldb.language.lexicon import Lexicon
from nldb.logic.form import (
    Aggregate,
    Arithmetic,
    Field,
    Matches,
    OneOf,
    Query,
    Thing,
)
from nldb.logic.node import walk


class Outline:
    def __init__(self, form: Query, lexicon: Lexicon) -> None:
        self.form, self._lexicon = form, lexicon
        self.parts: dict[Entity | Attribute | Link, None] = {}
        self.nodes: Counter[str] = Counter()
        self.stored: set[str] = set()
        self.items = list(walk(form))
        for item in self.items:
            if type(item) is Step:
                self.parts.update({item.link: None, item.source: None, item.target: None})
            elif type(item) is Attribute:
                self.parts.update({item: None, item.entity: None})
            elif type(item) is Entity:
                self.parts[item] = None
            elif type(item) is Aggregate:
                self.nodes.update(("Aggregate", item.function))
            elif type(item) is Arithmetic:
                self.nodes.update(("Arithmetic", item.operation.name))
            elif type(item) is OneOf:
                self.nodes["OneOf" if len(item.options) == 1 else "AnyOf"] += 1
                self.stored.update(str(option).casefold() for option in item.options)
            else:
                self.nodes[type(item).__name__] += 1
                if type(item) is Matches:
                    self.stored.add(item.text.casefold())

    @cached_property
    def entities(self) -> list[Entity]:
        return [part for part in self.parts if type(part) is Entity]

    @cached_property
    def attributes(self) -> list[Attribute]:
        return [part for part in self.parts if type(part) is Attribute]

    @cached_property
    def shown(self) -> list[Attribute]:
        shown: list[Attribute] = []
        for item in walk(self.form.outputs):
            shown += item.entity.shown if type(item) is Thing else ()
            shown += [item.attribute] if type(item) is Field else ()
        return shown

    @cached_property
    def words(self) -> set[str]:
        """The words of every name in the form, and of the keys that it joins on."""
        keys = [c for link in self.parts if type(link) is Link for c in link.child_columns]
        parts = (*self.parts, *self.shown, *keys)
        return {word for part in parts for word in self._lexicon.words_of.get(part, ())}

    def refers_to_own_table(self, column: Attribute) -> bool:
        steps = self._lexicon.graph.steps_from(column.entity)
        return any(s.target is column.entity and column in s.link.child_columns for s in steps)

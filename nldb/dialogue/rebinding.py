"""Carry forms over to the domain that was read after the database changed."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from nldb.dialogue.context import Context, Run, Turn
from nldb.domain.model import Attribute, Entity, Link, Step
from nldb.domain.text import fold
from nldb.language.lexicon import Lexicon
from nldb.logic.form import Field, OneOf

_T = TypeVar("_T")


class GoneError(LookupError):
    """A form has a table, column or link that the database has lost, or now reads otherwise."""


class Rebinder:
    def __init__(self, lexicon: Lexicon) -> None:
        self._domain, self._values = lexicon.domain, lexicon.values

    def context(self, context: Context, run: Run) -> Context:
        """A turn that no longer makes sense is forgotten, and so are those before it."""
        turns = []
        with suppress(GoneError):
            for turn in context.turns:
                form = self.rebound(turn.form)
                turns.append(turn if form is turn.form else Turn(form, run, turn.events))
        chosen, settled = self._each(context.chosen), self._each(context.settled)
        return Context(tuple(turns), chosen, settled, is_provisional=context.is_provisional)

    def rebound(self, tree: _T) -> _T:
        """The very same tree if it is of this domain already."""
        found: _T = self._rebound(tree)
        return found

    def _rebound(self, tree: Any) -> Any:
        if isinstance(tree, Entity | Attribute | Link):
            try:
                return self.parts[identity_of(tree)]
            except KeyError:
                raise GoneError from None
        if isinstance(tree, Step):
            link = self.rebound(tree.link)
            if link is not tree.link and tree.to_one and not Step(link, tree.up).to_one:
                raise GoneError
            return tree if link is tree.link else Step(link, tree.up)
        names = getattr(tree, "_node_fields", ())
        old = tree if type(tree) is tuple else [getattr(tree, name) for name in names]
        new = tuple(map(self._rebound, old))
        if all(now is before for now, before in zip(new, old, strict=True)):
            return tree
        made = new if type(tree) is tuple else type(tree)(*new)
        return self._in_every_spelling(made) if isinstance(made, OneOf) else made

    def _in_every_spelling(self, test: OneOf) -> OneOf:
        if not isinstance(test.value, Field):
            return test
        phrases = [fold(option) for option in test.options if isinstance(option, str)]
        wanted = {str(option).strip().casefold() for option in test.options}
        spellings = (
            stored
            for hits in self._values.exact(phrases).values()
            for hit in hits
            for stored in hit.stored
            if hit.attribute is test.value.attribute and stored.strip().casefold() in wanted
        )
        return replace(test, options=tuple(dict.fromkeys((*test.options, *spellings))))

    def _each(self, remembered: dict[str, _T]) -> dict[str, _T]:
        kept = {}
        for phrase, tree in remembered.items():
            with suppress(GoneError):
                kept[phrase] = self.rebound(tree)
        return kept

    @cached_property
    def parts(self) -> dict[object, Entity | Attribute | Link]:
        entities = self._domain.entities
        attributes = (attribute for entity in entities for attribute in entity.attributes)
        parts: list[Entity | Attribute | Link] = [*entities, *attributes, *self._domain.links]
        return {identity_of(part): part for part in parts}


def identity_of(part: Entity | Attribute | Link) -> object:
    if isinstance(part, Entity):
        return part.table
    if isinstance(part, Attribute):
        return part.entity.table, part.column, part.is_numeric, part.is_temporal
    return tuple((it.entity.table, it.column) for it in (*part.child_columns, *part.parent_columns))

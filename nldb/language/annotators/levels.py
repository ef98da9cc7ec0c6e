"""Words for the levels of a tree: its roots, its leaves, and all that has a parent."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nldb.domain.model import Entity, Step
from nldb.language.lexicon import Lexicon
from nldb.language.marks import Marks
from nldb.language.senses import Sense, Target
from nldb.logic.form import Not, Related, Things
from nldb.words.morphology import is_plural, singular

_LEVELS = {
    "top": ("top level", "toplevel", "root", "root level", "first level", "highest level"),
    "below": ("sub", "child", "nested"),
    "leaf": ("leaf", "leaf level", "bottom level", "lowest level"),
}


def level_senses(marks: Marks, lexicon: Lexicon) -> Iterator[Sense]:
    """ "Top-level categories" have no parent, and "subcategories" have one."""
    for start, text in enumerate(marks.said):
        for level, phrases in _LEVELS.items():
            end = marks.end_of(start, phrases)
            for noun in marks.starting(end, "ENTITY", strength=0.5) if end else ():
                for things in _at_level(noun.target, level, lexicon):
                    features = (f"tree:{level}", *noun.features)
                    yield replace(noun, start=start, meaning=things, features=features)
        if text.startswith("sub") and singular(text) not in lexicon.names:
            tag, features = f"entity-{'plural' * is_plural(text)}", ("tree:below", "ENTITY:whole")
            for name in lexicon.names.get(singular(text[3:]), ()):
                for things in _at_level(name.target, "below", lexicon):
                    yield Sense(start, start + 1, "ENTITY", things, tag, features, name.target)


def _at_level(entity: Target | None, level: str, lexicon: Lexicon) -> Iterator[Things]:
    if isinstance(entity, Entity):
        for link, up in lexicon.graph.steps_from(entity):
            if up and link.parent is entity and "parent" in link.role:
                linked = Related(Step(link, level != "leaf"), Things(entity))
                yield Things(entity, (linked if level == "below" else Not(linked),))

"""The two ways through a bill of materials: "what goes into a stool", "what uses dowels"."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.model import Entity, Link, Step, Tier
from nldb.domain.paths import LinkGraph
from nldb.language.marks import Marks
from nldb.language.meanings import Has
from nldb.language.senses import Sense
from nldb.language.vocabulary import phrase_class
from nldb.logic.form import Things
from nldb.logic.sets import relate

_ARTICLES = phrase_class("assemblies.txt", "article")
_LONGEST_CUE = 3  # words


def assembly_senses(marks: Marks, graph: LinkGraph) -> Iterator[Sense]:
    for value in marks.senses:
        if value.terminal != "VALUE" or value.strength < 0.85 or value.is_guess:
            continue
        named = value.meaning.things if isinstance(value.meaning, Has) else None
        if not isinstance(named, Things) or not (ends := _ends(named.entity, graph)):
            continue
        whole, part = ends
        parts = relate((Step(part, False), Step(whole, True)), named)
        wholes = relate((Step(whole, False), Step(part, True)), named)
        first = value.start - (marks.text(value.start - 1) in _ARTICLES)
        columns = (s for s in marks.senses if s.terminal == "ATTRIBUTE" and s.end == first - 1)
        if marks.text(first - 1) in ("of", "from") and any(
            s.target is value.target for s in columns
        ):
            continue  # "made of steel" names the thing's own material
        for cue, things in (("parts of", parts), ("go into", parts), ("hold", wholes)):
            for start in range(max(0, first - _LONGEST_CUE), first):
                if " ".join(marks.said[start:first]) in _phrases(cue):
                    yield _sense(start, value.end, things, is_noun=cue == "parts of")
        for cue, things in (("made of", parts), ("held by", wholes)):
            end = marks.end_of(value.end, _phrases(cue))
            if end and not "".join(marks.said[end:]).isalnum():
                yield _sense(value.start, end, things, is_noun=True)


def _sense(start: int, end: int, things: Things, is_noun: bool) -> Sense:
    features = ("implied:assembly",)
    if is_noun:
        return Sense(start, end, "ENTITY", things, "entity-plural", features, things.entity)
    return Sense(start, end, "FLAG", Has(things), "flag", features, things.entity)


def _ends(entity: Entity, graph: LinkGraph) -> tuple[Link, Link] | None:
    """The links to the whole and to the part, of a table that pairs this one's rows so."""
    links = [s.link for s in graph.steps_from(entity) if not s.up and s.target is not entity]
    for part in links:
        if " ".join(part.role) in _phrases("part") and part.child.tier is Tier.ORIGINAL:
            twins = [link for link in links if link.child is part.child and link is not part]
            if len(twins) == 1 and " ".join(twins[0].role) in _phrases("whole") | {""}:
                return twins[0], part
    return None


def _phrases(name: str) -> frozenset[str]:
    return phrase_class("assemblies.txt", name)

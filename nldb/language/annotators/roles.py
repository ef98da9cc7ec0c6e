"""Roles that their neighbours turn round or vouch for: "her reports", "out of Oslo"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nldb.domain.model import Entity, Link, Step
from nldb.language.annotators.assemblies import assembly_senses
from nldb.language.lexicon import Lexicon
from nldb.language.marks import Marks
from nldb.language.meanings import Has, Role
from nldb.language.senses import Sense
from nldb.language.vocabulary import word_class
from nldb.language.wording import cue_phrases
from nldb.logic.form import Related, Things

_WAYS = {"out of": "from", "ex": "from", "into": "to", "towards": "to"}
_HAVING = ("has", "have", "had", "having", "with", "without", "no")
_BEFORE_VALUE = "way:before-value"


def with_roles(
    named: list[Sense], marks: Marks, near: list[Entity], lexicon: Lexicon
) -> list[Sense]:
    links = [it.link for e in near for it in lexicon.graph.steps_from(e) if it.up and it.link.role]
    below = [(link, sense) for link in links for sense in _subordinates(link, marks)]

    def is_turned(sense: Sense) -> bool:
        """Somebody's reports are not their manager."""
        return any(
            sense.target in (link, *link.child_columns)
            for link, it in below
            if it.start <= sense.start and sense.end <= it.end
        )

    kept = [_vouched(sense, marks) for sense in named if not is_turned(sense)]
    kept += assembly_senses(marks, lexicon.graph)
    return [*kept, *(sense for _, sense in below), *_ways(links, marks)]


def _subordinates(link: Link, marks: Marks) -> Iterator[Sense]:
    roles = {word.removesuffix("s") for word in link.role}
    if link.child is not link.parent or word_class("superior").isdisjoint(roles):
        return
    for start in range(len(marks.said)):
        end = marks.end_of(start, cue_phrases("subordinates"))
        if end is None or marks.text(start - 1) == "direct" or "to" in marks.said[end : end + 2]:
            continue
        rivals = (s for s in marks.senses if s.start <= start < s.end and s.strength >= 0.9)
        if all(s.target in (None, link, *link.child_columns) or _is_person(s) for s in rivals):
            features = ("role:subordinates",)
            if marks.text(start - 1 - (marks.text(start - 1) in ("a", "any"))) in _HAVING:
                having = Has(Things(link.parent, (Related(Step(link, False), Things(link.child)),)))
                yield Sense(start, end, "FLAG", having, "flag", features, link)
            else:
                yield Sense(start, end, "SUBORDINATES", link, "entity-plural", features, link.child)


def _is_person(sense: Sense) -> bool:
    return isinstance(sense.target, Entity) and sense.target.is_person


def _vouched(sense: Sense, marks: Marks) -> Sense:
    is_sure = sense.terminal == "ROLE" and sense.tag == "way" and _has_value_at(marks, sense.end)
    return replace(sense, features=(*sense.features, _BEFORE_VALUE)) if is_sure else sense


def _has_value_at(marks: Marks, index: int) -> bool:
    return bool(marks.starting(index + (marks.text(index) == "the"), "VALUE"))


def _ways(links: list[Link], marks: Marks) -> Iterator[Sense]:
    for start in range(len(marks.said)) if links else ():
        if (end := marks.end_of(start, _WAYS)) and _has_value_at(marks, end):
            way = _WAYS[" ".join(marks.said[start:end])]
            features = ("implied:way-role", _BEFORE_VALUE)
            for link in (it for it in links if word_class(way).intersection(it.role)):
                yield Sense(start, end, "ROLE", Role(link, "object"), "way", features, link, 0.5)

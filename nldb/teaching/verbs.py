"""Verbs and prepositions: the path from a subject to an object."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from nldb.domain.model import Entity, Path, Step, Words
from nldb.domain.paths import reverse
from nldb.language.lexicon import Lexicon, Taught
from nldb.language.meanings import Verb
from nldb.language.vocabulary import word_class
from nldb.teaching.file import DomainFile, listed
from nldb.teaching.naming import Names, base_form, look_up, spelt
from nldb.teaching.overrides import link_from
from nldb.teaching.routes import choice_between, rivals, ways
from nldb.teaching.yamlfile import Node
from nldb.words.dictionary import part_of_speech

VERB_SETTINGS = ("subject", "object", "via")


class Use(NamedTuple):
    verbs: Node
    place: Node
    path: Path
    doubts: list[str]


def verb_uses(file: DomainFile, lexicon: Lexicon) -> Iterator[Use]:
    names = Names(lexicon.domain)
    for key, uses in file.entries("verbs"):
        if not uses.items():
            raise key.mistake("a verb needs a 'subject' and an 'object'.")
        for use in uses.items():
            doubts: list[str] = []
            yield Use(key, use, _path(use, lexicon, names, doubts), doubts)


def verb_senses(uses: list[Use]) -> Iterator[tuple[Words, Taught]]:
    paths: dict[Words, list[Path]] = {}
    for use in uses:
        for verb in listed(use.verbs):
            paths.setdefault(base_form(" ".join(spelt(verb))), []).append(use.path)
    for phrase, found in (_bare_verbs(paths) | paths).items():
        for path in found:
            yield phrase, Taught("VERB", Verb(path), path[0].link)


def _bare_verbs(paths: dict[Words, list[Path]]) -> dict[Words, list[Path]]:
    """A preposition may stand apart from its verb: "the states through which it flows".

    That is no help where only the preposition tells two verbs apart, as in "fly to", "fly from".
    """
    bare: dict[Words, list[list[Path]]] = {}
    for (verb, *rest), found in paths.items():
        is_verb = part_of_speech(verb) in ("verb", "noun")
        if is_verb and len(rest) == 1 and rest[0] in word_class("link"):
            bare.setdefault((verb,), []).append(found)
    return {verb: uses[0] for verb, uses in bare.items() if all(use == uses[0] for use in uses)}


def _path(use: Node, lexicon: Lexicon, names: Names, doubts: list[str]) -> Path:
    settings = use.fields(VERB_SETTINGS, required=("subject", "object"))
    start, before = _end(settings["subject"], lexicon, names)
    end, after = _end(settings["object"], lexicon, names)
    middle = () if start is end else _between(start, end, use, lexicon, names, doubts)
    if not (path := reverse(before) + middle + after):
        raise use.mistake(
            f"subject and object are both '{start.table}': name the link's column for one of them."
        )
    return path


def _end(node: Node, lexicon: Lexicon, names: Names) -> tuple[Entity, Path]:
    """A table stands for its rows, and a link's column for the rows that it points to."""
    if "," not in node.text():
        named = look_up(node, {**names.columns, **names.tables}, "table or column")
        if isinstance(named, Entity):
            return named, ()
    link = link_from(node, lexicon.domain, names)
    return link.child, (Step(link, True),)


def _between(
    start: Entity, end: Entity, use: Node, lexicon: Lexicon, names: Names, doubts: list[str]
) -> Path:
    setting = use.fields(VERB_SETTINGS).get("via")
    ends = [_end(name, lexicon, names) for name in listed(setting)] if setting else []
    via = [steps[0].link if steps else table for table, steps in ends]
    found = ways(lexicon.graph, start, end, via)
    if not found:
        raise use.mistake(f"no links lead from {start!r} to {end!r}{' that way' * bool(via)}.")
    if len(found) > 1:
        raise use.mistake(choice_between(found))
    if not via and (others := rivals(lexicon.graph, found[0])):
        doubts.append(choice_between(found + others))
    return found[0]

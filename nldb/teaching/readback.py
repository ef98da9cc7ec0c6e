"""What each entry of a domain file was understood as, a line for each."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.model import Attribute, Entity, Link
from nldb.domain.shapes.quantities import numbers_of
from nldb.errors import Error
from nldb.logic.form import Things
from nldb.teaching.definitions import query_for
from nldb.teaching.file import DomainFile, listed
from nldb.teaching.naming import Names
from nldb.teaching.overrides import is_scale, scale_name
from nldb.teaching.stored import value_groups
from nldb.teaching.verbs import verb_uses
from nldb.teaching.vocabulary import Vocabulary
from nldb.teaching.yamlfile import Node


def read_back(file: DomainFile, vocabulary: Vocabulary) -> Iterator[str]:
    lexicon, restate = vocabulary.responder.lexicon, vocabulary.responder.restater.restate
    names = Names(lexicon.domain)
    for entity in vocabulary.filters:
        yield f"{entity!r}: only {restate(query_for(Things(entity, entity.standing)))}"
    for key, settings in file.entries("tables"):
        for entity in names.tables_in(key):
            yield from _synonyms(settings, "name", f"the table {entity!r}")
    for key, settings in file.entries("columns"):
        for attribute in names.columns_in(key):
            yield from _synonyms(settings, "name", f"the column {attribute!r}")
    for key, settings in file.entries("links"):
        if settings.kind == "mapping":
            yield from _synonyms(settings, "role", f"the row that {key.text()} points to")
    for phrases, _, meaning in value_groups(file, lexicon):
        yield f"{_joined(listed(phrases))}: {restate(query_for(meaning))}"
    for use in verb_uses(file, lexicon):
        verbs, path = listed(use.verbs), use.path
        links = ", ".join(repr(step.link) for step in path)
        subject, target = _end(path[0].source, path[0].link, path[0].up), path[-1].target
        said = f"{subject} {verbs[0].text()} {_end(target, path[-1].link, not path[-1].up)}"
        yield f"{_joined(verbs)}: {said}, by {links}"
    for key, measures in file.entries("adjectives"):
        if is_scale(key, measures, names):
            yield from (_scale(key, numbers_of(names.column(it))) for it in listed(measures))
    for definition in vocabulary.definitions:
        yield f"{', '.join(definition.phrases)}: {vocabulary.restatement(definition)}"


def open_choices(file: DomainFile, vocabulary: Vocabulary) -> Iterator[Error]:
    """A mistake for each entry that takes one of several ways between two tables unasked."""
    for use in verb_uses(file, vocabulary.responder.lexicon):
        yield from (use.place.mistake(f"in '{use.verbs.text()}', {it}") for it in use.doubts)
    for definition, doubts in vocabulary.doubts.items():
        yield from map(definition.mistake, dict.fromkeys(doubts))


def _joined(words: list[Node]) -> str:
    return ", ".join(word.text() for word in words)


def _synonyms(settings: Node, naming: str, meaning: str) -> Iterator[str]:
    given = [settings]
    if settings.kind == "mapping":
        given = [words for key, words in settings.pairs() if key.text() in (naming, "synonyms")]
    if words := [word for node in given if node.value for word in listed(node)]:
        yield f"{_joined(words)}: {meaning}"


def _end(table: Entity, link: Link, is_child: bool) -> str:
    """With its role, which shows the direction where both ends are one table."""
    return f"{table!r} (as {' '.join(link.role)})" if link.role and not is_child else repr(table)


def _scale(adjectives: Node, column: Attribute) -> str:
    ends = ("late", "early") if column.is_temporal else ("high", "low")
    sides = [listed(adjectives.holding(side)) for side in adjectives.text().split("/", 1)]
    said = [ends[not column.scales[scale_name(side[0])]] for side in sides if side]
    return f"{'/'.join(_joined(side) for side in sides if side)}: {'/'.join(said)} {column!r}"

"""Find the table or column that a domain file names, or say what it may have meant."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeVar

from nldb.domain.model import Attribute, Domain, Entity, Words
from nldb.errors import Error
from nldb.language.tokens import tokenize
from nldb.teaching.file import listed
from nldb.teaching.yamlfile import Node, nearest
from nldb.words.morphology import lemmas, singular

T = TypeVar("T")


class MistakeError(Error):
    """A fault whose place in a file, if it has one, is added by whoever knows it."""


def find(name: str, known: Mapping[str, T]) -> T | None:
    """By the exact name, or else in any letter case."""
    if name in known:
        return known[name]
    return next((it for key, it in known.items() if key.casefold() == name.casefold()), None)


def look_up(node: Node, known: Mapping[str, T], sort: str) -> T:
    found = find(node.text(), known)
    if found is None:
        raise node.mistake(missing(node.text(), known, sort))
    return found


def missing(name: str, known: Mapping[str, object], sort: str) -> str:
    return f"there is no {sort} '{name}'.{nearest(name, known)}"


class Names:
    """The tables and `table.column`s that can be asked about."""

    def __init__(self, domain: Domain) -> None:
        self.tables = {entity.table: entity for entity in domain.entities}
        self.columns = {repr(a): a for entity in domain.entities for a in entity.attributes}
        for attribute in list(self.columns.values()):  # a sheet's column may have moved to a thing
            self.columns.setdefault(stored_name(attribute), attribute)

    def table(self, node: Node) -> Entity:
        return look_up(node, self.tables, "table")

    def column(self, node: Node) -> Attribute:
        return look_up(node, self.columns, "column")

    def tables_in(self, node: Node) -> list[Entity]:
        return list(map(self.table, _parts(node, self.tables)))

    def columns_in(self, node: Node) -> list[Attribute]:
        return list(map(self.column, _parts(node, self.columns)))

    def own_column(self, node: Node, entity: Entity) -> Attribute:
        own = {attribute.column: attribute for attribute in entity.attributes}
        found = find(node.text(), {repr(attribute): attribute for attribute in own.values()})
        return found or look_up(node, own, f"{entity.table} column")


def stored_name(attribute: Attribute) -> str:
    """As `table.column`, where the database has it."""
    return ".".join(attribute.place) if has_stored_name(attribute) else repr(attribute)


def has_stored_name(attribute: Attribute) -> bool:
    """Also if some of its cells are read as missing."""
    return attribute.computed is None or attribute.computed.columns == (attribute.column,)


def _parts(key: Node, known: Mapping[str, object]) -> list[Node]:
    """A key lists names with commas, unless it is one name that holds a comma."""
    return [key] if find(key.text(), known) else listed(key) or [key]


def words_in(phrase: str) -> Words:
    return tuple(token.word for token in tokenize(phrase))


def base_form(phrase: str) -> Words:
    """The words of a phrase as the lexicon matches them, whatever their number."""
    return tuple(
        singular(word) if singular(word) in lemmas(word) else word for word in words_in(phrase)
    )


def mentions(text: str, phrase: Words) -> bool:
    """Whether a text holds a phrase that is in its base form."""
    forms = [{word, *lemmas(word)} for word in words_in(text)]
    return any(
        all(word in forms[start + offset] for offset, word in enumerate(phrase))
        for start in range(len(forms) - len(phrase) + 1)
    )


def spelt(node: Node) -> Words:
    """The words of a name that the file gives."""
    words = words_in(node.text())
    if not any(word[:1].isalnum() for word in words):
        raise node.mistake(f"expected a word or phrase, not '{node.text()}'.")
    return words

"""A first domain file: what nldb inferred, as comments to correct and switch on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from nldb.domain.model import Attribute, Domain, Entity, Kind
from nldb.domain.values.index import ValueIndex
from nldb.teaching.saving import scalar
from nldb.words.dictionary import is_word

TABLES_LISTED = 12
ITEMS_LISTED = 5


def starting_file(domain: Domain, values: ValueIndex, examples: Sequence[str]) -> str:
    """As it is written it changes nothing, so the file never pins a guess."""
    main = sorted(domain.entities, key=lambda entity: (entity.is_junction, -entity.row_count))
    columns = [attribute for entity in main for attribute in entity.attributes]
    measures = [attribute for attribute in columns if attribute.kind is Kind.MEASURE]
    tables = [f"{scalar(e.table)}: {{{_inferred(e)}}}" for e in main[:TABLES_LISTED]]
    lines = [
        "# Words for nldb. Write only what the database cannot say, then run `nldb check`.",
        "# To use a line that begins with '# ' under a heading, remove the '# ' and edit it.",
        "version: 1",
        "# fiscal_year_starts: April",
        "# hide: [table, table.column]",
        *_section("tables", "As inferred. Add `synonyms: [word, word]` inside the braces.", tables),
        *_section("columns", "A better name, synonyms or a unit.", _columns(columns, measures)),
        *_section("values", "Your words for stored values.", _values(columns, values)),
        *_section(
            "links",
            "Missing links. Any below are guesses: see that they are right.",
            _links(domain),
        ),
        *_section("verbs", "Who does what to whom.", _verbs(domain)),
        *_section(
            "adjectives",
            "The word for a high value, then for a low one.",
            [f"big/small: {_named(attribute)}" for attribute in measures[:1]],
        ),
        *_section("definitions", "In English, or a formula after '='.", _definitions(measures)),
        "",
        "# Offered as suggestions, and run by `nldb check`.",
        "examples:",
        *(f"  - {scalar(question)}" for question in examples[:3]),
    ]
    return "\n".join(lines) + "\n"


def _section(heading: str, advice: str, entries: Iterable[str]) -> list[str]:
    return ["", f"# {advice}", f"{heading}:", *(f"  # {entry}" for entry in entries)]


def _named(*attributes: Attribute) -> str:
    return scalar(", ".join(map(repr, attributes)))


def _inferred(entity: Entity) -> str:
    parts = [f"name: {scalar(entity.name)}"]
    if entity.labels:
        parts.append(f"label: [{', '.join(scalar(label.column) for label in entity.labels)}]")
    if entity.default_date:
        parts.append(f"date: {scalar(entity.default_date.column)}")
    return ", ".join(parts)


def _columns(columns: list[Attribute], measures: list[Attribute]) -> Iterator[str]:
    """Names that could not be read as English come first."""
    obscure = [a for a in columns if not all(is_word(w) or w.isdigit() for w in a.words)]
    for attribute in obscure[:ITEMS_LISTED] or measures[:1]:
        unit = f", unit: {attribute.unit}" if attribute.unit else ""
        yield f"{_named(attribute)}: {{name: {scalar(attribute.name)}, synonyms: []{unit}}}"


def _values(columns: list[Attribute], values: ValueIndex) -> Iterator[str]:
    for attribute in columns:
        if attribute.kind is Kind.CATEGORY and (stored := values.examples(attribute, 2)):
            yield f"{_named(attribute)}: {{usual: [{', '.join(map(scalar, stored))}]}}"
            return


def _links(domain: Domain) -> Iterator[str]:
    guessed = [link for link in domain.links if not link.declared]
    for link in guessed[:TABLES_LISTED]:
        yield f"{_named(*link.child_columns)}: {{to: {_named(*link.parent_columns)}}}"


def _verbs(domain: Domain) -> Iterator[str]:
    for link in domain.links[:1]:
        subject, key = scalar(link.child.table), _named(*link.child_columns)
        yield f"belong to: {{subject: {subject}, object: {key}}}"


def _definitions(measures: list[Attribute]) -> Iterator[str]:
    for attribute in measures[:1]:
        table, column = (
            name if name.isidentifier() else f'"{name}"'
            for name in (attribute.entity.table, attribute.column)
        )
        large = f"= {table} where {column} > {attribute.high / 2 if attribute.high else 0:.0f}"
        yield f"{scalar(f'notable {attribute.entity.name}')}: {scalar(large)}"
        yield f"grand figure: {scalar(f'= sum({table}.{column})')}"

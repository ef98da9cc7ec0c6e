"""A first domain file: what nldb is in doubt of, as comments to correct and switch on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from nldb.domain.inference.audit import is_idle
from nldb.domain.model import Attribute, Domain, Kind, Tier
from nldb.domain.values.index import ValueIndex
from nldb.teaching.doubts import doubts_about, main_tables, named
from nldb.teaching.saving import scalar

DOUBTS_LISTED = 8  # in each section
_ADVICE = {
    "hide": "Copies. nldb turns to them only for what their sources lack; hidden, it never does.",
    "tables": "What a row is called, known by and dated by. Add `synonyms: [word, word]` too.",
    "links": "Links between tables.",
    "columns": "A better name, `synonyms: [word, word]` or a `unit`.",
    "values": "Your words for stored values.",
}


def starting_file(domain: Domain, values: ValueIndex, examples: Sequence[str]) -> str:
    """As it is written it changes nothing, so the file never pins a guess."""
    main = main_tables(domain)
    columns = [a for entity in main for a in entity.attributes if a.is_stored and not is_idle(a)]
    measures = [attribute for attribute in columns if attribute.kind is Kind.MEASURE]
    doubts: dict[str, list[str]] = {section: [] for section in _ADVICE}
    for section, line, why in doubts_about(domain, values):
        doubts[section].append(f"{line}  # {''.join(filter(str.isprintable, why))}")
    samples = {
        "tables": [f"{scalar(e.table)}: {{name: {scalar(e.name)}}}" for e in main[:1]],
        "columns": [f"{named(a)}: {{name: {scalar(a.name)}}}" for a in measures[:1]],
        "values": list(_values(columns, values)),
    }
    lines = [
        "# Words for nldb. What it is least sure of comes first, the main tables before the rest.",
        "# To use a line under a heading, remove its '# ' and correct it. Then run `nldb check`.",
        "version: 1",
    ]
    for section, found in doubts.items():
        more = [f"# {len(found) - DOUBTS_LISTED} more"] * (len(found) > DOUBTS_LISTED)
        lines += _section(section, _ADVICE[section], found[:DOUBTS_LISTED]) + more if found else []
    for section, entries in samples.items():
        lines += [] if doubts[section] else _section(section, _ADVICE[section], entries)
    lines += [
        *_section("verbs", "Who does what to whom.", _verbs(domain)),
        *_section(
            "adjectives",
            "The word for a high value, then for a low one.",
            [f"big/small: {named(attribute)}" for attribute in measures[:1]],
        ),
        *_section("definitions", "In English, or a formula after '='.", _definitions(measures)),
        "",
        "# fiscal_year_starts: April",
        "# keep: [table, table]",
        *(["# hide: [table, table.column]"] if not doubts["hide"] else []),
        "",
        "# Offered as suggestions, and run by `nldb check`.",
        "examples:",
        *(f"  - {scalar(question)}" for question in examples[:3]),
    ]
    return "\n".join(lines) + "\n"


def _section(heading: str, advice: str, entries: Iterable[str]) -> list[str]:
    return ["", f"# {advice}", f"{heading}:", *(f"  # {entry}" for entry in entries)]


def _values(columns: list[Attribute], values: ValueIndex) -> Iterator[str]:
    for attribute in columns:
        if attribute.kind is Kind.CATEGORY and (stored := values.examples(attribute, 2)):
            yield f"{named(attribute)}: {{usual: [{', '.join(map(scalar, stored))}]}}"
            return


def _verbs(domain: Domain) -> Iterator[str]:
    plain = [
        link
        for link in sorted(domain.links, key=lambda link: -link.child.prominence)
        if link.child.tier is link.parent.tier is Tier.ORIGINAL and not link.is_audit
        if all(column.is_stored for column in (*link.child_columns, *link.parent_columns))
    ]
    for link in plain[:1]:
        subject, key = scalar(link.child.table), named(*link.child_columns)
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

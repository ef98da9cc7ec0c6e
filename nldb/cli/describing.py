"""`nldb describe` and `nldb grammar`: what nldb made of a database."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from nldb.cli.options import DbOption, DomainOption, emit, open_database
from nldb.domain.model import Attribute, Domain, Entity, Kind, Link, Storage, Tier
from nldb.domain.values.index import ValueIndex
from nldb.errors import UsageError
from nldb.output.description import description_of
from nldb.teaching.doubts import main_tables
from nldb.teaching.naming import find, missing

if TYPE_CHECKING:
    from rich.console import RenderableType

TABLES_SHOWN = 10
_NAMES_SHOWN = 4
_VALUES_SHOWN = 3
_ORDINARY = (Storage.TEXT, Storage.NUMBER, Storage.NATIVE_DATE, Storage.ISO_DATE, Storage.BOOLEAN)
_OTHERS = {
    Tier.ORIGINAL: "Other tables",
    Tier.CODES: "Read as columns of other tables",
    Tier.DERIVED: "Views and summaries",
    Tier.SPARE: "Copies and housekeeping",
    Tier.EMPTY: "Empty",
}


class Layout(StrEnum):
    TEXT = "text"
    JSON = "json"


def describe(
    tables: Annotated[
        list[str] | None, typer.Argument(help="Tables to show column by column.")
    ] = None,
    db: DbOption = None,
    domain: DomainOption = None,
    every: Annotated[bool, typer.Option("--all", help="Show every table in full.")] = False,
    layout: Annotated[
        Layout, typer.Option("--format", "-f", help="JSON is always in full.")
    ] = Layout.TEXT,
) -> None:
    """Show what nldb made of the database, with example questions.

    \b
    Examples:
      nldb describe --db shop.sqlite
      nldb describe orders --db shop.sqlite
      nldb describe --format json --db shop.sqlite
    """
    from nldb.cli.showing import console

    with open_database(db, domain) as database:
        model, values = database.domain, database.responder.lexicon.values
        chosen = [_table(name, model) for name in tables or ()]
        examples = () if chosen else database.examples
        if layout is Layout.JSON:
            described = description_of(model, chosen or model.entities, values, examples)
            emit([json.dumps(described, ensure_ascii=False, indent=2), "\n"])
            return
        parts: list[RenderableType] = []
        for entity in chosen or (model.entities if every else ()):
            parts += _in_full(entity, model, values)
        if not chosen:
            left_out = [f"{name}: {why}" for name, why in model.skipped.items()]
            parts += _listing("Left out:", left_out) if every else _overview(model)
        parts += _listing("Questions to try:", examples)
    for part in parts:
        console().print(part)


def grammar(db: DbOption = None, domain: DomainOption = None) -> None:
    """Print the database's grammar in Lark notation.

    \b
    Example:
      nldb grammar --db shop.sqlite > shop.lark
    """
    from nldb.parsing.notation import domain_grammar

    with open_database(db, domain) as database:
        emit([domain_grammar(database.responder.lexicon)])


def _table(name: str, model: Domain) -> Entity:
    """By its name in the database, or else by what it is called."""
    stored = {entity.table: entity for entity in model.entities}
    called = {entity.name: entity for entity in reversed(model.entities)}
    if entity := find(name, stored) or find(name, called):
        return entity
    message = missing(name, stored, "table")
    raise UsageError(message[0].upper() + message[1:])


def _overview(model: Domain) -> Iterator[RenderableType]:
    from nldb.output.terminal import empty_table, plain

    main = main_tables(model)[:TABLES_SHOWN]
    table = empty_table("table", "rows", "called", "known by", "dated by", right=["rows"])
    for entity in main:
        labels = " ".join(label.column for label in entity.labels)
        date = entity.default_date.column if entity.default_date else ""
        table.add_row(
            *map(plain, (entity.table, f"{entity.row_count:,}", entity.name, labels, date))
        )
    yield from (table, "")
    rest = sorted((e for e in model.entities if e not in main), key=lambda e: -e.prominence)
    groups = {"Found within tables": [entity.table for entity in rest if entity.select]}
    for tier, heading in _OTHERS.items():
        groups[heading] = [e.table for e in rest if e.tier is tier and not e.select]
    for heading, names in (groups | {"Left out": list(model.skipped)}).items():
        if names:
            more = f" and {len(names) - _NAMES_SHOWN} more" * (len(names) > _NAMES_SHOWN)
            yield plain(f"{heading}: ", "bold") + plain(", ".join(names[:_NAMES_SHOWN]) + more)
    yield "Name a table to see its columns and links, or add --all.\n"


def _in_full(entity: Entity, model: Domain, values: ValueIndex) -> Iterator[RenderableType]:
    from nldb.output.terminal import empty_table, plain

    links = {link.child_columns[0]: link for link in model.links if link.child is entity}
    table = empty_table("column", "called", "kind", "about")
    for attribute in entity.attributes:
        about = "; ".join(_about(attribute, links.get(attribute), values))
        table.add_row(*map(plain, (attribute.column, _names(attribute), attribute.kind, about)))
    yield plain(entity.table, "bold") + plain(f": {'; '.join(_summary(entity))}")
    yield table
    if children := dict.fromkeys(link.child.table for link in model.links if link.parent is entity):
        yield plain(f"Linked from {', '.join(children)}")
    yield ""


def _listing(heading: str, lines: Sequence[str]) -> Iterator[RenderableType]:
    from nldb.output.terminal import plain

    if lines:
        yield plain(heading, "bold")
        yield from (plain(f"  {line}") for line in lines)


def _names(named: Entity | Attribute) -> str:
    return ", ".join(" ".join(words) for words in dict.fromkeys((named.words, *named.synonyms)))


def _summary(entity: Entity) -> Iterator[str]:
    yield f"{entity.row_count:,} {'row' if entity.row_count == 1 else 'rows'}"
    yield "joins other tables" if entity.is_junction else f"called {_names(entity)}"
    if entity.is_view:
        yield "a view"
    if entity.source:
        yield f"used only for what {entity.source.table} and the other tables lack"
    if entity.default_date:
        yield f"dated by {entity.default_date.column}"
    if entity.span:
        yield f"holds from {entity.span[0].column} until {entity.span[1].column}"
    if levels := [attribute.column for attribute in entity.attributes if attribute.is_level]:
        yield f"{'perhaps ' * entity.is_unsettled}only the latest {', '.join(levels)} counts"
    if entity.deletion_mark:
        yield f"without the rows marked by {entity.deletion_mark.column}"
    for attribute in entity.attributes:
        if attribute.total_values:
            yield f"without the rows of totals: {', '.join(map(str, attribute.total_values))}"
        if attribute.unit_column:
            yield f"{attribute.column} is split by {attribute.unit_column.column}"


def _about(attribute: Attribute, link: Link | None, values: ValueIndex) -> Iterator[str]:
    if link:
        role = f" as {' '.join(link.role)}" if link.role else ""
        yield f"links to {link.parent.table}{role}{'' if link.declared else ' (inferred)'}"
    elif attribute in attribute.entity.key:
        yield "key"
    elif attribute.kind in (Kind.CATEGORY, Kind.LABEL):
        shown = values.examples(attribute, _VALUES_SHOWN)
        yield ", ".join(shown + ["…"] * (attribute.distinct_count > len(shown)))
    elif attribute.is_temporal and attribute.low is not None:
        yield f"{attribute.low:.0f} to {attribute.high:.0f}"
    elif attribute.kind is Kind.MEASURE and attribute.low is not None:
        yield f"{attribute.low:,.12g} to {attribute.high:,.12g}"
    if attribute.repeats:
        yield f"repeats {attribute.repeats!r}"
    elif attribute.computed:
        yield "worked out"
    if attribute.is_audit:
        yield "bookkeeping"
    if attribute.unit:
        yield f"unit: {attribute.unit}"
    if attribute.storage not in _ORDINARY:
        yield f"stored as {attribute.storage}"
    if attribute.has_missing:
        yield "some missing"

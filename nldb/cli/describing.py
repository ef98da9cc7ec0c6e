"""`nldb describe` and `nldb grammar`: what nldb made of a database."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.cli.options import DbOption, DomainOption, emit, open_database
from nldb.domain.model import Attribute, Entity, Kind, Link, Storage
from nldb.domain.values.index import ValueIndex

_VALUES_SHOWN = 3
_ORDINARY = (Storage.TEXT, Storage.NUMBER, Storage.NATIVE_DATE, Storage.ISO_DATE, Storage.BOOLEAN)


def describe(db: DbOption = None, domain: DomainOption = None) -> None:
    """Show what nldb made of the database, with example questions.

    \b
    Example:
      nldb describe --db shop.sqlite
    """
    from nldb.cli.showing import console
    from nldb.output.terminal import empty_table, plain

    out = console()
    with open_database(db, domain) as database:
        model, values = database.domain, database.responder.lexicon.values
        for entity in model.entities:
            links = {link.child_columns[0]: link for link in model.links if link.child is entity}
            table = empty_table("column", "called", "kind", "about")
            for attribute in entity.attributes:
                about = "; ".join(_about(attribute, links.get(attribute), values))
                cells = (attribute.column, _names(attribute), attribute.kind, about)
                table.add_row(*map(plain, cells))
            out.print(plain(entity.table, "bold") + plain(f": {'; '.join(_summary(entity))}"))
            out.print(table, "")
        lists = {
            "Left out:": [f"{name}: {why}" for name, why in model.skipped.items()],
            "Questions to try:": list(database.examples),
        }
    for heading, lines in lists.items():
        if lines:
            out.print(heading, style="bold")
            out.print(*(plain(f"  {line}") for line in lines), sep="\n")


def grammar(db: DbOption = None, domain: DomainOption = None) -> None:
    """Print the database's grammar in Lark notation.

    \b
    Example:
      nldb grammar --db shop.sqlite > shop.lark
    """
    from nldb.parsing.notation import domain_grammar

    with open_database(db, domain) as database:
        emit([domain_grammar(database.responder.lexicon)])


def _names(named: Entity | Attribute) -> str:
    return ", ".join(" ".join(words) for words in dict.fromkeys((named.words, *named.synonyms)))


def _summary(entity: Entity) -> Iterator[str]:
    yield f"{entity.row_count:,} {'row' if entity.row_count == 1 else 'rows'}"
    yield "joins other tables" if entity.is_junction else f"called {_names(entity)}"
    if entity.is_view:
        yield "a view"
    if entity.default_date:
        yield f"dated by {entity.default_date.column}"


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
    if attribute.unit:
        yield f"unit: {attribute.unit}"
    if attribute.storage not in _ORDINARY:
        yield f"stored as {attribute.storage}"
    if attribute.has_missing:
        yield "some missing"

"""The `shapes` of a domain file: what a table's rows and cells really are."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import isfinite

from nldb.domain.catalog.tables import Catalog
from nldb.domain.inference.entities import shown_columns
from nldb.domain.model import Attribute, Entity, Kind, Link, Storage
from nldb.domain.shapes import computed
from nldb.domain.shapes.attribute_rows import add_columns, name_figures
from nldb.domain.shapes.editor import Editor
from nldb.domain.shapes.grain import split_by_keys
from nldb.domain.shapes.hints import Hints
from nldb.domain.shapes.histories import mark_history
from nldb.domain.shapes.json_fields import PLAIN_KEY, add_json_field
from nldb.domain.shapes.levels import mark_levels
from nldb.domain.shapes.lists import SEPARATORS, add_items
from nldb.domain.shapes.split_dates import add_date
from nldb.domain.shapes.unpivot import Header, find_key, lengthen
from nldb.teaching.arithmetic import arithmetic
from nldb.teaching.file import DomainFile, is_yes, listed
from nldb.teaching.naming import Names, find, look_up, spelt
from nldb.teaching.yamlfile import Node

SHAPE_SETTINGS = (
    "union",
    "as_stored",
    "where",
    "deleted",
    "totals",
    "units",
    "columns",
    "label",
    "date",
    "unpivot",
    "lists",
    "attributes",
    "figures",
    "span",
    "history",
    "things",
)
_NEEDS_KEY = "nothing tells the rows of this table apart."


def hints_in(file: DomainFile, catalog: Catalog) -> Hints:
    tables = {table.name: table for table in catalog.tables}
    as_stored: list[str] = []
    for key, settings in file.entries("shapes"):
        given = settings.fields(SHAPE_SETTINGS)
        if (setting := given.get("as_stored")) and (table := find(key.text(), tables)):
            columns = {column.name: column.name for column in table.columns}
            if setting.kind == "list":
                names = (look_up(name, columns, f"{table.name} column") for name in listed(setting))
                as_stored += [f"{table.name}.{name}" for name in names]
            elif is_yes(setting):
                as_stored.append(table.name)
    formulas = [text for node in file.sections.values() for text in _texts(node) if "=" in text]
    formulas += [text for _, node in file.entries("tables") for text in _texts(node)]
    formulas += [text for _, node in file.entries("shapes") for text in _texts(node)]
    bare, everything = " ".join(formulas).casefold(), " ".join(_every_text(file)).casefold()
    places = [(table.name, column.name) for table in catalog.tables for column in table.columns]
    pinned = [".".join(place) for place in places if place[1].casefold() in bare]
    named = [".".join(place) for place in places if ".".join(place).casefold() in everything]
    return Hints(
        tuple(as_stored),
        (*named, *pinned),
        tuple(pinned),
        repr(_plain(file.sections["shapes"])) if "shapes" in file.sections else "",
        lambda editor: _declare(editor, file),
    )


def _every_text(file: DomainFile) -> Iterator[str]:
    return (text for node in file.sections.values() for text in _texts(node))


def _texts(node: Node) -> Iterator[str]:
    if node.kind == "text":
        yield node.text()
    parts = [part for pair in node.pairs() for part in pair] if node.kind == "mapping" else []
    for part in node.items() if node.kind == "list" else parts:
        yield from _texts(part)


def _plain(node: Node) -> object:
    if node.kind == "mapping":
        return {key.text(): _plain(value) for key, value in node.pairs()}
    return list(map(_plain, node.items())) if node.kind == "list" else node.text()


def _declare(editor: Editor, file: DomainFile) -> None:
    for key, settings in file.entries("shapes"):
        given = settings.fields(SHAPE_SETTINGS)
        names = Names(editor.domain)
        entity = (
            _union(editor, key, given["union"], names) if "union" in given else names.table(key)
        )
        table = _Table(editor, entity)
        for setting in SHAPE_SETTINGS:
            step: Callable[[Node], None] | None = getattr(table, setting, None)
            if step and setting in given:
                step(given[setting])


def _union(editor: Editor, name: Node, node: Node, names: Names) -> Entity:
    """`union: {shop: {north: north_sales, south: south_sales}}`, or just a list of tables."""
    source, members = "source", node
    if node.kind == "mapping" and len(node.pairs()) == 1:
        source, members = node.pairs()[0][0].text(), node.pairs()[0][1]
    pairs = members.pairs() if members.kind == "mapping" else [(it, it) for it in listed(members)]
    parts = {label.text(): names.table(table) for label, table in pairs}
    if find(name.text(), names.tables):
        raise name.mistake(f"there is a table '{name.text()}' already: give the union a new name.")
    stored = [[a.column for a in part.attributes if a.is_stored] for part in parts.values()]
    shared = [column for column in next(iter(stored), []) if all(column in it for it in stored)]
    if len(parts) < 2 or not shared or source in shared:
        raise node.mistake("a union takes tables that share columns, and a new column's name.")
    return computed.add_union(editor, name.text(), parts, source, shared)


class _Table:
    """Each public method applies the setting of its name."""

    def __init__(self, editor: Editor, entity: Entity) -> None:
        self._editor, self._entity = editor, entity

    def _column(self, node: Node) -> Attribute:
        return Names(self._editor.domain).own_column(node, self._entity)

    def _stored(self, node: Node) -> Attribute:
        attribute = self._column(node)
        if attribute.computed:
            raise node.mistake(f"{attribute!r} is computed, and a stored column is needed here.")
        return attribute

    def _number(self, node: Node) -> Attribute:
        attribute = self._stored(node)
        if not attribute.is_numeric:
            raise node.mistake(f"{attribute!r} does not hold numbers.")
        return attribute

    def _date(self, node: Node) -> Attribute:
        attribute = self._column(node)
        if not attribute.is_temporal:
            raise node.mistake(f"{attribute!r} does not hold dates.")
        return attribute

    def _own_or_linked(self, node: Node, name: str | None = None) -> Attribute:
        names = Names(self._editor.domain)
        other = find(node.text(), names.columns)
        if other is None or other.entity is self._entity:
            return self._column(node)
        ends = {self._entity, other.entity}
        links = [link for link in self._editor.domain.links if {link.child, link.parent} == ends]
        if len(links) != 1:
            raise node.mistake(f"one link must join {self._entity!r} and {other.entity!r}.")
        return computed.add_looked_up(self._editor, name or other.column, links[0], other)

    def deleted(self, node: Node) -> None:
        self._entity.deletion_mark = self._column(node)

    def totals(self, node: Node) -> None:
        for column, values in node.pairs():
            attribute = self._column(column)
            texts = [value.text() for value in values.items()]
            numbers = map(_number_in, values.items()) if attribute.is_numeric else ()
            attribute.total_values = tuple(numbers) or tuple(texts)

    def units(self, node: Node) -> None:
        for amounts, unit in node.pairs():
            for amount in listed(amounts):
                self._number(amount).unit_column = self._own_or_linked(unit)

    def columns(self, node: Node) -> None:
        for key, meaning in node.pairs():
            name = key.text()
            if find(name, {attribute.column: attribute for attribute in self._entity.attributes}):
                raise key.mistake(f"{self._entity!r} has a column '{name}' already.")
            if meaning.kind == "mapping":
                self._described_column(name, meaning)
            elif meaning.text().startswith("="):
                computed.add_arithmetic(self._editor, name, *arithmetic(meaning, self._number))
            elif self._own_or_linked(meaning, name).column != name:
                raise meaning.mistake("name a column of a linked table, or start a formula with =.")

    def _described_column(self, name: str, meaning: Node) -> None:
        given = meaning.fields(("json", "of", "bands"))
        if json := given.get("json"):
            holder, *path = json.text().split(".")
            if not path or not all(map(PLAIN_KEY.fullmatch, path)):
                raise json.mistake("write the column and the field's name, as in specs.colour.")
            added = add_json_field(self._editor, self._stored(json.holding(holder)), (*path,), name)
            added.words = spelt(json.holding(name))
            return
        given = meaning.fields(("of", "bands"), required=("of", "bands"))
        starts = {band.text(): _number_in(least) for band, least in given["bands"].pairs()}
        if not starts or any(mark in band for band in starts for mark in "{}"):
            raise meaning.mistake("give each band a name without braces, and its least value.")
        computed.add_bands(self._editor, name, self._number(given["of"]), starts)

    def label(self, node: Node) -> None:
        entity = self._entity
        for attribute in entity.labels:
            attribute.kind = Kind.TEXT
        entity.labels = tuple(map(self._own_or_linked, listed(node)))
        for attribute in entity.labels:
            attribute.kind = Kind.LABEL if attribute.storage is Storage.TEXT else attribute.kind
        entity.shown = shown_columns(entity, any(label.unique for label in entity.labels))

    def date(self, node: Node) -> None:
        parts = listed(node)
        if len(parts) in (2, 3):
            date = add_date(self._editor, list(map(self._number, parts)), ())
        elif len(parts) == 1:
            date = self._own_or_linked(parts[0])
        if len(parts) not in (1, 2, 3) or not date.is_temporal:
            raise node.mistake("name a column of dates, or those of the year, month and day.")
        self._entity.default_date, self._entity.is_date_taught = date, True

    def unpivot(self, node: Node) -> None:
        given = node.fields(("by", "figure", "columns"), required=("by", "figure", "columns"))
        measure = spelt(given["figure"])
        headers = {}
        for name in listed(given["columns"]):
            column = self._number(name)
            is_number = column.column.isascii() and column.column.isdigit()
            headers[column] = Header(int(column.column) if is_number else column.column, measure)
        if not headers or not find_key(self._editor, self._entity, set(headers)):
            raise node.mistake(_NEEDS_KEY)
        lengthen(self._editor, self._entity, given["by"].text(), headers)
        self._editor.remove(*headers)

    def lists(self, node: Node) -> None:
        plain = [(name, name.holding(",")) for name in node.items()]
        for column, separator in node.pairs() if node.kind == "mapping" else plain:
            if separator.text() not in tuple(SEPARATORS):
                raise separator.mistake(f"a separator is one of {' '.join(SEPARATORS)}")
            if not add_items(self._editor, self._column(column), separator.text()):
                raise column.mistake(_NEEDS_KEY)

    def attributes(self, node: Node) -> None:
        given = node.fields(("of", "name", "value"), required=("of", "name", "value"))
        name, value = self._stored(given["name"]), self._stored(given["value"])
        add_columns(self._editor, self._link_from(given["of"]), name, value)

    def figures(self, node: Node) -> None:
        given = node.fields(("name", "value"), required=("name", "value"))
        name_figures(self._column(given["name"]), self._number(given["value"]))

    def span(self, node: Node) -> None:
        dates = tuple(map(self._date, listed(node)))
        if len(dates) != 2 or any(date.kind is not Kind.DATE or date.computed for date in dates):
            raise node.mistake("name the two stored dates from which and until which a row holds.")
        self._entity.span = dates
        mark_history(self._editor, self._entity)

    def history(self, node: Node) -> None:
        given = node.fields(("each", "date", "levels", "running_totals"), required=("date",))
        owners, levels, running = (
            [read(name) for name in listed(given[setting])] if setting in given else []
            for setting, read in (
                ("each", self._column),
                ("levels", self._column),
                ("running_totals", self._number),
            )
        )
        if not levels and not running:
            raise node.mistake("name the 'levels' or the 'running_totals' that the rows record.")
        series = (*owners, self._date(given["date"]))
        mark_levels(self._editor, series, levels + running, running)

    def things(self, node: Node) -> None:
        if keys := list(map(self._stored, listed(node))):
            split_by_keys(self._editor, keys)

    def _link_from(self, node: Node) -> Link:
        keys = set(map(self._column, listed(node)))
        for link in self._editor.parents_of(self._entity):
            if set(link.child_columns) == keys:
                return link
        raise node.mistake("this is not a link: add it under 'links' with 'to'.")


def _number_in(node: Node) -> float:
    try:
        number = float(node.text())
    except ValueError:
        number = float("nan")
    if not isfinite(number):
        raise node.mistake(f"'{node.text()}' is not a number.")
    return int(number) if number.is_integer() else number

"""The `shapes` of a domain file: what a table's rows and cells really are."""

from __future__ import annotations

from itertools import filterfalse
from math import isfinite

from nldb.domain.inference.attributes import read_as_flag
from nldb.domain.inference.entities import shown_columns
from nldb.domain.model import Attribute, Entity, Kind, Link, Storage
from nldb.domain.shapes import computed, unions
from nldb.domain.shapes.attribute_rows import add_columns, name_figures
from nldb.domain.shapes.editor import Editor
from nldb.domain.shapes.grain import split_by_keys
from nldb.domain.shapes.histories import mark_history
from nldb.domain.shapes.json_fields import PLAIN_KEY, add_json_field
from nldb.domain.shapes.levels import mark_levels
from nldb.domain.shapes.lists import SEPARATORS, add_items
from nldb.domain.shapes.split_dates import add_date, add_period_start, start_of
from nldb.domain.shapes.totals import mark_totals
from nldb.domain.shapes.unpivot import Header, find_key, lengthen
from nldb.teaching.arithmetic import arithmetic
from nldb.teaching.file import DomainFile, is_yes, listed
from nldb.teaching.naming import Names, find, look_up, spelt
from nldb.teaching.structure import link_settings
from nldb.teaching.yamlfile import Node, nearest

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


def declare_union(editor: Editor, name: Node, node: Node) -> None:
    """`union: {shop: {north: north_sales, south: south_sales}}`, or just a list of tables."""
    names, source, members = Names(editor.domain), "source", node
    if node.kind == "mapping" and len(node.pairs()) == 1:
        source, members = node.pairs()[0][0].text(), node.pairs()[0][1]
    pairs = members.pairs() if members.kind == "mapping" else [(it, it) for it in listed(members)]
    parts = {label.text(): names.table(table) for label, table in pairs}
    if find(name.text(), names.tables):
        raise name.mistake(f"there is a table '{name.text()}' already: give the union a new name.")
    shared = unions.shared_columns(list(parts.values())) if len(parts) > 1 else []
    if not shared or any(first.column.casefold() == source.casefold() for first, *_ in shared):
        raise node.mistake("a union takes tables that share columns, and a new column's name.")
    for dates in filterfalse(unions.are_dates_alike, shared):
        ways = ", ".join(f"{date!r} as {date.storage}" for date in dates)
        raise node.mistake(f"dates are written in different ways ({ways}): hide one of them.")
    unions.add_union(editor, name.text(), parts, source)


def declare_flag(editor: Editor, node: Node) -> None:
    for attribute in Names(editor.domain).columns_in(node):
        values = editor.commonest(attribute)
        if attribute.kind is not Kind.FLAG and not read_as_flag(attribute, values):
            held = ", ".join(map(str, values[:5]))
            raise node.mistake(f"{attribute!r} holds more than yes and no: {held}.")


class TableShapes:
    """Each public method applies the setting of its name."""

    def __init__(self, editor: Editor, entity: Entity, file: DomainFile) -> None:
        self._editor, self._entity, self._file = editor, entity, file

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
        attribute = self._as_date(self._column(node))
        if not attribute.is_temporal:
            raise node.mistake(f"{attribute!r} does not hold dates.")
        return attribute

    def _as_date(self, attribute: Attribute) -> Attribute:
        """Periods such as 2024-03 stand for their first days."""
        is_text = attribute.storage is Storage.TEXT and not attribute.computed
        if is_text and not attribute.period:
            add_period_start(self._editor, attribute)
        return start_of(attribute) or attribute

    def _own_or_linked(self, node: Node, name: str | None = None) -> Attribute:
        names = Names(self._editor.domain)
        target, via = node.text(), ""
        if " via " in target and not find(target, names.columns):
            target, _, via = (part.strip() for part in target.rpartition(" via "))
        other = find(target, names.columns)
        if other is None or (other.entity is self._entity and not via):
            return self._column(node.holding(target))
        link = self._link_to(other.entity, via, node)
        return computed.add_looked_up(self._editor, name or other.column, link, other)

    def _link_to(self, other: Entity, via: str, node: Node) -> Link:
        ends, both = {self._entity, other}, f"{self._entity!r} and {other!r}"
        links = [link for link in self._editor.domain.links if {link.child, link.parent} == ends]
        links = [link for link in links if not self._is_set("ignore", link)]
        if not links:
            raise node.mistake(f"one link must join {both}: add it under 'links' with 'to'.")
        if via:
            return look_up(node.holding(via), {repr(link): link for link in links}, "such link as")
        chosen = [link for link in links if self._is_set("preferred", link)] or links
        if len(chosen) > 1:
            choices = " or ".join(f"{node.text()} via {link!r}" for link in chosen)
            raise node.mistake(f"{len(chosen)} links join {both}. Say which: {choices}.")
        return chosen[0]

    def _is_set(self, setting: str, link: Link) -> bool:
        columns = {repr(column).casefold() for column in link.child_columns}
        return any(
            is_yes(given[setting])
            for key, settings in self._file.entries("links")
            if setting in (given := link_settings(settings))
            if {name.text().casefold() for name in listed(key)} == columns
        )

    def as_stored(self, node: Node) -> None:
        """The hints hold this already, so its columns are only checked."""
        for name in node.items() if node.kind == "list" else ():
            self._column(name)

    def deleted(self, node: Node) -> None:
        mark = self._entity.deletion_mark = self._column(node)
        if mark.kind not in (Kind.FLAG, Kind.DATE):  # or a 0 would count as filled in
            read_as_flag(mark, self._editor.commonest(mark))

    def totals(self, node: Node) -> None:
        if node.kind == "mapping":
            given = [(self._column(column), values) for column, values in node.pairs()]
        elif len(self._entity.labels) == 1:
            given = [(self._entity.labels[0], node)]
        else:
            raise node.mistake("name the column too, as in {region: [All, World]}.")
        for attribute, values in given:
            read = _number_in if attribute.is_numeric else Node.text
            for absent in mark_totals(self._editor, attribute, list(map(read, values.items()))):
                advice = nearest(str(absent), map(str, self._editor.commonest(attribute)))
                raise values.mistake(f"{attribute!r} holds no '{absent}'.{advice}")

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
            date = self._as_date(self._own_or_linked(parts[0]))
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

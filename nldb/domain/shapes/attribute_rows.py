"""A table with a row for each thing and attribute, as columns of the things."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nldb.domain.catalog.exclusions import names_secret
from nldb.domain.inference.naming import Name
from nldb.domain.model import Attribute, Computed, Entity, Kind, Link, Storage, Stored, Tier, Words
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor
from nldb.domain.text import fold, split_identifier
from nldb.words.dictionary import is_word
from nldb.words.units import unit_named

_MOST_ATTRIBUTES = 80
_FEWEST_ATTRIBUTES = 2


class _Definition(NamedTuple):
    stored: Stored  # what the rows of the attribute hold in the column that says which it is
    titles: Sequence[str]
    unit: str = ""


def pivot_attributes(editor: Editor, entity: Entity) -> None:
    columns, links = editor.open_columns(entity), editor.parents_of(entity)
    cells = list(filter(_is_cell, columns))
    if len(cells) != 1 or not links or not editor.is_surveyable(entity):
        return
    for name in columns:
        if _FEWEST_ATTRIBUTES <= name.distinct_count <= _MOST_ATTRIBUTES and name is not cells[0]:
            owners = (
                link
                for link in links
                if name not in link.child_columns and not says(link.parent.words[-1:], "attribute")
            )
            for link in owners if _names_attributes(editor, name) else ():
                if link.parent is not entity and editor.are_unique([*link.child_columns, name]):
                    add_columns(editor, link, name, cells[0])
                    return


def find_figure_names(editor: Editor, entity: Entity) -> None:
    """A row for each figure and date: one column names the figure, and another holds it."""
    measures = [a for a in entity.attributes if a.kind is Kind.MEASURE]
    figures = [a for a in measures if says(a.words[-1:], "cell", "figure")]
    names = [
        attribute
        for attribute in editor.open_columns(entity)
        if attribute.storage is Storage.TEXT and 1 < attribute.distinct_count < entity.row_count
        if says(attribute.words[:1], "series_name", "figure_name")
        if attribute.words[1:] in ((), ("name",), ("item",))
    ]
    # The sales of a product line are rows of their own, and add up with those of the others.
    if len(figures) == 1 and len(names) == 1 and _is_once_for_each(editor, names[0]):
        name_figures(names[0], figures[0])


def _is_once_for_each(editor: Editor, names: Attribute) -> bool:
    """Whether each figure is given once for whatever else the rows are of."""
    if says(names.words[:1], "series_name"):
        return True
    entity = names.entity
    about = [a for a in entity.attributes if a.kind is not Kind.MEASURE and not a.unique]
    is_dated = any(attribute.is_temporal or attribute.period for attribute in about)
    return (
        is_dated
        and len(entity.key) != 1
        and editor.is_surveyable(entity)
        and editor.are_unique(about)
    )


def name_figures(names: Attribute, figures: Attribute) -> None:
    names.names_figure, names.kind = figures, Kind.CATEGORY
    figures.unit_column = names  # different figures do not add up


def _is_cell(attribute: Attribute) -> bool:
    """ "Value" or "attribute value", but not "default value"."""
    *front, last = attribute.words
    is_plain = all(says([word], "attribute") or not is_word(word) for word in front)
    return says([last], "cell") and is_plain and attribute.kind is not Kind.BLOB


def _definitions_link(editor: Editor, name: Attribute) -> Link | None:
    links = editor.parents_of(name.entity)
    return next((link for link in links if link.child_columns == (name,)), None)


def _names_attributes(editor: Editor, name: Attribute) -> bool:
    if link := _definitions_link(editor, name):
        return says(link.parent.words, "attribute") or _unit_column(link.parent) is not None
    is_named = says(name.words[-2:], "attribute") or (
        name.words[-1] == "name" and says(name.entity.words, "attribute")
    )
    return name.storage is Storage.TEXT and is_named


def _unit_column(entity: Entity) -> Attribute | None:
    texts = (a for a in entity.attributes if a.storage is Storage.TEXT)
    return next((a for a in texts if says(a.words[-1:], "unit")), None)


def add_columns(editor: Editor, link: Link, name: Attribute, cell: Attribute) -> None:
    """Give the link's parent a column for each value of `name`."""
    sql, owner = editor.sql, link.parent
    definitions = list(_definitions(editor, name))
    prefixes = Counter(t.partition("_")[0] for it in definitions for t in it.titles if "_" in t)
    shared = {p for p, count in prefixes.items() if count > 2 and count >= 0.6 * len(definitions)}
    uses = Counter(title for it in definitions for title in it.titles[:1])
    for stored, titles, unit in definitions:
        names = [words for title in titles for words in _names_in(title, shared)]
        if unit and names and uses[titles[0]] > 1:  # the unit tells it from its namesake
            measure = tuple(fold(known.name if (known := unit_named(unit)) else unit).split())
            names = [(*names[0], *measure), measure, *names]
        if not names or any(map(names_secret, titles)):
            continue
        is_named = f"{sql.name(name.column)} = {sql.literal(stored)}"
        look_up = sql.look_up(link.child_columns, cell, [name], is_named)
        computed = Computed("{0}", (), look_up, tuple(key.column for key in link.parent_columns))
        words, *synonyms = dict.fromkeys(names)
        added = editor.add_attribute(owner, "_".join(words), Name(words, (*synonyms,)), computed)
        if cell.kind is Kind.MEASURE:
            added.kind, added.true_values = Kind.MEASURE, ()
        if added.kind is Kind.MEASURE and (known := unit_named(unit)):
            added.unit = known.name
    if cell.kind is Kind.MEASURE and name.storage is Storage.TEXT:
        cell.unit_column = name
    name.entity.tier = Tier.CODES
    if definitions_link := _definitions_link(editor, name):
        definitions_link.parent.tier = Tier.CODES
    editor.name_again(owner)


def _definitions(editor: Editor, name: Attribute) -> Iterator[_Definition]:
    sql = editor.sql
    select = f"SELECT DISTINCT {sql.name(name.column)} FROM {sql.rows([name])}"
    used = sorted((it for (it,) in editor.run(select, 2 * _MOST_ATTRIBUTES) if it), key=str)
    link = _definitions_link(editor, name)
    if link is None:
        yield from (_Definition(stored, [str(stored)]) for stored in used)
        return
    table, key = link.parent, link.parent_columns[0]
    unit = _unit_column(table)
    titles = [
        attribute
        for attribute in dict.fromkeys((*table.labels, *table.attributes))
        if attribute.storage is Storage.TEXT and attribute is not unit
        if attribute.distinct_count > 0.7 * table.row_count
        if attribute.kind is not Kind.IDENTIFIER and not attribute.has_missing
    ]
    columns = list(dict.fromkeys([key, *titles, *filter(None, [unit])]))
    for row in editor.sample(columns):
        held = dict(zip(columns, row, strict=True))
        if held[key] in used:
            texts = sorted((str(held[title]) for title in titles), key=_is_cryptic)
            yield _Definition(held[key], texts, str(held[unit] or "") if unit else "")


def _is_cryptic(title: str) -> bool:
    words = split_identifier(title)
    return title.isupper() and not all(len(word) > 2 and is_word(word) for word in words)


def _names_in(title: str, prefixes: set[str]) -> Iterator[Words]:
    """ "Fibre, dietary (total)" goes by the whole and by its first part."""
    front, _, rest = title.partition("_")
    title = rest if front in prefixes and rest else title
    if _is_cryptic(title) and not is_word(title.lower()) and "_" not in title:
        return
    outside = re.sub(r"\(.*?\)", "", title)
    first, _, rest = outside.partition(",")
    last_word = " ".join(rest.split()[-1:])
    for part in (first, outside, f"{last_word} {first}", *re.findall(r"\((.*?)\)", title)):
        if words := split_identifier(part):
            yield words

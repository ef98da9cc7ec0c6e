"""What a domain file asks of the search for shapes, and when each of its own shapes is made."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain

from nldb.domain.catalog.tables import Catalog
from nldb.domain.shapes.editor import Editor
from nldb.domain.shapes.hints import Hints
from nldb.errors import DomainFileError
from nldb.sources.hiding import name_pattern
from nldb.teaching.file import DomainFile, is_yes
from nldb.teaching.naming import Names, find
from nldb.teaching.shapes import SHAPE_SETTINGS, TableShapes, declare_flag, declare_union
from nldb.teaching.yamlfile import Node


def hints_in(file: DomainFile, catalog: Catalog) -> Hints:
    tables = {t.name.casefold(): [c.name.casefold() for c in t.columns] for t in catalog.tables}
    as_stored: list[str] = []
    for key, settings in file.entries("shapes"):
        given = settings.fields(SHAPE_SETTINGS)
        if "union" in given:
            parts = [part for text in _texts(given["union"]) for part in _names_in(text)]
            tables[key.text().casefold()] = [c for part in parts for c in tables.get(part, ())]
        if (setting := given.get("as_stored")) and setting.kind == "list":
            as_stored += [f"{key.text()}.{name.text()}" for name in setting.items()]
        elif setting and is_yes(setting):
            as_stored.append(key.text())
    # A table's own settings need their columns to stay in it. A formula finds them anywhere.
    settings_of = dict.fromkeys(tables, "")
    for key, settings in (*file.entries("tables"), *file.entries("shapes")):
        for table in set(_names_in(key.text())) & set(tables):
            settings_of[table] += _folded(_texts(settings))
    texts = [text for node in file.sections.values() for text in _texts(node)]
    formulas, everything = _folded(text for text in texts if "=" in text), _folded(texts)
    places = [(f"{table}.{c}", table, c) for table, columns in tables.items() for c in columns]
    pinned = [name for name, table, column in places if _says(settings_of[table], column)]
    named = [
        name for name, _, column in places if _says(everything, name) or _says(formulas, column)
    ]
    deciding = [file.sections.get(it) for it in ("shapes", "links") if "shapes" in file.sections]
    return Hints(
        tuple(name.casefold() for name in as_stored),
        (*named, *pinned),
        tuple(pinned),
        tuple(table for table in tables if table in formulas),
        tuple(table.name.casefold() for table in catalog.tables if _is_trimmed(table.name, file)),
        repr([_plain(node) for node in (*deciding, *_flags(file)) if node]),
        partial(_declare, file),
    )


def _says(text: str, name: str) -> bool:
    """`booked_date` is made from `booked`, and does not name it."""
    return text.count(name) > text.count(f"{name}_")


def _is_trimmed(table: str, file: DomainFile) -> bool:
    owners = (name.text().rpartition(".")[0] for name in chain(file.hidden, *file.keep_lists))
    return any(name_pattern(owner).fullmatch(table) for owner in owners if owner)


def _names_in(text: str) -> list[str]:
    return [name.strip().casefold() for name in (text, *text.split(","))]


def _folded(texts: Iterable[str]) -> str:
    return "".join(f"{text.casefold()}\n" for text in texts)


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


def _flags(file: DomainFile) -> Iterator[Node]:
    """The keys of the columns that are said to be yes or no, for which their values are read."""
    for key, settings in file.entries("columns"):
        for setting, kind in settings.pairs() if settings.kind == "mapping" else ():
            if setting.text() == "kind" and kind.text().casefold() == "flag":
                yield key


def _declare(file: DomainFile, editor: Editor, steps: Iterator[object]) -> None:
    """A setting may name what inference is yet to make, so one that fails waits for each step."""
    waiting = list(_declarations(file, editor))
    for _ in chain([None], steps):
        failed = []
        for declaration in waiting:
            try:
                declaration()
            except DomainFileError as mistake:
                failed.append((declaration, mistake))
        waiting = [declaration for declaration, _ in failed]
    if failed:
        raise failed[0][1]
    for key, _ in file.entries("shapes"):
        if not find(key.text(), Names(editor.domain).tables):
            raise key.mistake(f"a union replaces '{key.text()}': give the union these settings.")


def _declarations(file: DomainFile, editor: Editor) -> Iterator[Callable[[], None]]:
    def shape(table: Node, setting: str, node: Node) -> None:
        entity = Names(editor.domain).table(table)
        if apply := getattr(TableShapes(editor, entity, file), setting, None):
            with editor.atomically(entity):
                apply(node)

    yield from (partial(declare_flag, editor, key) for key in _flags(file))
    for key, settings in file.entries("shapes"):
        given = settings.fields(SHAPE_SETTINGS)
        if "union" in given:
            yield partial(declare_union, editor, key, given["union"])
        yield from (partial(shape, key, it, given[it]) for it in SHAPE_SETTINGS if it in given)

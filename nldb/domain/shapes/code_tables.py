"""One table that spells out the codes of many columns, each list under a name of its own."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from nldb.domain.inference.abbreviations import abbreviates
from nldb.domain.inference.entities import own_words, singulars
from nldb.domain.inference.key_names import stem_of
from nldb.domain.inference.naming import Name
from nldb.domain.model import Attribute, Computed, Entity, Kind, Storage, Stored, Tier, Words
from nldb.domain.shapes.editor import Editor
from nldb.domain.shapes.spelling import LOOKED_UP, key_name
from nldb.domain.text import split_identifier, word_set
from nldb.words.store import listed_in_order, listed_words

_TABLES = listed_words("table_names.txt", "code table")
_LISTS = listed_words("table_names.txt", "code list")
_CODES = word_set("value code key")
_CAPTIONS = listed_in_order("table_names.txt", "code caption")
_ENGLISH = listed_words("table_names.txt", "english")
_MOST_ROWS = 20_000
_MOST_CODES = 50  # in one column


class _List(NamedTuple):
    stored: Stored  # what its rows hold in the column that says which list they are of
    names: list[Words]
    captions: dict[str, str]


class _Layout(NamedTuple):
    list_column: Attribute
    code: Attribute
    caption: Attribute
    language: tuple[tuple[Attribute, Stored], ...]  # if there is a row for each


def spell_out_codes(editor: Editor, table: Entity) -> None:
    if table.row_count > _MOST_ROWS or table.select or _TABLES.isdisjoint(singulars(table.words)):
        return
    for layout in _layouts(editor, table):
        if lists := _lists(editor, layout):
            for column in list(_coded_columns(editor, table)):
                if found := _list_for(column, editor.commonest(column), lists):
                    _add_caption(editor, column, layout, found)
                    table.tier = Tier.CODES
            return


def _layouts(editor: Editor, table: Entity) -> Iterator[_Layout]:
    columns = [a for a in editor.open_columns(table) if a.distinct_count > 1]
    texts = [a for a in columns if a.storage is Storage.TEXT]
    captions = [a for word in _CAPTIONS for a in texts if a.words[-1] == word]
    language = tuple(
        (attribute, value)
        for attribute in texts
        if "language" in attribute.words or "locale" in attribute.words
        for value in editor.commonest(attribute)
        if str(value).lower() in _ENGLISH
    )
    lists = [a for a in columns if (stem_of(a) or ("",))[-1] in _LISTS and not a.unique]
    codes = [a for a in columns if a.words[-1] in _CODES]
    for list_column, code, caption in product(lists, codes, captions[:1]):
        if len({list_column, code, caption}) == 3:
            yield _Layout(list_column, code, caption, language[:1])


def _lists(editor: Editor, layout: _Layout) -> list[_List]:
    """Those in which no code has two meanings."""
    wanted = [*layout[:3], *(attribute for attribute, _ in layout.language)]
    rows: dict[Stored, list[tuple[str, str]]] = defaultdict(list)
    for key, code, caption, *language in editor.sample(wanted, _MOST_ROWS):
        if None not in (key, code, caption) and language == [it for _, it in layout.language]:
            rows[key].append((_plain(code), caption))
    titles = _titles(editor, layout.list_column)
    return [
        _List(
            key, [singulars(split_identifier(t)) for t in titles.get(key, [str(key)])], dict(pairs)
        )
        for key, pairs in rows.items()
        if len(dict(pairs)) == len(pairs)
    ]


def _titles(editor: Editor, list_column: Attribute) -> dict[Any, list[str]]:
    """What the lists are called, where they are the rows of a table of their own."""
    for link in editor.parents_of(list_column.entity):
        if link.child_columns == (list_column,):
            (key,) = link.parent_columns
            named = [a for a in link.parent.attributes if a.words[-1] in ("name", "title", "label")]
            rows = editor.sample([key, *(a for a in named if a is not key)])
            return {row[0]: [str(it) for it in row if isinstance(it, str)] for row in rows}
    return {}


def _coded_columns(editor: Editor, table: Entity) -> Iterator[Attribute]:
    for entity in editor.domain.entities:
        is_table = not entity.select or entity in editor.unions
        if entity.tier is Tier.ORIGINAL and entity is not table and is_table:
            linked = editor.linked_columns(entity)
            for column in editor.open_columns(entity):
                is_code = column.kind in (Kind.IDENTIFIER, Kind.CATEGORY, Kind.MEASURE)
                is_free = not (column in linked or column in entity.key or column.unit)
                if is_code and is_free and 0 < column.distinct_count <= _MOST_CODES:
                    yield column


def _list_for(column: Attribute, values: Sequence[Stored], lists: list[_List]) -> _List | None:
    """The list that holds all its codes and is named most like it, unless that leaves a doubt."""
    codes = set(map(_plain, values))
    fitting = [it for it in lists if codes <= it.captions.keys()]
    # Small numbers are in every list, but sharing several letters is no accident.
    letters = 0 if any(map(str.isdigit, codes)) or codes == {"F", "M"} else len(codes)
    least = 0 if letters > 3 else 1 if letters > 1 else 2
    likeness = _likeness_to(column)
    scores = [max(map(likeness, it.names), default=0) for it in fitting]
    needed = max([least, *scores])
    best = [it for it, score in zip(fitting, scores, strict=True) if score == needed]
    meanings = {tuple(it.captions[code] for code in sorted(codes)) for it in best}
    spelt = [_plain(caption).lower() in map(str.lower, codes) for m in meanings for caption in m]
    is_spelt = 2 * sum(spelt) >= len(spelt)  # one code, as "DVD", may be its own caption
    return best[0] if len(meanings) == 1 and not is_spelt else None


def _likeness_to(column: Attribute) -> Callable[[Words], int]:
    """3 for a list called as the column and its table are, 2 as the column, 1 as the table."""
    stem, entity = stem_of(column), column.entity
    initials = "".join(word[0] for word in entity.words)
    table = {*own_words(entity), *split_identifier(entity.stored_name), initials}
    is_lettered = column.storage is Storage.TEXT and column.kind is Kind.CATEGORY

    def likeness(name: Words) -> int:
        words = {word for word in name if len(word) > 1}
        if len(name) == 1 and is_lettered:
            words |= _halves(name[0], table, stem)
        of_table = words & table
        if is_lettered:
            is_own = any(w == other or _is_short_for(w, other) for w in words for other in stem)
            return 2 * is_own + bool(of_table)
        is_whole = bool(stem) and stem[-1] in words and words <= table.union(stem)
        return 2 + bool(of_table - set(stem)) if is_whole else 0

    return likeness


def _halves(name: str, table: set[str], stem: Words) -> set[str]:
    """The table's word and the column's, where a list's name runs them together: ORDSTAT."""
    for cut in range(3, len(name) - 2):
        owners = {word for word in table if word.startswith(name[:cut])}
        if owners and any(_is_short_for(name[cut:], word) or name[cut:] == word for word in stem):
            return {*owners, name[cut:]}
    return set()


def _is_short_for(short: str, word: str) -> bool:
    return abbreviates(short, word) or (
        len(short) == 2 and short[0] == word[0] and short[1] in word
    )


def _add_caption(editor: Editor, column: Attribute, layout: _Layout, found: _List) -> None:
    sql, code = editor.sql, editor.sql.name(layout.code.column)
    is_text = layout.code.storage is not Storage.NUMBER
    if column.storage is Storage.NUMBER:
        code = sql.number(code) if is_text else code
    elif not is_text:
        code = sql.text(code)
    elif all(map(str.isdigit, found.captions)) and not _is_padded(editor.commonest(column)):
        code = sql.text(sql.whole(code))
    tests = ((layout.list_column, found.stored), *layout.language)
    look_up = (
        f"SELECT {code} AS {key_name(0)}, {sql.name(layout.caption.column)} AS {LOOKED_UP}"
        f" FROM {sql.source(layout.code.entity)}"
        f" WHERE {' AND '.join(f'{sql.name(a.column)} = {sql.literal(v)}' for a, v in tests)}"
    )
    words = column.words[:-1] if column.words[-1] in ("id", "code") else column.words
    synonyms = tuple(name for name in found.names[1:] if name != words and len(name) <= 3)
    computed = Computed("{0}", (), look_up, (column.column,))
    added = editor.add_attribute(column.entity, "_".join(words), Name(words, synonyms), computed)
    added.kind, added.true_values = Kind.CATEGORY, ()
    if column.words == words:
        column.words, column.synonyms = (*words, "code"), ()
    column.kind = Kind.IDENTIFIER
    column.entity.shown = tuple(added if it is column else it for it in column.entity.shown)


def _is_padded(values: Sequence[Stored]) -> bool:
    return any(str(value) != _plain(value) for value in values)


def _plain(code: object) -> str:
    text = str(code).removesuffix(".0")
    return str(int(text)) if text.isascii() and text.isdigit() else text

"""What a lone sheet's rows are, where its name is that of a file: `Sheet1`, `Log`, `raw_export`."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.inference.abbreviations import Context, explain
from nldb.domain.inference.attributes import is_key_name
from nldb.domain.inference.entities import is_person, singulars
from nldb.domain.model import Entity, Kind, Tier, Words
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor
from nldb.domain.text import split_identifier
from nldb.words.dictionary import can_be, is_word, names_person, part_of_speech
from nldb.words.morphology import is_plural
from nldb.words.store import read_lines

_FEW_TABLES = 3
_WIDE = 12  # columns
_LONGEST_NAME = 2  # words


def name_sheet(editor: Editor) -> None:
    tables = [e for e in editor.domain.entities if not e.select and e.tier is Tier.ORIGINAL]
    if not 0 < len(tables) <= _FEW_TABLES:
        return
    sheet = max(tables, key=lambda table: table.row_count)
    _show_beside_reference(sheet)
    is_nameless = all(
        says([w], "of_file", "listing", "collection") or not w[1:].isalpha() for w in sheet.words
    )
    own = _own_noun(sheet)
    if own and own != sheet.words and (is_nameless or own == sheet.words[: len(own)]):
        names = [own]  # an `Asset Register` whose rows each have their asset tag
    elif is_nameless or says(sheet.words[-1:], "of_file", "listing", "collection"):
        by_file = _by_file(editor.file_name, sheet) if is_nameless and len(tables) == 1 else ()
        names = [*filter(None, [own]), *_by_headers(editor, sheet), *by_file, *_by_date(sheet)]
    else:
        return
    names = [name for name in dict.fromkeys(names) if _is_free(name, sheet, editor)]
    if names and (is_nameless or names == [own]):
        sheet.words, names = names[0], [*names[1:], sheet.words]
        sheet.is_person = sheet.is_person or is_person(sheet)
    sheet.synonyms = tuple(n for n in dict.fromkeys((*names, *sheet.synonyms)) if n != sheet.words)


def _show_beside_reference(sheet: Entity) -> None:
    """A wide sheet's rows are not recognised by `G-1340` alone, but by whom or what they are of."""
    is_wide = len(sheet.attributes) >= _WIDE
    if len(sheet.shown) == 1 and is_key_name(sheet.shown[0].words) and is_wide:
        texts = (a for a in sheet.attributes if a.kind in (Kind.CATEGORY, Kind.TEXT))
        sheet.shown += tuple(a for a in texts if a.distinct_count > 1 and not a.has_missing)[:1]


def _own_noun(sheet: Entity) -> Words:
    """What the column that tells the rows apart is a name or a number of."""
    for column in (*sheet.labels[:1], *sheet.key[:1]):
        is_bare = column in sheet.labels and len(column.words) == 1
        is_bare = is_bare and (names_person(column.name) or says(column.words, "goods", "lasting"))
        noun = singulars(column.words if is_bare else column.words[:-1])
        is_telling = column.unique and (is_bare or says(column.words[-1:], "naming"))
        if is_telling and noun and part_of_speech(noun[-1]) == "noun" and not says(noun, "marking"):
            return noun
    return ()


def _by_headers(editor: Editor, sheet: Entity) -> list[Words]:
    parts = (sheet, *(link.parent for link in editor.parents_of(sheet) if link.is_inline))
    said = {word for part in parts for a in part.attributes for word in singulars(a.words)}
    fitting = []
    for line in read_lines("row_names.txt"):
        names, cues = line.split(": ")
        groups = cues.split(" & ")
        if all(said.intersection(group.split()) for group in groups):
            nouns = [tuple(name.split()) for name in names.split(", ")]
            # A log of fuel tells of vehicles too, but has many rows for each.
            is_lasting = says(nouns[0], "lasting", "goods") or names_person(nouns[0][-1])
            if sheet.key or sheet.labels or not is_lasting:
                fitting.append((len(groups), nouns))
    return max(fitting, key=lambda found: found[0], default=(0, []))[1]


def _by_file(file_name: str, sheet: Entity) -> Iterator[Words]:
    """`repairs_2024` holds repairs, and `boatregister` boats. `acme` says nothing."""
    date = sheet.default_date
    if not sheet.key and (date is None or date.kind is not Kind.DATE or date.period):
        return  # its rows may be the totals of many such things
    readings = explain(split_identifier(file_name), Context({}, {}, {}, is_table=True))
    words = [word for options in readings for word in options[0]]
    words = [word for word in words if word.isalpha() and not says([word], "of_file")]
    is_listing = len(words) > 1 and says(words[-1:], "listing")
    if is_listing and not sheet.key and not says(words[-1:], "diary"):
        return  # a survey of birds may have many rows for each
    words = words[: -1 if is_listing else None][-_LONGEST_NAME:]
    is_of_things = bool(words) and (is_listing or is_plural(words[-1]))
    if is_of_things and all(map(is_word, words)) and can_be(words[-1], "noun"):
        yield singulars(tuple(words))


def _by_date(sheet: Entity) -> Iterator[Words]:
    """Rows that each have a `Date of Incident` are incidents."""
    date = sheet.default_date
    if date and date.kind is Kind.DATE and not date.period and not sheet.labels[1:]:
        rest = tuple(word for word in date.words if word not in ("date", "of"))
        if len(rest) == 1 and "date" in date.words and says(rest, "occasion"):
            yield singulars(rest)


def _is_free(name: Words, sheet: Entity, editor: Editor) -> bool:
    """Whether it names no other table, no column, and nothing that a column counts."""
    if any(name in (e.words, *e.synonyms) for e in editor.domain.entities if e is not sheet):
        return False
    for column in sheet.attributes:
        words = singulars(column.words)
        is_counted = any(
            is_plural(word) for word in column.words if singulars((word,)) == name[-1:]
        )
        is_counted |= name[-1] in words and "count" in words
        if (words == name and not column.unique) or (column.kind is Kind.MEASURE and is_counted):
            return False
    return True

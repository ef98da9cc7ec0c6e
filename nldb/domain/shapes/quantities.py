"""Cells that hold a number and its unit, such as "90 min", as a column of numbers for each unit."""

from __future__ import annotations

import re
from collections import Counter, defaultdict

from nldb.domain.inference.naming import Name
from nldb.domain.model import Attribute, Computed, Entity, Kind, Storage
from nldb.domain.profile.formats import is_placeholder
from nldb.domain.shapes.editor import Editor
from nldb.words.dictionary import can_be
from nldb.words.morphology import plural, singular
from nldb.words.units import unit_named

_QUANTITY = re.compile(r"-?\d+(?:\.\d+)?( ?[A-Za-z]{1,12})", re.ASCII)
_MOST_UNITS = 3
_FEW_SIZES = 8
_MOST_CELLS = 50_000
_AS_WRITTEN = ("as", "written")


def read_quantities(editor: Editor, entity: Entity) -> None:
    fixed = {*entity.key, *entity.labels, *editor.linked_columns(entity)}
    for attribute in editor.open_columns(entity):
        if attribute.storage is not Storage.TEXT or attribute in fixed:
            continue
        seen = [text for text in map(str, editor.commonest(attribute)) if not is_placeholder(text)]
        if len(seen) > 2 and all(map(_QUANTITY.fullmatch, seen)):
            _add_numbers(editor, attribute)


def numbers_of(attribute: Attribute) -> Attribute:
    """The numbers that took the name of a column of cells like "90 min". Any other is itself."""
    if attribute.words[-2:] != _AS_WRITTEN:
        return attribute
    read = (a for a in attribute.entity.attributes if a.computed and a.kind is Kind.MEASURE)
    own = (a for a in read if a.computed and a.computed.columns == (attribute.column,))
    return next(own, attribute)


def _add_numbers(editor: Editor, texts: Attribute) -> None:
    sql = editor.sql
    column = sql.name(texts.column)
    cells = editor.run(f"SELECT DISTINCT {column} FROM {sql.source(texts.entity)}", _MOST_CELLS)
    filled = [str(cell) for (cell,) in cells if cell and not is_placeholder(str(cell))]
    matches = list(filter(None, map(_QUANTITY.fullmatch, filled)))
    by_dimension: dict[str, Counter[str]] = defaultdict(Counter)
    for suffix in (match[1] for match in matches):
        unit, word = unit_named(suffix.strip()), singular(suffix.strip().lower())
        is_counted = suffix[0] == " " and len(word) > 2 and can_be(word, "noun")
        if not (unit and (len(word) > 1 or suffix.islower())) and not is_counted:
            return  # "3rd", "12B"
        by_dimension[unit.dimension if unit else word][suffix] += 1
    if len(matches) < len(filled) or len(by_dimension) > _MOST_UNITS:
        return
    ranked = sorted(by_dimension.values(), key=Counter.total, reverse=True)
    figures = [_add_number(editor, texts, suffixes) for suffixes in ranked]
    if texts.distinct_count <= _FEW_SIZES and texts.entity.row_count > 3 * texts.distinct_count:
        figures[0].synonyms += (texts.words,)  # "12 months" and "36 months" are also kinds
        return
    # The commonest unit takes the column's name, and the text is kept to be shown.
    main, entity = figures[0], texts.entity
    main.words, main.synonyms = texts.words, (*texts.synonyms, main.words)
    texts.words, texts.synonyms, texts.kind = (*texts.words, *_AS_WRITTEN), (), Kind.TEXT
    if len(figures) == 1 and not editor.hints.mentions(texts):
        shown = tuple(main if attribute is texts else attribute for attribute in entity.shown)
        editor.remove(texts)
        entity.shown, main.column = shown, texts.column


def _add_number(editor: Editor, texts: Attribute, suffixes: Counter[str]) -> Attribute:
    """In the commonest of some units of one dimension."""
    sql, commonest = editor.sql, max(suffixes, key=suffixes.__getitem__).strip()
    unit, cases = unit_named(commonest), []
    for suffix in sorted(suffixes, key=len, reverse=True):
        rest = f"substr({{0}}, 1, length({{0}}) - {len(suffix)})"
        own = unit_named(suffix.strip())
        factor = f" * {own.size / unit.size!r}" if own and unit and own.size != unit.size else ""
        # The digit before the unit tells "5kg" from "5g".
        tail = f"substr({{0}}, length({{0}}) - {len(suffix)}, 1) BETWEEN '0' AND '9'"
        cases.append(f"WHEN {{0}} LIKE '%{suffix}' AND {tail} THEN {sql.number(rest)}{factor}")
    words = tuple(plural(unit.name if unit else singular(commonest.lower())).split())
    computed = Computed(f"CASE {' '.join(cases)} END", (texts.column,))
    name = Name(words, (("number", "of", *words),))
    figure = editor.add_attribute(texts.entity, "_".join((texts.column, *words)), name, computed)
    figure.kind, figure.unit, figure.true_values = Kind.MEASURE, unit and unit.name, ()
    return figure

"""The several kinds of thing in a denormalised sheet, found by functional dependence.

Each becomes an entity of its own, and takes the columns that its key determines.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from nldb.domain.inference import entities as rows
from nldb.domain.inference.attributes import KEY_WORDS, head_of, is_dialled
from nldb.domain.model import Attribute, Entity, Kind, Storage, Words
from nldb.domain.profile.scan import SAMPLE_ROWS
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor
from nldb.domain.shapes.shared_things import link_to_found_things
from nldb.words.dictionary import can_be, names_person, part_of_speech
from nldb.words.store import listed_in_order

_FEWEST_ROWS = 40
_FEWEST_THINGS = 8
_FEWEST_WITH_FIGURES = 3  # things, if a sum of their own figures would otherwise count them again
_FEWEST_WITNESSES = 6  # rows that could have contradicted a dependence, and did not
_MOST_KEYS = 8
_FEW_TABLES = 3

_SORTS_OF_NAME = {(word,) for word in listed_in_order("labels.txt", "sort of name")}
_NUMBERED: dict[Words, Words] = {("tail",): ("aircraft",), ("chassis",): ("vehicle",)}

Cells = dict[Attribute, Sequence[Any]]


@dataclass
class _Thing:
    noun: Words
    key: Attribute
    determined: list[Attribute] = field(default_factory=list)


def split_things(editor: Editor, sheet: Entity) -> None:
    links = [link for link in editor.domain.links if sheet in (link.child, link.parent)]
    is_derived = sheet.select and sheet not in editor.unions
    links = [link for link in links if not link.child.part_of]
    is_designed = is_derived or any(link.declared for link in links)
    if is_designed or sheet.row_count < _FEWEST_ROWS or not editor.is_surveyable(sheet):
        return
    link_to_found_things(editor, sheet)
    things = sorted(_named_things(editor, sheet, _movable(editor, sheet)), key=_needs_figures)
    things = things[:_MOST_KEYS]
    _find_dependents(editor, things)
    for thing in things:
        thing.noun = _truer_noun(thing)
        if _needs_figures(thing) and says(thing.noun[-1:], "lasting"):
            thing.determined = [a for a in thing.determined if not _is_incurred(a)]
    # Among many tables, most are what they seem, so it takes more to show that one is not.
    needed = 0 if _is_alone(editor) else 2
    if any(link.parent is sheet for link in links):
        things = [thing for thing in things if _is_spelt_out(thing)]
    if sheet in editor.unions:  # each of its tables may number its own things from 1
        things = [thing for thing in things if thing.determined]
    if found := _distinct_things([thing for thing in things if _is_borne_out(thing, needed)]):
        _normalise(editor, sheet, found)


def split_by_keys(editor: Editor, keys: Sequence[Attribute]) -> None:
    """For columns that are known to tell things apart."""
    things = [_Thing(_noun(key) or rows.singulars(key.words), key) for key in keys]
    _find_dependents(editor, things)
    _normalise(editor, keys[0].entity, _distinct_things(things))


def _is_alone(editor: Editor) -> bool:
    tables = (e for e in editor.domain.entities if not e.select or e in editor.unions)
    return len(list(tables)) <= _FEW_TABLES


def _movable(editor: Editor, sheet: Entity) -> list[Attribute]:
    fixed = {*editor.linked_columns(sheet), sheet.deletion_mark, *sheet.span, *sheet.series}
    fixed |= {attribute.unit_column for attribute in sheet.attributes}
    return [
        attribute
        for attribute in sheet.attributes
        if attribute not in fixed and not attribute.computed and _can_move(editor, attribute)
        if not (attribute.unit_column or attribute.total_values or attribute.items)
        if not (attribute.repeats and attribute.repeats.entity.select)
    ]


def _find_dependents(editor: Editor, things: list[_Thing]) -> None:
    if not things:
        return
    sheet = things[0].key.entity
    free = [a for a in _movable(editor, sheet) if not editor.hints.pins(a) and a not in sheet.key]
    columns = list(dict.fromkeys([*free, *(thing.key for thing in things)]))
    cells: Cells = dict(
        zip(columns, zip(*editor.sample(columns, SAMPLE_ROWS), strict=True), strict=True)
    )
    for thing in things:
        others = (attribute for attribute in free if attribute is not thing.key)
        thing.determined = _verified(
            editor, thing.key, [a for a in others if _determines(cells[thing.key], cells[a])]
        )


def _can_move(editor: Editor, attribute: Attribute) -> bool:
    """A dependence is checked by `min` and `max`, which not every type has on a server."""
    is_uuid = editor.sql.engine != "sqlite" and any(
        isinstance(value, str) and len(value) == 36 and value.count("-") == 4
        for value in editor.commonest(attribute)[:1]
    )
    return attribute.storage not in (Storage.BOOLEAN, Storage.BYTES) and not is_uuid


def _named_things(editor: Editor, sheet: Entity, columns: list[Attribute]) -> Iterator[_Thing]:
    """Columns that repeat, and whose names say that they tell things of some kind apart."""
    others = [entity for entity in editor.domain.entities if entity is not sheet]
    taken = {name for entity in others for name in (entity.words, *entity.synonyms)}
    taken |= {entity.words[-1:] for entity in others}
    for key in filter(editor.hints.allows, columns):
        repeats = _FEWEST_WITH_FIGURES <= key.distinct_count <= 0.95 * sheet.row_count
        is_telling = key.kind in (Kind.IDENTIFIER, Kind.CATEGORY, Kind.LABEL, Kind.TEXT)
        if repeats and is_telling and not key.has_missing and not key.has_variants:
            noun = _noun(key)
            rivals = (a for entity in others for a in entity.attributes if a.words == key.words)
            is_fullest = all(rival.distinct_count <= key.distinct_count for rival in rivals)
            if noun and noun not in taken and is_fullest:
                yield _Thing(noun, key)


def _noun(key: Attribute) -> Words:
    words = rows.singulars(key.words)
    if is_dialled(words):
        return ()
    if ("vehicle",) in key.synonyms:
        return ("vehicle",)
    if words in (("id",), ("name",)):
        return tuple(filter(names_person, rows.singulars(key.entity.words)))[:1]
    if words[-1] in KEY_WORDS or words[-1] == "name":
        noun = words[:-1]
        is_part_of_name = noun[-1:] in (("first",), ("last",), ("middle",), ("family",), ("given",))
        if noun and words[-1] == "name" and says(noun, "of_species"):
            return ("species",)
        is_part_of_name |= words[-1] == "name" and noun in _SORTS_OF_NAME
        is_noun = noun and can_be(noun[-1], "noun") and part_of_speech(noun[-1]) != "adjective"
        return _NUMBERED.get(noun, noun) if is_noun and not is_part_of_name else ()
    is_thing = names_person(words[0]) or says(words[:1], "document", "goods", "lasting")
    is_titled = words[1:] == ("title",) and says(words[:1], "lasting")
    return words[:1] if is_thing and (len(words) == 1 or is_titled) else ()


def _truer_noun(thing: _Thing) -> Words:
    """What a `button_code` tells apart are items, if each has its own `item_description`."""
    twins = (a for a in thing.determined if a.distinct_count >= 0.9 * thing.key.distinct_count)
    names = (rows.singulars(twin.words) for twin in twins)
    nouns = [name[:-1] for name in names if name[-1] in ("name", "description")]
    if thing.noun in nouns or thing.key.kind is Kind.LABEL or thing.key.words[-1] != "code":
        return thing.noun
    return next((noun for noun in nouns if noun in (("item",), ("product",))), thing.noun)


def _needs_figures(thing: _Thing) -> bool:
    """Whether it serves well as a mere value to group by, unless it has more of its own."""
    is_plain = rows.singulars(thing.key.words) in (thing.noun, (*thing.noun, "title"))
    is_plain = is_plain and says(thing.noun, "lasting")
    return is_plain or thing.key.distinct_count < _FEWEST_THINGS


def _is_incurred(attribute: Attribute) -> bool:
    """The postage to a town is paid for each parcel."""
    return attribute.kind is Kind.MEASURE and says([head_of(attribute.words)], "incurred")


def _is_own_figure(attribute: Attribute, key: Attribute) -> bool:
    """A size or a budget. A price that goes with a thing is charged in each row, and adds up."""
    is_varied = attribute.distinct_count > max(2, key.distinct_count / 3)
    return attribute.kind is Kind.MEASURE and is_varied and not says(attribute.words, "price")


def _is_borne_out(thing: _Thing, facts_needed: int) -> bool:
    key, sheet = thing.key, thing.key.entity
    if sheet.words == thing.noun and not {*thing.determined, key}.issuperset(sheet.labels):
        return False  # the rows are the things, as they were each year
    if _needs_figures(thing):
        has_figures = any(_is_own_figure(attribute, key) for attribute in thing.determined)
        has_facts = len(thing.determined) > 1 and key.distinct_count >= _FEWEST_THINGS
        if not ((has_figures or has_facts) and says(thing.noun[-1:], "lasting", "goods")):
            return False
    namesakes = (a for a in thing.determined if rows.singulars(a.words) == thing.noun)
    if any(namesake.distinct_count < 0.9 * key.distinct_count for namesake in namesakes):
        return False  # the key tells apart something finer than it is named for
    if key.kind is Kind.IDENTIFIER and says(thing.noun[-1:], "document"):
        return bool(thing.determined) or not facts_needed
    facts = [attribute for attribute in thing.determined if attribute.kind is not Kind.IDENTIFIER]
    return len(facts) >= facts_needed and (bool(thing.determined) or key.words[-1] == "id")


def _is_spelt_out(thing: _Thing) -> bool:
    """Whether its columns are named for it: `owner_id`, `owner_name` and `owner_since`."""
    own = [a for a in thing.determined if rows.singulars(a.words)[: len(thing.noun)] == thing.noun]
    return len(own) > 1 and thing.noun != thing.key.entity.words


def _determines(keys: Sequence[Any], values: Sequence[Any]) -> bool:
    first: dict[Any, Any] = {}
    if any(first.setdefault(key, value) != value for key, value in zip(keys, values, strict=True)):
        return False
    # A column that is nearly constant agrees with any key by chance.
    again = Counter(values) - Counter(first.values())
    return again.total() - max(again.values(), default=0) >= _FEWEST_WITNESSES


def _verified(editor: Editor, key: Attribute, suspected: list[Attribute]) -> list[Attribute]:
    if not suspected or key.entity.row_count <= SAMPLE_ROWS:
        return suspected
    sql = editor.sql
    differs = (
        f"CASE WHEN min({name}) = max({name}) AND count({name}) = count(*) OR count({name}) = 0"
        f" THEN 0 ELSE 1 END AS c{place}"
        for place, name in enumerate(sql.name(attribute.column) for attribute in suspected)
    )
    each = (
        f"SELECT {', '.join(differs)} FROM {sql.source(key.entity)} GROUP BY {sql.columns([key])}"
    )
    worst = ", ".join(f"max(c{place}) AS c{place}" for place in range(len(suspected)))
    (faults,) = editor.run(f"SELECT {worst} FROM ({each}) AS t", 1)
    return [attribute for attribute, fault in zip(suspected, faults, strict=True) if not fault]


def _distinct_things(things: list[_Thing]) -> list[_Thing]:
    """One for each noun and for each set of keys that go together; the fewest in number first."""
    kept: list[_Thing] = []
    for thing in sorted(things, key=lambda it: it.key.kind is not Kind.IDENTIFIER):
        if not any(
            other.noun == thing.noun
            or (thing.key in other.determined and other.key in thing.determined)
            for other in kept
        ):
            kept.append(thing)
    return sorted(kept, key=lambda thing: thing.key.distinct_count)


def _normalise(editor: Editor, sheet: Entity, things: list[_Thing]) -> None:
    entities = [_derived(editor, sheet, thing) for thing in things]
    for thing, entity in zip(things, entities, strict=True):
        entity.key = (editor.add_copy(entity, thing.key, thing.key.column),)
        entity.key[0].unique = True
    for thing, entity in zip(things, entities, strict=True):
        for attribute in thing.determined:
            if attribute.entity is sheet:  # not yet taken by a coarser thing
                editor.remove(attribute)
                attribute.origin, attribute.entity = attribute.place, entity
                attribute.unique = attribute.distinct_count == entity.row_count
                attribute.is_indexed = False
                entity.attributes += (attribute,)
    for thing, entity in zip(things, entities, strict=True):
        editor.add_link([thing.key], entity.key).is_inline = True
    references = {thing.key for thing in things}
    for entity in entities:
        _describe(editor, entity, references)
    _describe_lines(sheet, things, is_alone=_is_alone(editor))


def _derived(editor: Editor, sheet: Entity, thing: _Thing) -> Entity:
    sql = editor.sql
    # SQLite expects few rows of a GROUP BY, and would then scan the sheet once for each.
    columns, key = sql.columns([thing.key, *thing.determined]), sql.name(thing.key.column)
    select = f"SELECT DISTINCT {columns} FROM {sql.source(sheet)} WHERE {key} IS NOT NULL"
    return editor.add_entity("_".join(thing.noun), thing.noun, select)


def _describe(editor: Editor, entity: Entity, references: set[Attribute]) -> None:
    entity.labels = editor.labels_of(entity, references)
    for label in entity.labels:
        label.kind = Kind.LABEL
    entity.is_person = rows.is_person(entity)
    entity.default_date = rows.default_date(entity)
    entity.shown = rows.shown_columns(entity, any(label.unique for label in entity.labels))


def _describe_lines(sheet: Entity, things: list[_Thing], is_alone: bool) -> None:
    """What is left of the sheet: the lines of a document, or the events of things."""
    nouns = [thing.noun for thing in things]
    sheet.synonyms = tuple(name for name in sheet.synonyms if name not in nouns)
    for noun in nouns:
        part = "line" if says(noun[-1:], "document") else "record"
        if part == "line" and not is_alone and sheet.words != noun:
            sheet.synonyms += ((*noun, part), ("line", "item"))
        elif part == "line":  # a lone sheet is named after a file
            kept = (sheet.words,) * (sheet.words not in nouns)
            sheet.words, sheet.synonyms = (*noun, part), (*kept, *sheet.synonyms, ("line", "item"))
        elif sheet.words == noun:
            sheet.words = (*noun, part)
    for attribute in sheet.attributes if sheet.words[-1] == "line" else ():
        if attribute.words == ("line",) and attribute.kind is Kind.MEASURE:
            attribute.kind, attribute.words = Kind.IDENTIFIER, ("line", "number")
    keys = [thing.key for thing in reversed(things) if thing.key.entity is sheet]
    for thing in things:
        if thing.key.kind is Kind.LABEL:
            thing.key.kind = Kind.CATEGORY
    sheet.labels = tuple(label for label in sheet.labels if label not in keys)
    sheet.is_person = sheet.is_person and bool(sheet.labels)
    sheet.default_date = rows.default_date(sheet)
    if not sheet.labels:
        rest = rows.shown_columns(sheet, are_labels_unique=False)
        own = [key for key in sheet.key if key.unique and key.storage is Storage.TEXT]
        sheet.shown = tuple(dict.fromkeys([*own, *keys[:2], *rest]))[:3]

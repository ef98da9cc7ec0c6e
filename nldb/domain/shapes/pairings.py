"""Find the tables whose rows are best shown by the names of what they join."""

from __future__ import annotations

from nldb.domain.inference.attributes import is_key_name
from nldb.domain.inference.entities import LINES
from nldb.domain.model import Entity, Kind, Link
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor


def find_pairs(editor: Editor) -> None:
    """A document's lines have figures of their own to be shown by."""
    for entity in editor.domain.entities:
        if links := _of_somebody(editor, entity):
            entity.pairs = tuple(links)
        elif entity.is_junction and not entity.labels and not _holds_lines(entity):
            links = [link for link in editor.parents_of(entity) if not link.is_audit]
            if len(links) == 2 and all(link.parent.labels and not link.fans_out for link in links):
                entity.pairs = tuple(links)
        elif len(entity.key) != 1 and not (entity.labels or entity.part_of or entity.select):
            entity.pairs = _opaque_keys(editor, entity)


def _holds_lines(entity: Entity) -> bool:
    return entity.words[-1] in LINES and any(a.kind is Kind.MEASURE for a in entity.attributes)


def _of_somebody(editor: Editor, entity: Entity) -> list[Link]:
    """A membership or a tenancy is known by who has it, and of what."""
    is_paper = says(entity.words[-1:], "paper")
    is_named = any(not is_key_name(label.words) for label in entity.labels)
    if is_named or not says(entity.words[-1 - is_paper :][:1], "belonging"):
        return []
    links = [k for k in editor.parents_of(entity) if k.parent.labels and k.parent is not entity]
    links = [k for k in links if not (k.role or k.fans_out or k.is_audit or k.is_inline)]
    people = [link for link in links if link.parent.is_person]
    others = [k for k in links if k not in people and not k.child_columns[0].has_missing]
    return [*people, *others[:1]] if len(people) == 1 else []


def _opaque_keys(editor: Editor, entity: Entity) -> tuple[Link, ...]:
    """The links by whose bare ids a row would be shown."""
    return tuple(
        link
        for link in editor.parents_of(entity)
        if link.parent.labels and not link.fans_out and link.parent is not entity
        if all(a in entity.shown and a.words[-1] in ("id", "key") for a in link.child_columns)
    )[:1]

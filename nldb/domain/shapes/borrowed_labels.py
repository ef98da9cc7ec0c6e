"""Things whose names are kept in another table: a table of texts, or of the people they are."""

from __future__ import annotations

from nldb.domain.inference.attributes import is_key_name
from nldb.domain.inference.entities import singulars
from nldb.domain.inference.naming import Name
from nldb.domain.model import Attribute, Computed, Entity, Kind, Link, Storage, Tier
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor
from nldb.domain.shapes.spelling import LOOKED_UP, key_name
from nldb.words.dictionary import names_person

_NAMES = (("name",), ("title",))


def borrow_labels(editor: Editor, entity: Entity) -> None:
    if entity.tier is not Tier.ORIGINAL or entity.select:
        return
    if _show_name_from_profile(editor, entity) or (entity.labels and not _is_numbered(entity)):
        return
    links = [
        link
        for link in editor.parents_of(entity)
        if link.parent.labels and link.parent is not entity
        if not (link.fans_out or link.is_audit or link.is_inline)
    ]
    people = [link for link in links if link.parent.is_person and not link.role]
    people = [link for link in people if link.child_columns[0].unique and people[1:]] or people
    is_somebody = entity.is_person or names_person(entity.words[-1])
    named = [link for link in links if link.child_columns[0].words[:-1] in _NAMES]
    if named and not entity.labels:
        link, name = named[0], Name(named[0].child_columns[0].words[:-1], ())
        label = editor.add_attribute(
            entity, name.words[0], name, _looked_up(editor, link, link.parent.labels[0])
        )
        label.kind, entity.labels = Kind.LABEL, (label,)
        entity.shown = (label,) if label.unique else (*entity.key[:2], label)
    elif is_somebody and len(people) == 1:
        (link,) = people
        labels = tuple(_copy(editor, link, label) for label in link.parent.labels)
        others = [attribute for attribute in entity.shown if attribute not in link.child_columns]
        entity.shown = (*(_paired_names(entity) or others or entity.shown)[:1], *labels)


def _paired_names(entity: Entity) -> list[Attribute]:
    """The rows of `awards_players` are known by the award as well as by the player."""
    front = singulars(entity.words[:-1])
    texts = (a for a in entity.attributes if a.storage is Storage.TEXT and not a.unique)
    return [a for a in texts if front and singulars(a.words) in (front, (*front, "id"))]


def _is_numbered(entity: Entity) -> bool:
    """A pupil's roll number tells pupils apart, but nobody knows who that is."""
    return is_key_name(entity.labels[0].words)


def _show_name_from_profile(editor: Editor, account: Entity) -> bool:
    """Users may have only a login, and a row each in a table of profiles that names them."""
    if not account.is_person or not all(says(a.words, "login") for a in account.labels):
        return False
    links = [
        link
        for link in editor.children_of(account)
        if says(link.child.words[-1:], "profile") and link.child.tier is Tier.ORIGINAL
        if all(column.unique for column in link.child_columns) and not link.role
        if link.child.labels and not says(link.child.labels[0].words, "login")
    ]
    if len(links) != 1:
        return False
    link = Link(links[0].parent_columns, links[0].child_columns)
    labels = tuple(_copy(editor, link, label) for label in link.parent.labels)
    account.shown = (*(account.labels or account.shown)[:1], *labels)
    return True


def _copy(editor: Editor, link: Link, label: Attribute) -> Attribute:
    copy = editor.add_copy(link.child, label, label.column, _looked_up(editor, link, label))
    copy.repeats, copy.kind = label, Kind.TEXT
    copy.has_missing = True
    return copy


def _looked_up(editor: Editor, link: Link, label: Attribute) -> Computed:
    sql = editor.sql
    keys = (f"{sql.name(a.column)} AS {key_name(i)}" for i, a in enumerate(link.parent_columns))
    look_up = (
        f"SELECT {', '.join(keys)}, {sql.name(label.column)} AS {LOOKED_UP}"
        f" FROM {sql.rows([*link.parent_columns, label])}"
    )
    return Computed("{0}", (), look_up, tuple(key.column for key in link.child_columns))

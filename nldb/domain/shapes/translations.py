"""A table with a row for each thing and language, as columns of the things."""

from __future__ import annotations

from collections import Counter

from nldb.domain.inference import entities as rows
from nldb.domain.inference.naming import Name
from nldb.domain.model import Attribute, Computed, Entity, Kind, Link, Storage, Stored, Tier
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor

_MOST_LANGUAGES = 200


def read_translations(editor: Editor, texts: Entity) -> None:
    columns = editor.open_columns(texts)
    language = next(filter(_holds_language, columns), None)
    if language is None or not editor.is_surveyable(texts):
        return
    linked = {key for link in editor.parents_of(texts) for key in link.child_columns}
    wordings = [
        attribute
        for attribute in columns
        if attribute.kind in (Kind.LABEL, Kind.TEXT, Kind.CATEGORY) and attribute.distinct_count
        if not (attribute in linked or attribute.is_audit or _holds_language(attribute))
    ]
    # The languages that people speak, and how well, are laid out like translations.
    is_worded = any(says(a.words, "wording") and not says(a.words, "language") for a in wordings)
    is_meant = is_worded or says(texts.words, "translation")
    for link in editor.parents_of(texts) if wordings and is_meant else ():
        if _translates(link, language) and editor.are_unique([*link.child_columns, language]):
            _add_wordings(editor, link, wordings, language)
            return


def _holds_language(attribute: Attribute) -> bool:
    words = [word for word in attribute.words if word not in ("id", "code", "key", "local")]
    is_few = 0 < attribute.distinct_count <= _MOST_LANGUAGES
    return len(words) == 1 and says(words, "language") and is_few


def _translates(link: Link, language: Attribute) -> bool:
    """Whether the child is named after the parent, and as a table of its wordings."""
    own = set(rows.singulars(link.parent.words))
    rest = [word for word in rows.singulars(link.child.words) if word not in own]
    is_wording = all(says([word], "language", "translation") for word in rest)
    is_other = language not in link.child_columns and link.parent is not link.child
    return is_other and is_wording and 0 < len(rest) < len(link.child.words)


def _add_wordings(
    editor: Editor, link: Link, wordings: list[Attribute], language: Attribute
) -> None:
    sql, owner = editor.sql, link.parent
    had = {rows.rest_of(attribute) for attribute in owner.attributes if attribute.distinct_count}
    new = [attribute for attribute in wordings if rows.rest_of(attribute) not in had]
    if not new:
        return
    # A thing that has no text in that language keeps one in another.
    usual = sql.literal(_usual_language(editor, language))
    is_usual = Computed(f"CASE WHEN {{0}} = {usual} THEN 1 ELSE 0 END", (language.column,))
    first = Attribute(link.child, "is_usual", (), Kind.FLAG, Storage.NUMBER, computed=is_usual)
    keys = tuple(key.column for key in link.parent_columns)
    for wording in new:
        look_up = sql.look_up(link.child_columns, wording, [first, language])
        computed = Computed("{0}", (), look_up, keys)
        added = editor.add_attribute(owner, wording.column, Name(wording.words, ()), computed)
        added.kind = Kind.TEXT if wording.kind is Kind.LABEL else added.kind
    link.child.tier = Tier.CODES
    editor.drop_links({it for it in editor.children_of(link.child) if not it.declared})
    editor.name_again(owner)


def _usual_language(editor: Editor, language: Attribute) -> Stored:
    """English, by its code or by its row in a table of languages, or else the commonest."""
    used = Counter(it for (it,) in editor.sample([language]) if it is not None)
    spellings: dict[Stored, list[object]] = {stored: [stored] for stored in used}
    for link in editor.parents_of(language.entity):
        if link.child_columns == (language,):
            (key,) = link.parent_columns
            texts = [
                a for a in link.parent.attributes if a.storage is Storage.TEXT and a is not key
            ]
            for stored, *names in editor.sample([key, *texts]):
                spellings.get(stored, []).extend(names)

    def rank(stored: Stored) -> tuple[bool, int, str]:
        fronts = (str(it).lower().replace("_", "-").split("-")[0] for it in spellings[stored])
        return not says(fronts, "english"), -used[stored], str(stored)

    return min(used, key=rank, default="")

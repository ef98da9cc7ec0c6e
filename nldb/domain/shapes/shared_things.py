"""Links between the tables of a release, which share names and years rather than keys."""

from __future__ import annotations

from nldb.domain.model import Attribute, Entity, Kind, Tier
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor


def link_to_found_things(editor: Editor, sheet: Entity) -> None:
    """A thing that was found in one sheet is the same thing where another has its key."""
    things = [link.parent for link in editor.domain.links if link.is_inline]
    for thing in dict.fromkeys(things):
        (key,), linked = thing.key, editor.linked_columns(sheet)
        own = _namesake(editor, sheet, key)
        if own and own not in linked and (own,) != sheet.key and _agree(editor, [(own, key)]):
            editor.add_link([own], [key]).declared = False
            for theirs in thing.attributes:
                copy = _namesake(editor, sheet, theirs)
                is_text = copy and copy not in (own, *linked) and copy.kind is not Kind.MEASURE
                if copy and is_text and _agree(editor, [(own, key), (copy, theirs)]):
                    copy.repeats = theirs


def link_by_year(editor: Editor, occasions: Entity) -> None:
    """Beside a table of elections with one for each year, a `year` says which election."""
    years = [a for a in editor.open_columns(occasions) if a.words == ("year",) and a.unique]
    if not (years and says(occasions.words[-1:], "annual")) or editor.children_of(occasions):
        return
    for other in editor.domain.entities:
        own = _namesake(editor, other, years[0]) if other is not occasions else None
        is_free = own not in editor.linked_columns(other) and other.tier is Tier.ORIGINAL
        if own and is_free and not own.unique and _agree(editor, [(own, years[0])]):
            editor.add_link([own], years[:1]).declared = False


def _namesake(editor: Editor, entity: Entity, theirs: Attribute) -> Attribute | None:
    columns = (a for a in editor.open_columns(entity) if a.storage is theirs.storage)
    return next((a for a in columns if a.words == theirs.words and a.distinct_count), None)


def _agree(editor: Editor, pairs: list[tuple[Attribute, Attribute]]) -> bool:
    """Whether every row's values in the first columns are those of some row in the second."""
    own, theirs = zip(*pairs, strict=True)
    if not (editor.is_surveyable(own[0].entity) and editor.is_surveyable(theirs[0].entity)):
        return False
    sql = editor.sql
    with editor.unless_refused(own[0].entity):  # an older MySQL has no EXCEPT, and types may clash
        return not editor.finds(
            f"SELECT {sql.columns(own)} FROM {sql.rows(own)}"
            f" WHERE {sql.name(own[0].column)} IS NOT NULL"
            f" EXCEPT SELECT {sql.columns(theirs)} FROM {sql.rows(theirs)}"
        )
    return False

"""When each thing had each status, by its history: an order's shipped date."""

from __future__ import annotations

from nldb.domain.model import Attribute, Computed, Entity, Link, Stored, Tier
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor
from nldb.domain.shapes.spelling import LOOKED_UP, SORTABLE
from nldb.domain.text import split_identifier
from nldb.words.morphology import is_participle, lemmas

_MOST_STATUSES = 12


def add_milestones(editor: Editor, history: Entity) -> None:
    statuses = [a for a in history.attributes if a.is_level and says(a.words, "status")]
    if len(history.series) != 2 or len(statuses) != 1 or history.tier is not Tier.ORIGINAL:
        return
    (owner, date), (status,) = history.series, statuses
    link = next((it for it in editor.parents_of(history) if it.child_columns == (owner,)), None)
    is_small = status.distinct_count <= _MOST_STATUSES and editor.is_surveyable(history)
    if link is None or not is_small or date.storage not in SORTABLE:
        return
    dates = (attribute for attribute in link.parent.attributes if attribute.is_temporal)
    taken = {lemma for attribute in dates for word in attribute.words for lemma in lemmas(word)}
    for stored, caption in _captions(editor, status).items():
        words = split_identifier(caption)
        if len(words) == 1 and is_participle(words[0]) and taken.isdisjoint(lemmas(words[0])):
            _add_date(editor, link, status, stored, words[0])


def _captions(editor: Editor, status: Attribute) -> dict[Stored, str]:
    used = editor.commonest(status)
    for link in editor.parents_of(status.entity):
        if link.child_columns == (status,) and len(link.parent.labels) == 1:
            columns = list(dict.fromkeys([*link.parent_columns, *link.parent.labels]))
            return {row[0]: str(row[-1]) for row in editor.sample(columns) if row[0] in used}
    return {stored: stored for stored in used if isinstance(stored, str)}


def _add_date(editor: Editor, link: Link, status: Attribute, stored: Stored, verb: str) -> None:
    sql, (owner, date) = editor.sql, link.child.series
    has_it = f"{sql.name(status.column)} = {sql.literal(stored)}"
    rows = f"{sql.rows([owner, date, status])} WHERE {has_it}"
    # One date cannot stand for a thing that had the status twice.
    if editor.finds(f"SELECT 1 FROM {rows} GROUP BY {sql.name(owner.column)} HAVING count(*) > 1"):
        return
    first = f"min({sql.name(date.column)}) OVER (PARTITION BY {sql.name(owner.column)})"
    look_up = f"SELECT DISTINCT {sql.keys([owner])}, {first} AS {LOOKED_UP} FROM {rows}"
    computed = Computed("{0}", (), look_up, (link.parent_columns[0].column,))
    added = editor.add_copy(link.parent, date, f"{verb}_date", computed)
    added.words, added.synonyms, added.has_missing = (verb, "date"), (), True

"""Tables with a row for each competitor and year, whose figures add up to a career."""

from __future__ import annotations

from nldb.domain.inference.entities import singulars
from nldb.domain.model import Attribute, Entity, Kind
from nldb.domain.shapes.editor import Editor
from nldb.words.dictionary import is_word

_YEARS = (("year",), ("season",))
_FEWEST_EACH = 1.5  # rows for each competitor
_MOST_IN_A_YEAR = 1.3  # a few change sides within a season, and have a row with each


def find_seasons(editor: Editor, entity: Entity) -> None:
    if entity.series or entity.span or not any(a.is_tally for a in entity.attributes):
        return
    years = (a for a in editor.open_columns(entity) if a.words[-1:] in _YEARS)
    year = next((a for a in years if a.distinct_count > 1 and not a.has_missing), None)
    if year is None:
        return
    for owner in _owners(editor, entity):
        rows = editor.sample([*owner, year])
        is_yearly = len(rows) <= _MOST_IN_A_YEAR * len(set(rows))
        if is_yearly and entity.row_count >= _FEWEST_EACH * max(a.distinct_count for a in owner):
            entity.seasons = (*owner, year)
            if year.kind is Kind.YEAR and year.words == ("year",):
                year.synonyms += (("season",),)
            if owner[0].words == ("name",):  # the rows will be grouped and counted by it
                owner[0].words = (*entity.words, "name")
                owner[0].synonyms += (("name",),)
            elif entity.words[-1].endswith("ing") and is_word(doer := f"{entity.name[:-3]}er"):
                entity.synonyms += ((doer,),)  # those with a row of bowling are the bowlers
            return


def _owners(editor: Editor, entity: Entity) -> list[tuple[Attribute, ...]]:
    """The columns that may say whose a row is: its name, or a link to a person or a side."""
    links = [link for link in editor.parents_of(entity) if link.parent.labels]
    links.sort(key=lambda link: not link.parent.is_person)
    named = [a for a in entity.attributes if singulars(a.words) == entity.words]
    own = [tuple(entity.labels or named[:1])]
    linked = [link.child_columns for link in links if len(link.child_columns) == 1]
    return [columns for columns in own + linked if columns]

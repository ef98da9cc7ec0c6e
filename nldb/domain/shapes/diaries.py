"""What a table's dates say of its rows: that they are days, or events of some kind."""

from __future__ import annotations

from nldb.domain.model import Entity, Kind, Storage
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor
from nldb.words.dictionary import can_be
from nldb.words.morphology import is_participle

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_FEWEST_DAYS = 28


def find_days(editor: Editor, entity: Entity) -> None:
    date = entity.default_date
    if date is None or date.kind is not Kind.DATE:
        return
    for column in editor.open_columns(entity):
        is_vague = column.words == ("day",) and column.storage is Storage.TEXT
        if is_vague and not editor.hints.mentions(column):
            names = [str(name).lower().strip(" .") for name in editor.commonest(column)]
            if all(any(day.startswith(name) for day in _WEEKDAYS) for name in names):
                # Beside a date, "the busiest day" is not a Saturday but one of the dates.
                column.words, column.synonyms = ("day", "of", "week"), (("weekday",),)
    is_daily = date.unique and not date.has_time and entity.row_count >= _FEWEST_DAYS
    years = (date.high or 0) - (date.low or 0) + 1
    is_dense = entity.row_count > 120 * (years - 1) and not date.period
    is_plain = not entity.labels and not editor.parents_of(entity)
    if is_daily and is_dense and is_plain and set(date.words) <= {"date", "day"}:
        entity.synonyms += (("day",),) * (("day",) not in (entity.words, *entity.synonyms))


def name_by_event(editor: Editor, entity: Entity) -> None:
    """Rows with a `fire_date` and a `fire_time` are fires, whatever the table is called."""
    date = entity.default_date
    if date is None or entity.labels or len(date.words) != 2 or date.words[1] != "date":
        return
    noun = date.words[:1]
    is_borne_out = any(a.words in ((*noun, "time"), (*noun, "type")) for a in entity.attributes)
    names = {name for e in editor.domain.entities for name in (e.words[-1:], *e.synonyms)}
    is_event = can_be(noun[0], "noun") and not says(noun, "moment", "start", "end", "arrival")
    if is_borne_out and is_event and noun not in names and not is_participle(noun[0]):
        entity.synonyms += (noun,)

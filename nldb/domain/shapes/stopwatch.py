"""Lengths of time that are written like "1:05:30" or "4:07", as a column of seconds."""

from __future__ import annotations

import re

from nldb.domain.inference.naming import Name
from nldb.domain.model import Attribute, Computed, Entity, Kind, Storage
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor

_SPAN = re.compile(r"(\d{1,3})(:[0-5]\d)?:[0-5]\d(\.\d{1,3})?", re.ASCII)
_MOST_CELLS = 50_000
_HOURS_A_DAY = 24
_SMALL_HOURS = 6  # few clocks are read only before then


def read_durations(editor: Editor, entity: Entity) -> None:
    fixed = {*entity.key, *entity.labels, *editor.linked_columns(entity)}
    for texts in editor.open_columns(entity):
        if texts.storage is not Storage.TEXT or texts in fixed or editor.hints.mentions(texts):
            continue
        seen = [text for text in map(str, editor.commonest(texts)) if any(map(str.isdigit, text))]
        if len(seen) > 2 and all(map(_SPAN.fullmatch, seen)) and not says(texts.words, "moment"):
            _add_seconds(editor, texts)


def _add_seconds(editor: Editor, texts: Attribute) -> None:
    sql, entity = editor.sql, texts.entity
    select = f"SELECT DISTINCT {sql.name(texts.column)} FROM {sql.source(entity)}"
    cells = [str(cell) for (cell,) in editor.run(select, _MOST_CELLS) if cell is not None]
    timed = [cell for cell in cells if ":" in cell]
    spans = list(filter(None, map(_SPAN.fullmatch, timed)))
    decimals = {len(span[3] or "") for span in spans}
    if len(spans) < len(timed) or len(decimals) != 1 or not _are_lengths(texts, spans):
        return
    is_whole = set(texts.words) <= {"duration", "length", "time", "total", "runtime"}
    subject = (*texts.words, *entity.words[-1:] * is_whole)  # the `duration` of a flight
    is_in_hours = says(subject, "long_span") and not any(span[2] or span[3] for span in spans)
    computed = Computed(_seconds(editor, max(decimals), is_in_hours), (texts.column,))
    name = Name(texts.words, texts.synonyms)
    seconds = editor.add_attribute(entity, f"{texts.column}_seconds", name, computed)
    seconds.kind, seconds.storage, seconds.true_values = Kind.MEASURE, Storage.NUMBER, ()
    seconds.unit, seconds.is_stopwatch = "second", True
    seconds.sorts_as_written = len(set(map(len, cells))) == 1 and len(timed) == len(cells)
    entity.attributes = tuple(seconds if a is texts else a for a in entity.attributes[:-1])
    editor.remove(texts)


def _are_lengths(texts: Attribute, spans: list[re.Match[str]]) -> bool:
    """As against times of day."""
    largest = max(int(span[1]) for span in spans)
    is_mixed = len({bool(span[2]) for span in spans}) > 1 and largest > _HOURS_A_DAY
    is_short = largest < _SMALL_HOURS and "time" in texts.words
    return says(texts.words, "duration") or largest > 2 * _HOURS_A_DAY or is_mixed or is_short


def _seconds(editor: Editor, decimals: int, is_in_hours: bool) -> str:
    """The parts are cut from the right, since the first may be of any width."""
    number, tail = editor.sql.number, 2 + decimals
    last = number(f"substr({{0}}, length({{0}}) - {tail - 1}, {tail})")
    middle = number(f"substr({{0}}, length({{0}}) - {tail + 2}, 2)")
    hours, first = (number(f"substr({{0}}, 1, length({{0}}) - {tail + n})") for n in (4, 1))
    return (
        f"CASE WHEN {{0}} LIKE '%:%:%' THEN {hours} * 3600 + {middle} * 60 + {last}"
        f" WHEN {{0}} LIKE '%:%' THEN ({first} * 60 + {last}){' * 60' * is_in_hours} END"
    )

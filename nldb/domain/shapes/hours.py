"""Times of day that are kept as text beside a date, such as "17:45", by their hour."""

from __future__ import annotations

import re

from nldb.domain.inference.naming import Name
from nldb.domain.model import Computed, Entity, Kind, Storage
from nldb.domain.shapes.editor import Editor

_TIME = re.compile(r"([01]?\d|2[0-3]):[0-5]\d(:[0-5]\d)?", re.ASCII)
_FEWEST_TIMES = 12


def add_hours(editor: Editor, entity: Entity) -> None:
    if any(
        {"hour", "hours"} & set(a.words) or a.has_time for a in entity.attributes if not a.is_audit
    ):
        return
    for times in editor.open_columns(entity):
        is_named = times.storage is Storage.TEXT and "time" in times.words
        seen = (
            [text for text in map(str, editor.commonest(times)) if text.strip()] if is_named else []
        )
        if len(seen) >= _FEWEST_TIMES and all(map(_TIME.fullmatch, seen)):
            sql = editor.sql
            digits = sql.number("replace(substr({0}, 1, 2), ':', '')")
            pattern = f"CASE WHEN {{0}} LIKE '%:%' THEN {sql.whole(digits)} END"
            name = Name(("hour",), (("hour", "of", "day"),))
            computed = Computed(pattern, (times.column,))
            hour = editor.add_attribute(entity, f"{times.column}_hour", name, computed)
            hour.kind, hour.unit = Kind.CATEGORY, None
            return

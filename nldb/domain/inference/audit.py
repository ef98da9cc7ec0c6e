"""Tell the columns that software keeps for itself from those that are about the thing."""

from __future__ import annotations

from nldb.domain.inference.entities import own_words
from nldb.domain.model import Attribute, Kind
from nldb.words.store import listed_words

_EDITS = listed_words("audit.txt", "edit")
_EXTRACTS = listed_words("audit.txt", "extract")
_TRANSFERS = listed_words("audit.txt", "transfer")
_TELLING_ROWS = 20
_CREATIONS = listed_words("audit.txt", "creation")
_STAMP_WORDS = listed_words("audit.txt", "stamp")
_AGENT_WORDS = listed_words("audit.txt", "agent")
_POSITIONS = listed_words("audit.txt", "position")
_DATE_PARTS = {"month": 12, "day": 31}
_INTERNALS = listed_words("audit.txt", "internal")


def is_idle(attribute: Attribute) -> bool:
    """Whether nobody would mean it without naming it: it is empty, a position or bookkeeping."""
    entity = attribute.entity
    if attribute is entity.default_date:
        return False
    is_unfilled = entity.row_count > 0 and not attribute.distinct_count
    if attribute.kind is not Kind.MEASURE:
        return attribute.is_audit or is_unfilled
    last = attribute.words[-1]
    is_constant = attribute.distinct_count == 1 and attribute.high == 0
    is_position = last in _POSITIONS or (attribute.high or 99) <= _DATE_PARTS.get(last, 0)
    return attribute.is_audit or is_unfilled or is_constant or is_position


def is_audit(attribute: Attribute) -> bool:
    """Who made or last changed a row, when it last changed, and internal counters."""
    words = set(attribute.words) - own_words(attribute.entity) - _STAMP_WORDS
    is_shadow = (
        attribute.column[:1] == "_"
        and any(  # `_name`, kept to sort `name` by
            other.column == attribute.column[1:] for other in attribute.entity.attributes
        )
    )
    is_batch = len(attribute.words) > 1 and attribute.words[0] in _TRANSFERS
    is_batch = is_batch and attribute.words[1] in ("batch", "run", "file", "filename")
    is_shadow |= attribute.column.endswith((" (bin)", " (copy)"))  # as charting tools add
    if "".join(attribute.words) in _INTERNALS or is_shadow or is_batch:
        return attribute not in attribute.entity.key
    if not _EDITS.isdisjoint(attribute.entity.words):  # a table of changes is about them
        return False
    if attribute.is_temporal:
        is_constant = attribute.distinct_count == 1 and attribute.entity.row_count >= _TELLING_ROWS
        is_stamp = is_constant and not _EXTRACTS.isdisjoint(attribute.words)
        return is_stamp or (bool(words) and words <= _EDITS)
    acts = words - _AGENT_WORDS
    has_agent = not _AGENT_WORDS.isdisjoint(attribute.words)
    return bool(acts) and acts <= _EDITS | _CREATIONS and has_agent

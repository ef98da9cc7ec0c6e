"""What SQL must allow for in a column: odd cells, stray white space, offsets and invalid values."""

from __future__ import annotations

from nldb.domain.model import Attribute, Clock, Kind, Storage
from nldb.domain.profile.columns import Profile
from nldb.domain.profile.odd_cells import as_iso_dates, as_numbers
from nldb.domain.shapes.cues import says


def note_quirks(attribute: Attribute, profile: Profile) -> None:
    """For an attribute whose kind and storage are decided."""
    storage = attribute.storage
    if storage is not Storage.TEXT or attribute.has_variants or attribute.has_blanks:
        attribute.spaces = profile.spaces
    attribute.has_latin1 = profile.has_latin1
    if storage in (Storage.NUMBER, Storage.NATIVE_DATE):
        # MySQL's zero dates come as text. A sample vouches for no float and no date.
        is_open = storage is Storage.NATIVE_DATE or profile.has_floats
        is_seen = profile.has_nan or (profile.has_text and storage is Storage.NATIVE_DATE)
        attribute.has_invalid = is_seen or (attribute.is_sampled and is_open)
    elif storage is Storage.NUMBER_TEXT:
        attribute.odd_cells = as_numbers(profile.odd, says(attribute.words, "money", "signed"))
    elif storage is Storage.UNSETTLED_DATE:
        attribute.odd_cells = dict.fromkeys(profile.odd)
    elif attribute.kind is Kind.DATE:
        attribute.odd_cells = as_iso_dates(profile.odd)
    attribute.has_missing |= attribute.has_invalid or None in attribute.odd_cells.values()
    if storage in (Storage.UNIX_SECONDS, Storage.UNIX_MILLISECONDS):
        attribute.clock = (Clock.UTC,)
    elif storage in (Storage.NATIVE_DATE, Storage.ISO_DATE):
        attribute.clock = tuple(profile.clock)
        if any(len(date or "") > len("2024-03-15") for date in attribute.odd_cells.values()):
            attribute.clock, attribute.has_time = (*attribute.clock, Clock.SPACE), True

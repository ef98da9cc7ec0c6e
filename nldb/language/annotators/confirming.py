"""A guess at a name becomes firm where a second source of evidence agrees with it."""

from __future__ import annotations

from nldb.domain.model import Entity
from nldb.language.annotators.linked import PROPOSED_FROM, SURELY_NAMED, Links
from nldb.language.senses import Sense, Weight, entity_of

CONFIRMED_FROM = 0.6  # probability
CONFIRMED = "confirmed:match=linked"  # so the judge, too, must favour the reading
_FAINT = "name:match=linked-faintly"
_INITIALS = "name:match=initials"
_LOOSE = frozenset(
    f"name:match={kind}" for kind in ("initials", "near4", "near5", "near6", "listed", "shortened")
)
_ANYONE = ("people", "person", "persons", "folk", "folks")


def confirm(named: list[Sense], links: Links) -> None:
    sure = [sense for sense in named if sense.strength >= SURELY_NAMED and not sense.is_guess]
    for sense in named:
        if not sense.is_guess or sense.target is None:
            continue
        if _is_linked_too(sense, sure, links):
            sense.gloss = getattr(sense.target, "name", None)
        elif not _is_stand_in(sense, sure, links):
            continue
        sense.is_guess = False
        sense.features += (CONFIRMED,)


def _is_linked_too(sense: Sense, sure: list[Sense], links: Links) -> bool:
    """The word lists only find it near, but the linker finds the same: "voters", `electorate`."""
    if _LOOSE.isdisjoint(sense.features) or sense.target is None:
        return False
    if any(other.target is sense.target and other.terminal != "VALUE" for other in sure):
        return False  # in "wholesale customers" the first word is no second name for them
    span = range(sense.start, sense.end)
    # Several words seldom have a column's initials by chance: "wild pitches" for WP.
    needed = PROPOSED_FROM if len(span) > 1 and _INITIALS in sense.features else CONFIRMED_FROM
    return max(links.of_word[index].get(sense.target, 0) for index in span) >= needed


def _is_stand_in(sense: Sense, sure: list[Sense], links: Links) -> bool:
    """ "People" are the rows of a table of people, and "items" those of a table spoken of."""
    table, word = sense.target, links.words[sense.start]
    if _FAINT not in sense.features or not isinstance(table, Entity) or sense.end > sense.start + 1:
        return False
    if word.text in _ANYONE:
        return table.is_person
    others = (s.target for s in sure if not s.start <= sense.start < s.end)
    return word.weight is Weight.LIGHT_NOUN and any(t and entity_of(t) is table for t in others)

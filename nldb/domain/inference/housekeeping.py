"""Find the tables that software keeps for itself: its settings, its loads and its own logs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from nldb.domain.inference.entities import singulars
from nldb.domain.model import Entity, Link, Tier
from nldb.domain.text import split_identifier
from nldb.words.store import read_rules

_FEWEST_OTHERS = 3  # with fewer tables beside them, they are what the database is about


def mark_loading_tables(entities: Sequence[Entity]) -> None:
    """Staging tables feed the others, even where their names and columns are their own."""
    full = [entity for entity in entities if entity.tier is Tier.ORIGINAL and entity.row_count]
    marks = {entity: _marks(entity) for entity in entities}
    uses = Counter(mark for found in marks.values() for mark in found)
    staging = set(_listed("staging"))
    # Alone, `raw_materials` or `int_rates` may be just what they say.
    signs = sum(not uses.keys().isdisjoint(_listed(sort)) for sort in ("staging", "mart"))
    staging |= {mark for mark in _listed("layer") if signs and signs + uses[mark] > 2}
    _set_aside([entity for entity in full if marks[entity] & staging], full)


def mark_housekeeping(entities: Sequence[Entity], links: Sequence[Link]) -> None:
    full = [e for e in entities if e.tier is Tier.ORIGINAL and e.row_count and not e.select]
    own = {entity for entity in full if _is_called(entity, "internal") or _is_load(entity, links)}
    own |= _machinery(full, links)
    used = {link.parent for link in links if link.child not in own and _is_filled(link)}
    linked = used | {link.child for link in links if not link.parent.is_person}
    own = {e for e in own if e not in used or _is_load(e, links)}
    own |= {e for e in full if e not in linked and _is_called(e, "unlinked")}
    _set_aside([entity for entity in full if entity in own], full)
    for link in links:
        if link.parent.tier is Tier.SPARE and link.parent in own and link.child not in own:
            link.child_columns[0].is_audit = True


def _machinery(full: Sequence[Entity], links: Sequence[Link]) -> set[Entity]:
    """Menus, saved queries and form fields, with their parts. A restaurant's menu has no URLs."""
    most = max((entity.row_count for entity in full), default=0)
    found = {entity for entity in full if entity.row_count < most and _is_machinery(entity)}
    for _ in range(2):  # a query's parameters, and their options
        found |= {
            link.child
            for link in links
            if link.parent in found and link.child.words[0] == link.parent.words[0]
        }
    return found


def _is_machinery(entity: Entity) -> bool:
    name = singulars(entity.words)
    columns = [singulars(attribute.words) for attribute in entity.attributes]
    if name[-1] in _listed("setting") and ("value",) in columns:
        return True
    said = {phrase for words in columns for phrase in (*words, " ".join(words[-2:]))}
    is_named = not set(name).isdisjoint(_listed("machinery"))
    return (
        is_named and not said.isdisjoint(_listed("technical")) and said.isdisjoint(_listed("real"))
    )


def _is_filled(link: Link) -> bool:
    return bool(link.child.row_count and link.child_columns[0].distinct_count)


def _set_aside(found: list[Entity], full: list[Entity]) -> None:
    if len(full) - len(found) >= _FEWEST_OTHERS:
        for entity in found:
            entity.tier = Tier.SPARE


def _marks(entity: Entity) -> set[str]:
    words = split_identifier(entity.stored_name)
    last = set(words[1:][-1:]) & set(_listed("staging"))
    return {*words[:-1][:1], *last, (entity.schema or "").lower()}


def _is_called(entity: Entity, sort: str) -> bool:
    written = singulars(split_identifier(entity.stored_name))
    is_marked = any(
        name[1:] and name[0] in _listed(f"{sort} mark") for name in (written, entity.words)
    )
    return is_marked or entity.name in _listed(sort) or " ".join(written) in _listed(sort)


def _is_load(entity: Entity, links: Sequence[Link]) -> bool:
    """Whether its rows are runs of a loader, as in a warehouse's audit dimension."""
    if entity.words[-1] not in _listed("load"):
        return False
    is_called_so = entity.words[1:] and entity.words[0] in _listed("loader")
    names = (set(singulars(attribute.words)) for attribute in entity.attributes)
    counts_rows = any("row" in name and not name.isdisjoint(_listed("loaded")) for name in names)
    return bool(counts_rows or is_called_so) and not any(link.child is entity for link in links)


def _listed(sort: str) -> tuple[str, ...]:
    return read_rules("housekeeping.txt").get(sort, ())

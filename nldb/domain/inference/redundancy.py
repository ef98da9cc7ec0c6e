"""Find what a table only repeats from its parents: their columns, and their own links."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from nldb.domain.inference.entities import rest_of, singulars
from nldb.domain.model import Attribute, Entity, Kind, Link, Tier
from nldb.domain.profile.probes import Probes
from nldb.words.store import listed_in_order

_FEWEST_ROWS = 20  # below this, agreeing may be chance
_NEVER_REPEATED = (Kind.MEASURE, Kind.BLOB)  # the price of a line is that of its day
_BANDS = listed_in_order("column_kinds.txt", "band")


def mark_bands(entity: Entity) -> None:
    """`Profit (bin)` only sorts the profits into ranges, and is no figure of its own."""
    figures = {a.words: a for a in entity.attributes if a.kind is Kind.MEASURE}
    for words, band in figures.items():
        if words[-1] in _BANDS and words[:-1] in figures:
            band.kind, band.unit = Kind.IDENTIFIER, None


def mark_repeats(links: Sequence[Link], probes: Probes) -> None:
    usable = sorted(filter(_is_usable, links), key=lambda it: (bool(it.role), it.parent.row_count))
    keys = {a for link in links for a in (*link.child_columns, *link.child.key)}
    outgoing: dict[Entity, list[Link]] = defaultdict(list)
    for link in usable:
        outgoing[link.child].append(link)
    for link in (link for link in usable if link.child is not link.parent):
        columns = [(own, theirs) for own, theirs in _namesakes(link) if own not in keys]
        triangles = [
            (direct, second)
            for direct in outgoing[link.child]
            for second in outgoing[link.parent]
            if _is_triangle(direct, link, second)
        ]
        onward = [(one.child_columns[0], other.child_columns[0]) for one, other in triangles]
        agreeing = probes.agreeing(link, columns + onward) if columns or onward else []
        for own, theirs in columns:
            if (own, theirs) in agreeing and not own.repeats:
                own.repeats = theirs
        for (direct, second), pair in zip(triangles, onward, strict=True):
            direct.shortens += (link, second) if pair in agreeing else ()


def _is_usable(link: Link) -> bool:
    is_original = link.child.tier is link.parent.tier is Tier.ORIGINAL
    is_filled = all(column.distinct_count > 1 for column in link.child_columns)
    is_plain = not (link.fans_out or link.is_audit)
    return is_original and is_filled and is_plain and link.child.row_count >= _FEWEST_ROWS


def _namesakes(link: Link) -> list[tuple[Attribute, Attribute]]:
    """Columns of the child that are named as the parent's, by its name or its role if at all."""
    if link.child is link.parent:
        return []
    theirs = {}
    for attribute in link.parent.attributes:
        if attribute.kind not in _NEVER_REPEATED and attribute.distinct_count > 1:
            words, rest = singulars(attribute.words), rest_of(attribute)
            for name in (words, (*link.parent.words, *rest), (*link.parent.words[-1:], *rest)):
                theirs[(*singulars(link.role), *name)] = attribute
    found = ((own, theirs.get(singulars(own.words))) for own in link.child.attributes)
    return [
        (own, other)
        for own, other in found
        if other and own.storage is other.storage and not own.is_audit
        if 1 < own.distinct_count <= other.distinct_count
    ]


def _is_triangle(direct: Link, first: Link, second: Link) -> bool:
    return (
        direct is not first
        and len(direct.child_columns) == 1
        and direct.parent_columns == second.parent_columns
        and second.child is not second.parent
        and direct.role == second.role
    )

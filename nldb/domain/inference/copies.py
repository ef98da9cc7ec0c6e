"""Find the tables that only repeat others: views, staging tables, archives and summaries."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from nldb.domain.catalog.lineage import mentions
from nldb.domain.catalog.tables import Table
from nldb.domain.inference.entities import singulars
from nldb.domain.model import Attribute, Entity, Kind, Link, Storage, Tier, Words
from nldb.domain.profile.probes import Probes
from nldb.domain.text import split_identifier
from nldb.words.store import listed_words

# From the rawest stage of loading to the most refined.
_STAGES = (
    listed_words("table_names.txt", "raw stage"),
    listed_words("table_names.txt", "middle stage"),
)
_SPARES = listed_words("table_names.txt", "spare")
_SUMMARIES = listed_words("table_names.txt", "summary")
_SHARED_COLUMNS = 0.7
_FEWEST_COLUMNS = 3
_MOST_NAMESAKES = 200  # a column that more tables have points to none, and is slow to compare


def mark_copies(entities: Sequence[Entity], tables: dict[str, Table], probes: Probes) -> None:
    """Give each table its tier, and each copy the table that it most follows."""
    full = [entity for entity in entities if entity.row_count]
    has_tables = any(not entity.is_view for entity in full)
    originals = _mark_stages(full, probes)
    named = {singulars(e.words): e for e in full if e.tier is Tier.ORIGINAL}
    columns = _by_column(entity for entity in named.values() if not entity.is_view)
    for entity in entities:
        if entity.tier is not Tier.ORIGINAL or entity in originals:
            continue
        if not entity.row_count:
            entity.tier = Tier.EMPTY if full else Tier.ORIGINAL
        elif source := _spared_from(entity, named):
            entity.tier, entity.source = Tier.SPARE, source
        elif entity.is_view:
            view = tables[entity.table]
            read = [e for e in full if e is not entity and mentions(view, e.stored_name)]
            # Where what it reads is hidden, a view is all that there is to ask.
            if read or (view.definition is None and has_tables):
                entity.tier, entity.source = Tier.DERIVED, _likest(entity, _by_column(read))
        elif _is_summary(entity) and len(named) > 1:
            entity.tier, entity.source = Tier.DERIVED, _likest(entity, columns)
        elif (source := _likest(entity, columns)) and _is_duplicate(entity, source, probes):
            entity.tier, entity.source = Tier.SPARE, source


def _mark_stages(entities: Sequence[Entity], probes: Probes) -> list[Entity]:
    """Of `raw_sales`, `stg_sales` and `sales`, the most refined stands for all."""
    stages: dict[Words, list[tuple[int, bool, Entity]]] = defaultdict(list)
    for entity in entities:
        first, *rest = singulars(split_identifier(entity.stored_name)) or ("",)
        marks = {first if rest else "", (entity.schema or "").lower()}
        stage = next((i for i, words in enumerate(_STAGES) if marks & words), len(_STAGES))
        is_prefixed = bool(rest) and any(first in words for words in _STAGES)
        is_qualified = bool(entity.schema) and entity.words[0] == (entity.schema or "").lower()
        thing = tuple(rest) if is_prefixed else singulars(entity.words)[is_qualified:]
        stages[thing].append((stage, not entity.is_view, entity))
    originals = []
    for thing, versions in stages.items():
        latest, _, best = max(versions, key=lambda version: version[:2])
        earlier = [e for stage, _, e in versions if stage < latest and _feeds(e, best, probes)]
        for entity in earlier:
            entity.tier, entity.source = Tier.SPARE, best
        if earlier:
            originals.append(best)
            best.words = thing
    return originals


def _feeds(earlier: Entity, later: Entity, probes: Probes) -> bool:
    """Raw materials are no raw copy of materials: a stage has the next one's columns and texts."""
    theirs = {attribute.words: attribute for attribute in later.attributes}
    texts = [
        (own, theirs[own.words])
        for own in earlier.attributes
        if own.storage is Storage.TEXT and own.distinct_count and own.words in theirs
    ]
    overlaps = (probes.overlap(*pair) for pair in texts if probes.can_compare(*pair))
    return _shares_columns(earlier, later) and (not texts or any(it >= 0.5 for it in overlaps))


def _spared_from(entity: Entity, named: dict[Words, Entity]) -> Entity | None:
    """The table of which this is called a backup, an archive or a log, and has the columns."""
    words = singulars(entity.words)
    thing = tuple(word for word in words if word not in _SPARES and not word.isdigit())
    source = named.get(thing) if thing != words else None
    return source if source and _shares_columns(entity, source) else None


def _is_summary(entity: Entity) -> bool:
    words = split_identifier(entity.stored_name)
    return len(words) > 1 and not _SUMMARIES.isdisjoint((words[0], words[-1]))


def _shares_columns(one: Entity, other: Entity) -> bool:
    own, theirs = ({a.words[-1] for a in entity.attributes} for entity in (one, other))
    return len(own & theirs) >= _SHARED_COLUMNS * min(len(own), len(theirs))


def _by_column(entities: Iterable[Entity]) -> dict[Words, list[Attribute]]:
    found = defaultdict(list)
    for entity in entities:
        for attribute in entity.attributes:
            found[attribute.words].append(attribute)
    return {words: held for words, held in found.items() if len(held) <= _MOST_NAMESAKES}


def _likest(entity: Entity, columns: dict[Words, list[Attribute]]) -> Entity | None:
    """The other table that has the most of its columns."""
    shared = Counter(
        other.entity
        for attribute in entity.attributes
        for other in columns.get(attribute.words, ())
        if other.entity is not entity and other.entity.tier is Tier.ORIGINAL
    )
    return max(
        shared, key=lambda other: (shared[other], other.row_count == entity.row_count), default=None
    )


def _is_duplicate(entity: Entity, source: Entity, probes: Probes) -> bool:
    """Whether a table is named after a fuller one, and has just its columns and values."""
    theirs = {attribute.words: attribute for attribute in source.attributes}
    pairs = [(a, theirs[a.words]) for a in entity.attributes if a.words in theirs]
    is_lesser = (entity.row_count, len(entity.attributes), -len(entity.table)) < (
        source.row_count,
        len(source.attributes),
        -len(source.table),
    )
    is_namesake = source.words[-1] in singulars(entity.words)
    if not (is_lesser and is_namesake) or len(pairs) < max(_FEWEST_COLUMNS, len(entity.attributes)):
        return False
    telling = [(a, b) for a, b in pairs if a.unique and a.kind is not Kind.BLOB]
    is_named = any(a.kind is Kind.TEXT for a, _ in telling)
    if not (is_named and len(telling) > 1 and all(probes.can_compare(a, b) for a, b in telling)):
        return False
    # Tables of different figures for the same things agree in their keys too.
    keys = min(telling, key=lambda pair: pair[0].has_missing or not pair[1].unique)
    rest = [pair for pair in pairs if pair != keys and pair[0].kind is not Kind.BLOB]
    return probes.agreeing(Link(keys[:1], keys[1:]), rest) == rest

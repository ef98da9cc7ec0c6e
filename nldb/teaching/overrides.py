"""Put a domain file's names, labels, units, roles and scales on what was inferred."""

from __future__ import annotations

from nldb.domain.inference.entities import shown_columns, singulars
from nldb.domain.model import Attribute, Domain, Entity, Kind, Link, Storage, Tier, Words
from nldb.domain.shapes.quantities import numbers_of
from nldb.domain.shapes.split_dates import start_of
from nldb.teaching.file import DomainFile, is_yes, listed
from nldb.teaching.naming import Names, base_form, find, look_up, spelt
from nldb.teaching.structure import link_settings
from nldb.teaching.yamlfile import Node, nearest
from nldb.words.morphology import singular
from nldb.words.units import unit_named

TABLE_SETTINGS = ("name", "synonyms", "label", "show", "one_per_name", "date")
COLUMN_SETTINGS = ("name", "synonyms", "unit", "kind")
KINDS = (Kind.MEASURE, Kind.YEAR, Kind.IDENTIFIER, Kind.CATEGORY, Kind.TEXT, Kind.FLAG)
ONLY_COLUMNS = (
    "an adjective needs a condition, or a stored column to be measured by. "
    "A defined value needs none: ask for the highest or the lowest of it."
)


def override(domain: Domain, file: DomainFile) -> None:
    names = Names(domain)
    domain.fiscal_start_month = file.fiscal_start_month
    domain.time_zone = file.time_zone
    for attribute in (attribute for entity in domain.entities for attribute in entity.attributes):
        attribute.time_zone = domain.time_zone if attribute.is_instant else ""
    for key, settings in file.entries("columns"):
        for attribute in names.columns_in(key):
            _column(attribute, _settings(settings, COLUMN_SETTINGS))
    for key, settings in file.entries("tables"):
        for entity in names.tables_in(key):
            _table(entity, _settings(settings, TABLE_SETTINGS), names)
    for key, settings in file.entries("links"):
        given = link_settings(settings)
        if not _is_ignored_already(key, given, domain, names):
            _link(domain, link_from(key, domain, names), given)
    for key, measures in file.entries("adjectives"):
        if is_scale(key, measures, names):
            for column in listed(measures):
                if not find(column.text(), names.columns) and _is_defined(column.text(), file):
                    raise column.mistake(ONLY_COLUMNS)
                _scale(numbers_of(names.column(column)), key)


def is_scale(adjectives: Node, meaning: Node, names: Names) -> bool:
    """Whether adjectives are given a column to be measured by, rather than a condition."""
    return "/" in adjectives.text() or any(
        find(name.text(), names.columns) or ("." in name.text() and " " not in name.text())
        for name in listed(meaning)[:1]
    )


def _is_defined(text: str, file: DomainFile) -> bool:
    phrases = (phrase.text() for key, _ in file.entries("definitions") for phrase in listed(key))
    return text.startswith("=") or base_form(text) in map(base_form, phrases)


def link_from(key: Node, domain: Domain, names: Names) -> Link:
    """The link that starts from the named columns."""
    columns = {names.column(name) for name in listed(key)}
    for link in domain.links:
        if set(link.child_columns) == columns:
            return link
    # A link from a unique column to a repeated one is turned round when it is read.
    turned = [link for link in domain.links if set(link.parent_columns) == columns]
    if len(turned) == 1:
        return turned[0]
    advice = nearest(key.text(), map(repr, domain.links))
    raise key.mistake(f"'{key.text()}' is not a link: add it under 'links' with 'to'.{advice}")


def _settings(node: Node, known: tuple[str, ...]) -> dict[str, Node]:
    """Words alone are synonyms."""
    return node.fields(known) if node.kind == "mapping" else {"synonyms": node}


def _synonyms(settings: dict[str, Node]) -> tuple[Words, ...]:
    return tuple(map(spelt, listed(settings["synonyms"]))) if "synonyms" in settings else ()


def _table(entity: Entity, settings: dict[str, Node], names: Names) -> None:
    def column(name: Node) -> Attribute:
        other = find(name.text(), names.columns)
        if other and other.entity is not entity:
            raise name.mistake(
                f"{other!r} is no column of {entity!r}."
                " Under 'shapes', a label, a date or a new column can be a linked table's."
            )
        return names.own_column(name, entity)

    def columns(setting: str) -> tuple[Attribute, ...]:
        if not (given := listed(settings[setting])):
            raise settings[setting].mistake(f"'{setting}' needs at least one column.")
        return tuple(dict.fromkeys(map(column, given)))

    if "name" in settings:
        entity.words = tuple(singular(" ".join(spelt(settings["name"]))).split())
        entity.synonyms = ()
    entity.synonyms += _synonyms(settings)
    if entity.row_count:  # its owner has a use for it, so it is no mere copy
        entity.tier, entity.source = Tier.ORIGINAL, None
    if "date" in settings:
        date = column(settings["date"])
        entity.default_date = start_of(date) or date
        if not entity.default_date.is_temporal:
            dates = ", ".join(a.column for a in entity.attributes if a.is_temporal) or "none"
            cause = f"{entity.default_date!r} does not hold dates. Columns that do: {dates}."
            raise settings["date"].mistake(cause)
        entity.is_date_taught, entity.default_date.is_audit = True, False
        if not entity.labels:
            entity.shown = shown_columns(entity, are_labels_unique=False)
    if "label" in settings:
        for attribute in entity.labels:
            attribute.kind = Kind.TEXT
        entity.labels = columns("label")
        for attribute in entity.labels:
            if attribute.storage is Storage.TEXT:
                attribute.kind = Kind.LABEL
        entity.shown = shown_columns(entity, any(label.unique for label in entity.labels))
    if "show" in settings:
        entity.shown = columns("show")
    if "show" in settings or "label" in settings:
        entity.pairs = ()
    if setting := settings.get("one_per_name"):
        entity.one_per_name = is_yes(setting)
        if entity.one_per_name and len(entity.labels) != 1:
            raise setting.mistake(f"{entity!r} needs one label column for this.")


def _column(attribute: Attribute, settings: dict[str, Node]) -> None:
    kind = settings.get("kind")
    sort = look_up(kind, {str(known): known for known in KINDS}, "kind") if kind else None
    if sort in (None, Kind.MEASURE):
        attribute = numbers_of(attribute)
    named = attribute.items or attribute  # a list's items are what is matched, grouped and counted
    if "name" in settings:
        named.words, named.synonyms = spelt(settings["name"]), ()
        named.is_name_taught = True
        holders = (a for link in named.entity.part_of for a in link.parent.attributes)
        for lists in (holder for holder in holders if holder.items is named):
            named.words = singulars(named.words)
            named.entity.words = (*named.words, "entry")
            lists.words, lists.synonyms = (*named.words, "list"), ()
    named.synonyms += _synonyms(settings)
    if kind and sort:
        attribute.kind = sort
        if attribute.kind in (Kind.MEASURE, Kind.YEAR) and not attribute.is_numeric:
            raise kind.mistake(f"{attribute!r} does not hold numbers.")
    if unit := settings.get("unit"):
        if not attribute.is_numeric:
            raise unit.mistake(f"{attribute!r} does not hold numbers, so it has no unit.")
        known = unit_named(unit.text())
        attribute.unit = known.name if known else singular(" ".join(spelt(unit)))


def _is_ignored_already(key: Node, settings: dict[str, Node], domain: Domain, names: Names) -> bool:
    """A link that was once inferred wrongly may not be any longer."""
    columns = {names.column(name) for name in listed(key)}
    ends = (set(end) for link in domain.links for end in (link.child_columns, link.parent_columns))
    return "ignore" in settings and is_yes(settings["ignore"]) and columns not in ends


def _link(domain: Domain, link: Link, settings: dict[str, Node]) -> None:
    if "role" in settings:
        link.role, link.synonyms = spelt(settings["role"]) if settings["role"].value else (), ()
    link.synonyms += _synonyms(settings)
    if "preferred" in settings:
        link.preferred = is_yes(settings["preferred"])
    if "ignore" in settings and is_yes(settings["ignore"]):
        domain.links = tuple(other for other in domain.links if other is not link)
        link.child.links_to_totals = tuple(
            it for it in link.child.links_to_totals if it is not link
        )


def _scale(attribute: Attribute, adjectives: Node) -> None:
    if not attribute.is_numeric and not attribute.is_temporal:
        raise adjectives.mistake(f"{attribute!r} holds neither numbers nor dates to compare by.")
    high, _, low = adjectives.text().partition("/")
    for side, rising in ((high, True), (low, False)):
        for adjective in listed(adjectives.holding(side)):
            attribute.scales[scale_name(adjective)] = rising


def scale_name(adjective: Node) -> str:
    return " ".join(word for word in spelt(adjective) if word != "-")

"""A table with a row for each version of a thing: a slowly changing dimension."""

from __future__ import annotations

from nldb.domain.inference.entities import default_date
from nldb.domain.inference.naming import Name
from nldb.domain.model import Attribute, Computed, Entity, Kind, Storage
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor
from nldb.domain.shapes.spelling import ISO_DATES, LOOKED_UP

_TEXTS = (Kind.TEXT, Kind.CATEGORY, Kind.LABEL)
_NEVER = 2999
_FEWEST_LASTING = 0.8  # of the things: one that is gone has no latest version
_FEWEST_REPLACED = 0.6  # of the rows that are not the latest
_MOST_RENAMED = 1.1  # different names, for each thing


def find_versions(editor: Editor, entity: Entity) -> None:
    if len(entity.key) != 1 or entity.span or entity.series or not editor.is_surveyable(entity):
        return
    columns = editor.open_columns(entity)
    period = _period(columns)
    flag = next((a for a in columns if a.true_values and _marks_latest(a, period)), None)
    if flag:
        spellings = ", ".join(map(editor.sql.literal, flag.true_values))
        is_latest = "{0}" if flag.storage is Storage.BOOLEAN else f"{{0}} IN ({spellings})"
    elif period and period[1].storage in ISO_DATES:
        ending = editor.sql.text("{0}")
        is_latest = f"({{0}} IS NULL OR {ending} = '' OR {ending} >= '{_NEVER}')"
    else:
        return
    witness = flag or period[1]
    test = is_latest.format(editor.sql.name(witness.column))
    if identity := _identity(editor, entity, witness, test):
        entity.version_mark = flag or _add_mark(editor, witness, is_latest)
        _follow_versions(editor, identity, witness, test)
        _describe_again(entity, identity, period)
        entity.includes_end = bool(period) and not _do_touch(editor, identity, *period)


def _marks_latest(flag: Attribute, period: tuple[Attribute, ...]) -> bool:
    words = [word for word in flag.words if not says([word], "version")]
    return len(words) == 1 and (says(words, "latest") or (words == ["active"] and bool(period)))


def _period(columns: list[Attribute]) -> tuple[Attribute, ...]:
    """The dates between which a version held, as opposed to any of the thing's own."""
    dates = [
        attribute
        for attribute in columns
        if attribute.kind is Kind.DATE
        and all(says([word], "version", "validity", "bound") for word in attribute.words)
    ]
    ends = [date for date in dates if says(date.words, "end")]
    starts = [date for date in dates if says(date.words, "start") and date not in ends]
    return (*starts, *ends) if len(starts) == len(ends) == 1 else ()


def _identity(editor: Editor, entity: Entity, witness: Attribute, test: str) -> Attribute | None:
    """The business key: what the versions of a thing share, and no two latest ones do."""
    sql, linked = editor.sql, editor.linked_columns(entity)
    if not entity.labels and not editor.is_referred_to(entity):
        return None
    kinds = (Kind.IDENTIFIER, *(_TEXTS if entity.labels else ()))
    fewest = max([2, *(label.distinct_count / _MOST_RENAMED for label in entity.labels)])
    keys = [
        attribute
        for attribute in editor.open_columns(entity)
        if attribute.kind in kinds and attribute.distinct_count >= fewest
        if not (attribute in linked or attribute.unique or attribute.has_missing)
    ]
    for key in sorted(keys, key=lambda it: -it.distinct_count)[:3]:
        counts = f"count(*) AS n, count(DISTINCT {sql.name(key.column)}) AS things"
        select = f"SELECT {counts} FROM {sql.rows([key, witness])} WHERE {test}"
        ((latest, things),) = editor.run(select, 1)
        is_lasting = latest == things >= _FEWEST_LASTING * key.distinct_count
        if is_lasting and _are_replaced(key, witness, latest):
            return key
    return None


def _are_replaced(key: Attribute, witness: Attribute, latest: int) -> bool:
    """Whether most other rows have a later version. Leavers have none, but for a namesake."""
    rows = key.entity.row_count
    if key.kind is Kind.IDENTIFIER and says(witness.words, "validity"):
        return True
    return rows - key.distinct_count >= _FEWEST_REPLACED * (rows - latest)


def _do_touch(editor: Editor, identity: Attribute, start: Attribute, end: Attribute) -> bool:
    """Whether a version starts on the very day that the last one ended."""
    rows = editor.sample([identity, start, end])
    starts = {(whose, str(first)[:10]) for whose, first, _ in rows}
    return any((whose, str(last)[:10]) in starts for whose, first, last in rows if first != last)


def _add_mark(editor: Editor, end: Attribute, is_latest: str) -> Attribute:
    computed = Computed(f"CASE WHEN {is_latest} THEN 1 ELSE 0 END", (end.column,))
    mark = editor.add_attribute(end.entity, "is_current", Name(("is", "current"), ()), computed)
    mark.kind, mark.true_values = Kind.FLAG, (1,)
    return mark


def _follow_versions(editor: Editor, identity: Attribute, witness: Attribute, test: str) -> None:
    """Tell each link how to get from the version that a row refers to, to the latest."""
    sql, entity = editor.sql, identity.entity
    rows, whose = sql.rows([*entity.key, identity, witness]), sql.name(identity.column)
    key = sql.columns(entity.key)
    order = f"CASE WHEN {test} THEN 0 ELSE 1 END, {key} DESC"
    latest = f"first_value({key}) OVER (PARTITION BY {whose} ORDER BY {order})"
    look_up = f"SELECT {sql.keys(entity.key)}, {latest} AS {LOOKED_UP} FROM {rows}"
    for link in editor.children_of(entity):
        if link.parent_columns == entity.key and not link.child_columns[0].computed:
            link.latest_key = Computed("{0}", (), look_up, (link.child_columns[0].column,))


def _describe_again(entity: Entity, identity: Attribute, period: tuple[Attribute, ...]) -> None:
    identity.kind = identity.kind if identity in entity.labels else Kind.IDENTIFIER
    is_name_enough = any(it.distinct_count >= identity.distinct_count for it in entity.labels)
    rest = (attribute for attribute in entity.shown if attribute not in (*entity.key, identity))
    entity.shown = entity.labels if is_name_enough else (identity, *rest)
    entity.version_dates = period
    for date in period:
        date.is_audit = True
    if not entity.is_date_taught:
        entity.default_date = default_date(entity) or next(iter(period), None)

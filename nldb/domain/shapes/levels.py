"""Snapshots, balances and running totals: figures that are not to be summed over time."""

from __future__ import annotations

from collections import defaultdict
from itertools import combinations, pairwise

from nldb.domain.inference.naming import Name
from nldb.domain.model import Attribute, Computed, Entity, Kind, Storage
from nldb.domain.profile.scan import SAMPLE_ROWS
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor
from nldb.domain.shapes.histories import add_latest, date_of
from nldb.domain.shapes.ledgers import find_ledger, number_in
from nldb.domain.shapes.spelling import LOOKED_UP

_FEWEST_RISES = 40  # a flow seldom grows as often as this without a fall
_MOST_FALLS = 0.05  # corrections, as a share of the rises
_SHORTEST_RUN = 12
_MOST_REPEATS = 0.05  # of rows with the owner and the date of another
_MOST_OWNER_COLUMNS = 5
_ROWS_EACH = 1.4  # on average, for each owner of a series
_SORTS_AS_STORED = (Storage.ISO_DATE, Storage.NATIVE_DATE, Storage.NUMBER)


def find_levels(editor: Editor, entity: Entity) -> None:
    date = date_of(entity)
    measures = [a for a in editor.open_columns(entity) if a.kind is Kind.MEASURE]
    if date is None or not measures or entity.span or entity.series:
        return
    named = [attribute for attribute in measures if _is_named_as_level(attribute, date)]
    ledger = find_ledger(editor, named[-1]) if named else None
    if not ledger and _holds_things(editor, entity):
        return
    may_run = entity.row_count > _FEWEST_RISES and date.storage in _SORTS_AS_STORED
    may_run &= date.kind is Kind.DATE  # from year to year, much else grows without a fall
    suspects = [a for a in measures if may_run and _may_be_running(a)]
    if named and date in entity.key and not editor.is_surveyable(entity):
        mark_levels(editor, (*(key for key in entity.key if key is not date), date), named, [])
    if not (named or suspects) or not editor.is_surveyable(entity):
        return
    owners = ledger.owners if ledger else find_owners(editor, entity, date)
    if owners is None:
        return
    running = _rising(editor, owners, date, suspects) if suspects else []
    running += [a for a in named if says(a.words, "running") and a not in running]
    is_kept_as_series = date in entity.key or _shares_dates(date) or not (owners or entity.key)
    is_called_so = says(entity.words, "level", "tracking", "snapshot", "periodic")
    if ledger or running or (named and (is_kept_as_series or is_called_so or _is_snapshot(date))):
        mark_levels(editor, (*owners, date), [*named, *running], running)
    elif named:
        entity.series, entity.is_unsettled = (*owners, date), True
        for attribute in named:
            attribute.is_level = True


def _holds_things(editor: Editor, entity: Entity) -> bool:
    """The balances of a customer's invoices add up, though each invoice has a date."""
    children = (link.child for link in editor.domain.links if link.parent is entity)
    return (
        entity.is_person
        or any(label.unique for label in entity.labels)
        or any(not child.part_of for child in children)
        or says(entity.words[-1:], "document", "holding")
    )


def _shares_dates(date: Attribute) -> bool:
    return date.distinct_count <= date.entity.row_count / 2


def _is_snapshot(date: Attribute) -> bool:
    return says((*date.entity.words, *date.words, "".join(date.words[:2])), "snapshot")


def mark_levels(
    editor: Editor, series: tuple[Attribute, ...], levels: list[Attribute], running: list[Attribute]
) -> None:
    entity = series[0].entity
    is_quick = editor.is_surveyable(entity)
    entity.series, is_keyed = series, is_quick and editor.are_unique(series)
    entity.key = entity.key or (series if is_keyed else ())
    ledger = None if is_keyed else find_ledger(editor, levels[-1])
    entity.entry_order = ledger.entry_order if ledger and ledger.owners == series[:-1] else None
    entity.is_periodic = is_quick and not entity.entry_order and _is_periodic(editor, series)
    for attribute in levels:
        attribute.is_level = True
    for attribute in running if is_keyed and series[-1].storage in _SORTS_AS_STORED else ():
        attribute.increment = _add_increment(editor, attribute)
    add_latest(editor, entity)


def _is_periodic(editor: Editor, series: tuple[Attribute, ...]) -> bool:
    """Whether all owners are recorded together, so that one without a last row is gone."""
    sql, (*owners, date) = editor.sql, series
    if not owners or date.storage not in _SORTS_AS_STORED:
        return False
    day, rows = sql.name(date.column), sql.rows(series)
    counts = editor.run(f"SELECT {day}, count(*) AS n FROM {rows} GROUP BY {day}", SAMPLE_ROWS)
    (last,) = (n for _, n in sorted(counts, key=lambda row: str(row[0] or ""))[-1:])
    each = f"SELECT DISTINCT {sql.columns(owners)} FROM {rows}"
    ((every,),) = editor.run(f"SELECT count(*) AS n FROM ({each}) AS t", 1)
    return bool(len(counts) < SAMPLE_ROWS and last > 1 and last >= 0.6 * every)


def _is_named_as_level(attribute: Attribute, date: Attribute) -> bool:
    words, table = attribute.words, attribute.entity.words
    if says(words, "running") or words[-2:] == ("to", "date"):
        return True
    if says(words, "level"):
        return not says(words[-1:], "flow") or words[-1] == "amount"
    if _is_snapshot(date) or says(table[-1:], "level") or table == ("stock", "level"):
        return words == ("amount",) or not says(words, "flow")
    return says(table, "tracking") and says(words, "tracked")


def _may_be_running(attribute: Attribute) -> bool:
    is_varied = attribute.distinct_count >= _FEWEST_RISES
    return is_varied and (attribute.low or 0) >= 0 and not says(attribute.words, "flow")


def find_owners(editor: Editor, entity: Entity, date: Attribute) -> tuple[Attribute, ...] | None:
    """The fewest columns within which no date repeats, if each of their values has several."""
    foreign = [key for link in editor.parents_of(entity) for key in link.child_columns]
    named = [a for a in entity.attributes if a.kind in (Kind.CATEGORY, Kind.LABEL, Kind.IDENTIFIER)]
    columns = [
        attribute
        for attribute in dict.fromkeys([*foreign, *named])
        if attribute is not date and not attribute.unique and attribute.distinct_count > 1
    ][:_MOST_OWNER_COLUMNS]
    rows = editor.sample([*columns, date], SAMPLE_ROWS)
    # One row for each product and warehouse is no series, whenever each was last changed.
    kinds = [place for place, it in enumerate(columns) if it in foreign or not _shares_dates(date)]
    if kinds and len(rows) < _ROWS_EACH * len({tuple(row[i] for i in kinds) for row in rows}):
        return None
    # Dates that happen to differ do not make one series of those of several things.
    for size in range(bool(foreign and columns), 3):
        for places in combinations(range(len(columns)), size):
            whose = [tuple(row[place] for place in places) for row in rows]
            dated = {(owner, row[-1]) for owner, row in zip(whose, rows, strict=True)}
            owners = tuple(columns[place] for place in places)
            slack = _MOST_REPEATS if owners and owners == tuple(foreign) else 0
            is_series = len(dated) >= (1 - slack) * len(rows) >= _ROWS_EACH * len(set(whose))
            is_sure = slack or len(rows) == entity.row_count
            if is_series and (is_sure or editor.are_unique([*owners, date])):
                return owners
    return None


def _rising(
    editor: Editor, owners: tuple[Attribute, ...], date: Attribute, suspects: list[Attribute]
) -> list[Attribute]:
    """Those that start from next to nothing, and hardly ever fall."""
    by_owner = defaultdict(list)
    for row in editor.sample([*suspects, date, *owners], SAMPLE_ROWS):
        if row[len(suspects)] is not None:
            by_owner[row[len(suspects) + 1 :]].append(row)
    for rows in by_owner.values():
        rows.sort(key=lambda row: str(row[len(suspects)]))
    found = []
    for place, attribute in enumerate(suspects):
        runs = [
            [number for row in rows if (number := number_in(row[place])) is not None]
            for rows in by_owner.values()
        ]
        steps = [after - before for run in runs for before, after in pairwise(run)]
        rises, falls = sum(step > 0 for step in steps), sum(step < 0 for step in steps)
        first, peak = (sum(pick(run) for run in runs if run) for pick in (lambda run: run[0], max))
        is_long = len(steps) >= _SHORTEST_RUN * len(runs) and len(set(steps)) > _SHORTEST_RUN
        if (
            is_long
            and rises >= _FEWEST_RISES
            and falls <= _MOST_FALLS * rises
            and first <= 0.1 * peak
        ):
            found.append(attribute)
    return found


def _add_increment(editor: Editor, total: Attribute) -> Attribute | None:
    sql, series = editor.sql, total.entity.series
    *owners, date = series
    value = sql.amount(total, sql.name(total.column))
    within = f"PARTITION BY {sql.columns(owners)} " if owners else ""
    before = f"lag({value}, 1) OVER ({within}ORDER BY {sql.name(date.column)})"
    look_up = (
        f"SELECT {sql.keys(series)}, {value} - coalesce({before}, 0) AS {LOOKED_UP}"
        f" FROM {sql.rows([*series, total])} WHERE {value} IS NOT NULL"
    )
    if any(key.computed for key in series):
        return None
    rest = tuple(w for w in total.words if not says([w], "running") and w != "total") or total.words
    if any(a.words in (rest, ("new", *rest)) for a in total.entity.attributes if a is not total):
        return None  # the table has the flow as well
    name = Name(("new", *rest), (("daily", *rest), ("daily", "new", *rest)))
    computed = Computed("{0}", (), look_up, tuple(key.column for key in series))
    increment = editor.add_attribute(total.entity, f"new_{total.column}", name, computed)
    increment.kind, increment.unit = Kind.MEASURE, total.unit
    return increment

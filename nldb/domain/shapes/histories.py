"""Rows that hold from one date to another, or until the next; and what holds of a thing now."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence

from nldb.domain.inference.entities import own_words, singulars
from nldb.domain.model import Attribute, Computed, Entity, Kind, Link, Storage, Tier, Words
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor
from nldb.domain.shapes.spelling import ISO_DATES, LOOKED_UP
from nldb.words.store import listed_in_order

_NEVER = 9000  # a year this late stands for having no end
_TIMES = listed_in_order("dates.txt", "of any span")
_PLAIN_NAMES = (("amount",), ("value",), ("name",))
_SORTABLE = (*ISO_DATES, Storage.NUMBER, Storage.UNIX_SECONDS, Storage.UNIX_MILLISECONDS)


def find_span(editor: Editor, entity: Entity) -> None:
    dates = [
        attribute
        for attribute in entity.attributes
        if attribute.kind is Kind.DATE and editor.hints.allows(attribute)
        if not (attribute.current_of or attribute in entity.version_dates)
    ]
    starts = [a for a in dates if says(a.words, "start") and not says(a.words, "end")]
    ends = [a for a in dates if says(a.words, "end") and not _says_start(a.words)]
    starts, ends = _own_ends(starts, "start"), _own_ends(ends, "end")
    if len(starts) != 1 or len(ends) != 1 or entity.span or entity.series:
        return
    start, end = entity.span = starts[0], ends[0]
    is_history = (end.high or 0) > _NEVER or (
        end.has_missing and says((*entity.words, *start.words), "validity")
    )
    if is_history and editor.parents_of(entity):
        mark_history(editor, entity)


def _own_ends(dates: list[Attribute], side: str) -> list[Attribute]:
    """Of several, those of the row itself: a leaving date, and not the end of a probation."""

    def is_own(date: Attribute) -> bool:
        words = (word for word in date.words if word not in own_words(date.entity))
        return all(word in _TIMES or says([word], side) for word in words)

    return [date for date in dates if is_own(date)] if dates[1:] else dates


def _says_start(words: Words) -> bool:
    """The word "effective" is said of either end: `effective_from`, `effective_to`."""
    return says((word for word in words if word != "effective"), "start")


def mark_history(editor: Editor, entity: Entity) -> None:
    """Give each thing that has at most one row without an end the columns of that row."""
    sql, (start, end) = editor.sql, entity.span
    entity.default_date, entity.is_history = start, not any(a.unique for a in entity.labels)
    is_stored = not (start.computed or end.computed)
    if end.storage not in ISO_DATES or not is_stored or not editor.is_surveyable(entity):
        return
    ending = sql.text(sql.name(end.column))
    is_open = f"({ending} IS NULL OR {ending} = '' OR {ending} >= '{_NEVER}')"
    for link in editor.parents_of(entity):
        keys = sql.columns(link.child_columns)
        counts = f"SELECT count(*) AS n FROM {sql.source(entity)} WHERE {is_open} GROUP BY {keys}"
        ((owners, most),) = editor.run(f"SELECT count(*) AS a, max(n) AS b FROM ({counts}) AS t", 1)
        if most == 1 and 0.5 * link.parent.row_count <= owners < entity.row_count:
            entity.has_one_current = True
            entity.includes_end = _includes_end(editor, link, start, end)
            add_current(editor, link, _facts_of(editor, link), [start], is_open)
            _add_leaving(editor, link, is_open)


def _add_leaving(editor: Editor, link: Link, is_open: str) -> None:
    """Someone who joined has left once the last row of their history has ended."""
    sql, person, end = editor.sql, link.parent, link.child.span[1]
    joined = [a for a in person.attributes if a.kind is Kind.DATE and says(a.words, "start")]
    if person.span or not person.is_person or len(joined) != 1:
        return
    each = f"OVER (PARTITION BY {sql.columns(link.child_columns)})"
    last = f"max({sql.name(end.column)}) {each}"
    look_up = (
        f"SELECT DISTINCT {sql.keys(link.child_columns)}, CASE WHEN"
        f" count(CASE WHEN {is_open} THEN 1 END) {each} = 0 THEN {last} END AS {LOOKED_UP}"
        f" FROM {sql.source(link.child)}"
    )
    computed = Computed("{0}", (), look_up, tuple(key.column for key in link.parent_columns))
    left = editor.add_copy(person, end, "leave_date", computed)
    left.words, left.synonyms, left.has_missing = ("leave", "date"), (("left",),), True
    person.span = joined[0], left


def _includes_end(editor: Editor, link: Link, start: Attribute, end: Attribute) -> bool:
    """Whether each row starts on the day after the last one ended, and not on that very day."""
    rows = editor.sample([start, end, *link.child_columns])
    starts = {(str(first)[:10], *owner) for first, _, *owner in rows}
    touching = following = 0
    for _, last, *owner in rows:
        if "1" < (day := str(last)[:10]) < str(_NEVER):
            touching += (day, *owner) in starts
            after = dt.date.fromisoformat(f"{day[:8]}01") + dt.timedelta(int(day[8:]))
            following += (after.isoformat(), *owner) in starts
    return following > touching


def _facts_of(editor: Editor, link: Link) -> list[Attribute]:
    """The columns of a history that say something of the thing whose history it is."""
    history = link.child
    foreign = {key for other in editor.parents_of(history) for key in other.child_columns}
    return [
        attribute
        for attribute in history.attributes
        if attribute not in link.child_columns and attribute.computed is None
        if attribute.kind in (Kind.MEASURE, Kind.CATEGORY, Kind.LABEL) or attribute in foreign
        if attribute.words[-1] != "by" and attribute.distinct_count
    ]


def date_of(history: Entity) -> Attribute | None:
    """When a row was changed is bookkeeping in most tables, but the point of a history."""
    dates = (attribute for attribute in history.attributes if attribute.kind is Kind.DATE)
    return history.default_date or next(dates, None)


def find_status_history(editor: Editor, entity: Entity) -> None:
    date, links = date_of(entity), editor.parents_of(entity)
    states = [a for a in editor.open_columns(entity) if says(a.words[-1:], "status")]
    states = [a for a in states if {"old", "from", "previous"}.isdisjoint(a.words)]
    if entity.span or entity.series or not says(entity.words, "log"):
        return
    if date is None or len(states) != 1:
        return
    owners = [link for link in links if link.parent.words[-1] in own_words(entity)] or links
    if len(owners) == 1 and not all(key.unique for key in owners[0].child_columns):
        entity.series = (*owners[0].child_columns, date)
        states[0].is_level = True
        if entity.tier is Tier.SPARE and entity.source is None:  # no mere log, then
            entity.tier = Tier.ORIGINAL
        add_latest(editor, entity)


def add_latest(editor: Editor, history: Entity) -> None:
    """Give the thing that a series is of the levels in its latest row."""
    *owners, date = history.series
    history.default_date, date.is_audit = date, False
    if history.tier is not Tier.ORIGINAL:
        return
    links = [link for link in editor.parents_of(history) if set(link.child_columns) == set(owners)]
    if not links or date.storage not in _SORTABLE or not editor.is_surveyable(history):
        return
    sql, levels = editor.sql, [a for a in history.attributes if a.is_level]
    order = [date, *history.key[:1]] if len(history.key) == 1 else [date]
    order = [date, history.entry_order] if history.entry_order else order
    day = sql.name(date.column)
    last = (
        f"= (SELECT max({day}) FROM {sql.rows([date])})" if history.is_periodic else "IS NOT NULL"
    )
    add_current(editor, links[0], levels, order, f"{day} {last}")


def add_current(
    editor: Editor, link: Link, facts: Sequence[Attribute], order: Sequence[Attribute], where: str
) -> None:
    """Of the rows `where` keeps, the last in `order` is the current one of the link's parent."""
    sql, owner = editor.sql, link.parent
    keys = tuple(key.column for key in link.parent_columns)
    onward = {other.child_columns: other for other in editor.parents_of(link.child)}
    for fact in facts:
        words = _name_of(fact, link)
        if any(attribute.words[-len(words) :] == words for attribute in owner.attributes):
            continue  # the thing's own row says so already
        further = onward.get((fact,))
        if further and _is_linked_already(editor, link, further):
            continue
        look_up = sql.look_up(link.child_columns, fact, order, where)
        if words != fact.words:
            fact.words, fact.synonyms = words, (fact.words, *fact.synonyms)
        column = "_".join(("current", *words))
        current = editor.add_copy(owner, fact, column, Computed("{0}", (), look_up, keys))
        current.words, current.synonyms = ("current", *words), (words,)
        current.current_of, current.has_missing = fact, True
        if fact.unit_links == (link,):
            current.unit_column = fact.unit_column
        current.kind = Kind.CATEGORY if fact.kind is Kind.LABEL else fact.kind
        if further:
            current.words, current.synonyms = (*further.parent.words, "id"), ()
            plain = own_words(owner) | own_words(further.parent)
            role = further.role or tuple(w for w in singulars(link.child.words) if w not in plain)
            added = editor.add_link([current], further.parent_columns)
            added.role = () if says(role, "log") or says(role[-1:], "stint") else role


def _is_linked_already(editor: Editor, link: Link, further: Link) -> bool:
    """Whether a thing has its own status, or is the current one of what it would lead to."""
    owner, other = link.parent, further.parent
    if says(other.words[-1:], "status"):
        return any(own.parent is other for own in editor.parents_of(owner))
    pasts = (back.child_columns[0].current_of for back in editor.parents_of(other))
    return any(past in link.child_columns for past in pasts)


def _name_of(fact: Attribute, link: Link) -> Words:
    """The `amount` of a table of salaries is a salary."""
    topic = tuple(
        w for w in link.child.words if w not in link.parent.words and not says([w], "log")
    )
    words = tuple(word for word in fact.words if word not in ("new", "to")) or fact.words
    return topic if words in _PLAIN_NAMES and topic else words

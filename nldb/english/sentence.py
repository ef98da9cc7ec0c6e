"""The answer in one sentence, and notes on what its rows do not show."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from nldb.english.literals import shown
from nldb.english.phrase import as_sentence, listed
from nldb.english.restatement import Restater, Wording, identity, shows_members
from nldb.english.scope import Scope
from nldb.english.sets import describe, is_single
from nldb.english.values import is_temporal, value_phrase
from nldb.logic.columns import output_columns
from nldb.logic.form import (
    Aggregate,
    Best,
    Field,
    Function,
    Groups,
    Query,
    Set,
    Thing,
    Things,
    Value,
)
from nldb.logic.node import walk
from nldb.words.morphology import plural

Row = tuple[Any, ...]

_MOST_NAMED = 5
_MOST_FIGURES = 4


def answer_sentence(restater: Restater, query: Query, rows: Sequence[Row], truncated: bool) -> str:
    voice = restater.casual
    if query.limit is not None and len(rows) < query.limit:
        query = replace(query, limit=None)
    if query.yes_or_no:
        words = _yes_or_no(voice, query, rows, truncated)
    elif query.also and not truncated:
        words = f"{_rows(len(rows))} of {voice.query(query).text}"
    elif not rows:
        words = _nothing(voice, query)
    elif truncated or query.limit:
        whole = voice.query(replace(query, limit=None)).text
        first = "row" if len(rows) == 1 else _rows(len(rows))
        words = f"showing the first {first} of {whole}"
    else:
        words = _spoken(voice, query, rows) or _found(voice, query, len(rows))
    return as_sentence(words)


def result_notes(query: Query, rows: Sequence[Row]) -> list[str]:
    """What a person could miss about the rows: ties, a short list, a group with no key."""
    source, notes = query.source, []
    best = source.best
    if best and best.count >= 1 and rows and not best.within and _is_row_per_member(query):
        asked = 1 if best.nth else best.count
        if len(rows) > asked == 1:
            notes.append(f"{len(rows):,} are tied, and all are shown.")
        elif len(rows) > asked:
            notes.append(f"Ties for the last place are kept: {len(rows):,} rows, not {asked:,}.")
        elif len(rows) < asked:
            verb = "qualifies" if len(rows) == 1 else "qualify"
            notes.append(f"{asked:,} were asked for, but only {len(rows):,} {verb}.")
    if rows and any(_may_tie(item) for item in walk(query) if item != best):
        notes.append("Any that tie for the last place of the ranking are included.")
    if isinstance(source, Groups):
        for index, column in enumerate(output_columns(query)):
            is_blank = column in source.keys and any(row[index] is None for row in rows)
            if is_blank and isinstance(column, Field):
                notes.append(f"Rows with no {column.attribute.name} form a group of their own.")
    return notes


def _may_tie(item: object) -> bool:
    """Whether it is a cut by a column that mostly repeats, so that a top 10 may be many more."""
    if type(item) is not Best or item.count <= 1 or type(item.value) is not Field:
        return False
    column = item.value.attribute
    return bool(column.grades) or 2 * column.distinct_count <= column.entity.row_count


def there_are(voice: Wording, members: Set, count: int) -> str:
    """As in "there are 5 customers in Brazil"."""
    if members.best:
        return f"{_rows(count)} {'is' if count == 1 else 'are'} {describe(voice, members).text}"
    return _existence(count, describe(voice, members, plural=count != 1).text)


def _existence(count: int, what: str) -> str:
    if count == 1:
        return f"there is 1 {what}"
    return f"there are {count:,} {what}" if count else f"there are no {what}"


def _yes_or_no(voice: Wording, query: Query, rows: Sequence[Row], truncated: bool) -> str:
    source = query.source
    if isinstance(source, Groups) and not source.keys and source.having:
        claim = voice.query(query).text.removeprefix("whether ")
        return f"yes, {claim}" if rows else f"no, it is not true that {claim}"
    verdict = "no" if bool(rows) == query.of_all else "yes"
    if not rows:
        return f"{verdict}, {_nothing(voice, query)}"
    if source.best:
        return f"{verdict}, there is {describe(voice, source).text}"
    if truncated or not _is_row_per_member(query):
        return f"{verdict}, there are {describe(voice, source).text}"
    return f"{verdict}, {there_are(voice, source, len(rows))}"


def _nothing(voice: Wording, query: Query) -> str:
    source = query.source
    while isinstance(source, Groups) and not (source.having or source.best):
        source = source.members
    if source.best or (isinstance(source, Groups) and not source.keys):
        return f"nothing was found for {voice.query(query).text}"
    return there_are(voice, source, 0)


def _spoken(voice: Wording, query: Query, rows: Sequence[Row]) -> str | None:
    """The result itself, where it is short enough to say."""
    source = query.source
    columns = output_columns(query)
    cells = [dict(zip(columns, row, strict=True)) for row in rows]
    if isinstance(source, Groups) and not source.keys and not query.outputs[1:]:
        count = _count(voice, source.members, query.outputs[0], rows[0][0])
        if count:
            return count
    if identity(source) and shows_members(query):
        return _winners(voice, query, cells) if source.best else None
    if len(rows) > 1 or len(query.outputs) > _MOST_FIGURES or query.distinct:
        return None
    scope = Scope(voice, source, plural=False)
    if isinstance(source, Groups) and not source.keys:
        owner = describe(voice, source.members).text
        subject = voice.query(query).text
        scope = scope._replace(plural=True, rows_said=True)
    else:
        said = describe(voice, source, plural=False)
        owner = (said if source.best else said.after("the")).text
        subject = f"{voice.columns(query, scope)} of {owner}"
    if len(query.outputs) == 1:
        return f"{_before_verb(subject)} is {_said(query.outputs[0], cells[0])}"
    facts = [
        f"the {value_phrase(value, scope).closed} is {_said(value, cells[0])}"
        for value in query.outputs
    ]
    return f"for {owner}, {listed(facts)}"


def _count(voice: Wording, members: Set, figure: Value, count: int) -> str | None:
    match figure:
        case Aggregate(Function.COUNT, None, (), ()) if not members.best:
            return there_are(voice, members, count)
        case Aggregate(Function.COUNT, Field() | Thing() as value, (), (), distinct=True):
            name = value_phrase(value, Scope(voice, members)).head
            what = name if count == 1 else f"different {plural(name)}"
            return _existence(count, f"{what} among {describe(voice, members).text}")
    return None


def _winners(voice: Wording, query: Query, cells: list[dict[Value, Any]]) -> str | None:
    source, best = query.source, query.source.best
    if best is None or best.within or len(cells) > _MOST_NAMED or not _is_row_per_member(query):
        return None
    names = listed([" / ".join(_said(key, row) for key in identity(source)) for row in cells])
    subject = describe(voice, source).text
    if not is_single(source):
        return f"{_before_verb(subject)} are {names}" if len(cells) == best.count else None
    figure = ""
    if best.value in cells[0] and best.value not in identity(source):
        amount = shown(cells[0][best.value], best.value)
        if is_temporal(best.value):
            figure = f" ({amount})"
        else:
            preposition = "at" if isinstance(best.value, Field) else "with"
            figure = f", {preposition} {amount}{' each' if cells[1:] else ''}"
    if cells[1:]:
        return f"{names} tie as {subject}{figure}"
    return f"{_before_verb(subject)} is {names}{figure}"


def _found(voice: Wording, query: Query, count: int) -> str:
    source = query.source
    is_list = isinstance(source, Things) or source.having
    if source.best or not is_list or not _is_row_per_member(query):
        if query.distinct:
            said = voice.query(query).text
            if count > 1 and said.startswith("the different "):
                return f"found {count:,} {said.removeprefix('the ')}"
        return f"found {voice.query(query).text} ({_rows(count)})"
    members = describe(voice, source, plural=count != 1).after(f"{count:,}").text
    if shows_members(query):
        return f"found {members}"
    return f"found {voice.columns(query, Scope(voice, source, count != 1))} of {members}"


def _said(value: Value, cells: dict[Value, Any]) -> str:
    """One output of a row. A thing is said by its name, or else by its key."""
    if not isinstance(value, Thing):
        return shown(cells[value], value)
    entity = value.entity
    labels = [Field(label, value.path) for label in entity.labels if label in entity.shown]
    if named := [shown(cells[label], label) for label in labels if cells[label] is not None]:
        return " ".join(named)
    marks = [key for key in entity.key if key in entity.shown] or entity.shown[:1]
    fields = [Field(mark, value.path) for mark in marks]
    if all(cells[field] is None for field in fields):
        return shown(None, value)
    return f"{entity.name} {'/'.join(shown(cells[field], field) for field in fields)}"


def _is_row_per_member(query: Query) -> bool:
    values = (*query.outputs, *(order.value for order in query.order))
    paths = [value.path for value in values if isinstance(value, Field | Thing)]
    multiplies = any(not step.to_one for path in paths for step in path)
    return not (
        multiplies or query.limit is not None or (query.distinct and not shows_members(query))
    )


def _before_verb(subject: str) -> str:
    """Close a remark with the comma that opened it."""
    has_remark = any(f", {word} " in subject for word in ("among", "for", "within"))
    return f"{subject}," if has_remark else subject


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"

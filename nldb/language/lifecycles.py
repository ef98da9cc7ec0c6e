"""How a table shows that a row goes on or is over: by a flag, a status or a date of ending."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from nldb.domain.inference.entities import own_words
from nldb.domain.model import Attribute, Entity, Kind, Path, Step, Words
from nldb.domain.values.index import fold
from nldb.language.lexicon import Lexicon
from nldb.language.measures import is_money
from nldb.language.vocabulary import phrase_class, word_class
from nldb.logic.form import (
    Compare,
    Condition,
    During,
    Field,
    IsTrue,
    Not,
    OneOf,
    Operator,
    Present,
    Related,
    Things,
)
from nldb.logic.sets import all_of, negate, relate
from nldb.logic.standing import is_deleted
from nldb.words.dictionary import is_word
from nldb.words.morphology import is_participle, lemmas, singular
from nldb.words.units import unit_named

MOST_STATUSES = 20
# What a state may be told by, the surest first.
EVIDENCE = (
    "flag",
    "status",
    "date",
    "amounts",
    "child",
    "wider-status",
    "odd-status",
    "planned-date",
    "deletion",
)
_AFFIRMED = ("current", "out")  # the sorts of state that an unknown status is not in
_PARTS = ("going", "paused", "over", "dropped")


class Test(NamedTuple):
    """One way to tell the rows of an entity that are in a state."""

    column: Attribute
    conditions: tuple[Condition, ...]
    evidence: str


@cache
def lifecycle_words(name: str) -> frozenset[str]:
    return phrase_class("lifecycles.txt", name)


def is_called(column: Attribute, words: frozenset[str]) -> bool:
    return any(word in words or not words.isdisjoint(lemmas(word)) for word in column.words)


def qualifier(column: Attribute, endings: frozenset[str]) -> Words:
    """What else than the row itself a column is the end of: "probation", "warranty"."""
    idle = lifecycle_words("idle") | own_words(column.entity) | endings
    rest = (word for word in column.words if idle.isdisjoint((singular(word), *lemmas(word))))
    return tuple(word for word in rest if is_word(word) and len(word) > 3)


def endings_of(entity: Entity, sort: str, kind: Kind) -> list[Attribute]:
    words = lifecycle_words(f"{sort} endings")
    found = [a for a in entity.attributes if a.kind is kind and is_called(a, words)]
    found = [a for a in found if not qualifier(a, words) and not a.is_audit]
    found = [a for a in found if a is not entity.deletion_mark]
    return found or [end for end in entity.span[1:] if kind is end.kind and sort == "current"]


def beginning_of(entity: Entity) -> Attribute | None:
    """The date on which a row began, be it only when it was recorded."""
    dates = [a for a in entity.attributes if a.kind is Kind.DATE]
    dates = [date for date in dates if not is_called(date, word_class("birth"))]
    starts = [date for date in dates if is_called(date, lifecycle_words("beginning"))]
    ordered = [*entity.span[:1], *[date for date in dates if date is entity.default_date], *starts]
    return next(iter(ordered), None)


def stay_of(entity: Entity) -> tuple[Attribute, Attribute] | None:
    """The dates between which a row takes something up: a room, a bed, a car."""
    dates = [a for a in entity.attributes if a.kind is Kind.DATE]
    if lifecycle_words("stays").isdisjoint(own_words(entity)):
        return None
    for pair in sorted(lifecycle_words("ends of a stay")):
        first, last = ([d for d in dates if stem in "".join(d.words)] for stem in pair.split())
        if len(first) == len(last) == 1 and first != last:
            return first[0], last[0]
    return None


def lifespan_of(entity: Entity) -> tuple[Attribute, Attribute] | None:
    """The dates on which a row began and came to its end, in due course."""
    if stay := stay_of(entity):
        return stay
    if entity.span:
        return entity.span[0], entity.span[1]
    dates = {a.words: a for a in entity.attributes if a.kind is Kind.DATE}
    for noun in ("date", "time"):
        if (noun, "in") in dates and (noun, "out") in dates and not dates[noun, "in"].has_missing:
            return dates[noun, "in"], dates[noun, "out"]
    start = beginning_of(entity)
    for sort in ("open", "owed", "current"):
        ends = [date for date in endings_of(entity, sort, Kind.DATE) if date is not start]
        ends = [date for date in ends if not is_called(date, lifecycle_words("cancelling"))]
        if start and ends:
            return start, ends[-1]
    return None


@lru_cache(maxsize=2048)
def going_on(entity: Entity, sort: str, lexicon: Lexicon, today: dt.date) -> list[Test]:
    tests = [*_by_flags(entity, sort), *_by_dates(entity, sort, today), *_by_amounts(entity, sort)]
    for column, path, statuses in _statuses(entity, sort, lexicon):
        going, paused, odd = statuses["going"], statuses["paused"], statuses[""]
        if statuses["dropped"] and sort != "current":
            kept = Not(all_of(_in_status(column, path, statuses["dropped"], "").conditions))
            dated = [test for test in tests if test.evidence == "date"]
            tests[:0] = [test._replace(conditions=(*test.conditions, kept)) for test in dated[:1]]
        if not (statuses["over"] or (statuses["dropped"] and sort != "owed")):
            continue
        narrow = going if sort in _AFFIRMED else going + paused + odd
        is_plain = not odd or (sort in _AFFIRMED and going)
        if narrow:
            tests.append(_in_status(column, path, narrow, "status" if is_plain else "odd-status"))
        if sort == "current" and (paused or odd):
            evidence = "odd-status" if odd else "wider-status"
            tests.append(_in_status(column, path, going + paused + odd, evidence))
    for step, test in () if tests else _ties(entity, sort, lexicon, today):
        tied = Related(step, Things(step.target, test.conditions))
        tests.append(Test(step.link.parent_columns[0], (tied,), "child"))
    if (mark := entity.deletion_mark) and sort == "current" and not tests:
        tests.append(Test(mark, (Not(is_deleted(mark)),), "deletion"))
    return sorted(tests, key=lambda test: EVIDENCE.index(test.evidence))


@lru_cache(maxsize=2048)
def over(entity: Entity, sort: str, lexicon: Lexicon, today: dt.date) -> list[Test]:
    """The rows that have come to their end. Work that was called off is not done."""
    tests = [
        test._replace(conditions=(negate(all_of(test.conditions)),))
        for test in (
            *_by_flags(entity, sort),
            *_by_dates(entity, sort, today, is_over=True),
            *_by_amounts(entity, sort),
        )
    ]
    for column, path, statuses in _statuses(entity, sort, lexicon):
        if statuses["over"]:
            evidence = "odd-status" if statuses[""] else "status"
            tests.append(_in_status(column, path, statuses["over"], evidence))
    for step, test in () if tests else _ties(entity, sort, lexicon, today):
        once, now = (Related(step, Things(step.target, where)) for where in ((), test.conditions))
        tests.append(Test(step.link.parent_columns[0], (once, Not(now)), "child"))
    return sorted(tests, key=lambda test: EVIDENCE.index(test.evidence))


def _ties(
    entity: Entity, sort: str, lexicon: Lexicon, today: dt.date
) -> Iterator[tuple[Step, Test]]:
    """People are current while a contract of theirs is, and things are out while a loan is."""
    for step in lexicon.graph.steps_from(entity):
        child = step.target
        if step.up or step.link.role or child.is_person:
            continue
        if sort == "current" and entity.is_person and child.words[-1] in lifecycle_words("tie"):
            yield from ((step, test) for test in going_on(child, sort, lexicon, today)[:1])
        elif sort == "out" and not entity.is_person:
            yield from ((step, test) for test in _by_dates(child, sort, today))


def holding_during(entity: Entity, first: dt.date, end: dt.date) -> Test | None:
    """The rows that had begun before the end of some days, and had not ended before the first."""
    ends = lifespan_of(entity)
    if ends is None or not ends[1].has_missing:
        return None
    begun, ended = During(Field(ends[0]), None, end), During(Field(ends[1]), None, first)
    return Test(ends[1], (begun, Not(ended)), "date")


def not_dropped(entity: Entity, lexicon: Lexicon, but: str | None = None) -> tuple[Condition, ...]:
    """That a row was not called off, by its status or else by a date for that.

    A status that holds `but` is not counted as that.
    """
    for column, path, statuses in _statuses(entity, "open", lexicon):
        if dropped := [it for it in statuses["dropped"] if not (but and but in it.lower())]:
            return (Not(all_of(_in_status(column, path, dropped, "").conditions)),)
    dates = (
        a
        for a in endings_of(entity, "open", Kind.DATE)
        if is_called(a, lifecycle_words("cancelling"))
    )
    return tuple(Not(Present(Field(date))) for date in dates)


def progress_of(entity: Entity, sort: str) -> tuple[Attribute, Attribute] | None:
    """The column of how much has been paid or received, and that of how much is to be."""
    measures = [a for a in entity.attributes if a.kind is Kind.MEASURE]
    measures = [a for a in measures if is_money(a) == (sort == "owed")]
    done = [a for a in measures if not lifecycle_words(f"{sort} so far").isdisjoint(a.words)]
    own = lifecycle_words(f"{sort} in all") | own_words(entity)
    whole = [
        a for a in measures if a not in done and all(w in own or unit_named(w) for w in a.words)
    ]
    whole.sort(key=lambda column: "total" not in column.words)
    return (done[0], whole[0]) if done and whole and not done[0].has_missing else None


def _by_amounts(entity: Entity, sort: str) -> Iterator[Test]:
    if progress := progress_of(entity, sort):
        done, whole = progress
        yield Test(done, (Compare(Field(done), Operator.LESS, Field(whole)),), "amounts")


def _by_flags(entity: Entity, sort: str) -> Iterator[Test]:
    idle = (
        (lifecycle_words("idle") - {"current", "valid", "service"}) | own_words(entity) | {"status"}
    )
    for flag in entity.attributes:
        name = " ".join(word for word in flag.words if word not in idle)
        # Of the versions of a thing, the current one may well say that it has ended.
        is_version = name == "current" and entity.span
        if flag.kind is Kind.FLAG and name in lifecycle_words(f"{sort} flags") and not is_version:
            yield Test(flag, (IsTrue(Field(flag)),), "flag")
    ends = endings_of(entity, sort, Kind.FLAG)
    if ends := [flag for flag in ends if lifecycle_words("sorts of row").isdisjoint(flag.words)]:
        yield Test(ends[0], tuple(Not(IsTrue(Field(flag))) for flag in ends), "flag")


def _by_dates(entity: Entity, sort: str, today: dt.date, is_over: bool = False) -> Iterator[Test]:
    dates = endings_of(entity, sort, Kind.DATE)
    if is_over and sort == "open":
        dates = [date for date in dates if not is_called(date, lifecycle_words("cancelling"))]
    if gapped := [date for date in dates if date.has_missing]:
        tests = tuple(
            Not(Present(Field(date)) if _is_record(date, sort, today) else _passed(date, today))
            for date in gapped
        )
        yield Test(gapped[0], tests, "date")
    elif sort in ("open", "current"):
        for date in [date for date in dates if (date.high or today.year) >= today.year][:1]:
            start = entity.span[0] if entity.span[1:] == (date,) and not is_over else None
            begun = [During(Field(start), None, today + dt.timedelta(1))] if start else []
            yield Test(date, (*begun, Not(_passed(date, today))), "planned-date")


def _is_record(date: Attribute, sort: str, today: dt.date) -> bool:
    """Whether a date is filled in only once it has come."""
    is_step = sort != "current" and not is_called(date, frozenset({"end", "close", "stop"}))
    return is_step or any(map(is_participle, date.words)) or (date.high or 0) < today.year


def _passed(date: Attribute, today: dt.date) -> During:
    return During(Field(date), None, today)


def _in_status(column: Attribute, path: Path, stored: list[str], evidence: str) -> Test:
    rows = relate(path, Things(column.entity, (OneOf(Field(column), tuple(stored)),)))
    return Test(path[0].link.child_columns[0] if path else column, rows.where, evidence)


def _statuses(
    entity: Entity, sort: str, lexicon: Lexicon
) -> Iterator[tuple[Attribute, Path, dict[str, list[str]]]]:
    """Each column of statuses, in the row or in a look-up table, with its values by their part."""
    columns: list[tuple[Attribute, Path]] = [
        (column, ())
        for column in entity.attributes
        if column.kind is Kind.CATEGORY and not lexicon.graph.steps_through(column)
        if _is_status(column.words, entity, sort)
    ]
    for step in lexicon.graph.steps_from(entity):
        if step.up and step.target.words[-1] in lifecycle_words("status"):
            columns += [(label, (step,)) for label in step.target.labels[:1]]
    for column, path in columns:
        if not 1 < column.distinct_count <= MOST_STATUSES:
            continue
        statuses: dict[str, list[str]] = {part: [] for part in (*_PARTS, "")}
        texts = [fold(text) for text in lexicon.values.examples(column, MOST_STATUSES)]
        for text, hits in lexicon.values.exact(texts).items():
            own = (hit for hit in hits if hit.attribute is column and hit.folded == text)
            statuses[_part_of(text, sort)] += [stored for hit in own for stored in hit.stored]
        yield column, path, statuses


def _is_status(words: Words, entity: Entity, sort: str) -> bool:
    """A marital status is not how its row stands, and a payment status only as to money."""
    idle = (
        lifecycle_words("idle") | own_words(entity) | {"code", "name", "description", "lifecycle"}
    )
    rest = [word for word in words if word not in idle]
    if not rest or rest[-1] not in lifecycle_words("status"):
        return False
    fitting = (
        lifecycle_words("owed endings") | {"billing", "invoice"} if sort == "owed" else frozenset()
    )
    return all(word in fitting or not is_word(word) for word in rest[:-1])


def _part_of(status: str, sort: str) -> str:
    words = set(re.findall("[a-z]+", status))
    parts = [part for part in reversed(_PARTS) if words & lifecycle_words(f"{sort} {part}")]
    if parts and parts[0] == "over" and words & (lifecycle_words("not yet") | {"due"}):
        return "paused" if sort == "current" else "going"
    if "not" in words and sort == "current":
        return "over" if parts == ["going"] else ""
    return parts[0] if parts else ""

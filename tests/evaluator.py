"""What a logical form means, worked out row by row in plain Python. It shares no code with SQL."""

import datetime as dt
import math
import operator
import statistics
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cmp_to_key

from evaluator_values import Label, elapsed, first_instant, meaning, period, without_accents

from nldb.logic import form as f
from nldb.logic.node import walk

OPERATORS = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
OPERATIONS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: Fraction(left) / right if right else None,
    "% of": lambda left, right: Fraction(100 * left) / right if right else None,
    "% over": lambda left, right: Fraction(100 * (left - right)) / right if right else None,
    "band": lambda left, right: left // right * right,
}


@dataclass(eq=False)
class Row:
    entity: object
    cells: dict


@dataclass(frozen=True, eq=False)
class Member:
    """A row or a group, with the members that its windows look across."""

    row: Row | None = None
    parts: list | None = None
    keys: tuple = ()
    peers: list = field(default_factory=list)
    chosen: dict = field(default_factory=dict)  # which row each step to many rows has reached
    given: dict | None = None  # the keys of a group with no members


class Evaluator:
    def __init__(self, tables):
        self.tables = tables
        self._sets = {}

    def rows(self, query):
        """The result before its limit, as runs of rows whose order among themselves is open."""
        if query.also:
            parts = (f.Query(query.source, query.outputs), *query.also)
            return [[row for part in parts for run in self.rows(part) for row in run]]
        columns = list(dict.fromkeys(part for output in query.outputs for part in shown(output)))
        orders = [(part, order.descending) for order in query.order for part in shown(order.value)]
        paths = [
            node.path
            for node in walk((query.outputs, query.order))
            if isinstance(node, f.Field | f.Thing) and not all(step.to_one for step in node.path)
        ]
        members = self.members(query.source)
        for prefix in dict.fromkeys(path[: n + 1] for path in paths for n in range(len(path))):
            members = [each for member in members for each in self.multiplied(member, prefix)]

        def compare(first, second):
            for value, descending in orders:
                if sign := ranking(self.value(value, first), self.value(value, second), descending):
                    return sign
            return 0

        members = sorted(members, key=cmp_to_key(compare))
        if query.distinct:
            members = [same[0] for same in self.partition(members, query.outputs)]
        runs = []
        for index, member in enumerate(members):
            if not index or compare(members[index - 1], member):
                runs.append([])
            runs[-1].append(tuple(self.value(column, member) for column in columns))
        return runs

    def multiplied(self, member, path):
        start = self.follow(member, path[:-1])
        ends = self.neighbours(start, path[-1]) or [None]
        return [replace(member, chosen={**member.chosen, path: end}) for end in ends]

    # Sets

    def members(self, source):
        if source not in self._sets:
            self._sets[source] = self.find_members(source)
        return self._sets[source]

    def find_members(self, source):
        if isinstance(source, f.Things):
            members, conditions, keys = map(Member, self.tables[source.entity]), source.where, ()
        else:
            inner, conditions, keys = self.members(source.members), source.having, source.keys
            groups = self.partition(inner, keys) if keys else [inner]
            members = [Member(parts=parts, keys=keys) for parts in groups]
            members += self.empty_periods(source, members) if source.calendar else []

        def keep(members, conditions):
            return [
                member
                for member in members
                if all(self.value(key, member) is not None for key in keys)
                and all(self.holds(condition, member) for condition in conditions)
            ]

        late = [each for each in conditions if reads_window(each)]
        early = [each for each in conditions if each not in late]
        members = keep(members, early) if early else list(members)
        members = [replace(member, peers=members) for member in members]
        if late or source.best:
            members = keep(members, late)
        return self.cut(members, source.best) if source.best else members

    def empty_periods(self, groups, found):
        (key,), calendar = (k for k in groups.keys if isinstance(k, f.Period)), groups.calendar
        others = [other for other in groups.keys if other != key]
        taken = {self.value(key, group) for group in found} - {None}
        days = [label.position.date() for label in taken]
        first = calendar.start or min(days, default=None)
        last = max([*days, calendar.end - dt.timedelta(1)] if calendar.end else days, default=None)
        if first is None or last is None:
            return []
        first = period(dt.datetime.combine(first, dt.time()), key.grain).position
        every = (first + dt.timedelta(n) for n in range((last - first.date()).days + 1))
        labels = {period(day, key.grain) for day in every}
        return [
            Member(parts=[], keys=groups.keys, given=given | {key: label})
            for series in (self.partition(found, others) if others else [found])
            for given in [{other: self.value(other, series[0]) for other in others}]
            for label in labels - {self.value(key, group) for group in series}
        ]

    def cut(self, members, best):
        kept = []
        beats = operator.gt if best.descending else operator.lt
        scored = [member for member in members if self.value(best.value, member) is not None]
        for rivals in self.partition(scored, best.within):
            scores = [self.value(best.value, member) for member in rivals]
            count = best.count
            if count < 1:
                count = math.ceil(Fraction(round(100 * count), 100) * len(rivals))
            for member, score in zip(rivals, scores, strict=True):
                better = [other for other in scores if beats(other, score)]
                if len(set(better)) == count - 1 if best.nth else len(better) < count:
                    kept.append(member)
        return kept

    def partition(self, members, values):
        groups = {}
        for member in members:
            groups.setdefault(tuple(self.value(v, member) for v in values), []).append(member)
        return list(groups.values())

    def neighbours(self, row, step):
        near, far = step.link.child_columns, step.link.parent_columns
        if not step.up:
            near, far = far, near
        wanted = [row.cells[attribute] for attribute in near] if row else [None]
        if None in wanted:
            return []
        return [each for each in self.tables[step.target] if [each.cells[a] for a in far] == wanted]

    def follow(self, member, path):
        if member.parts is not None:
            return self.follow(member.parts[0], path)
        if path in member.chosen:
            return member.chosen[path]
        if not path:
            return member.row
        return next(iter(self.neighbours(self.follow(member, path[:-1]), path[-1])), None)

    # Values

    def value(self, value, member):
        if value in member.keys:
            return member.given[value] if member.given else self.value(value, member.parts[0])
        if member.given and isinstance(value, f.Period):  # one that holds the group's own
            (own,) = (member.given[key] for key in member.keys if isinstance(key, f.Period))
            return period(own.position, value.grain)
        match value:
            case f.Field(attribute, path):
                row = self.follow(member, path)
                return meaning(attribute, row.cells[attribute]) if row else None
            case f.Thing(_, path):
                return self.follow(member, path)
            case f.Literal(dt.date() as day):
                return dt.datetime(day.year, day.month, day.day)
            case f.Literal(literal):
                return literal if isinstance(literal, str) else Fraction(literal)
            case f.Aggregate():
                return self.aggregate(value, member)
            case f.Arithmetic(operation, left, right):
                sides = self.value(left, member), self.value(right, member)
                return None if None in sides else OPERATIONS[operation](*sides)
            case f.Elapsed(unit, start, end):
                ends = self.value(start, member), self.value(end, member)
                return None if None in ends else elapsed(unit, *ends)
            case f.Period(date, grain):
                moment = self.value(date, member)
                return None if moment is None else period(moment, grain)
            case f.Window():
                return self.window(value, member)
            case f.Scalar(query, alike) if alike:
                peers = self.members(query.source.members)
                if any(self.value(shared, member) is None for shared in alike):
                    return None
                for group in self.partition([member, *peers], alike):
                    if group[0] is member and group[1:]:
                        return self.value(query.outputs[0], Member(parts=group[1:]))
                return None
            case f.Scalar(query):
                groups = self.members(query.source)
                return self.value(query.outputs[0], groups[0]) if groups else None

    def aggregate(self, aggregate, member):
        reached = [member] if member.parts is None else member.parts
        for step in aggregate.path:
            rows = (row for each in reached for row in self.neighbours(each.row, step))
            reached = list(map(Member, dict.fromkeys(rows)))
        kept = [each for each in reached if all(self.holds(c, each) for c in aggregate.where)]
        if aggregate.value is None:
            return len(kept)
        values = [self.value(aggregate.value, each) for each in kept]
        values = [value for value in values if value is not None]
        if aggregate.distinct or isinstance(aggregate.value, f.Thing):
            values = list(dict.fromkeys(values))
        match aggregate.function:
            case "count":
                return len(values)
            case "sum":
                return sum(values)
            case "average" | "median" if values:
                middle = statistics.mean if aggregate.function == "average" else statistics.median
                return middle(map(Fraction, values))
            case "minimum" | "maximum" if values:
                return min(values) if aggregate.function == "minimum" else max(values)
            case "standard deviation" if len(values) > 1:
                return Fraction(statistics.stdev(values))
            case function if function.percentile and values:
                cuts = statistics.quantiles(
                    map(Fraction, values * (1 + (len(values) == 1))), n=100, method="inclusive"
                )
                return cuts[function.percentile - 1]

    def window(self, window, member):
        own = [self.value(value, member) for value in window.within]
        peers = [p for p in member.peers if [self.value(v, p) for v in window.within] == own]
        if window.frame == "total":
            known = [v for peer in peers if (v := self.value(window.value, peer)) is not None]
            return sum(known) if known else None
        if window.frame.startswith("rank"):
            score, *scores = (self.value(window.value, each) for each in (member, *peers))
            ahead = [s for s in scores if ranking(s, score, window.frame == "rank") < 0]
            return None if score is None else len(ahead) + 1
        here = self.value(window.along, member)
        placed = [(self.value(window.along, peer), peer) for peer in peers]
        if window.frame == "running total":
            chosen = [peer for place, peer in placed if ranking(place, here) <= 0]
        elif here is None:
            return None
        elif window.frame == "moving average":
            first = here
            for _ in range(window.lag - 1):
                first = period(first.position - dt.timedelta(1), window.along.grain)
            values = [self.value(window.value, p) for at, p in placed if at and first <= at <= here]
            values = [Fraction(value) for value in values if value is not None]
            return statistics.mean(values) if values else None
        elif isinstance(here, Label) and isinstance(here.position, dt.datetime):
            for _ in range(window.lag):
                here = period(here.position - dt.timedelta(1), window.along.grain)
            return next((self.value(window.value, p) for at, p in placed if at == here), None)
        else:
            earlier = [pair for pair in placed if ranking(pair[0], here) < 0]
            earlier.sort(key=operator.itemgetter(0))
            if len(earlier) < window.lag:
                return None
            return self.value(window.value, earlier[-window.lag][1])
        values = [self.value(window.value, peer) for peer in chosen]
        values = [value for value in values if value is not None]
        return sum(values) if values else None

    # Conditions

    def holds(self, condition, member):
        match condition:
            case f.Not(inner):
                return not self.holds(inner, member)
            case f.AllOf(parts):
                return all(self.holds(part, member) for part in parts)
            case f.AnyOf(parts):
                return any(self.holds(part, member) for part in parts)
            case f.Related(step, things):
                wanted = [each.row for each in self.members(things)]
                return any(row in wanted for row in self.neighbours(member.row, step))
            case f.Among(values, query):
                own = [self.value(value, member) for value in values]
                others = self.members(query.source)
                rows = [[self.value(output, each) for output in query.outputs] for each in others]
                return None not in own and own in rows
            case f.Compare(left, sign, right):
                sides = self.value(left, member), self.value(right, member)
                if None in sides:
                    return False
                if isinstance(sides[0], dt.datetime) and not (has_time(left) and has_time(right)):
                    sides = [side.date() for side in sides]
                return OPERATORS[sign](*sides)
            case f.OneOf(f.Field(attribute, path), options):
                row = self.follow(member, path)
                return row is not None and row.cells[attribute] in options
        subject = self.value(condition.value, member)
        if subject is None:
            return False
        match condition:
            case f.OneOf(_, options):
                return (subject.text if isinstance(subject, Label) else subject) in options
            case f.IsTrue():
                return subject == 1
            case f.Matches(_, position, text):
                find = {
                    "contains": str.__contains__,
                    "starts with": str.startswith,
                    "ends with": str.endswith,
                    "is": str.__eq__,
                }[position]
                return find(without_accents(subject), without_accents(text))
            case f.During(_, start, end):
                day = first_instant(subject).date()
                return (start is None or start <= day) and (end is None or day < end)
        return True


def shown(value):
    if isinstance(value, f.Thing):
        return [f.Field(attribute, value.path) for attribute in value.entity.shown]
    return [value]


def reads_window(condition):
    match condition:
        case f.Not(inner):
            return reads_window(inner)
        case f.AllOf(parts) | f.AnyOf(parts):
            return any(map(reads_window, parts))
    return isinstance(condition, f.Compare) and isinstance(condition.left, f.Window)


def ranking(first, second, descending=False):
    """Negative if the first comes first. Missing values come last."""
    if first is None or second is None:
        return (first is None) - (second is None)
    sign = (first > second) - (first < second)
    return -sign if descending else sign


def has_time(value):
    if isinstance(value, f.Aggregate):
        return has_time(value.value)
    if isinstance(value, f.Scalar):
        return has_time(value.query.outputs[0])
    return isinstance(value, f.Field) and value.attribute.has_time

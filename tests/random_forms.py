"""Random well-formed logical forms over a `RandomDatabase`."""

import datetime as dt
from dataclasses import replace

from evaluator_values import period
from random_database import MOMENTS

from nldb.domain.model import Kind, Step
from nldb.logic import form as f
from nldb.logic.values import encloses

NUMBER = (Kind.MEASURE,)
DATE = (Kind.DATE,)
TEXT = (Kind.CATEGORY,)
ANY = (Kind.MEASURE, Kind.DATE, Kind.CATEGORY, Kind.YEAR, Kind.FLAG)
CALENDAR = [f.Grain(name) for name in ("decade", "year", "half", "quarter", "month", "week", "day")]
SPREADS = [f.Function.DEVIATION, f.Function("percentile 25"), f.Function("percentile 90")]
FUNCTIONS = [function for function in f.Function if function not in SPREADS]
OPERATIONS = [operation for operation in f.Operation if operation != "band"]
WHOLE_FRAMES = (f.Frame.RANK, f.Frame.RANK_FROM_LOWEST, f.Frame.TOTAL)
SEARCHES = ["a", "AN", "oslo", "_", "%", "\\", "'", "cafe", "CAFÉ", "é", "[x]", "*", " rome ", ":y"]


class RandomForms:
    def __init__(self, random, database):
        self.random, self.pools = random, database.pools
        self.entities = database.domain.entities
        self.steps = [Step(link, up) for link in database.domain.links for up in (True, False)]

    def pick(self, *options):
        return self.random.choice(options)

    def make(self, *makers):
        return self.pick(*makers)()

    def chance(self, probability):
        return self.random.random() < probability

    def some(self, maker, least, most):
        return tuple(dict.fromkeys(maker() for _ in range(self.random.randint(least, most))))

    # Queries and sets

    def query(self):
        entity = self.pick(*self.entities)
        if self.chance(0.45):
            source = self.things(entity, 2)
            outputs = self.some(lambda: self.row_output(entity), 1, 3)
            sorts = (*outputs, self.row_output(entity))
        else:
            source = self.groups(entity, 2) if self.chance(0.8) else self.groups_of_groups(entity)
            figures = self.some(lambda: self.group_output(source), 1, 2)
            outputs = (*source.keys[self.chance(0.15) :], *figures)
            sorts = (*outputs, *source.keys, self.group_figure(source, 0))
        order = self.some(lambda: f.Order(self.pick(*sorts), self.chance(0.5)), 0, 2)
        things = [value.entity for value in outputs if isinstance(value, f.Thing)]
        distinct = self.chance(0.25) and all(thing.key for thing in things)
        if distinct and any(each.value not in outputs for each in order):
            # Which instance places a repeated row is settled for one column only.
            order = tuple(each for each in order[:1] if not isinstance(each.value, f.Thing))
        return f.Query(source, outputs, order, distinct, self.pick(None, None, None, 3))

    def analysis(self):
        """A query of one of the kinds that `query` does not make."""
        entity = self.pick(*self.entities)
        makers = (self.series, self.series, self.spread, self.bands, self.ranking, self.one_list)
        return self.pick(*makers)(entity) or self.analysis()

    def series(self, entity):
        date = self.field(entity, DATE)
        if date is None:
            return None
        grain = self.pick(*CALENDAR)
        # Days and weeks keep to a few months, or the evaluator would take long.
        start, end = sorted(m.date() for m in self.random.sample(MOMENTS[3:10], 2))
        span = f.During(date, start, end + dt.timedelta(1))
        if grain not in ("day", "week"):
            span = f.During(date, self.pick(start, None), self.pick(span.end, None))
        rows = f.Things(entity, (span,) if span.start or span.end else ())
        other = self.field(entity, ANY)
        if other and grain not in ("day", "week") and self.chance(0.4):
            keys = (f.Period(date, grain), other)
            groups = f.Groups(rows, keys, calendar=f.Calendar(span.start, span.end))
            return f.Query(groups, (*keys, self.whole_figure(groups)))
        groups = self.narrowed(f.Groups(rows, (f.Period(date, grain),)))
        groups = replace(groups, calendar=f.Calendar(span.start, span.end))
        figure = self.whole_figure(groups)
        wider = [f.Period(date, each) for each in f.Grain if each is not grain]
        wider = [key for key in wider if encloses(key, groups.keys[0])]
        if wider and self.chance(0.3):
            key = self.pick(*wider)
            return f.Query(f.Groups(groups, (key,)), (key, f.Aggregate(f.Function.MAXIMUM, figure)))
        if self.chance(0.3):
            return f.Query(f.Groups(groups), (f.Aggregate(self.pick(*FUNCTIONS), figure),))
        moving = f.Window(f.Frame.MOVING, figure, groups.keys[0], lag=self.pick(2, 3))
        return f.Query(groups, (*groups.keys, self.pick(moving, figure, self.window(groups))))

    def spread(self, entity):
        path, end = self.path(entity, self.pick(0, 0, 1, 2), to_one=False)
        groups = self.groups(entity, 1)
        figure = f.Aggregate(self.pick(*SPREADS), self.number(end, 0), path)
        return f.Query(groups, (*groups.keys, figure))

    def bands(self, entity):
        band = f.Arithmetic(f.Operation.BAND, self.number(entity, 0), f.Literal(self.pick(2, 0.5)))
        groups = f.Groups(self.things(entity, 1), (band,))
        return f.Query(groups, (band, self.whole_figure(groups)), (f.Order(band),))

    def ranking(self, entity):
        value, within = (
            self.number(entity, 1, exact=True),
            self.some(lambda: self.key(entity), 0, 1),
        )
        if self.chance(0.5):
            best = f.Best(value, self.chance(0.5), self.pick(0.1, 0.25, 0.5), within=within)
            return f.Query(f.Things(entity, best=best), (value,))
        rank = f.Window(self.pick(*WHOLE_FRAMES), value, within=within)
        return f.Query(self.things(entity, 1), (value, rank))

    def one_list(self, entity):
        parts = [
            f.Query(self.things(each, 1), (self.field(each, NUMBER), f.Literal(each.table)))
            for each in (entity, self.pick(*self.entities))
        ]
        return replace(parts[0], also=(parts[1],)) if all(p.outputs[0] for p in parts) else None

    def things(self, entity, depth):
        where = self.some(lambda: self.condition(entity, depth), 0, 1 + self.chance(0.2))
        best = None
        if self.chance(0.25):
            value = self.make(lambda: self.field(entity, ANY), lambda: self.number(entity, depth))
            best = self.best(value, self.some(lambda: self.key(entity), 0, self.chance(0.4)))
        return f.Things(entity, where, best)

    def best(self, value, within):
        return f.Best(value, self.chance(0.5), self.pick(1, 1, 2, 3), self.chance(0.3), within)

    def groups(self, entity, depth, fewest_keys=0):
        keys = self.some(lambda: self.key(entity), fewest_keys, 2)
        return self.narrowed(f.Groups(self.things(entity, depth - 1), keys))

    def groups_of_groups(self, entity):
        inner = self.groups(entity, 1, fewest_keys=1)
        key = self.pick(inner.keys[0], f.Aggregate(f.Function.COUNT))
        return self.narrowed(f.Groups(inner, self.pick((), (key,))))

    def narrowed(self, groups):
        def figure():
            return self.window(groups) if self.chance(0.2) else self.group_figure(groups, 1)

        def condition():
            keys = [key for key in groups.keys if isinstance(key, f.Period)]
            if keys and self.chance(0.4):
                return self.period_condition(keys[0])
            compared = f.Compare(figure(), self.pick(*f.Operator), f.Literal(self.pick(1, 2)))
            return f.Not(compared) if self.chance(0.3) else compared

        having = self.some(condition, 0, self.chance(0.5))
        best = None
        if self.chance(0.3):
            keys = [key for key in groups.keys if not isinstance(key, f.Thing)]
            best = self.best(self.pick(figure(), *keys[:1]), groups.keys[1:][: self.chance(0.6)])
        return f.Groups(groups.members, groups.keys, having, best)

    # Values against a group

    def group_output(self, groups):
        things = [key for key in groups.keys if isinstance(key, f.Thing)]
        if things and self.chance(0.3):
            field = self.field(things[0].entity, ANY)
            return f.Field(field.attribute, things[0].path + field.path)
        if isinstance(groups.members, f.Things) and self.chance(0.15):
            return self.extreme_date(groups.entity, self.pick(0, 1))
        if self.chance(0.25):
            return self.window(groups)
        figure = self.group_figure(groups, 1)
        if self.chance(0.2):
            return f.Arithmetic(self.pick(*OPERATIONS), figure, self.whole_figure(groups))
        return figure

    def group_figure(self, groups, depth):
        if isinstance(groups.members, f.Things):
            return self.aggregate(groups.entity, self.pick(0, 0, 1, 2, 3), depth)
        inner = self.make(
            *[lambda: self.whole_figure(groups.members)] * 3, lambda: self.window(groups.members)
        )
        return f.Aggregate(self.pick(*FUNCTIONS), inner)

    def whole_figure(self, groups):
        """A figure that is exact in floating point, so that every engine finds the same ties."""
        if isinstance(groups.members, f.Groups):
            return f.Aggregate(f.Function.COUNT)
        return self.aggregate(groups.entity, self.pick(0, 0, 1, 2), 0, exact=True)

    def window(self, groups):
        figure, keys = self.whole_figure(groups), groups.keys
        if not keys or isinstance(keys[0], f.Thing) or self.chance(0.2):
            return figure
        frame = self.pick(f.Frame.RUNNING, f.Frame.PREVIOUS)
        return f.Window(frame, figure, keys[0], keys[1:], self.pick(1, 1, 2))

    # Values against a row

    def path(self, entity, length, to_one):
        path = ()
        for _ in range(length):
            steps = [s for s in self.steps if s.source is entity and (s.to_one or not to_one)]
            if steps:
                path += (self.pick(*steps),)
                entity = path[-1].target
        return path, entity

    def field(self, entity, kinds, to_one=True):
        """A field of one of some kinds, or None if there is none near."""
        for _ in range(20):
            path, end = self.path(entity, self.pick(0, 0, 1, 2), to_one)
            if attributes := [each for each in end.attributes if each.kind in kinds]:
                return f.Field(self.pick(*attributes), path)
        return None

    def thing(self, entity):
        path, end = self.path(entity, self.pick(0, 1, 1, 2), to_one=True)
        return f.Thing(end, path)

    def period(self, entity):
        date = self.field(entity, (Kind.DATE, Kind.YEAR))
        is_year = date and date.attribute.kind is Kind.YEAR
        return date and f.Period(date, self.pick(*CALENDAR[:2] if is_year else f.Grain))

    def key(self, entity):
        thing = self.thing(entity)
        key = self.pick(self.period(entity), thing if thing.entity.key else None, None)
        return key or self.field(entity, ANY)

    def row_output(self, entity):
        exact = self.field(entity, NUMBER) or f.Literal(1)
        output = self.make(
            lambda: self.thing(entity),
            lambda: self.field(entity, ANY),
            lambda: self.field(entity, ANY, to_one=False),
            lambda: self.period(entity),
            lambda: self.number(entity, 2),
            lambda: self.elapsed(entity),
            lambda: self.extreme_date(entity, 2),
            lambda: f.Window(f.Frame.RUNNING, exact, self.field(entity, ANY)),
        )
        return output or self.thing(entity)

    def elapsed(self, entity):
        start = self.field(entity, DATE)
        end = self.pick(self.field(entity, DATE), f.Literal(self.day()))
        unit = self.pick("year", "month", "week", "day", "hour", "minute", "second")
        return start and end and f.Elapsed(unit, start, end)

    def extreme_date(self, entity, length):
        path, end = self.path(entity, length, to_one=False)
        function = self.pick(f.Function.MINIMUM, f.Function.MAXIMUM)
        return f.Aggregate(function, self.field(end, DATE) or self.field(end, ANY[2:4]), path)

    def number(self, entity, depth, exact=False):
        field = self.field(entity, NUMBER) or f.Aggregate(
            f.Function.COUNT, None, self.path(entity, 1, False)[0]
        )
        if depth <= 0 or self.chance(0.4):
            return field
        if self.chance(0.3):
            operations = OPERATIONS[: 3 if exact else None]
            return f.Arithmetic(self.pick(*operations), field, self.number(entity, depth - 1, True))
        return self.aggregate(entity, self.pick(0, 1, 1, 1, 2, 3), depth - 1, exact)

    def aggregate(self, entity, length, depth, exact=False):
        path, end = self.path(entity, length, to_one=False)
        where = self.some(lambda: self.condition(end, depth - 1), 0, self.chance(0.5))
        function = self.pick(*(each for each in FUNCTIONS if not exact or each != "average"))
        if function is f.Function.COUNT or self.chance(0.2):
            value = self.pick(None, self.key(end), self.field(end, ANY))
            return f.Aggregate(f.Function.COUNT, value, path, where, self.chance(0.6))
        value = self.number(end, depth, exact=True)
        if self.chance(0.1):
            function, value = f.Function.SUM, self.field(end, (Kind.FLAG,)) or value
        distinct = function is not f.Function.MEDIAN and self.chance(0.1)
        return f.Aggregate(function, value, path, where, distinct)

    def day(self):
        return self.pick(*MOMENTS).date()

    # Conditions against a row

    def condition(self, entity, depth):
        makers = [self.compare, self.compare, self.date_condition, self.field_condition]
        if depth > 0:
            makers += [self.related, self.related, self.among, self.combination]
        condition = None
        while condition is None:
            condition = self.pick(*makers)(entity, depth)
        return f.Not(condition) if self.chance(0.3) else condition

    def compare(self, entity, depth):
        right = self.pick(f.Literal(self.pick(0, 1, 2, 1.5)), self.number(entity, 0))
        if depth > 0 and self.chance(0.3):
            other = self.pick(*self.entities)
            groups = f.Groups(self.things(other, depth - 1))
            right = f.Scalar(f.Query(groups, (self.aggregate(other, self.pick(0, 1), 0),)))
        elif depth > 0 and self.chance(0.15):
            figure = f.Query(f.Groups(f.Things(entity)), (self.aggregate(entity, 0, 0),))
            right = f.Scalar(figure, (self.field(entity, TEXT) or self.thing(entity),))
        return f.Compare(self.number(entity, depth), self.pick(*f.Operator), right)

    def date_condition(self, entity, depth):
        date = self.field(entity, DATE)
        if date is None:
            return None
        if self.chance(0.3):
            return self.period_condition(f.Period(date, self.pick(*f.Grain)))
        if self.chance(0.3):
            path, end = self.path(entity, 1, to_one=False)
            if reached := self.field(end, DATE):
                date = f.Aggregate(f.Function.MAXIMUM, reached, path)
        if self.chance(0.5):
            return self.during(self.pick(date, date, self.field(entity, (Kind.YEAR,)) or date))
        sides = [date, self.pick(f.Literal(self.day()), self.field(entity, DATE) or date)]
        self.random.shuffle(sides)
        return f.Compare(sides[0], self.pick(*f.Operator), sides[1])

    def during(self, value):
        start, end = sorted([self.day(), self.day()])
        return f.During(value, self.pick(start, start, None), self.pick(end, end, None))

    def period_condition(self, value):
        if value.grain in CALENDAR and self.chance(0.5):
            return self.during(value)
        labels = self.some(lambda: period(self.pick(*MOMENTS), value.grain).text, 1, 4)
        return f.OneOf(value, labels)

    def field_condition(self, entity, depth):
        field = self.field(entity, ANY)
        attribute = field.attribute
        if self.chance(0.25):
            return f.Present(self.pick(field, self.thing(entity)))
        if attribute.kind is Kind.FLAG:
            return f.IsTrue(field)
        if attribute.kind in TEXT and self.chance(0.6):
            return f.Matches(field, self.pick(*f.Position), self.pick(*SEARCHES))
        if attribute.kind in DATE:
            return None
        return f.OneOf(field, self.some(lambda: self.pick(*self.pools[attribute]), 1, 3))

    def related(self, entity, depth):
        (step,), end = self.path(entity, 1, to_one=False)
        return f.Related(step, self.things(end, depth - 1))

    def among(self, entity, depth):
        values = self.some(lambda: self.key(entity), 1, 2)
        source = self.things(entity, depth - 1)
        if self.chance(0.4):
            source = self.narrowed(f.Groups(source, values))
        return f.Among(values, f.Query(source, values))

    def combination(self, entity, depth):
        parts = self.some(lambda: self.condition(entity, depth - 1), 2, 2)
        return self.pick(f.AllOf, f.AnyOf)(parts)

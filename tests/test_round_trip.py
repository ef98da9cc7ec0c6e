"""A random form's restatement, asked as a question, gives the same rows or no answer."""

import datetime as dt
import os
from collections import Counter
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest
from shop_forms import COUNT, listing, related, shop

from nldb.logic import form as f
from nldb.logic.calendars import with_every_period
from nldb.samples import SAMPLES

EFFORT = int(os.environ.get("NLDB_TEST_EFFORT", 1))  # raise it for a longer search
TABLES = ("customers", "employees", "orders", "products")
STEPS = [shop.up(repr(link)) for link in shop.domain.links if link.child is not link.parent]
STEPS += [step.back for step in STEPS if not step.source.is_junction]
SUMMARIES = [f.Function(name) for name in ("sum", "average", "minimum", "maximum")]


class ShopForms:
    """Forms of the kinds that people ask, with values that the shop holds."""

    def __init__(self, seed):
        self.random = Random(seed)

    def pick(self, *options):
        return self.random.choice(options)

    def field(self, entity, *kinds):
        attributes = [attribute for attribute in entity.attributes if attribute.kind in kinds]
        return f.Field(self.pick(*attributes)) if attributes else None

    def stored(self, field):
        rows = shop.run(f.Query(f.Things(field.attribute.entity, (f.Present(field),)), (field,)))
        return self.pick(*sorted(rows))[0]

    def step(self, entity):
        return self.pick(*(step for step in STEPS if step.source is entity))

    def test(self, entity, depth=1):
        field = self.field(entity, "category", "measure", "date", "flag")
        if depth and self.random.random() < 0.35:
            step = self.step(entity)
            inner = self.test(step.target, 0)
            if not step.up and self.random.random() < 0.4:
                count = f.Aggregate(f.Function.COUNT, path=(step,))
                return shop.compare(count, self.pick(">", ">=", "<"), self.pick(2, 3, 10))
            test = related(step, *[inner] * bool(inner))
        elif field is None:
            return None
        elif field.attribute.kind == "measure":
            test = shop.compare(field, self.pick(">", "<", ">=", "<="), round(self.stored(field)))
        elif field.attribute.kind == "date":
            day = dt.date.fromisoformat(self.stored(field))
            start = self.pick(day.replace(month=1, day=1), day.replace(day=1), day)
            end = self.pick(start.replace(year=start.year + 1, day=1), day + dt.timedelta(40), None)
            test = f.During(field, start, end)
        elif field.attribute.kind == "flag":
            test = f.IsTrue(field)
        else:
            test = f.OneOf(field, tuple(sorted({self.stored(field) for _ in self.pick("a", "ab")})))
        return f.Not(test) if self.random.random() < 0.2 else test

    def things(self):
        entity = shop.things(self.pick(*TABLES)).entity
        tests = tuple({self.test(entity): None for _ in range(self.pick(0, 1, 1, 2))})
        if tests[1:] and self.random.random() < 0.25:
            tests = (f.AnyOf(tests),)
        return f.Things(entity, tests)

    def figure(self, entity, path=()):
        measure = self.field(path[-1].target if path else entity, "measure")
        if measure and self.random.random() < 0.6:
            return f.Aggregate(self.pick(*SUMMARIES), measure, path)
        return replace(COUNT, path=path)

    def best(self, value):
        return f.Best(value, self.pick(True, True, False), self.pick(1, 3))

    def query(self):
        things = self.things()
        entity, shape = things.entity, self.pick("list", "figure", "groups", "best", "best group")
        if shape == "list":
            return listing(things)
        if shape == "figure":
            return f.Query(f.Groups(things), (self.figure(entity),))
        if shape == "best":
            step = self.step(entity)
            value = (
                self.field(entity, "measure", "date") if step.up else self.figure(entity, (step,))
            )
            return listing(replace(things, best=self.best(value)))
        key = self.field(entity, "category", "date") or self.field(entity, "flag")
        if key.attribute.kind == "date":
            key = f.Period(key, self.pick(f.Grain.YEAR, f.Grain.MONTH))
        figure = self.figure(entity)
        if shape == "groups":
            return f.Query(f.Groups(things, (key,)), (key, figure))
        return f.Query(f.Groups(things, (key,), best=self.best(figure)), (key,))


def tally(rows):
    return Counter(tuple(round(v, 4) if isinstance(v, float) else v for v in row) for row in rows)


def holds(rows, expected):
    """Whether some of the columns are exactly the expected rows."""
    if not (rows and expected):
        return rows == expected
    columns = permutations(range(len(rows[0])), len(expected[0]))
    return any(tally([row[i] for i in some] for row in rows) == tally(expected) for some in columns)


@pytest.mark.parametrize("seed", range(3 * EFFORT))
def test_a_restatement_is_never_misread(sample_shop, seed):
    forms, answered, misread = ShopForms(seed), 0, []
    for _ in range(15):
        query = with_every_period(forms.query(), SAMPLES["shop"].today)
        answer = sample_shop.ask(shop.restater.restate(query))
        if answer.status == "answered" and not answer.truncated:
            answered += 1
            if not holds(answer.rows, shop.run(query)):
                misread.append(f"{answer.question} => {answer.restatement}")
    assert not misread, "\n".join(misread)
    assert answered

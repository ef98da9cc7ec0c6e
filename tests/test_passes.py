"""Each pass from drafts to forms, on the fixtures of passes.txt. No weight is used."""

import datetime as dt
import re
from importlib.resources import files
from pathlib import Path

import pytest
import shop_forms
from shop_forms import related, shop

from nldb.language import meanings
from nldb.language.lattice import Lattice
from nldb.language.lexicon import Lexicon
from nldb.logic import form, sets
from nldb.parsing import drafts
from nldb.parsing.resolve.assembly import PASSES
from nldb.parsing.scene import Scene
from nldb.parsing.semantics import owners

STEPS = {step.__name__: step for step, _ in PASSES}
FIXTURES = [
    (section.split()[0], given, re.findall(r"= (.*)", results))
    for section in (Path(__file__).parent / "passes.txt").read_text("utf-8").split("\n## ")[1:]
    for given, results in re.findall(r"^> (.*)((?:\n= .*)*)", section, re.M)
]


def last_order(*within):
    return shop.things(
        "orders", best=form.Best(shop.field("orders.order_date"), True, within=within)
    )


def column(name):
    return meanings.Term(form.Things(shop.field(name).attribute.entity), shop.field(name))


def spent(*where):
    path = (shop.down("orders.customer_id"),)
    return form.Aggregate(form.Function.SUM, shop.field("orders.total"), path, where)


in_2024 = shop.in_year("orders.order_date", 2024)
is_cleaver = shop.equals("products.name", "Cleaver")
category = shop.up("products.category_id")
line_fields = map(shop.field, ("order_lines.unit_price", "order_lines.quantity"))
NAMES = {
    **vars(meanings) | vars(drafts) | vars(form) | vars(sets) | vars(owners) | vars(shop_forms),
    **{name: getattr(shop, name) for name in ("things", "field", "up", "down")},
    **{table: shop.things(table) for table in ("products", "customers")},
    "TOP_3": drafts.Cut(3, meanings.Degree("")),
    "cheap": shop.things("products", shop.compare("products.price", "<", 10)),
    "in_bulk": shop.compare("order_lines.quantity", ">", 3),
    "line_worth": form.Arithmetic(form.Operation.MULTIPLY, *line_fields),
    "is_cleaver": is_cleaver,
    "beside_cleaver": shop.things(
        "products", related(category, related(category.back, is_cleaver))
    ),
    "buyer": form.Thing(shop.things("customers").entity, (shop.up("orders.customer_id"),)),
    "last_order": last_order,
    "in_2024": in_2024,
    "spent": spent,
    "top_buyer": shop.things("customers", best=form.Best(spent(in_2024), True)),
    "column": column,
    "each": lambda things: meanings.Term(things, form.Thing(things.entity)),
    "count": lambda things: drafts.Total(form.Function.COUNT, things),
    "summed": lambda things, name: drafts.Total(form.Function.SUM, things, shop.field(name)),
    "orders_of": lambda things: sets.relate((shop.up("orders.customer_id"),), things),
    "dated": lambda year: shop.things("orders", shop.in_year("orders.order_date", year)),
    "from_": lambda country: meanings.Has(
        shop.things("customers", shop.equals("customers.country", country))
    ),
}


@pytest.mark.parametrize(("name", "given", "expected"), FIXTURES, ids=[f[0] for f in FIXTURES])
def test_pass(name, given, expected):
    lexicon = Lexicon(shop.domain, shop.values)
    # With no words and no weights, the fewest features win: the shortest path.
    scene = Scene(Lattice("", [], [], [], [], {}, None), lexicon, dt.date(2025, 12, 18), shortest)
    same = eval(given, NAMES)
    results = {result for result, _ in STEPS[name](scene, same)}
    assert results == {eval(text, NAMES | {"same": same}) for text in expected}


def shortest(features):
    return -3 * len(list(features))


def test_no_rule_reads_the_words_of_the_whole_question():
    for package in ("rules", "semantics"):
        for module in files(f"nldb.parsing.{package}").iterdir():
            if module.name.endswith(".py"):
                assert not re.search(r"lattice\.(words|says)", module.read_text("utf-8")), module

"""Input that is odd or large gets its result, or a quick refusal."""

import math
from itertools import pairwise

import pytest

import nldb
from nldb.output.charts import chart_png, chart_svg
from nldb.teaching import definitions

PRODUCTS = "list the names and prices of all products"
NAMES = [f"zor{first}{second}ix" for first in "bdfgklmnpt" for second in "aeiou"]


def defining(path, lines):
    text = "".join(f"  {name}: {meaning}\n" for name, meaning in lines)
    path.with_suffix(".nldb.yaml").write_text(f"version: 1\ndefinitions:\n{text}")
    return path


def test_definitions_that_double_are_refused(products_file):
    doubling = [(new, f"= {old} + {old}") for old, new in pairwise(NAMES[:26])]
    path = defining(products_file([("Tea", 2)]), [(NAMES[0], "= products.price"), *doubling])
    with pytest.raises(nldb.DomainFileError, match=r"line \d+: .* over 2,000 parts"):
        nldb.connect(path)


def test_a_definition_is_not_searched_for_every_other(products_file, monkeypatch):
    searches = []
    monkeypatch.setattr(definitions, "mentions", lambda *arguments: searches.append(arguments))
    path = defining(products_file([("Tea", 2)]), [(name, "= products.price") for name in NAMES])
    with nldb.connect(path) as database:
        assert database.ask(f"total {NAMES[7]}").rows == [(2,)]
    assert len(searches) <= len(NAMES)


def test_a_noncharacter_is_drawn_spelt_out(products_file):
    with nldb.connect(products_file([("Tea\uffff", 2), ("Jam\ufffe", 3)])) as database:
        spec = database.ask(PRODUCTS).chart()
    assert "Tea\\uffff" in chart_svg(spec)
    assert chart_png(spec).startswith(b"\x89PNG")


def test_an_infinite_value_is_left_out_of_a_chart(products_file):
    with nldb.connect(products_file([("Tea", 2), ("Jam", math.inf)])) as database:
        spec = database.ask(PRODUCTS).chart("bar")
    assert [point["y"] for point in spec["data"]["values"]] == [2]
    assert "Infinite values are left out" in spec["title"]["subtitle"]

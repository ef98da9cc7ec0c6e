import random

import pytest


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("how many cu", "how many customers"),
        ("how many ", "how many suppliers"),
        ("customers in ger", "customers in Germany"),
        ("customers in montre", "customers in Montréal"),
        ("customers in United K", "customers in United Kingdom"),
        ("customers in ", "customers in Germany"),
        ("orders with status ", "orders with status cancelled"),
        ("number of orders by ", "number of orders by month"),
        ("products with price ", "products with price over"),
        ("products with price 10 or m", "products with price 10 or more"),
        ("customers without ", "customers without orders"),
        ('products named "Cas', 'products named "Cast Iron Skillet"'),
    ],
)
def test_what_may_come_next_is_offered(sample_shop, typed, completed):
    assert completed in sample_shop.suggest(typed)


def test_only_quantities_are_offered_for_an_average(sample_shop):
    offered = {text.removeprefix("average ") for text in sample_shop.suggest("average ", 50)}
    assert {"price", "salary"} <= offered
    assert not offered & {"name", "country", "id"}


def test_the_column_at_hand_has_its_values_first(sample_shop):
    assert sample_shop.suggest("orders whose status is s")[0].endswith(" shipped")


def test_the_grammar_rules_out_what_cannot_follow(sample_shop):
    assert "products ascending" in sample_shop.suggest("products asc")
    assert "products with price over ascending" not in sample_shop.suggest(
        "products with price over asc"
    )


def test_an_empty_line_opens_with_the_examples(sample_shop):
    assert sample_shop.suggest("", 3) == list(sample_shop.examples[:3])


def test_any_text_gives_a_short_list_without_repeats(sample_shop):
    pieces = ["customers", "in", "by", "of", " ", " ", " ", '"', "(", "?", "é", "5", "\x00", "to"]
    chance = random.Random(1)
    for _ in range(300):
        offered = sample_shop.suggest("".join(chance.choices(pieces, k=chance.randrange(9))), 4)
        assert len(set(offered)) == len(offered) <= 4
    assert sample_shop.suggest("customers " * 1000) == []

"""Answer sentences, notes and example questions."""

import pytest
from shop_forms import COUNT, Forms, listing, shop, total

from nldb.english.examples import candidate_questions
from nldb.english.sentence import answer_sentence, result_notes
from nldb.logic.form import (
    Aggregate,
    Best,
    Function,
    Groups,
    Order,
    Query,
)


@pytest.fixture(scope="module")
def kennel(tmp_path_factory):
    return Forms.made(
        tmp_path_factory.mktemp("kennel"),
        """
        CREATE TABLE owners (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, city TEXT);
        CREATE TABLE dogs (id INTEGER PRIMARY KEY, name TEXT, price REAL,
            owner_id INTEGER REFERENCES owners);
        INSERT INTO owners VALUES (1, 'Ana', 'Lima', 'Porto'), (2, 'Bo', 'Ek', 'Porto'),
            (3, 'Cy', 'Orr', NULL), (4, 'Di', 'Fox', 'Lund');
        INSERT INTO dogs VALUES (1, 'Rex', 1200.5, 1), (2, 'Tam', 1200.5, 1), (3, 'Pip', 10, 2);
    """,
    )


def said(forms, query, truncated=False):
    return answer_sentence(forms.restater, query, forms.run(query), truncated)


def test_counts_agree_in_number(kennel):
    def count(city):
        return said(kennel, total(kennel.things("owners", kennel.equals("owners.city", city))))

    assert count("Porto") == "There are 2 owners in Porto."
    assert count("Lund") == "There is 1 owner in Lund."
    assert count("Oslo") == "There are no owners in Oslo."


def test_figures_are_rounded_for_display(kennel):
    dogs, price = kennel.things("dogs"), kennel.field("dogs.price")
    average, highest = Aggregate(Function.AVERAGE, price), Aggregate(Function.MAXIMUM, price)
    assert said(kennel, total(dogs, average)) == "The average price of dogs is 803.67."
    assert (
        said(kennel, total(dogs, COUNT, highest))
        == "For dogs, the number of dogs is 3 and the highest price is 1,200.50."
    )


def test_a_winner_is_named_with_the_figure(kennel):
    dogs = Aggregate(Function.COUNT, path=(kennel.down("dogs.owner_id"),))
    query = listing(kennel.things("owners", best=Best(dogs, True)), dogs)
    assert said(kennel, query) == "The owner with the most dogs is Ana Lima, with 2."
    assert result_notes(query, kennel.run(query)) == []


def test_ties_and_short_lists_are_noted(kennel):
    price = kennel.field("dogs.price")
    dearest = listing(
        kennel.things("dogs", best=Best(price, True)),
        price,
        order=(Order(kennel.field("dogs.name")),),
    )
    assert (
        said(kennel, dearest)
        == "Rex and Tam tie as the dog with the highest price, at 1,200.50 each."
    )

    def notes(descending, count):
        query = listing(kennel.things("dogs", best=Best(price, descending, count)))
        return result_notes(query, kennel.run(query))

    assert notes(True, 1) == ["2 are tied, and all are shown."]
    assert notes(False, 2) == ["Ties for the last place are kept: 3 rows, not 2."]
    assert notes(True, 5) == ["5 were asked for, but only 3 qualify."]


def test_a_group_with_no_key_is_noted(kennel):
    city = kennel.field("owners.city")
    query = Query(Groups(kennel.things("owners"), (city,)), (city, COUNT))
    assert said(kennel, query) == "Found the number of owners by city (3 rows)."
    assert result_notes(query, kennel.run(query)) == [
        "Rows with no city form a group of their own."
    ]


def test_a_single_fact(kennel):
    def city_of(first, last):
        name = kennel.equals("owners.first_name", first), kennel.equals("owners.last_name", last)
        return said(kennel, Query(kennel.things("owners", *name), (kennel.field("owners.city"),)))

    assert city_of("Bo", "Ek") == "The city of the owner named Bo Ek is Porto."
    assert city_of("Cy", "Orr") == "The city of the owner named Cy Orr is not recorded."


def test_lists_say_whether_they_are_whole(kennel):
    dogs = kennel.things("dogs")
    assert said(kennel, listing(dogs)) == "Found 3 dogs."
    assert said(kennel, listing(dogs, limit=9)) == "Found 3 dogs."
    assert said(kennel, listing(dogs, limit=2)) == "Showing the first 2 rows of all dogs."
    assert said(kennel, listing(dogs), truncated=True) == "Showing the first 3 rows of all dogs."


def test_yes_and_no(kennel):
    def any_over(price):
        dogs = kennel.things("dogs", kennel.compare("dogs.price", ">", price))
        return said(kennel, listing(dogs, yes_or_no=True))

    assert any_over(100) == "Yes, there are 2 dogs whose price is more than 100."
    assert any_over(5000) == "No, there are no dogs whose price is more than 5,000."


def test_examples_are_varied_and_never_repeat():
    questions = [example.question for example in candidate_questions(shop.domain, shop.values)]
    assert questions[0] == "How many orders are there?"
    assert len(set(questions)) == len(questions) > 20
    assert len({question.split()[0] for question in questions[:8]}) >= 4


def test_no_examples_come_from_empty_tables(tmp_path):
    bare = Forms.made(tmp_path, "CREATE TABLE pets (id INTEGER PRIMARY KEY, age INTEGER)")
    assert list(candidate_questions(bare.domain, bare.values)) == []

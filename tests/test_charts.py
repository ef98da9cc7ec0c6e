import sqlite3
from contextlib import closing
from xml.etree import ElementTree

import pytest

import nldb
from nldb.language.chart_request import split_chart_request
from nldb.output.charts import chart_svg
from nldb.reports.figures import chart_caption, chart_picture

BY_COUNTRY = "number of customers by country"
PRODUCTS = "list the names and prices of all products"


def mark(spec):
    return spec.get("layer", [spec])[0]["mark"]["type"]


def drawn_text(spec):
    return list(ElementTree.fromstring(chart_svg(spec)).itertext())


@pytest.mark.parametrize(
    ("question", "kind", "expected", "text"),
    [
        ("number of orders by month", None, "line", "Jan 2023"),
        ("number of orders by year and status", None, "line", "cancelled"),
        ("number of orders by day of the week", None, "bar", "Monday"),
        (BY_COUNTRY, None, "bar", "Germany"),
        ("top 3 employees by salary", None, "bar", "Salary by employee"),
        ("list the price and stock of each product", None, "circle", "Stock against price"),
        ("how many orders are there", None, "text", "2,185"),
        ("number of orders by year", "bar", "bar", "2023"),
        ("number of orders by quarter", "area", "area", "2023 Q1"),
        (BY_COUNTRY, "pie", "arc", "Germany: 27"),
        (BY_COUNTRY, "scatter", "bar", "Germany"),
    ],
)
def test_the_chart_suits_the_form(sample_shop, question, kind, expected, text):
    spec = sample_shop.ask(question).chart(kind)
    assert mark(spec) == expected
    assert text in drawn_text(spec)


@pytest.mark.parametrize("question", ["list the customers", "what can I ask", ""])
def test_no_figures_make_no_chart(sample_shop, question):
    assert sample_shop.ask(question).chart() is None


def test_the_points_are_the_rows(sample_shop):
    answer = sample_shop.ask("number of orders by quarter")
    points = answer.chart()["data"]["values"]
    assert [(point["label"], point["y"]) for point in points] == answer.rows
    assert [point["x"] for point in points[:2]] == ["2021-01-01", "2021-04-01"]


def test_the_question_can_name_the_chart(sample_shop):
    answer = sample_shop.ask("number of orders by year as a bar chart")
    assert answer.rows == sample_shop.ask("number of orders by year").rows
    assert mark(answer.chart()) == "bar"
    assert answer._repr_mimebundle_()["application/vnd.vegalite.v5+json"] == answer.chart()


def test_a_pie_adds_up_to_the_whole(sample_shop):
    answer = sample_shop.ask("number of customers by city as a pie chart")
    slices = answer.chart()["data"]["values"]
    assert (len(slices), sum(point["y"] for point in slices)) == (10, 200)


def test_bars_left_out_are_owned_up_to(sample_shop):
    assert "The first 30 of 55" in drawn_text(sample_shop.ask(PRODUCTS).chart())


def test_labels_stay_apart_and_stay_text(products_file):
    with nldb.connect(products_file([("<b>Pan", 1), ("<b>Pan", -2), ("Pot", None)])) as database:
        drawn = drawn_text(database.ask(PRODUCTS).chart())
    assert {"<b>Pan", "<b>Pan (2)", "-2"} <= set(drawn)


@pytest.fixture(scope="module")
def stall(tmp_path_factory):
    path = tmp_path_factory.mktemp("charts") / "stall.sqlite"
    sales = [
        *(("2023-01-05", "cash", 1), ("2023-02-05", "cash", 2), ("2023-04-05", "cash", 3)),
        *(("2023-01-09", "card", 4), ("2023-04-09", "card", 5)),
        *(("2024-01-05", "cash", 6), ("2024-02-05", "card", 7)),
    ]
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(
            "CREATE TABLE payments (id INTEGER PRIMARY KEY, paid_on DATE, method TEXT, amount REAL)"
        )
        connection.executemany("INSERT INTO payments VALUES (NULL, ?, ?, ?)", sales)
    with nldb.connect(path) as database:
        yield database


def first_reading(database, question):
    chat = database.conversation()
    chat.ask(question)
    return chat.choose(0)


def lines(answer):
    found = {}
    for point in answer.chart()["data"]["values"]:
        found.setdefault(point.get("series"), []).append(point["y"])
    return found


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("total amount by month in 2023", {None: [5, 2, 0, 8, *[0] * 8]}),
        ("average amount by month in 2023", {None: [2.5, 2, None, 4, *[None] * 8]}),
        (
            "total amount by month and method in 2023",
            {"cash": [1, 2, 0, 3, *[0] * 8], "card": [4, 0, 0, 5, *[0] * 8]},
        ),
        (
            "total amount by month, 2024 vs 2023",
            {"2024": [6, 7, None, None], "2023": [5, 2, 0, 8]},
        ),
    ],
)
def test_a_line_never_glides_over_an_empty_period(stall, question, expected):
    answer = first_reading(stall, question)
    assert (mark(answer.chart()), lines(answer)) == ("line", expected)


def test_figures_of_one_scale_stand_side_by_side(stall):
    answer = first_reading(stall, "minimum and maximum amount by method")
    assert mark(answer.chart()) == "bar"
    assert sorted(map(sorted, lines(answer).values())) == [[1, 4], [6, 7]]
    assert {"cash", "card", *lines(answer)} <= set(drawn_text(answer.chart()))


def test_a_figure_that_is_not_drawn_is_named(stall):
    answer = first_reading(stall, "number of payments and total amount by year")
    assert "Not drawn: total amount" in drawn_text(answer.chart())


@pytest.mark.parametrize(
    ("question", "is_drawn"),
    [("average amount by method as a pie chart", True), ("list the methods as a pie chart", False)],
)
def test_a_kind_that_does_not_fit_is_given_a_reason(stall, question, is_drawn):
    answer = first_reading(stall, question)
    assert chart_caption(answer).startswith("A pie chart needs")
    assert bool(answer.chart()) == is_drawn


def test_a_page_draws_a_plain_list_only_if_asked(stall):
    assert not chart_picture(first_reading(stall, "list the payments"), 400)
    assert chart_picture(first_reading(stall, "list the payments as a bar chart"), 400)
    assert chart_picture(first_reading(stall, "top 3 payments by amount"), 400)


def test_an_unknown_kind_is_refused(sample_shop):
    with pytest.raises(nldb.UsageError, match="scatter"):
        sample_shop.ask(BY_COUNTRY).chart("radar")


@pytest.mark.parametrize(("name", "opening"), [("c.png", b"\x89PNG"), ("c.SVG", b"<svg")])
def test_a_chart_is_saved(cli, tmp_path, name, opening):
    assert cli("ask", BY_COUNTRY, "--chart", tmp_path / name).exit_code == 0
    assert (tmp_path / name).read_bytes().startswith(opening)


def test_bars_in_the_terminal_are_to_scale(cli, products_file):
    database = products_file([("Pan", 40), ("Pot", 10), ("Jar", 0)])
    lines = cli("ask", PRODUCTS, "--db", database, "--chart", "-").stdout.splitlines()
    assert [line.count("█") for line in lines[-3:]] == [40, 10, 0]


@pytest.mark.parametrize(
    ("question", "rest", "kind"),
    [
        ("sales by month as a line chart", "sales by month", "line"),
        ("Sales by city, shown in a Bar Graph, please.", "Sales by city", "bar"),
        ("show me a pie chart of sales by city", "sales by city", "pie"),
        ("scatterplot of price and weight", "price and weight", "scatter"),
        ("plot sales by month", "sales by month", "any"),
        ("plot sales by month as an area chart", "sales by month", "area"),
        ("sales as a big number", "sales", "number"),
        ("sales by city as a chart?", "sales by city", "any"),
        ("as a bar chart instead", "", "bar"),
    ],
)
def test_a_request_is_split_off_and_offsets_are_kept(question, rest, kind):
    left, found = split_chart_request(question)
    assert (left.strip(), found) == (rest, kind)
    assert left.index(rest) == question.index(rest)


@pytest.mark.parametrize(
    "question",
    [
        *("", "chart", "songs in a chart", "order lines by area", "show the plot of Alien"),
        *('books known as a "pie chart"', "plot of Alien", "chart position of each song"),
        "draw count by team",
    ],
)
def test_other_uses_of_the_words_are_left(question):
    assert split_chart_request(question) == (question, None)

"""Teaching while asking, saving, and the commands init, check and demo."""

import re
import shutil

import pytest
import typer
from typer.testing import CliRunner

import nldb
from nldb.cli.demo import demo
from nldb.cli.options import reporting_errors
from nldb.cli.teaching import check, init
from nldb.samples import SAMPLES, sample_path, shipped_domain_file

TODAY = SAMPLES["shop"].today
DORMANT = "customers with no orders in the last 12 months"


@pytest.fixture
def shop(tmp_path):
    return shutil.copy(sample_path(), tmp_path / "mine.sqlite")


def run(command, *arguments, typed=""):
    app = typer.Typer()
    app.command()(reporting_errors(command))
    return CliRunner().invoke(app, list(map(str, arguments)), input=typed, catch_exceptions=False)


def test_a_lesson_asks_the_question_again_and_stays_in_its_conversation(shop):
    database = nldb.connect(shop, today=TODAY)
    chat, question = database.conversation(), "how many dormant customers are there"
    assert chat.ask(question).status != "answered"
    answer = chat.ask(f"dormant means {DORMANT}")
    assert (answer.question, answer.rows) == (question, database.ask(f"how many {DORMANT}").rows)
    assert answer.rows
    assert database.ask(question).status != "answered"
    assert chat.save() == shop.with_name("mine.nldb.yaml")
    assert nldb.connect(shop, today=TODAY).ask(question).rows == answer.rows


def test_a_lesson_that_is_not_understood_teaches_nothing(shop):
    chat = nldb.connect(shop).conversation()
    answer = chat.ask("lefty means left-footed customers")
    assert answer.status == "declined"
    assert "footed" in answer.text
    with pytest.raises(nldb.UsageError, match="nothing to save"):
        chat.save()


def test_a_new_definition_reaches_those_that_use_it(shop):
    database = nldb.connect(shop)
    database.teach("bargain", "products cheaper than 10")
    database.teach("steal", "= products where bargain and stock > 0")
    assert database.teach("Bargains", "= products where price < 20").endswith("less than 20")
    expected = database.ask("how many products have a price under 20 and stock over 0").rows
    assert database.ask("how many steals are there").rows == expected != []
    assert database.save().read_text().lower().count("bargain") == 2


def test_stored_values_can_be_taught_in_english(shop):
    database = nldb.connect(shop)
    database.teach("Iberica", "Spain or France")
    expected = database.ask("how many suppliers are in Spain or France").rows
    assert database.ask("how many suppliers are in Iberica").rows == expected == [(2,)]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# top\nversion: 1", "# top\nversion: 1\n\ndefinitions:\n  zorb: = tags\n"),
        (
            "version: 1\r\ndefinitions:\r\n    a1: = orders # why\r\n\r\n# next\r\nexamples:\r\n",
            "version: 1\r\ndefinitions:\r\n    a1: = orders # why\r\n    zorb: = tags\r\n\r\n"
            "# next\r\nexamples:\r\n",
        ),
        (
            "version: 1\ndefinitions:\n  zorbs: # why\n    = orders\n  a1: = orders\n",
            "version: 1\ndefinitions:\n  # why\n  zorb: = tags\n  a1: = orders\n",
        ),
        (
            "definitions:\n  # none\nversion: 1\n",
            "definitions:\n  zorb: = tags\n  # none\nversion: 1\n",
        ),
    ],
)
def test_saving_keeps_the_rest_of_the_file(shop, before, after):
    file = shop.with_name("mine.nldb.yaml")
    file.write_bytes(before.encode())
    database = nldb.connect(shop)
    database.teach("zorb", "= tags")
    assert database.save().read_bytes() == after.encode()


def test_a_file_that_cannot_take_a_line_is_left_alone(shop):
    file, text = shop.with_name("mine.nldb.yaml"), "{version: 1, definitions: {a1: = orders}}"
    file.write_text(text)
    database = nldb.connect(shop)
    database.teach("zorb", "= tags")
    with pytest.raises(nldb.DomainFileError, match="Add this by hand: zorb: = tags"):
        database.save()
    assert file.read_text() == text


def test_a_demo_s_words_are_saved_to_a_copy(tmp_path):
    database = nldb.connect(sample_path(), shipped_domain_file("shop"))
    database.teach("whale", "= customers where VIP and revenue > 6000")
    with pytest.raises(nldb.UsageError, match="Name a file"):
        database.save()
    again = nldb.connect(sample_path(), database.save(tmp_path / "copy.yaml"))
    assert again.ask("how many whales").rows == database.ask("how many whales").rows != []


@pytest.mark.parametrize("name", SAMPLES)
def test_init_writes_once_and_every_line_of_it_can_be_switched_on(tmp_path, name):
    database, file = shutil.copy(sample_path(name), tmp_path / "a.db"), tmp_path / "a.nldb.yaml"
    assert run(init, "--db", database).exit_code == 0
    assert run(check, "--db", database).exit_code == 0
    text = re.sub(r"(?m)^  # ", "  ", file.read_text("utf-8"))
    file.write_text(text, "utf-8")
    assert nldb.connect(database).vocabulary.definitions
    again = run(init, "--db", database)
    assert (again.exit_code, file.read_text("utf-8")) == (1, text)
    assert "already exists" in again.stderr


def test_check_reports_each_failing_example_with_its_line(shop):
    shop.with_name("mine.nldb.yaml").write_text(
        """version: 1
definitions: {bargain: products cheaper than 10}
values: {orders.status: {stuck: on hold}}
examples:
  - {ask: how many suppliers are there, gives: 10}
  - {ask: how many suppliers are there, means: how many tags are there}
  - {ask: how many suppliers are there, gives: 11}
  - left-footed customers
"""
    )
    result = run(check, "--db", shop)
    assert result.exit_code == 1
    assert "bargain: the products whose price is less than 10" in result.stdout
    assert re.findall(r"FAIL .*line (\d)", result.stdout) == ["6", "7", "8"]
    assert "orders.status holds no 'on hold' at present" in result.stderr
    assert "Using the domain file" in result.stderr
    assert "1 of 4 examples pass" in result.stderr


def test_demo_lists_the_samples_and_opens_one():
    assert [line.split()[0] for line in run(demo).stdout.splitlines()] == list(SAMPLES)
    assert "Ganymede" in run(demo, "space", typed="the biggest moon\n").stdout
    assert run(demo, "nope").exit_code == 1

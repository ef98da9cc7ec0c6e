"""Verbs and definitions where there is more than one way between two tables."""

import re
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

import nldb
from nldb.cli.app import app

CINEMA = """
CREATE TABLE lands (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE studios (id INTEGER PRIMARY KEY, name TEXT, land_id INTEGER REFERENCES lands);
CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT, land_id INTEGER REFERENCES lands);
CREATE TABLE films (id INTEGER PRIMARY KEY, title TEXT, budget INTEGER, via TEXT,
    "days between shoots" INTEGER,
    studio_id INTEGER REFERENCES studios, director_id INTEGER REFERENCES people);
CREATE TABLE roles (film_id INTEGER REFERENCES films, actor_id INTEGER REFERENCES people,
    PRIMARY KEY (film_id, actor_id));
INSERT INTO lands VALUES (1, 'Norway'), (2, 'Chile'), (3, 'Ghana');
INSERT INTO studios VALUES (1, 'Fjord', 1), (2, 'Andes', 2);
INSERT INTO people VALUES (1, 'Ann', 1), (2, 'Bo', 3), (3, 'Cy', 2);
INSERT INTO films VALUES (1, 'Thaw', 10, 'post', 3, 2, 1), (2, 'Dune Sea', 30, 'wire', 9, 1, 1);
INSERT INTO roles VALUES (1, 2), (2, 3);
"""
CHOICES = "via films.director_id or via roles"


@pytest.fixture
def cinema(tmp_path):
    def cinema(text=""):
        (tmp_path / "cinema.nldb.yaml").write_text(f"version: 1\n{text}")
        return tmp_path / "cinema.db"

    with closing(sqlite3.connect(tmp_path / "cinema.db")) as connection:
        connection.executescript(CINEMA)
    return cinema


def names(answer):
    return sorted(row[0] for row in answer.rows)


def check(database):
    return CliRunner().invoke(app, ["check", "--db", str(database)], catch_exceptions=False)


@pytest.mark.parametrize("via", ["roles", "[films, roles.actor_id]"])
def test_a_verb_may_take_a_long_way_beside_a_short_one(cinema, via):
    file = cinema(f"verbs: {{scout: {{subject: studios, object: lands, via: {via}}}}}")
    assert names(nldb.connect(file).ask("which studios scout Ghana")) == ["Andes"]


@pytest.mark.parametrize(
    ("definition", "expected"),
    [
        ("= people where films via roles", ["Bo", "Cy"]),
        ("= people where films via films.director_id", ["Ann"]),
        ("= people where count(films via roles where budget > 20) > 0", ["Cy"]),
        ("= people where sum(2 * films.budget via roles) between 15 and 25", ["Bo"]),
        ("= films where lands.name via studios = 'Chile'", ["Thaw"]),
        ("= films where via = 'wire'", ["Dune Sea"]),
        ("= films where days between shoots > 5 and budget between 1 and 99", ["Dune Sea"]),
        ("people who directed a film", ["Ann"]),
    ],
)
def test_a_definition_says_which_way(cinema, definition, expected):
    database = nldb.connect(cinema())
    database.teach("zorb", definition)
    assert names(database.ask("list the zorbs")) == expected


def test_a_preferred_link_settles_it(cinema):
    database = nldb.connect(cinema("links: {films.director_id: {preferred: true}}"))
    database.teach("zorb", "= people where films")
    assert names(database.ask("list the zorbs")) == ["Ann"]


@pytest.mark.parametrize(
    ("link", "expected"), [("films.director_id", ["Ann"]), ("roles.actor_id", ["Bo"])]
)
def test_a_preferred_link_decides_a_question_that_names_neither_way(cinema, link, expected):
    chat = nldb.connect(cinema(f"links: {{{link}: {{preferred: true}}}}")).conversation()
    chat.ask("people of the film Thaw")
    assert names(chat.choose(0)) == expected


@pytest.mark.parametrize(
    ("definition", "message"),
    [
        ("= people where films", CHOICES),
        ("= people where sum(films.budget) > 5", CHOICES),
        ("people with films", CHOICES),
        ("= people where films via rols", "Did you mean 'roles'?"),
        ("= count(films via roles)", "'via' says how a row reaches another table"),
    ],
)
def test_an_open_choice_is_not_learnt(cinema, definition, message):
    with pytest.raises(nldb.UsageError, match=re.escape(message)):
        nldb.connect(cinema()).teach("zorb", definition)


def test_a_file_with_an_open_choice_keeps_its_meaning_but_fails_its_check(cinema):
    file = cinema(
        "definitions: {zorb: = people where films}\nverbs: {helm: {subject: people, object: films}}"
    )
    assert names(nldb.connect(file).ask("list the zorbs")) == ["Ann"]
    result = check(file)
    assert result.exit_code == 1
    assert sorted(re.findall(rf"FAIL .*line (\d).*{CHOICES}", result.stdout)) == ["2", "3"]


def test_check_says_what_each_word_was_understood_as(cinema):
    result = check(
        cinema(
            """tables: {films: [movie, picture], people: {label: name}}
columns: {films.budget: {name: outlay, synonyms: [cost], unit: dollar}}
links: {films.director_id: {role: auteur}}
values: {lands.name: {far south: [Chile, Ghana]}}
verbs:
  direct, helm: {subject: films.director_id, object: films}
adjectives: {lavish/frugal: films.budget, /thrifty: films.budget}
"""
        )
    )
    assert result.exit_code == 0
    lines = result.stdout.splitlines()
    assert re.fullmatch("far south: .*Chile.* Ghana", lines.pop(3))
    assert lines == [
        "movie, picture: the table films",
        "outlay, cost: the column films.budget",
        "auteur: the row that films.director_id points to",
        "direct, helm: people (as auteur) direct films, by films.director_id",
        "lavish/frugal: high/low films.budget",
        "thrifty: low films.budget",
    ]

"""What is hidden stays out of answers, suggestions and the cache."""

import hashlib
import sqlite3
from contextlib import closing

import pytest
from engines import ENGINES, scratch_engine
from scripts import scripted

import nldb

RANDOM = [hashlib.sha1(bytes([n])).hexdigest() for n in range(3)]
WORDS = ["sunshine", "letmein", "dragon"]
BCRYPT = [f"$2b$12${text}" for text in RANDOM]


def made(path, table, column, values, others="name"):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, {others}, {column})")
        connection.executemany(f"INSERT INTO {table} ({column}) VALUES (?)", zip(values))
    return path


def columns(database):
    return {repr(a).lower() for entity in database.domain.entities for a in entity.attributes}


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *(
            (f"users.{column}", WORDS)
            for column in ("password_plain", "password_md5", "PasswordBcrypt", "pw", "jwt", "cvv2")
        ),
        *(
            (f"users.{column}", WORDS)
            for column in ("private_key_pem", "totp_seed", "ssh_key", "secret_answer", "pin_hash")
        ),
        ("wallets.seed_phrase", WORDS),
        ("wallets.seed", ["lamp tree fox salt ring moon cart vine ash oak elm fern"]),
        ("users.pin", [4821, 9034, 1177]),
        ("users.salt", RANDOM),
        ("users.token", RANDOM),
        ("users.token", []),
        ("users.credentials", ["ann:hunter2", "bob:letmein"]),
        ("users.legacy", BCRYPT),
        ("api_keys.key", WORDS),
        ("api_tokens.value", WORDS),
        ("apps.key", RANDOM),
    ],
)
def test_a_secret_is_hidden(tmp_path, name, values):
    with nldb.connect(made(tmp_path / "a.db", *name.split("."), values)) as database:
        assert name.lower() not in columns(database)
        assert database.domain.skipped[name] == "holds a secret"
        assert not any("sunshine" in text for text in database.suggest("users with sunsh"))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("foods.salt", [0.4, 1.25, 0]),
        ("trades.token", ["BTC", "ETH", "Solana"]),
        ("doctors.credentials", ["MD", "M.D., PhD", "RN"]),
        ("songs.key", ["C#", "Dm"]),
        ("teams.seed", [1, 2, 16]),
        ("sensors.pin", [4, 17, 27]),
        ("exams.pass", ["yes", "no"]),
        ("commits.hash", RANDOM),
        ("calls.prompt_tokens", [12, 4800]),
        ("users.password_changed_at", ["2024-01-02"]),
        ("users.has_password", [0, 1]),
    ],
)
def test_what_only_sounds_like_one_is_not(tmp_path, name, values):
    path = made(tmp_path / "a.db", *name.split("."), values, others="name, passes, hashtag")
    with nldb.connect(path) as database:
        assert name in columns(database)


def test_a_refusal_says_how_to_reveal(tmp_path):
    path = made(tmp_path / "a.db", "users", "legacy", BCRYPT)
    with nldb.connect(path) as database:
        assert "'reveal: [users.legacy]'" in database.ask("show the legacy of each user").text
        assert "reveal" not in database.ask("show the altitude of each user").text
    (tmp_path / "a.nldb.yaml").write_text("version: 1\nreveal: [users.legacy]")
    with nldb.connect(path) as database:
        assert "users.legacy" in columns(database)


def test_another_domain_file_keeps_the_hiding_of_the_one_beside(tmp_path):
    path = made(tmp_path / "a.db", "staff", "salary", [10, 20])
    (tmp_path / "a.nldb.yaml").write_text("version: 1\nhide: [staff.salary]")
    (tmp_path / "words.yaml").write_text("version: 1\ntables:\n  staff: [crew]")
    with nldb.connect(path, tmp_path / "words.yaml") as database:
        assert columns(database) == {"staff.id", "staff.name"}
        assert "take it out of 'hide'" in database.ask("total salary of the crew").text


VIEWS = """
CREATE TABLE staff (id INT, name VARCHAR(9), salary INT, password VARCHAR(9));
CREATE TABLE audit (id INT, entry VARCHAR(9));
CREATE VIEW pay AS SELECT name, 12 * salary AS yearly, password AS word FROM staff;
CREATE VIEW again AS SELECT * FROM pay;
CREATE VIEW trail AS SELECT name, entry AS remark FROM staff JOIN audit ON audit.id = staff.id
"""


@pytest.mark.parametrize("name", ENGINES[:4])
def test_a_view_does_not_repeat_what_is_hidden(name, tmp_path):
    (tmp_path / "a.yaml").write_text("version: 1\nhide: [staff.salary, audit]")
    with (
        scratch_engine(name, tmp_path) as engine,
        scripted(engine, VIEWS) as url,
        nldb.connect(url, tmp_path / "a.yaml") as database,
    ):
        expected = {"staff.id", "staff.name", "pay.name", "again.name", "trail.name"}
        assert columns(database) == expected


@pytest.mark.parametrize(
    "view",
    [
        "VIEW dump AS SELECT id, row_to_json(staff)::text AS line FROM staff",
        "VIEW dump AS SELECT id, s::text AS line FROM staff s",
        "MATERIALIZED VIEW dump AS SELECT id, password AS line FROM staff",
    ],
)
def test_nor_does_a_view_of_whole_rows_or_a_stored_one(view, tmp_path):
    script = f"CREATE TABLE staff (id INT, password TEXT); CREATE {view}"
    with (
        scratch_engine("postgres", tmp_path) as engine,
        scripted(engine, script) as url,
        nldb.connect(url) as database,
    ):
        assert "dump.line" not in columns(database)

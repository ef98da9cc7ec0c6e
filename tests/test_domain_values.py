"""Finding stored values, in memory and through the cache of a big database."""

import random
import sqlite3
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from rapidfuzz.distance import OSA

import nldb
from nldb.domain.build import read_domain
from nldb.domain.connection.engines import open_engine
from nldb.domain.profile import scan, survey
from nldb.domain.values.index import fold
from nldb.samples import SAMPLES, sample_path

SHOPS = """
CREATE TABLE shop (id INTEGER PRIMARY KEY, name TEXT, city TEXT, bin TEXT, is_open TEXT,
    opened TEXT, rent TEXT, api_key TEXT);
INSERT INTO shop VALUES
    (1, 'Seafood Palace', 'Łódź', '0042', 'Y', '2024-01-02', '$40', 'opensesame'),
    (2, 'O''Hara & Sons', 'Bonn', '42', 'N', '2024-01-03', '$50', NULL),
    (3, 'The Old Palace Inn', 'BONN ', '7', 'Y', '2024-01-04', '$60', NULL),
    (4, 'Palaces', 'Bonn', '8', 'Y', '2024-01-05', '$70', NULL);
"""


class Shops:
    def __init__(self, folder):
        self.path = folder / "shops.db"
        self.cache = folder / "cache" / "nldb"
        self.write(SHOPS)

    def write(self, script):
        with closing(sqlite3.connect(self.path)) as connection:
            connection.executescript(script)

    def open(self):
        self.steps = []
        engine = open_engine(self.path)
        self.domain, values = read_domain(engine, lambda done, total, step: self.steps.append(step))
        return values


@pytest.fixture
def small(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return Shops(tmp_path)


@pytest.fixture
def big(small, monkeypatch):
    monkeypatch.setattr(survey, "_BIG_BYTES", 0)
    monkeypatch.setattr(scan, "SAMPLE_ROWS", 2)
    return small


@pytest.fixture(params=["small", "big"])
def shops(request):
    return request.getfixturevalue(request.param)


def stored(values, phrase):
    return [text for hit in values.exact([phrase]).get(phrase, []) for text in hit.stored]


def folded(hits):
    return [hit.folded for hit in hits]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("  O'Neil-SMITH_jr. ", "oneil smith jr"),
        ("Łódź, Tromsø & Straße, Đà Nẵng", "lodz tromso strasse da nang"),
        ("Cafe\u0301 d\u2019Or", "cafe dor"),
        ("İstanbul", "istanbul"),
        ("東京・ガス 서울", "東京 ガス 서울"),
        ("--", ""),
    ],
)
def test_folding(text, expected):
    assert fold(text) == expected == fold(expected)


def test_exact_ignores_case_accents_and_spaces(shops):
    values = shops.open()
    assert stored(values, "bonn") == ["BONN ", "Bonn"]
    assert stored(values, "lodz") == ["Łódź"]
    assert stored(values, "0042") == ["0042"]
    assert folded(values.exact(["sea food palace"])["sea food palace"]) == ["seafood palace"]


def test_dates_flags_measures_and_secrets_are_not_indexed(shops):
    assert shops.open().exact(["y", "2024 01 02", "40", "opensesame", ""]) == {}


def test_partial_and_loose_searches(shops):
    values = shops.open()
    assert folded(values.containing("palace")) == ["seafood palace", "the old palace inn"]
    assert folded(values.containing("palace", limit=1)) == ["seafood palace"]
    assert folded(values.starting("oh", 5)) == ["ohara sons"]
    assert folded(values.nearest("ohara and sons")) == ["ohara sons"]
    assert values.nearest("zzzz") == values.containing("pala") == []


def test_examples_come_commonest_first_in_one_spelling(small):
    values = small.open()
    assert values.examples(small.domain.entities[0].attributes[2], 5) == ["Bonn", "Łódź"]


def test_similar_allows_two_edits_only_in_long_phrases(shops):
    values = shops.open()
    assert [(hit.folded, edits) for hit, edits in values.similar("bnon")] == [("bonn", 1)]
    assert [(h.folded, edits) for h, edits in values.similar("saefod palace")] == [
        ("seafood palace", 2)
    ]
    assert values.similar("bxxn") == []


def test_similar_finds_the_nearest_value_whatever_the_slip(shops):
    rng = random.Random(1)
    names = ["".join(rng.choices("abcde", k=rng.randint(4, 12))) for _ in range(200)]
    shops.write(
        "DELETE FROM shop;" + "".join(f"INSERT INTO shop (name) VALUES ('{n}');" for n in names)
    )
    values = shops.open()
    for name in names:
        typed = name
        for _ in range(2 if len(name) > 9 else 1):
            at = rng.randrange(len(typed) - 1)
            pair = typed[at : at + 2]
            slip = rng.choice([pair[::-1], pair[0], pair[1], "x" + pair, pair[0] + "x"])
            typed = typed[:at] + slip + typed[at + 2 :]
        fewest = min(OSA.distance(typed, other) for other in names)
        expected = [fewest] if fewest <= 2 else []
        assert [edits for _, edits in values.similar(typed, limit=1)] == expected, typed


def test_threads_agree_while_the_database_changes(shops):
    def ask(turn):
        if turn % 20 == 0:
            shops.write(f"INSERT INTO shop (name) VALUES ('New {turn}')")
        values = database.refresh().lexicon.values
        return stored(values, "lodz"), folded(values.containing("inn"))

    with nldb.connect(shops.path) as database, ThreadPoolExecutor(16) as pool:
        assert list(pool.map(ask, range(100))) == [(["Łódź"], ["the old palace inn"])] * 100


def test_a_small_database_leaves_no_cache(small):
    small.open()
    assert not small.cache.exists()


def test_the_cache_is_private_and_spares_later_opens(big):
    big.open()
    domain, index, _ = sorted(big.cache.iterdir())
    assert big.steps[0] == "shop"
    assert (domain.stat().st_mode | index.stat().st_mode) & 0o077 == 0
    with closing(sqlite3.connect(index)) as connection:
        (note,) = connection.execute("SELECT * FROM note").fetchone()
    assert b"opensesame" not in index.read_bytes() + zlib.decompress(note)
    assert b"opensesame" not in zlib.decompress(domain.read_bytes())
    assert stored(big.open(), "lodz") == ["Łódź"]
    assert big.steps == []


def test_a_changed_schema_is_noticed(big):
    big.open()
    big.write("ALTER TABLE shop ADD owner TEXT DEFAULT 'Ann'")
    assert stored(big.open(), "ann") == ["Ann"]


@pytest.mark.parametrize("intact_pages", [0, 2, 5])
def test_a_corrupt_cache_is_rebuilt(big, intact_pages):
    big.open().close()
    (file,) = big.cache.glob("*.index")
    content = file.read_bytes()
    file.write_bytes(content[: 4096 * intact_pages].ljust(len(content), b"\xee"))
    assert big.open().similar("bnon")[0][0].stored == ("BONN ", "Bonn")


def described(domain):
    attributes = [attribute for entity in domain.entities for attribute in entity.attributes]
    return [repr(vars(part)) for part in (domain, *domain.entities, *attributes, *domain.links)]


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_cached_domain_is_the_derived_one(big, sample, monkeypatch):
    big.path = sample_path(sample)
    big.open()
    derived = described(big.domain)
    monkeypatch.delattr("nldb.domain.inference.pipeline.infer_domain")
    big.open()
    assert described(big.domain) == derived


def test_a_corrupt_domain_is_derived_again(big):
    big.open()
    derived, (file,) = described(big.domain), big.cache.glob("*.domain")
    file.write_bytes(file.read_bytes()[:-40] + b"\xee" * 40)
    big.open()
    assert described(big.domain) == derived


def test_a_column_hidden_later_leaves_the_cached_domain(big):
    nldb.connect(big.path).close()
    big.path.with_suffix(".nldb.yaml").write_text("version: 1\nhide: [shop.city]")
    with nldb.connect(big.path) as database:
        assert "city" not in [each.column for each in database.domain.entities[0].attributes]


def test_the_cache_is_optional(big):
    big.cache.parent.write_text("a file where the folder should be")
    assert stored(big.open(), "lodz") == ["Łódź"]


BUILDER = """
import os, sys
from nldb.domain import build
from nldb.domain.connection import engines as source
from nldb.domain.profile import survey
survey._BIG_BYTES = 0
def report(done, total, step):
    if done and sys.argv[2] == "die":
        os.kill(os.getpid(), 9)
_, values = build.read_domain(source.open_engine(sys.argv[1]), report)
print(values.exact(["lodz"])["lodz"][0].folded)
"""


def test_the_cache_survives_a_kill_and_two_builders_at_once(big):
    def start(fate):
        command = [sys.executable, "-c", BUILDER, big.path, fate]
        return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)

    assert start("die").communicate()[0] == ""
    assert [it.communicate()[0] for it in [start("live"), start("live")]] == ["lodz\n"] * 2
    assert stored(big.open(), "lodz") == ["Łódź"]
    assert big.steps == []

"""What nldb makes of a schema and its rows."""

import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from nldb.domain.build import read_domain
from nldb.domain.catalog.exclusions import exclude
from nldb.domain.connection.engines import open_engine
from nldb.domain.model import Kind, Storage
from nldb.domain.profile import scan
from nldb.errors import DatabaseError


@pytest.fixture
def read(tmp_path):
    def read(script, rows=(), **options):
        with closing(sqlite3.connect(tmp_path / "test.db")) as connection, connection:
            connection.executescript(script)
            for row in rows:
                connection.execute("INSERT INTO thing VALUES (NULL, ?)", row)
        return read_domain(open_engine(tmp_path / "test.db"), **options)[0]

    return read


@pytest.fixture(params=["read whole", "sampled, then checked"])
def column(request, read, monkeypatch):
    if request.param != "read whole":
        monkeypatch.setattr(scan, "SAMPLE_ROWS", 1)

    def column(definition, values):
        domain = read(
            f"CREATE TABLE thing (id INTEGER PRIMARY KEY, {definition})",
            [(value,) for value in values],
        )
        return domain.entities[0].attributes[1]

    return column


def links(domain):
    return {f"{link} > {link.parent}": " ".join(link.role) for link in domain.links}


def names(attributes):
    return [attribute.column for attribute in attributes]


@pytest.mark.parametrize(
    ("table", "name", "words"),
    [
        ("tbl_ord", "ord_dt", "order date"),
        ("parcel", "shipdate", "ship date"),
        ("parcel", "grossWeightKg", "gross weight kg"),
        ("parcel", "Unit Price ($)", "unit price dollar"),
        ("parcel", "no_of_boxes", "number of boxes"),
        ("parcel", "is_insured", "is insured"),
        ("Vineyard", "vName", "vineyard name"),
        ("animal", "aid", "animal id"),
        ("Supplier", "SupID", "supplier id"),
        ("parcel", "HTTPStatus", "http status"),
        ("parcel", "xqzv", "xqzv"),
        ("parcel", "Größe", "grosse"),
    ],
)
def test_column_names_become_words(read, table, name, words):
    domain = read(f'CREATE TABLE {table} ("{name}" TEXT)')
    assert domain.entities[0].attributes[0].name == words


def test_table_names_lose_prefixes_and_plurals(read):
    tables = ["crm_companies", "crm_salesorder", "tbl_crm_people"]
    domain = read("".join(f"CREATE TABLE {table} (id);" for table in tables))
    assert [entity.name for entity in domain.entities] == ["company", "sales order", "person"]
    assert ("crm", "company") in domain.entities[0].synonyms


@pytest.mark.parametrize(
    ("definition", "values", "kind", "storage"),
    [
        ("price TEXT", ["$1,200.50", "", "3"], Kind.MEASURE, Storage.NUMBER_TEXT),
        ("price REAL", [1.5, 2, "N/A"], Kind.MEASURE, Storage.NUMBER_TEXT),
        ("price REAL", [1.5, 2, "ask us"], Kind.MEASURE, Storage.NUMBER_TEXT),
        ("price REAL", [1.5, "ask us", "free"], Kind.TEXT, Storage.TEXT),
        ("price TEXT", ["$1", "$2", "€3"], Kind.TEXT, Storage.TEXT),
        ("bin TEXT", ["42", "7", "0042"], Kind.TEXT, Storage.TEXT),
        ("zip_code TEXT", ["43215", "97301"], Kind.IDENTIFIER, Storage.TEXT),
        ("phone INT", [5550100, 5550101], Kind.IDENTIFIER, Storage.NUMBER),
        ("number_of_legs INT", [2, 4], Kind.MEASURE, Storage.NUMBER),
        ("founded INT", [1850, 2001], Kind.YEAR, Storage.NUMBER),
        ("height INT", [1850, 2001], Kind.MEASURE, Storage.NUMBER),
        ("seen TEXT", ["2024-03-15", "2024-03-16T10:00:00"], Kind.DATE, Storage.ISO_DATE),
        ("seen DATE", ["2024-03-15", "2024-03-16", "soon"], Kind.DATE, Storage.ISO_DATE),
        ("seen DATE", ["01/02/2024", "02/02/2024", "13/02/2024"], Kind.DATE, Storage.DAY_FIRST),
        ("seen TEXT", ["1/2/2024", "2/2/2024", "2/13/2024"], Kind.DATE, Storage.MONTH_FIRST),
        ("seen TEXT", ["01/02/2024", "03/04/2024"], Kind.DATE, Storage.UNSETTLED_DATE),
        (
            "seen TEXT",
            ["13/02/2024", "14/02/2024", "02/13/2024"],
            Kind.DATE,
            Storage.UNSETTLED_DATE,
        ),
        ("seen TEXT", ["27 December 1986", "1 Jan 2000"], Kind.DATE, Storage.DAY_MONTH_NAME),
        ("seen TEXT", ["August 18, 2007"], Kind.DATE, Storage.MONTH_NAME_DAY),
        ("made_at INT", [1700000000, 1600000000], Kind.DATE, Storage.UNIX_SECONDS),
        ("made_at INT", [1700000000000], Kind.DATE, Storage.UNIX_MILLISECONDS),
        ("revenue INT", [1700000000], Kind.MEASURE, Storage.NUMBER),
        ("sex TEXT", ["F", "F"], Kind.CATEGORY, Storage.TEXT),
        ("is_open INT", [0, 1, 2], Kind.MEASURE, Storage.NUMBER),
        ("photo", [b"\xff\x00", None], Kind.BLOB, Storage.BYTES),
    ],
)
def test_every_value_decides_how_a_column_is_read(column, definition, values, kind, storage):
    attribute = column(definition, values)
    assert (attribute.kind, attribute.storage) == (kind, storage)


@pytest.mark.parametrize(
    ("definition", "values", "yes"),
    [
        ("is_open INT", [0, 1], {1}),
        ("sold BOOLEAN", ["false", "true", "TRUE"], {"true", "TRUE"}),
        ("fragile TEXT", ["N", "Y", ""], {"Y"}),
        ("active_flg TEXT", ["N"], {"Y"}),
    ],
)
def test_flags_know_their_spellings_of_yes(column, definition, values, yes):
    attribute = column(definition, values)
    assert (attribute.kind, set(attribute.true_values)) == (Kind.FLAG, yes)


def test_untidy_text_is_noticed_in_the_last_row(column):
    city = column("city TEXT COLLATE NOCASE", ["Bonn", "Köln", None, " ", "BONN"])
    assert (city.has_variants, city.has_accents, city.has_blanks) == (True, True, True)


def test_a_late_repeat_or_extreme_is_noticed(column):
    size = column("size INT", [*range(100), 5, -3, None])
    assert (size.unique, size.has_missing, size.low, size.high) == (False, True, -3, 99)


@pytest.mark.parametrize(
    ("name", "unit"),
    [
        ("weight_kg", "kilogram"),
        ("price_in_pounds", "pound sterling"),
        ("hours_per_week", "hour"),
        ("price_per_hour", None),
    ],
)
def test_units_come_from_names(read, name, unit):
    assert (
        read(f"CREATE TABLE thing (id, {name} REAL)", [(1.5,)]).entities[0].attributes[1].unit
        == unit
    )


CLINIC = """
CREATE TABLE vet (id INTEGER PRIMARY KEY, title TEXT, first_name TEXT, last_name TEXT,
    birth_date TEXT, hired_on TEXT, reports_to INT);
CREATE TABLE pet (id INTEGER PRIMARY KEY, name TEXT, usual_vet_id INT, legs INT);
CREATE TABLE drug (drug TEXT, dose REAL);
CREATE TABLE visit (id INTEGER PRIMARY KEY, pet_id INT REFERENCES PET, due_date TEXT,
    visited_at TEXT, amount REAL, ward_id INT REFERENCES ward (id));
CREATE TABLE visit_drug (visit_id INT, drug TEXT);
INSERT INTO vet VALUES (1, 'Dr', 'Ann', 'Lee', '1970-01-01', '2001-01-01', NULL),
    (2, 'Dr', 'Bo', 'Lee', '1980-01-01', '2011-01-01', 1);
INSERT INTO pet VALUES (1, 'Rex', 1, 2), (2, 'Rex', 2, 1);
INSERT INTO drug VALUES ('Aspirin', 1), ('Iodine', 2);
INSERT INTO visit VALUES (1, 1, '2024-02-01', '2024-01-01', 30, 7);
INSERT INTO visit_drug VALUES (1, 'Aspirin'), (1, 'Iodine');
"""


def test_rows_are_told_apart_named_and_dated(read):
    vet, pet, drug, visit, visit_drug = read(CLINIC).entities
    assert names(vet.shown) == ["first_name", "last_name"]
    assert names(pet.shown) == ["id", "name"]
    assert names(drug.key) == names(drug.labels) == ["drug"]
    assert names(visit.shown) == ["id", "visited_at", "amount"]
    assert names(visit_drug.key) == ["visit_id", "drug"]
    assert vet.default_date.column == "hired_on"
    assert (vet.is_person, drug.is_person) == (True, False)
    assert (visit_drug.is_junction, visit.is_junction) == (True, False)


def test_links_are_declared_or_inferred_and_have_roles(read):
    domain = read(CLINIC)
    assert links(domain) == {
        "visit.pet_id > pet": "",
        "vet.reports_to > vet": "reports to",
        "pet.usual_vet_id > vet": "usual",
        "visit_drug.visit_id > visit": "",
        "visit_drug.drug > drug": "",
    }
    assert not any(link.one_to_one for link in domain.links)
    assert list(domain.skipped) == ["visit.ward_id -> ward"]


def test_a_name_alone_or_small_numbers_alone_make_no_link(read):
    domain = read("""
        CREATE TABLE team (id INTEGER PRIMARY KEY);
        CREATE TABLE game (id INTEGER PRIMARY KEY, team_id INT, teams INT, round_no INT);
        INSERT INTO team VALUES (1), (2), (3), (4);
        INSERT INTO game VALUES (1, 71, 1, 1), (2, 72, 2, 2), (3, 73, 3, 3), (4, 74, 4, 4);
    """)
    assert links(domain) == {}


SEATS = """
CREATE TABLE seat (hall TEXT, seat_no INT, PRIMARY KEY (hall, seat_no));
INSERT INTO seat VALUES ('A', 1), ('B', 1);
"""


@pytest.mark.parametrize("reference", ["REFERENCES seat (seat_no)", ""])
def test_a_partial_or_undeclared_composite_key_is_completed(read, reference):
    script = f"CREATE TABLE ticket (hall TEXT, seat_no INT {reference});"
    (link,) = read(SEATS + script + "INSERT INTO ticket VALUES ('A', 1), ('A', 1)").links
    assert (names(link.child_columns), link.fans_out) == (["hall", "seat_no"], False)


def test_a_key_that_could_multiply_rows_is_marked(read):
    script = (
        "CREATE TABLE ticket (seat_no REFERENCES seat (seat_no)); INSERT INTO ticket VALUES (1)"
    )
    (link,) = read(SEATS + script).links
    assert (link.child.table, link.fans_out) == ("ticket", True)


PRIVATE = """
CREATE TABLE user (name TEXT, password_hash TEXT, apiKey TEXT, reset_token TEXT, token_count INT);
CREATE TABLE alembic_version (version_num TEXT);
CREATE VIRTUAL TABLE user_search USING fts5 (name);
CREATE VIEW broken AS SELECT * FROM gone;
CREATE VIEW failing AS SELECT json('{') AS value;
"""


def test_secrets_bookkeeping_and_broken_views_are_left_out(read):
    domain = read(PRIVATE)
    (user,) = domain.entities
    assert names(user.attributes) == ["name", "token_count"]
    left_out = {"user.apiKey", "alembic_version", "user_search_data", "broken", "failing"}
    assert left_out < set(domain.skipped)


def test_a_secret_can_be_revealed(read):
    domain = read(PRIVATE, shape=lambda catalog: exclude(catalog, reveal=["user.apiKey"]))
    assert "apiKey" in names(domain.entities[0].attributes)


def test_a_database_of_bookkeeping_alone_is_refused(read):
    with pytest.raises(DatabaseError, match="no tables to ask about"):
        read("CREATE TABLE alembic_version (version_num TEXT)")


def test_any_identifier_can_be_read(read):
    domain = read("""CREATE TABLE "a""b`:c %" ("?" TEXT, ":x" INT, "名前" TEXT, "" INT);
        INSERT INTO "a""b`:c %" VALUES ('a', 1, '東京', 2)""")
    assert [attribute.distinct_count for attribute in domain.entities[0].attributes] == [1] * 4


def test_another_engine_is_read_by_inspection_and_only_sampled(tmp_path, monkeypatch):
    pytest.importorskip("duckdb_sqlalchemy")
    monkeypatch.setattr(scan, "SAMPLE_ROWS", 10)
    writer = sa.create_engine(f"duckdb:///{tmp_path / 'test.duckdb'}")
    with writer.begin() as connection:
        connection.exec_driver_sql("""
            CREATE TABLE depot (id INT PRIMARY KEY, nm TEXT, opened DATE, is_cold BOOLEAN);
            CREATE TABLE box (depot_id INT, size TEXT);
            COMMENT ON COLUMN depot.nm IS 'Site name';
            INSERT INTO depot VALUES (1, 'North', '2020-01-01', true);
            INSERT INTO box SELECT 1, i FROM range(50) numbers (i);
            INSERT INTO box VALUES (1, 'Très Grand');
        """)
    writer.dispose()
    domain, values = read_domain(open_engine(tmp_path / "test.duckdb"))
    box, depot = domain.entities
    assert [a.storage for a in depot.attributes[2:]] == [Storage.NATIVE_DATE, Storage.BOOLEAN]
    assert ("site", "name") in depot.labels[0].synonyms
    assert links(domain) == {"box.depot_id > depot": ""}
    assert box.attributes[1].storage is Storage.TEXT
    assert not values.exact(["tres grand"])
    assert values.look_up(["tres grand"])
    assert values.exact(["tres grand"])["tres grand"][0].stored == ("Très Grand",)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("checkedInAt", Kind.DATE),
        ("arrival", Kind.DATE),
        ("revenue", Kind.MEASURE),
        ("account_number", Kind.IDENTIFIER),
    ],
)
def test_unix_times_are_known_by_their_values(column, name, kind):
    values = [1_700_000_000 + day * 86_413 for day in range(60)]
    assert column(f"{name} INTEGER", values).kind is kind


def test_roles_read_as_english(read):
    domain = read("""
        CREATE TABLE person (id INTEGER PRIMARY KEY, ReportsTo INTEGER REFERENCES person);
        CREATE TABLE duel (p1 INTEGER REFERENCES person, p2 INTEGER REFERENCES person);
        CREATE TABLE rival (person_id INTEGER REFERENCES person, rival_id INT REFERENCES person);
    """)
    assert links(domain) == {
        "person.ReportsTo > person": "reports to",
        "duel.p1 > person": "first person",
        "duel.p2 > person": "second person",
        "rival.person_id > person": "",
        "rival.rival_id > person": "rival",
    }
    assert ("manager",) in next(it for it in domain.links if it.child is it.parent).synonyms

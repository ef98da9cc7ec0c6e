"""The conventions of schemas that an application made for itself."""

import pytest
from engines import best_rows
from test_inference import made, series  # noqa: F401

from nldb.domain.model import Kind, Tier
from nldb.words.morphology import plural

BLOG = f"""
CREATE TABLE user (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE club_user (id INTEGER PRIMARY KEY, club_id INT, uid INT);
CREATE TABLE repository (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE repo_mirror (id INTEGER PRIMARY KEY, url TEXT);
CREATE TABLE patch (id INTEGER PRIMARY KEY, repo_id INT, uploader_id INT, applied_epoch INT,
    seen INT, CreatedAtUtc TEXT, ReceivedOn TEXT, safe_for_children INT, noreply INT, onhold INT);
INSERT INTO user {series(5, "n", "'user ' || n")};
INSERT INTO club_user {series(9, "n", "1", "n % 5 + 1")};
INSERT INTO repository {series(3, "n", "'store ' || n")};
INSERT INTO patch {
    series(
        30,
        "n",
        "n % 3 + 1",
        "n % 6",
        *["(n % 3 > 0) * (1700000000 + n * 99999)"] * 2,
        *["date('2024-01-01', n || ' days')"] * 2,
        *["n % 2"] * 3,
    )
};
"""


@pytest.fixture
def patch(made):  # noqa: F811
    domain = made(BLOG).domain
    (entity,) = (entity for entity in domain.entities if entity.table == "patch")
    return domain, entity, {attribute.column: attribute for attribute in entity.attributes}


def test_keys_are_followed_by_short_names_and_by_what_people_do(patch):
    domain, entity, _ = patch
    links = {k.child_columns[0].column: k.parent.table for k in domain.links if k.child is entity}
    assert links == {"repo_id": "repository", "uploader_id": "user"}


@pytest.mark.parametrize("column", ["applied_epoch", "seen"])
def test_a_unix_time_of_nought_is_missing(patch, column):
    time = patch[2][column]
    assert (time.kind, time.has_missing, time.low) == (Kind.DATE, True, 2023)


def test_a_row_is_dated_by_its_event_and_not_by_its_entry(patch):
    assert patch[1].default_date.column == "ReceivedOn"
    assert "utc" not in patch[2]["CreatedAtUtc"].words


def test_flags_are_read_as_they_are_said(patch):
    columns = patch[2]
    assert columns["safe_for_children"].kind is Kind.FLAG
    assert columns["noreply"].words == ("no", "reply")
    assert ("on", "hold") in (columns["onhold"].words, *columns["onhold"].synonyms)


def test_a_mark_that_runs_into_several_names_is_dropped(made):  # noqa: F811
    names = ("boat", "berth", "sailor", "lkpaint", "lkport", "lkrig", "lkhull")
    script = "".join(f"CREATE TABLE {name} (id INTEGER PRIMARY KEY, name TEXT);" for name in names)
    assert {"paint", "port", "rig", "hull"} < {e.name for e in made(script).domain.entities}


def test_short_codes_are_known_by_their_descriptions(made):  # noqa: F811
    domain = made(
        "CREATE TABLE line_codes (code TEXT PRIMARY KEY, description TEXT);"
        "CREATE TABLE sailings (id INTEGER PRIMARY KEY, line TEXT REFERENCES line_codes);"
        "INSERT INTO line_codes VALUES ('NS', 'North Sound'), ('WI', 'Western Isles');"
        "INSERT INTO sailings VALUES (1, 'NS'), (2, 'WI'), (3, 'NS');"
    ).domain
    (codes,) = (entity for entity in domain.entities if entity.table == "line_codes")
    assert [label.column for label in codes.labels] == ["description"]


def test_a_name_of_two_sides_spells_out_their_initials(made):  # noqa: F811
    rows = series(12, "n", "CASE WHEN n % 3 THEN 'D' ELSE 'A' END")
    database = made(
        f"CREATE TABLE sailings (id INTEGER PRIMARY KEY, arr_dep TEXT);INSERT INTO sailings {rows};"
    )
    assert best_rows(database, "how many inbound sailings are there")[0][0] == 4


def test_an_event_is_dated_by_itself_and_not_by_its_report(made):  # noqa: F811
    days = series(30, "n", "date('2024-01-01', n || ' days')", "date('2024-02-01', n || ' days')")
    table = "CREATE TABLE mishaps (id INTEGER PRIMARY KEY, fall_date TEXT, reported_date TEXT);"
    (mishaps,) = made(f"{table} INSERT INTO mishaps {days};").domain.entities
    assert mishaps.default_date.column == "fall_date"


TERSE = """
CREATE TABLE WKRMAST (WKRNO INT PRIMARY KEY, FNAME TEXT, SNAME TEXT, ACTIVEYN TEXT, HIREDT TEXT);
CREATE TABLE APPTMNT (APPTNO INT PRIMARY KEY, WKRNO INT, REVDUEDT TEXT, DEPAMT REAL, FINGRD TEXT);
CREATE TABLE STUDNT (STUID INT PRIMARY KEY, MAINWKR INT, ONHOLDFLG TEXT, COMMRATE REAL);
"""


def test_names_without_gaps_are_cut_by_the_schemas_habits(made):  # noqa: F811
    names = {e.name: [a.name for a in e.attributes] for e in made(TERSE).domain.entities}
    assert names == {
        "worker": ["worker number", "first name", "surname", "active yn", "hire date"],
        "appointment": [
            *("appointment number", "worker number"),
            *("review due date", "deposit amount", "final grade"),
        ],
        "student": ["student id", "main worker", "on hold flag", "commission rate"],
    }


@pytest.mark.parametrize(
    ("key", "name"), [("invoice_id", "invoice"), ("money_invoice_id", "money invoice")]
)
def test_modules_are_dropped_if_keys_leave_them_out(made, key, name):  # noqa: F811
    tables = ("people_owner", "people_note", "people_visit", "money_invoice", "money_refund")
    script = "".join(f"CREATE TABLE {table} (id INT, owner_id INT);" for table in tables)
    script += f"CREATE TABLE money_payment (id INT, {key} INT);"
    assert name in [entity.name for entity in made(script).domain.entities]


@pytest.mark.parametrize(
    ("name", "several"),
    [("parts used", "parts used"), ("paid by", "paid by"), ("checked in date", "checked in dates")],
)
def test_only_nouns_take_the_plural(name, several):
    assert plural(name) == several


CLUB = f"""
CREATE TABLE users (id INTEGER PRIMARY KEY, email TEXT);
CREATE TABLE user_profiles (id INTEGER PRIMARY KEY, user_id INT, full_name TEXT);
CREATE TABLE plans (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE memberships (id INTEGER PRIMARY KEY, user_id INT, plan_id INT, state TEXT);
CREATE TABLE ranges (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE items (id INTEGER PRIMARY KEY, item_no TEXT, description TEXT, range_id INT);
CREATE TABLE properties (id INTEGER PRIMARY KEY, address TEXT, built_year INT);
CREATE TABLE expenses (id INTEGER PRIMARY KEY, created_at TEXT, incurred_on TEXT, paid_on TEXT);
CREATE TABLE menus (id INTEGER PRIMARY KEY, name TEXT, icon TEXT);
CREATE TABLE menu_options (id INTEGER PRIMARY KEY, menu_id INT, name TEXT);
CREATE TABLE lunch_menus (id INTEGER PRIMARY KEY, name TEXT, icon TEXT, price REAL);
INSERT INTO users {series(4, "n", "'u' || n || '@example.org'")};
INSERT INTO user_profiles {series(4, "n", "n", "'Ann Lee' || n")};
INSERT INTO plans VALUES (1, 'Adult'), (2, 'Junior');
INSERT INTO memberships VALUES (1, 1, 2, 'lapsed'), (2, 1, 1, 'active'), (3, 2, 1, 'active');
INSERT INTO ranges VALUES (1, 'Dairy'), (2, 'Bakery');
INSERT INTO items VALUES (1, 'A1', 'Butter', 1), (2, 'A2', 'Cream', 1), (3, 'B1', 'Rye loaf', 2);
INSERT INTO properties {series(6, "n", "n || ' Elm Road'", "(n > 2) * (1900 + n)")};
INSERT INTO expenses {series(9, "n", *["date('2024-01-01', n || ' days')"] * 3)};
INSERT INTO menus VALUES (1, 'Home', 'house'), (2, 'Help', 'query');
INSERT INTO menu_options VALUES (1, 1, 'Open'), (2, 1, 'Close');
INSERT INTO lunch_menus VALUES (1, 'Set lunch', 'fork', 9.5), (2, 'Light lunch', 'leaf', 7);
"""


@pytest.fixture
def club(made):  # noqa: F811
    return {entity.table: entity for entity in made(CLUB).domain.entities}


@pytest.mark.parametrize(
    ("table", "shown"),
    [
        ("users", ["email", "full_name"]),
        ("items", ["item_no", "description"]),
        ("properties", ["address"]),
    ],
)
def test_what_accounts_goods_and_homes_are_known_by(club, table, shown):
    assert [attribute.column for attribute in club[table].shown] == shown


def test_a_membership_is_shown_by_who_has_it_and_of_what(club):
    assert [link.parent.table for link in club["memberships"].pairs] == ["users", "plans"]


def test_a_user_is_listed_with_the_name_in_their_profile(made):  # noqa: F811
    rows = best_rows(made(CLUB), "which users have a lapsed membership")
    assert rows == [("u1@example.org", "Ann Lee1")]


def test_what_was_done_dates_a_row_before_its_stamp_does(club):
    assert club["expenses"].default_date.column == "incurred_on"


def test_the_year_nought_is_missing(club):
    assert club["properties"].attributes[2].low == 1903


def test_an_applications_menus_are_set_aside_but_not_a_kitchens(club):
    spare = [table for table, entity in club.items() if entity.tier is Tier.SPARE]
    assert spare == ["menus", "menu_options"]


@pytest.mark.parametrize("question", ["list the dairy range", "what is in the dairy range"])
def test_to_list_a_range_is_to_list_what_is_in_it(made, question):  # noqa: F811
    assert sorted(best_rows(made(CLUB), question)) == [("A1", "Butter"), ("A2", "Cream")]


JOBS = f"""
CREATE TABLE staff (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE clients (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE jobs (id INTEGER PRIMARY KEY, cust_id INT, engineer INT, logged_by INT, passenger INT);
CREATE TABLE job_items (id INTEGER PRIMARY KEY, job_id INT, item_id INT);
INSERT INTO staff {series(6, "n", "'worker ' || n")};
INSERT INTO clients {series(20, "n", "'client ' || n")};
INSERT INTO products {series(9, "n", "'part ' || n")};
INSERT INTO jobs {series(40, "n", "n % 17 + 1", *["n % 5 + 1"] * 3)};
INSERT INTO job_items {series(60, "n", "n % 40 + 1", "n % 8 + 1")};
"""


def test_keys_are_followed_by_other_words_and_to_the_likeliest_people(made):  # noqa: F811
    links = {k.child_columns[0].column: (k.parent.table, k.role) for k in made(JOBS).domain.links}
    assert links == {
        "cust_id": ("clients", ()),
        "engineer": ("staff", ("engineer",)),
        "logged_by": ("staff", ("logged", "by")),
        "job_id": ("jobs", ()),
        "item_id": ("products", ()),
    }


def test_headers_and_details_are_known_by_their_initials(made):  # noqa: F811
    script = "CREATE TABLE t_order_h (order_no INT); CREATE TABLE t_order_d (order_no INT, n INT);"
    assert {entity.name for entity in made(script).domain.entities} == {"order", "order detail"}


WORKSHOP = """
CREATE TABLE items (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE bom (parent_item_id INT REFERENCES items, component_item_id INT REFERENCES items);
INSERT INTO items VALUES (1, 'Stool'), (2, 'Bench'), (3, 'Dowel'), (4, 'Plank');
INSERT INTO bom VALUES (1, 3), (2, 3), (2, 4);
"""


@pytest.mark.parametrize(
    ("question", "names"),
    [
        ("components of the bench", ["Dowel", "Plank"]),
        ("what goes into a stool", ["Dowel"]),
        ("what is the stool made of", ["Dowel"]),
        ("which items use dowels", ["Bench", "Stool"]),
        ("what is the plank used in", ["Bench"]),
    ],
)
def test_a_bill_of_materials_is_read_both_ways(made, question, names):  # noqa: F811
    assert sorted(name for (name,) in best_rows(made(WORKSHOP), question)) == names

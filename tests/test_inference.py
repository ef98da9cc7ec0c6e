"""Copies, names, values and links, as real databases have them."""

import sqlite3
from contextlib import ExitStack, closing
from itertools import count

import pytest

import nldb
from nldb.domain.model import Kind, Tier


@pytest.fixture
def made(tmp_path):
    """Opens the database that a script makes, with a domain file if its text is given."""
    numbers = count()
    with ExitStack() as opened:

        def made(script, domain=None):
            path = tmp_path / f"{next(numbers)}.sqlite"
            with closing(sqlite3.connect(path)) as connection:
                connection.executescript(script)
            if domain:
                path.with_suffix(".nldb.yaml").write_text(f"version: 1\n{domain}")
            return opened.enter_context(nldb.connect(path))

        yield made


def series(rows, *cells):
    """A SELECT of so many rows, whose cells are expressions of the row's number `n`."""
    numbers = f"WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < {rows})"
    return f"{numbers} SELECT {', '.join(cells)} FROM s"


def results(database, question):
    """The first cells of each reading, best first."""
    with database.engine.connect() as connection:
        found = (connection.execute(it.statement).all() for it in database.interpret(question))
        return [sorted(row[0] for row in rows) for rows in found]


def table(database, name):
    return next(entity for entity in database.domain.entities if entity.table == name)


def column(database, name):
    columns = (a for entity in database.domain.entities for a in entity.attributes)
    return next(attribute for attribute in columns if repr(attribute) == name)


def links(database):
    return {f"{link} > {link.parent}" for link in database.domain.links}


BOATS = f"""
CREATE TABLE boats (id INTEGER PRIMARY KEY, name TEXT, hull TEXT, length REAL);
INSERT INTO boats {series(30, "n", "'Boat ' || char(64 + n % 26, 96 + n / 3)", "iif(n % 3, 'wood', 'steel')", "n")};
CREATE TABLE boats_backup_2021 AS SELECT * FROM boats WHERE id < 20;
CREATE TABLE raw_boats AS SELECT * FROM boats WHERE id < 25;
CREATE TABLE boat_imports (id INTEGER PRIMARY KEY, name TEXT, hull TEXT);
CREATE VIEW boat_list AS SELECT name, hull, length * 12 AS mooring_fee FROM boats WHERE id > 5;
"""  # noqa: E501


def test_copies_are_known_with_their_source(made):
    database = made(BOATS)
    found = {e.table: (e.tier, e.source and e.source.table) for e in database.domain.entities}
    assert found == {
        "boats": (Tier.ORIGINAL, None),
        "boats_backup_2021": (Tier.SPARE, "boats"),
        "raw_boats": (Tier.SPARE, "boats"),
        "boat_imports": (Tier.EMPTY, None),
        "boat_list": (Tier.DERIVED, "boats"),
    }


def test_a_copy_is_used_only_for_what_its_source_lacks(made):
    database = made(BOATS)
    assert results(database, "how many boats have a steel hull")[0] == [10]
    readings = database.interpret("how many boats have a steel hull")
    assert not any(name in it.sql for it in readings for name in ("raw", "backup", "list"))
    assert not any("boat_list" in it.sql for it in database.interpret("list the steel boats"))
    assert [360] in results(database, "what is the highest mooring fee")
    assert results(database, "how many raw boats are there")[0] == [24]


def test_a_view_of_tables_that_are_not_kept_is_no_copy(made):
    database = made(BOATS, "keep: [boat_list]")
    assert [(e.table, e.tier) for e in database.domain.entities] == [("boat_list", Tier.ORIGINAL)]
    assert results(database, "how many boats are there")[0] == [25]


def test_a_table_that_the_file_lists_is_no_copy(made):
    database = made(BOATS, "tables: {boat_list: [berth]}")
    assert table(database, "boat_list").tier is Tier.ORIGINAL


def test_a_link_that_is_no_longer_inferred_can_still_be_ignored(made):
    assert not links(made(PANTRY, "links: {foods.price: {ignore: true}}"))


def test_tables_that_only_look_alike_are_no_copies(made):
    database = made(
        "CREATE TABLE ferries (id, name, home); CREATE TABLE tugs (id, name, home);"
        "INSERT INTO ferries VALUES (1, 'Ada', 'Oban'), (2, 'Bea', 'Uig'), (3, 'Cy', 'Uig');"
        "INSERT INTO tugs VALUES (1, 'Bea', 'Oban'), (2, 'Ada', 'Uig');"
        "CREATE TABLE materials (id, name); INSERT INTO materials VALUES (1, 'Rope'), (2, 'Tar');"
        "CREATE TABLE raw_materials (id, name); INSERT INTO raw_materials VALUES (1, 'Hemp')"
    )
    assert {entity.tier for entity in database.domain.entities} == {Tier.ORIGINAL}


CHOIRS = f"""
CREATE TABLE choirs (choir_id INTEGER PRIMARY KEY, choir_name TEXT);
INSERT INTO choirs VALUES (1, 'Larks'), (2, 'Wrens'), (3, 'Rooks');
CREATE TABLE concerts (concert_id INTEGER PRIMARY KEY, choir_id, choir_name, town);
INSERT INTO concerts SELECT n, choir_id, choir_name, 'Ely' FROM ({series(24, "n")})
    JOIN choirs ON choir_id = 1 + n % 3;
CREATE TABLE tickets (ticket_id INTEGER PRIMARY KEY, concert_id, choir_id, choir_name, price);
INSERT INTO tickets SELECT NULL, concert_id, choir_id, choir_name, 5 FROM concerts, ({series(2, "n")});
"""  # noqa: E501


def test_repeated_columns_and_equivalent_paths_make_one_reading(made):
    database = made(CHOIRS)
    assert column(database, "tickets.choir_name").repeats is column(database, "choirs.choir_name")
    readings = database.interpret("how many tickets were sold for the Larks choir")
    assert not any("tickets.choir_name" in it.sql or "concerts" in it.sql for it in readings)
    assert results(database, "how many tickets do the Larks have")[0] == [16]


def test_a_column_that_differs_from_its_namesake_is_its_own(made):
    database = made(f"{CHOIRS} UPDATE tickets SET choir_name = 'Wrens' WHERE ticket_id = 5;")
    assert column(database, "tickets.choir_name").repeats is None


@pytest.mark.parametrize(
    ("tables", "names"),
    [
        ("acmePupil acmeYearGroup acmeHouse", "pupil, year group, house"),
        ("acmepupil acmehouse acmeroom acmelesson", "pupil, house, room, lesson"),
        ("tblCustomer tblsupplier", "customer, supplier"),
        ("Ops.Pump Ops.Valve Crew.Shift Crew.Worker", "pump, valve, shift, worker"),
        ("invoice_header item_master", "invoice, item"),
        ("recipe2tag recipe", "recipe tag, recipe"),
        ("Sheet1", "row"),
        ("ZNOTE ZFOLDER ZACCOUNT", "note, folder, account"),
    ],
)
def test_marks_are_stripped_from_table_names(made, tables, names):
    database = made("".join(f'CREATE TABLE "{name}" (size);' for name in tables.split()))
    assert ", ".join(entity.name for entity in database.domain.entities) == names


def test_each_table_s_own_mark_is_stripped_and_leads_to_it(made):
    plain = "".join(
        f"CREATE TABLE {name}_{mark} ({mark}_id INTEGER PRIMARY KEY, {mark}_name, {mark}_size);"
        f"INSERT INTO {name}_{mark} VALUES (1, 'One', 2), (2, 'Two', 3);"
        for name, mark in (("barn", "brn"), ("field", "fie"), ("tractor", "trc"), ("pen", "pen"))
    )
    database = made(
        f"{plain} CREATE TABLE cow_cow (cow_id INTEGER PRIMARY KEY, cow_name, cow_brn_id);"
        "INSERT INTO cow_cow VALUES (1, 'Daisy', 1), (2, 'Bluebell', 1), (3, 'Clover', 2)"
    )
    assert [a.name for a in table(database, "cow_cow").attributes] == ["id", "name", "barn id"]
    assert "cow_cow.cow_brn_id > barn_brn" in links(database)


def test_an_application_s_mark_and_a_trailing_role_are_read_in_keys(made):
    database = made(
        """CREATE TABLE acmePerson (acmePersonID INTEGER PRIMARY KEY, surname, firstName);
        CREATE TABLE acmeRoom (acmeRoomID INTEGER PRIMARY KEY, name);
        CREATE TABLE acmeClass (acmeClassID INTEGER PRIMARY KEY, name, acmePersonIDTutor);
        INSERT INTO acmePerson VALUES (1, 'Okafor', 'Ngozi'), (2, 'Lund', 'Pia');
        INSERT INTO acmeClass VALUES (1, 'Oak', 2), (2, 'Elm', 1)"""
    )
    (link,) = database.domain.links
    assert (link.parent.table, link.role) == ("acmePerson", ("tutor",))


def test_symbols_are_not_expanded_but_may_be_offered(made):
    database = made(
        "CREATE TABLE clubs (name, W, X, G, HR); INSERT INTO clubs VALUES"
        " ('Owls', 9, 3, 12, 40), ('Foxes', 4, 8, 12, 55), ('Hares', 5, 7, 12, 20)"
    )
    symbols = table(database, "clubs").attributes[1:]
    assert [(a.name, a.unit) for a in symbols] == [(it, None) for it in ("w", "x", "g", "hr")]
    assert ["Owls"] in results(database, "which club has the most wins")
    answer = database.ask("which club has the most wins")
    assert answer.status != "answered" or 'Read "wins" as w.' in answer.notes


@pytest.mark.parametrize(
    ("columns", "rows", "labels"),
    [
        ("name, title", "('gift_aid', 'Gift Aid'), ('big_sale', 'Big Sale')", "title"),
        ("name, title", "('Ann Lee', 'Chair'), ('Bo Wu', 'Clerk')", "name"),
        ("nameLast, nameFirst", "('Lee', 'Ann'), ('Wu', 'Bo')", "nameFirst nameLast"),
        ("email, company_name", "('a@x.org', 'Axe'), ('b@x.org', 'Bow')", "company_name"),
    ],
)
def test_labels(made, columns, rows, labels):
    database = made(f"CREATE TABLE things ({columns}); INSERT INTO things VALUES {rows}")
    assert [label.column for label in table(database, "things").labels] == labels.split()


def test_a_label_may_be_kept_in_another_table(made):
    database = made(
        """CREATE TABLE texts (id INTEGER PRIMARY KEY, text);
        CREATE TABLE parts (id INTEGER PRIMARY KEY, name_id REFERENCES texts, price);
        INSERT INTO texts VALUES (7, 'Cog'), (8, 'Spring'), (9, 'Welcome');
        INSERT INTO parts VALUES (1, 7, 3), (2, 8, 11)"""
    )
    assert ["Spring"] in results(database, "which part has the highest price")


def test_audit_columns_neither_date_rows_nor_join_them(made):
    database = made(
        """CREATE TABLE users (id INTEGER PRIMARY KEY, name);
        CREATE TABLE rotas (id INTEGER PRIMARY KEY, name, last_updated, created_by REFERENCES users);
        CREATE TABLE duties (user_id REFERENCES users, rota_id REFERENCES rotas);
        INSERT INTO users VALUES (1, 'Ann'), (2, 'Bo'), (3, 'Cy');
        INSERT INTO rotas VALUES (1, 'Flowers', '2024-01-05', 1), (2, 'Bells', '2024-02-01', 2);
        INSERT INTO duties VALUES (2, 1), (3, 1), (1, 2)"""  # noqa: E501
    )
    assert table(database, "rotas").default_date is None
    assert results(database, "users in the Flowers rota")[0] == ["Bo", "Cy"]
    assert ["Flowers"] in results(database, "rotas created by Ann")


def test_a_yes_or_no_column_is_a_noun(made):
    database = made(
        f"CREATE TABLE guests (id, is_smoker); INSERT INTO guests {series(12, 'n', 'n < 4')}"
    )
    assert [3] in results(database, "how many smokers are there")


def test_a_few_words_name_a_column_headed_by_a_question(made):
    database = made(
        """CREATE TABLE poll (id, "Is it rude to eat hot food on a crowded bus?",
            "Is it rude to talk on the phone on a bus?", "Have you ever dodged a fare on a tram?");
        INSERT INTO poll VALUES (1, 'Yes, very', 'No', 'Yes'), (2, 'Yes, a bit', 'Yes, very', 'No'),
            (3, 'No', 'Yes, very', 'No'), (4, 'Yes, a bit', 'No', 'No')"""
    )
    assert [1] in results(database, "how many rows have dodged a fare")
    assert [3] in results(database, "how many rows find hot food rude")


PANTRY = """CREATE TABLE foods (name, price); INSERT INTO foods VALUES ('Leeks, raw', 1),
    ('Leeks, boiled', 2), ('Eggs, duck, whole, pickled', 3), ('Millet, puffed', 4),
    ('Beets, raw', 5), ('Soup, leek and millet', 6)"""


@pytest.mark.parametrize(
    ("words", "price"), [("raw leek", 1), ("pickled duck eggs", 3), ("millet", 4)]
)
def test_values_match_in_any_order_and_by_their_head(made, words, price):
    assert results(made(PANTRY), f"what is the price of {words}")[0] == [price]


DONORS = """CREATE TABLE donors (name, blood, state, skill); INSERT INTO donors VALUES
    ('Ann', 'B-', 'IN', 'C#'), ('Bo', 'B+', 'OR', 'C'), ('Cy', 'A+', 'IN', 'C++'),
    ('Di', 'B+', 'ME', 'C')"""


@pytest.mark.parametrize(
    ("question", "names"),
    [
        ("donors with blood B-", ["Ann"]),
        ("B positive donors", ["Bo", "Di"]),
        ("donors whose blood is A+", ["Cy"]),
        ("donors whose skill is C#", ["Ann"]),
        ("donors whose skill is C", ["Bo", "Di"]),
        ("donors whose blood is A-", []),
        ("donors whose state is OR", ["Bo"]),
        ("donors whose state is me", ["Di"]),
    ],
)
def test_signs_and_short_codes(made, question, names):
    assert results(made(DONORS), question)[0] == names


def test_short_codes_do_not_match_ordinary_words(made):
    readings = made(DONORS).interpret("show me the donors in the database")
    assert not any("WHERE" in reading.sql for reading in readings)


def test_the_column_named_wins_over_others_with_its_value(made):
    risks = ["flood", "theft", "storm", "mould", "fire", "frost", "pest"]
    cells = [f"iif(n % {place + 2}, 'high', 'low')" for place in range(len(risks))]
    columns = ", ".join(f"{risk}_risk" for risk in risks)
    database = made(f"CREATE TABLE sheds ({columns}); INSERT INTO sheds {series(40, *cells)}")
    assert results(database, "how many sheds have a low pest risk")[0] == [5]


def test_a_mistyped_full_name_is_offered_the_nearest(sample_shop):
    answer = sample_shop.ask("orders of Katrin Fisher")
    assert answer.status != "answered"
    assert "Katrin Fischer" in answer.text


def test_codes_are_spelt_out_by_a_shared_table(made):
    database = made(
        """CREATE TABLE lookups (list_type, code, label);
        INSERT INTO lookups VALUES ('claim_status', 1, 'Open'), ('claim_status', 2, 'Settled'),
            ('priority', 1, 'Urgent'), ('priority', 2, 'Routine'), ('channel', 1, 'Post');
        CREATE TABLE claims (id INTEGER PRIMARY KEY, status_id, priority_id, desk_id);
        INSERT INTO claims VALUES (1, 1, 2, 1), (2, 2, 2, 2), (3, 2, 1, 1), (4, 2, 2, 1)"""
    )
    assert results(database, "how many claims are settled")[0] == [3]
    assert results(database, "how many urgent claims are there")[0] == [1]
    assert ["Routine", "Urgent"] in results(database, "number of claims by priority")
    assert "desk" not in [a.name for a in table(database, "claims").attributes]


def test_a_code_s_initial_is_offered_and_never_answered(made):
    cells = ("n", "iif(n < 4, 'A', 'R')")
    database = made(f"CREATE TABLE permits (id, status); INSERT INTO permits {series(10, *cells)}")
    assert [7] in results(database, "how many permits were rejected")
    assert database.ask("how many permits were rejected").status != "answered"


REGIONS = """CREATE TABLE regions (id INTEGER PRIMARY KEY, name, parent_id REFERENCES regions);
    CREATE TABLE depots (id INTEGER PRIMARY KEY, name, region_id REFERENCES regions);
    INSERT INTO regions VALUES (1, 'Europe', NULL), (2, 'Norway', 1), (3, 'Troms', 2),
        (4, 'Asia', NULL);
    INSERT INTO depots VALUES (1, 'Alder', 1), (2, 'Birch', 2), (3, 'Cedar', 3), (4, 'Elm', 4)"""


def test_a_tree_rolls_up(made):
    database = made(REGIONS)
    assert results(database, "how many depots are in Europe")[0] == [3]
    assert results(database, "depots in Norway")[0] == ["Birch", "Cedar"]
    assert ["Norway", "Troms"] in results(database, "which regions are in Europe")


def test_a_kind_in_the_plural_is_its_things(made):
    database = made(
        """CREATE TABLE genres (id INTEGER PRIMARY KEY, name);
        CREATE TABLE plays (id INTEGER PRIMARY KEY, title, genre_id REFERENCES genres);
        INSERT INTO genres VALUES (1, 'Farce'), (2, 'Tragedy');
        INSERT INTO plays VALUES (1, 'Doors', 1), (2, 'Ashes', 2), (3, 'Hats', 1)"""
    )
    assert results(database, "how many farces are there")[0] == [2]
    assert [2] in results(database, "how many are in Farce")


def test_a_table_goes_by_what_its_keys_call_it(made):
    database = made(
        """CREATE TABLE stock (code TEXT PRIMARY KEY, name);
        CREATE TABLE picks (id INTEGER PRIMARY KEY, item_code REFERENCES stock);
        CREATE TABLE returns (id INTEGER PRIMARY KEY, item_code REFERENCES stock);
        INSERT INTO stock VALUES ('k1', 'Kettle'), ('m2', 'Mug'), ('t3', 'Tray');
        INSERT INTO picks VALUES (1, 'k1'); INSERT INTO returns VALUES (1, 'm2')"""
    )
    assert results(database, "how many items are there")[0] == [3]


def test_rows_of_a_table_named_by_a_code(made):
    database = made(
        f"""CREATE TABLE dm (subject_id, sex, race, age);
        INSERT INTO dm {series(12, "100 + n", "char(70 + 7 * (n % 2))", "'x'", "20 + n")}"""
    )
    assert table(database, "dm").name == "subject"
    assert results(database, "how many records are there")[0] == [12]
    assert results(database, "how many patients are older than 30")[0] == [2]
    assert database.ask("how many nurses are older than 30").status != "answered"


def test_keys_are_found_by_inclusion(made):
    database = made(
        f"""CREATE TABLE crews (crew_id, season_id, name);
        INSERT INTO crews {series(12, "'c' || (n % 4)", "'s' || (n % 3)", "'Crew ' || (n % 4)")};
        CREATE TABLE races (crew_id, season_id, seconds);
        INSERT INTO races SELECT crew_id, season_id, 60 FROM crews, ({series(2, "n")});
        CREATE TABLE aa (unitid, age); INSERT INTO aa {series(12, "'u-' || n", "n % 5")};
        CREATE TABLE bb (unitid, dose); INSERT INTO bb {series(30, "'u-' || (1 + n % 9)", "n")};"""
    )
    assert links(database) == {"races.crew_id+races.season_id > crews", "bb.unitid > aa"}


def test_look_alikes_are_refused_and_a_named_table_is_followed(made):
    database = made(
        """CREATE TABLE ticket_statuses (id INTEGER PRIMARY KEY, name);
        CREATE TABLE refund_statuses (id INTEGER PRIMARY KEY, name);
        CREATE TABLE tickets (id INTEGER PRIMARY KEY, status_id);
        CREATE TABLE parcels (id INTEGER PRIMARY KEY, status_id);
        CREATE TABLE notes (id INTEGER PRIMARY KEY, subject_type, subject_id);
        INSERT INTO ticket_statuses VALUES (1, 'new'), (2, 'done');
        INSERT INTO refund_statuses VALUES (1, 'due'), (2, 'paid');
        INSERT INTO tickets VALUES (1, 1), (2, 2); INSERT INTO parcels VALUES (1, 1), (2, 2);
        INSERT INTO notes VALUES (1, 'Parcel', 2), (2, 'Parcel', 1)"""
    )
    assert links(database) == {"tickets.status_id > ticket_statuses", "notes.subject_id > parcels"}


def test_noughts_and_ones_side_by_side_are_flags(made):
    database = made(
        "CREATE TABLE rotas (name, monday, tuesday, friday);"
        "INSERT INTO rotas VALUES ('early', 1, 0, 1), ('late', 0, 1, 0)"
    )
    assert {a.kind for a in table(database, "rotas").attributes[1:]} == {Kind.FLAG}


def test_hiding_by_pattern(made):
    database = made(BOATS, 'hide: ["*_backup_*", "RAW_*", "*.hull"]')
    assert [e.table for e in database.domain.entities] == ["boats", "boat_imports", "boat_list"]
    assert not any(a.column == "hull" for e in database.domain.entities for a in e.attributes)
    with pytest.raises(nldb.DomainFileError, match="no table fits the pattern 'yacht"):
        made(BOATS, 'hide: ["yacht*"]')


def test_a_keep_list_may_name_columns(made):
    database = made(BOATS, "keep: [boats.name, boats.length, 'raw*']\nhide: [raw_boats.hull]")
    kept = {e.table: [a.column for a in e.attributes] for e in database.domain.entities}
    assert kept == {"boats": ["name", "length"], "raw_boats": ["id", "name", "length"]}


def test_an_adjective_may_have_several_words(made):
    database = made(PANTRY, "adjectives:\n  well stocked/pocket friendly: foods.price")
    assert results(database, "the most pocket-friendly food")[0] == ["Leeks, raw"]
    assert results(database, "the best stocked food")[0] == ["Soup, leek and millet"]


def test_a_quoted_word_is_no_circle(made):
    database = made(DONORS, "definitions:\n  retiree: = donors where skill != 'retiree'")
    assert results(database, "how many retirees are there")[0] == [4]


def test_init_leads_with_doubts_that_can_be_switched_on(made, cli, tmp_path):
    made(
        f"""{BOATS} CREATE TABLE trips (id INTEGER PRIMARY KEY, booked_on, sailed_on, qzx, state);
        INSERT INTO trips {series(9, "n", "'2024-01-0' || n", "'2024-02-0' || n", "n", "char(81 + n % 2)")};"""  # noqa: E501
    )
    database, file = tmp_path / "0.sqlite", tmp_path / "0.nldb.yaml"
    assert cli("init", "--db", database).exit_code == 0
    text = file.read_text()
    doubts = ["- boat_list", "trips: {date: booked_on}", "trips.qzx: {name", "meaning 1: Q"]
    places = [text.index(doubt) for doubt in doubts]
    assert places == sorted(places)
    file.write_text(text.replace("\n  # ", "\n  "))
    with nldb.connect(database) as switched:
        assert [e.table for e in switched.domain.entities] == ["boats", "boat_imports", "trips"]

"""How tables and columns are read, what their rows are called, and which tables are set aside."""

import pytest
from test_inference import column, made, results, series, table  # noqa: F401

from nldb.domain.model import Kind, Tier


def tables(*definitions):
    """A script that gives each table three rows, of the row's number in every column."""
    script = ""
    for definition in definitions:
        name, columns = definition.split(": ")
        quoted = [f'"{column}"' for column in columns.split()]
        script += f'CREATE TABLE "{name}" ({", ".join(quoted)});'
        script += f'INSERT INTO "{name}" {series(3, *["n"] * len(quoted))};'
    return script


@pytest.mark.parametrize(
    ("stored", "name"),
    [
        ("Moorings Export Sep25 v2", "mooring"),
        ("Copy of 2023 Boat Races", "boat race"),
        ("all_moorings", "mooring"),
        ("moorings_lisbon", "mooring"),
        ("timber_exports", "timber export"),
        ("sailor_info", "sailor"),
        ("sensor_data", "sensor data"),
        ("yard__Boat_Lift__c", "boat lift"),
        ("d_harbour", "harbour"),
        ("Block D", "block d"),
        ("VSSL_MSTR", "vessel"),
    ],
)
def test_a_table_is_called_after_its_rows(made, stored, name):  # noqa: F811
    assert made(tables(f"{stored}: id size")).domain.entities[0].name == name


def test_tables_keep_the_stamps_that_tell_them_apart(made):  # noqa: F811
    database = made(tables("races_2022: id wind", "races_2023: id tide"))
    assert {e.name for e in database.domain.entities} >= {"races 2022", "races 2023"}


@pytest.mark.parametrize(
    ("columns", "name"),
    [
        ("INSPCTN_DT", "inspection date"),
        ("equiv_rate", "equivalent rate"),
        ("html_size", "html size"),
        ("precio", "precio"),
        ("cordless", "cordless"),
        ("co2_kg", "co 2 kg"),
        ("dep_dt dept_no", "departure date"),
        ("yrs_exp", "years experience"),
        ("posted_dr posted_cr", "posted debit"),
        ("Hrs/Wk", "hours per week"),
        ("num_berths", "number of berths"),
    ],
)
def test_abbreviations_are_spelt_out_unless_in_doubt(made, columns, name):  # noqa: F811
    database = made(tables(f"boats: {columns}"))
    assert column(database, f"boats.{columns.split()[0]}").name == name


def test_a_prefix_that_numbers_the_rows_is_no_module(made):  # noqa: F811
    script = tables("VYG_HDR: VYG_NBR", "VYG_LEG: LEG_ID VYG_NBR", "VYG_CREW: CREW_ID VYG_NBR")
    assert table(made(script), "VYG_LEG").words[1:] == ("leg",)


def test_staging_and_housekeeping_tables_are_set_aside(made):  # noqa: F811
    main = ("dim_boat: boat_id", "dim_port: port_id", "fct_trip: trip_id", "raw_materials: kg")
    others = ("stg_feed: body", "etl_runs: took", "app_settings: value")
    database = made(tables(*main[:3], *others))
    spare = {e.table for e in database.domain.entities if e.tier is Tier.SPARE}
    assert spare == {"stg_feed", "etl_runs", "app_settings"}
    assert table(made(tables(*main)), "raw_materials").tier is Tier.ORIGINAL
    assert {e.tier for e in made(tables(*others)).domain.entities} == {Tier.ORIGINAL}


def test_numbers_that_only_tell_things_apart_are_no_quantities(made):  # noqa: F811
    database = made(tables("lifts: id job_ref batch boats_per_batch"))
    kinds = [attribute.kind for attribute in table(database, "lifts").attributes[1:]]
    assert kinds == [Kind.IDENTIFIER, Kind.IDENTIFIER, Kind.MEASURE]


YARD = """
CREATE TABLE households (id INTEGER PRIMARY KEY, surname TEXT);
CREATE TABLE users (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO users VALUES (1, 'Ida'), (2, 'Otto');
CREATE TABLE customers (id INTEGER PRIMARY KEY, first_name TEXT, surname TEXT,
    household_id REFERENCES households, rebate_pct REAL);
CREATE TABLE engines (id INTEGER PRIMARY KEY, maker TEXT, model_name TEXT);
INSERT INTO engines VALUES (1, 'Tor', 'Gull 5'), (2, 'Tor', 'Tern 9');
CREATE TABLE trailers (id INTEGER PRIMARY KEY, plate TEXT, engine_id REFERENCES engines);
INSERT INTO trailers VALUES (1, 'AB-12', 1), (2, 'CD-34', 1);
CREATE TABLE sites (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO sites VALUES (1, 'North Marina'), (2, 'Old Marina'), (3, 'Elm Marina');
""" + (
    f"INSERT INTO households {series(10, 'n', 'char(64 + n) || char(111, 108, 116)')};"
    "INSERT INTO customers "
    + series(
        30,
        "n",
        "char(64 + n % 26 + 1, 97, 110)",
        "char(65 + n % 10) || 'olt'",
        "1 + n % 10",
        "n / 100.0",
    )
)


def test_rows_are_known_by_plates_model_names_and_shared_surnames(made):  # noqa: F811
    database = made(YARD)
    labels = {e.table: [label.column for label in e.labels] for e in database.domain.entities}
    assert labels["trailers"] == ["plate"]
    assert labels["engines"] == ["model_name"]
    assert labels["customers"] == ["first_name", "surname"]


@pytest.mark.parametrize(
    ("question", "rows"),
    [
        ("how many marinas are there", [3]),
        ("how many employees are there", [2]),
        ("how many customers have a rebate over 25%", [5]),
    ],
)
def test_other_names_and_misnamed_fractions(made, question, rows):  # noqa: F811
    assert rows in results(made(YARD), question)


def test_what_is_left_of_a_sheet_is_named_by_its_columns(made):  # noqa: F811
    cells = ("100 + n / 3", "date('2024-01-01', (n / 3) || ' days')", "'Lead ' || (n / 3 % 4)")
    cells += ("iif(n > 2, 'F' || (n % 7), NULL)", "iif(n > 2, 'T' || (n % 2), NULL)")
    database = made(
        "CREATE TABLE yard_audits (audit_id, audit_date, auditor, finding_code, finding_type);"
        f"INSERT INTO yard_audits {series(90, *cells)}"
    )
    assert results(database, "how many findings are there")[0] == [88]
    assert [31] in results(database, "how many audits are there")


def test_the_day_of_an_export_dates_no_row(made):  # noqa: F811
    cells = ("n", "'2025-01-31'", "date('2020-01-01', n || ' days')")
    database = made(
        f"CREATE TABLE berths (id, record_date, let_on); INSERT INTO berths {series(30, *cells)}"
    )
    assert table(database, "berths").default_date.column == "let_on"


def test_paperwork_stands_for_what_it_is_of(made):  # noqa: F811
    database = made(tables("repair_requests: id hours", "boats: id length"))
    assert ("repair",) in table(database, "repair_requests").synonyms


def test_marks_that_several_tables_share_are_dropped(made):  # noqa: F811
    script = tables("m_boat: id", "m_port: id", "SailEntity: id", "OarEntity: id", "MastEntity: id")
    assert {e.name for e in made(script).domain.entities} == {"boat", "port", "sail", "oar", "mast"}


def test_a_pairing_is_shown_by_the_names_of_its_pair(made):  # noqa: F811
    database = made("""
        CREATE TABLE boats (id INTEGER PRIMARY KEY, name TEXT);
        CREATE TABLE races (id INTEGER PRIMARY KEY, name TEXT);
        CREATE TABLE entries (boat_id REFERENCES boats, race_id REFERENCES races);
        INSERT INTO boats VALUES (1, 'Gull'), (2, 'Tern');
        INSERT INTO races VALUES (7, 'Spring Cup');
        INSERT INTO entries VALUES (2, 7);
    """)
    with database.engine.connect() as connection:
        rows = connection.execute(database.interpret("list the entries")[0].statement).all()
    assert rows == [("Tern", "Spring Cup")]


def test_a_unit_may_come_first(made):  # noqa: F811
    database = made(tables("trips: km_sailed min_required"))
    assert [a.unit for a in table(database, "trips").attributes] == ["kilometre", None]


def test_a_kind_in_the_singular_is_a_thing_of_that_kind(made):  # noqa: F811
    database = made(f"""
        CREATE TABLE boat_families (id INTEGER PRIMARY KEY, name TEXT);
        INSERT INTO boat_families VALUES (1, 'Yachts'), (2, 'Barges');
        CREATE TABLE boat_classes (id INTEGER PRIMARY KEY, name TEXT, family_id REFERENCES boat_families);
        INSERT INTO boat_classes VALUES (1, 'Sloop', 1), (2, 'Ketch', 1), (3, 'Lighter', 2);
        CREATE TABLE boats (id INTEGER PRIMARY KEY, name TEXT, weight REAL, class_id REFERENCES boat_classes);
        INSERT INTO boats {series(9, "n", "'B' || n", "n", "1 + (n - 1) % 3")};
    """)  # noqa: E501
    assert ["B8"] in results(database, "what is our heaviest yacht")


@pytest.mark.parametrize(
    ("question", "count"),
    [
        ("how many yards have a budget over 25 million", 5),
        ("how many yards have a budget over $500,000", 30),
        ("how many yards have a budget over 25", 5),
        ("how many yards have visits over 28,000", 2),
    ],
)
def test_a_column_in_millions_is_compared_in_millions(made, question, count):  # noqa: F811
    database = made(
        'CREATE TABLE yards (id INTEGER PRIMARY KEY, "Budget ($M)" REAL, "Visits (000s)" REAL);'
        f"INSERT INTO yards {series(30, 'n', 'n', 'n')}"
    )
    assert results(database, question)[0] == [count]

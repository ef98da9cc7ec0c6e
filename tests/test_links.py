"""Tables that are tied together otherwise than by one plain key, on each engine."""

import datetime as dt

import pytest
from engines import ENGINES, made, scratch_engine
from test_shapes import offered, statements

import nldb
from nldb.dialogue.context import Context

TODAY = dt.date(2025, 6, 15)
DAYS = [dt.date(2025, 1, 1) + dt.timedelta(n) for n in range(120)]
CALENDAR = (
    "date_key INTEGER PRIMARY KEY, full_date DATE, year_number INTEGER, month_name VARCHAR(9),"
    " fiscal_period INTEGER, is_holiday INTEGER"
)


def days(key):
    return [
        (key(day), str(day), 2025, f"{day:%B}", day.month + 6, int(day.day == 1)) for day in DAYS
    ]


def mart(key):
    january, march = dt.date(2025, 1, 1), dt.date(2025, 3, 9)
    return {
        "dim_date": (CALENDAR, [(-1, "1900-01-01", 0, "Unknown", 0, 0), *days(key)]),
        "dim_grower": (
            "grower_key INTEGER PRIMARY KEY, grower_code VARCHAR(4), name VARCHAR(9),"
            " valley VARCHAR(9), valid_from DATE, valid_to DATE",
            [
                (1, "G1", "Ansel", "Upper", "2024-01-01", "2025-02-01"),
                (2, "G1", "Ansel", "Lower", "2025-02-01", "9999-12-31"),
                (3, "G2", "Berit", "Upper", "2024-01-01", "9999-12-31"),
                (4, "G3", "Corin", "Lower", "2024-01-01", "9999-12-31"),
            ],
        ),
        "fact_delivery": (
            "delivery_id INTEGER PRIMARY KEY, grower_key INTEGER, delivery_date_key INTEGER,"
            " paid_date_key INTEGER, weight INTEGER",
            [
                (1, 1, key(january), key(march), 10),
                (2, 2, key(march), -1, 20),
                (3, 3, key(march), -1, 25),
            ],
        ),
    }


OF_MARTS = {
    "total weight of deliveries in March 2025": [(45,)],
    "how many deliveries were paid in March 2025": [(1,)],
    "how many deliveries have no paid date": [(2,)],
    "total weight of deliveries on holidays": [(10,)],
    "how many growers are there": [(3,)],
    "which grower has the most deliveries": [("Ansel", 2)],
    "how many growers did we have as of 1 March 2025": [(3,)],
    "growers with no deliveries": [("Corin",)],
    "total weight for each grower": [("Ansel", 30), ("Berit", 25), ("Corin", 0)],
    "total weight of deliveries by valley": [("Lower", 20), ("Upper", 35)],
}
SHOP = {
    "shelf": ("id INTEGER PRIMARY KEY, id_parent INTEGER", [(1, 0), (2, 1), (3, 1)]),
    "shelf_lang": (
        "id_shelf INTEGER, locale VARCHAR(5), name VARCHAR(9)",
        [
            *[(1, "de_DE", "Werkzeug"), (2, "de_DE", "Zangen"), (3, "de_DE", "Feilen")],
            *[(1, "en_GB", "Tools"), (2, "en_GB", "Pliers")],
        ],
    ),
    "gadget": (
        "id INTEGER PRIMARY KEY, name VARCHAR(9), shelf_default_id INTEGER",
        [(1, "Gripper", 2), (2, "Nipper", 2), (3, "Rasp", 3)],
    ),
    "rental": (
        "id INTEGER PRIMARY KEY, gadget_id INTEGER, rented_on DATE, fee INTEGER",
        [(4, 1, "2025-06-01", 5), (5, 3, "2025-06-02", 7)],
    ),
    "rental_archive": (
        "id INTEGER PRIMARY KEY, gadget_id INTEGER, rented_on DATE, fee INTEGER, returned_on DATE",
        [(n, 2, f"2024-0{n}-01", 100 * n, f"2024-0{n}-09") for n in (1, 2, 3)],
    ),
    "remark": (
        "id INTEGER PRIMARY KEY, subject_type VARCHAR(20), subject_id INTEGER, stars INTEGER",
        [(1, "Shop::Gadget", 2, 4), (2, "Shop::Shelf", 2, 1), (3, "Shop::Gadget", 2, 2)],
    ),
    "crew": (
        "id INTEGER PRIMARY KEY, forename VARCHAR(9), surname VARCHAR(9), reports_to VARCHAR(20),"
        " salary INTEGER",
        [
            (1, "Odile", "Marsh", None, 50),
            (2, "Piet", "Lund", "Odile Marsh", 60),
            (3, "Runa", "Voss", "Piet Lund", 40),
        ],
    ),
}
OF_SHOPS = {
    "gadgets on the Pliers shelf": [("Gripper",), ("Nipper",)],
    "how many gadgets are in Tools": [(3,)],
    "list the shelves": [("Feilen",), ("Pliers",), ("Tools",)],
    "shelves whose parent is Tools": [("Feilen",), ("Pliers",)],
    "how many rentals in 2024": [(3,)],
    "total fee of rentals": [(612,)],
    "how many current rentals": [(2,)],
    "how many remarks does Nipper have": [(2,)],
    "how many crew have a higher salary than their manager": [(1,)],
}


def opened(engine_name, tables, folder):
    with (
        scratch_engine(engine_name, folder) as engine,
        made(engine, statements(tables), [f"DROP TABLE {name}" for name in tables]),
        nldb.connect(engine.url, today=TODAY) as database,
    ):
        yield database


@pytest.fixture(scope="module", params=ENGINES)
def engine_name(request):
    return request.param


@pytest.mark.parametrize(
    "key",
    [lambda day: int(f"{day:%Y%m%d}"), lambda day: DAYS.index(day) + 1],
    ids=["spelt", "counted"],
)
def test_a_mart_has_dates_and_counts_each_thing_once(engine_name, key, tmp_path):
    for database in opened(engine_name, mart(key), tmp_path):
        missed = [it for it, rows in OF_MARTS.items() if rows not in offered(database, it)]
    assert not missed


def test_texts_archives_and_loose_keys_are_joined(engine_name, tmp_path):
    for database in opened(engine_name, SHOP, tmp_path):
        missed = [it for it, rows in OF_SHOPS.items() if rows not in offered(database, it)]
    assert not missed


def test_a_backup_is_not_added_to_its_table(tmp_path):
    columns, rows = SHOP["rental"]
    tables = {"rental": SHOP["rental"], "rental_old": (columns, [*rows, (1, 1, "2024-01-01", 9)])}
    for database in opened("sqlite", tables, tmp_path):
        assert offered(database, "total fee of rentals")[0] == [(12,)]


PORTS = {
    "region": ("id INTEGER PRIMARY KEY, name VARCHAR(9)", [(1, "Fjord"), (2, "Delta")]),
    "quay": (
        "id INTEGER PRIMARY KEY, name VARCHAR(9), region_id INTEGER, parent_id INTEGER",
        [(1, "Alnes", 1, None), (2, "Brekke", 1, 1), (3, "Corda", 2, None), (4, "Dyne", 2, 2)],
    ),
    "duty_type": (
        "duty_cd CHAR(1) PRIMARY KEY, name VARCHAR(9)",
        [("P", "Pilot"), ("C", "Cook")],
    ),
    "hand": (
        "id INTEGER PRIMARY KEY, name VARCHAR(9), duty_cd VARCHAR(2), quay_id INTEGER,"
        " manager_id INTEGER, salary INTEGER",
        [(1, "Odile", "P", 1, None, 50), (2, "Piet", "P", 1, 1, 60), (3, "Runa", "C", 2, 1, 40)],
    ),
    "crossing": (
        "id INTEGER PRIMARY KEY, origin_quay_id INTEGER, destination_quay_id INTEGER",
        [(1, 1, 1), (2, 1, 2), (3, 1, 3), (4, 3, 2), (5, 4, 1), (6, 3, 1), (7, 3, None)],
    ),
}
OF_PORTS = {
    "total salary by duty": [("Cook", 40), ("Pilot", 110)],
    "total salary by duty code": [("C", 40), ("P", 110)],
    "top-level quays": [("Alnes",), ("Corda",)],
    "how many sub-quays are there": [(2,)],
    "count crossings for each destination region": [("Delta", 1), ("Fjord", 5), (None, 1)],
    "how many reports does Odile have": [(2,)],
    "hands with no direct reports": [("Piet",), ("Runa",)],
    "how many crossings out of Corda": [(3,)],
    "leaf quays": [("Corda",), ("Dyne",)],
    "how many crossings have a different origin and destination": [(5,)],
    "how many crossings have their origin and destination in the same region": [(2,)],
    "how many crossings have their origin and destination in different regions": [(4,)],
    "hands at a different quay from their manager": [("Runa",)],
    "how many hands are at the same quay as their manager": [(1,)],
}


@pytest.fixture(scope="module")
def ports(tmp_path_factory):
    yield from opened("sqlite", PORTS, tmp_path_factory.mktemp("ports"))


@pytest.mark.parametrize("question", OF_PORTS)
def test_links_are_followed_and_compared(ports, question):
    assert OF_PORTS[question] in offered(ports, question)


SALES = "sale_id INTEGER, sold_on DATE, flavour VARCHAR(9), amount INTEGER"
BOOKS = {
    "sales_2023": (SALES, [(1, "2023-03-01", "plum", 5), (2, "2023-12-30", "fig", 7)]),
    "sales_2024": (SALES, [(1, "2024-01-02", "plum", 10), (2, "2024-06-01", "plum", 20)]),
    "parcel": ("id INTEGER PRIMARY KEY, name VARCHAR(9)", [(1, "Crate"), (2, "Drum")]),
    "parcel_status_history": (
        "id INTEGER PRIMARY KEY, parcel_id INTEGER, status VARCHAR(9), changed_at DATE",
        [
            *[(1, 1, "packed", "2025-01-30"), (2, 1, "shipped", "2025-02-01")],
            *[(3, 1, "delivered", "2025-02-05"), (4, 2, "packed", "2025-02-20")],
            *[(5, 2, "shipped", "2025-03-02"), (6, 2, "packed", "2025-03-01")],
        ],
    ),
}
OF_BOOKS = {
    "total amount of sales": [(42,)],
    "total amount of sales in 2024": [(30,)],
    "total amount by flavour": [("fig", 7), ("plum", 35)],
    "how many parcels were shipped in February 2025": [(1,)],
    "how many parcels were packed in March 2025": [(1,)],
    "average days from shipped to delivered": [(4,)],
}


def test_periods_are_joined_and_statuses_dated(engine_name, tmp_path):
    for database in opened(engine_name, BOOKS, tmp_path):
        missed = [it for it, rows in OF_BOOKS.items() if rows not in offered(database, it)]
    assert not missed


def test_yearly_copies_of_a_list_stay_apart(tmp_path):
    tables = dict.fromkeys(("sales_2023", "sales_2024"), BOOKS["sales_2023"])
    for database in opened("sqlite", tables, tmp_path):
        assert not any(entity.select for entity in database.domain.entities)


def test_the_rows_that_refer_to_things_are_not_counted_for_them(ports):
    found = ports.responder.interpret("how many quays", Context()).candidates
    counts = {ports.responder.rows(each.form, 1)[0][0] for each in found if not each.unexplained}
    assert 4 in counts and 7 not in counts  # seven crossings

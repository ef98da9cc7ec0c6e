"""Verbs that only ask or link, and are not to be taken for conditions."""

from test_releases import opened
from test_shapes import offered


def test_return_at_the_start_is_a_request(tmp_path):
    people = [(1, "Ada Ness"), (2, "Bo Kemp"), (3, "Cy Dorn")]
    orders = [(n, who, f"2025-01-0{n}", 9.5) for n, who in enumerate((1, 1, 2), 1)]
    columns = "id INTEGER PRIMARY KEY, customer_id INT REFERENCES customers, day DATE, total REAL"
    tables = {
        "customers": ("id INTEGER PRIMARY KEY, name TEXT", people),
        "orders": (columns, orders),
    }
    with opened(tmp_path, tables) as database:
        assert len(offered(database, "Return customers")[0]) == 3
        assert offered(database, "how many return customers")[0] == [(1,)]


def test_what_we_have_booked_is_no_status_of_another_table(tmp_path):
    events = [(n, "Fair", "Hall" if n < 4 else "Barn", 1 + n % 2) for n in range(1, 6)]
    columns = "id INTEGER PRIMARY KEY, title TEXT, venue TEXT, campaign_id INT REFERENCES campaigns"
    campaigns = [(n, f"Drive {n}", "Planned" if n % 2 else "Finished") for n in range(1, 9)]
    tables = {
        "campaigns": ("id INTEGER PRIMARY KEY, name TEXT, status TEXT", campaigns),
        "events": (columns, events),
    }
    with opened(tmp_path, tables) as database:
        rows = offered(database, "venues we've booked for at least 3 events")[0]
        assert [row[0] for row in rows] == ["Hall"]


def test_starting_with_us_is_being_hired(tmp_path):
    staff = [
        (1, "Ada Ness", "1980-02-03", "2019-04-05"),
        (2, "Bo Kemp", "1975-06-07", "2021-08-09"),
    ]
    columns = "id INTEGER PRIMARY KEY, name TEXT, birth_date DATE, hire_date DATE"
    with opened(tmp_path, {"employees": (columns, staff)}) as database:
        assert "2019-04-05" in str(offered(database, "when did Ada Ness start with us")[0])


def test_a_check_in_keeps_its_whole_name(tmp_path):
    stays = [(1, "2025-01-02", 1), (2, "2025-02-03", 2)]
    columns = "id INTEGER PRIMARY KEY, check_in DATE, adults INT"
    with opened(tmp_path, {"reservations": (columns, stays)}) as database:
        assert "check in date" in database.ask("reservations in January 2025").restatement

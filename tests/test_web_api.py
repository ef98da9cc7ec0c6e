"""The JSON API, in process, on a small database."""

import base64
import csv
import datetime as dt
import html
import io
import mimetypes
import os
import re
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient
from typer.testing import CliRunner

import nldb
from nldb.answer import Status
from nldb.cli.app import app as command_line
from nldb.web.app import LARGEST_BODY, create_app
from nldb.web.conversations import ANSWERS_KEPT, Conversations
from nldb.web.permalinks import Permalinks, StaleLinkError

QUESTIONS = Path(__file__).parent / "questions" / "shop.txt"
TOKEN = "a-token-of-enough-length"
BEARER = {"Authorization": f"Bearer {TOKEN}"}
CUSTOMERS = [
    ("Ada", "France", 30, "2024-03-04"),
    ("Bo", "France", 50, "2024-04-03"),
    ("<img src=x>", "Spain", 41, "2024-04-03"),
    ("=1+1", "Spain", 22, "2023-01-20"),
    ("Cy", "Spain", 64, "2023-07-15"),
]


def make_database(path):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(
            "CREATE TABLE customers"
            " (id INTEGER PRIMARY KEY, name TEXT, country TEXT, age INTEGER, signup_date DATE)"
        )
        connection.executemany("INSERT INTO customers VALUES (NULL, ?, ?, ?, ?)", CUSTOMERS)
    return path


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return make_database(tmp_path_factory.mktemp("web") / "club.sqlite")


@pytest.fixture(scope="module")
def database(path):
    with nldb.connect(path, max_rows=3) as opened:
        yield opened


def client_of(database, **options):
    return TestClient(create_app(database, **options), base_url="http://localhost")


@pytest.fixture
def client(database):
    return client_of(database)


def start(client):
    return client.post("/api/conversations").json()["conversation"]


def post(client, question, conversation=None, **more):
    body = {"question": question, "conversation": conversation, **more}
    return client.post("/api/ask", json=body)


def ask(client, question, conversation=None, **more):
    response = post(client, question, conversation, **more)
    assert response.status_code == 200, response.text
    return response.json()


def download(client, answer):
    return client.get(f"/api/conversations/{answer['conversation']}/answers/{answer['number']}.csv")


def test_an_answer_has_the_librarys_fields(client, database):
    answer = ask(client, "number of customers by country")
    expected = database.ask("number of customers by country")
    assert answer["rows"] == [["Spain", 3], ["France", 2]]
    assert {name: answer[name] for name in expected.to_dict()} == expected.to_dict()
    assert answer["chart"] == expected.chart()


@pytest.mark.parametrize("question", ["", "customers in Zorblax", "x " * 400, "\0"])
def test_not_understanding_is_a_status(client, question):
    assert ask(client, question)["status"] == "declined"


def test_half_a_surrogate_pair_is_no_server_error(client):
    body = b'{"question": "customers named \\ud83d"}'
    response = client.post("/api/ask", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == 422


def test_conversations_follow_up_and_stay_apart(client):
    first, second = start(client), start(client)
    ask(client, "customers in France", first)
    ask(client, "customers in Spain", second)
    assert ask(client, "how many of them are there", first)["rows"] == [[2]]
    assert ask(client, "how many of them are there", second)["rows"] == [[3]]


def test_choosing_a_reading(client):
    conversation = start(client)
    offer = ask(client, "customers with signup date on 03/04/2024", conversation)
    assert (offer["status"], offer["rows"]) == ("ambiguous", [])
    assert download(client, offer).status_code == 404
    march = next(i for i, r in enumerate(offer["readings"]) if "2024-03-04" in r["restatement"])
    choice = {"conversation": conversation, "reading": march}
    assert client.post("/api/choose", json=choice | {"reading": 9}).status_code == 409
    assert [row[0] for row in client.post("/api/choose", json=choice).json()["rows"]] == ["Ada"]


def test_describe_and_suggest(client, database):
    described = client.get("/api/describe").json()
    [table] = described["tables"]
    assert (described["name"], table["name"], table["rows"]) == ("club", "customers", 5)
    assert {"name": "signup_date", "words": "signup date", "kind": "date"} in table["columns"]
    assert ask(client, described["examples"][0])["status"] == "answered"
    suggested = client.get("/api/suggest", params={"prefix": "how m", "limit": 2}).json()
    assert suggested["suggestions"] == database.suggest("how m", 2) != []


def test_openapi_names_every_operation(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert {"/api/ask", "/api/choose", "/api/suggest", "/api/describe"} < set(paths)


def test_the_display_is_escaped(client):
    display = ask(client, "customers in Spain", display_width=400)["display"]
    assert "&lt;img src=x&gt;" in display["table"] and "<img" not in display["table"]


def test_the_csv_has_every_row_of_an_earlier_answer_and_no_formula(client):
    conversation = start(client)
    answer = ask(client, "names of customers", conversation)
    ask(client, "how many customers are there", conversation)
    assert answer["truncated"]
    rows = list(csv.reader(io.StringIO(download(client, answer).text)))
    assert rows == [["name"], ["Ada"], ["Bo"], ["<img src=x>"], ["'=1+1"], ["Cy"]]


def linked(client, path, answer, **more):
    return client.post(f"/api/{path}", json={"permalink": answer["permalink"], **more})


def names_in(page):
    return [html.unescape(name) for name in re.findall(r"<tr><td[^>]*>(.*?)</td>", page["table"])]


def test_a_permalink_gives_a_follow_ups_reading_on_another_day_and_after_a_restart(path):
    with nldb.connect(path, today=dt.date(2024, 6, 1)) as database:
        client = client_of(database)
        conversation = start(client)
        ask(client, "customers with signup date last year", conversation)
        answer = ask(client, "only those in Spain", conversation)
    with nldb.connect(path, today=dt.date(2030, 1, 1)) as database:
        client = client_of(database)
        again = linked(client, "open", answer).json()
        conversation = start(client)
        assert linked(client, "resume", answer, conversation=conversation).status_code == 204
        assert ask(client, "how many of them are there", conversation)["rows"] == [[2]]
    assert (again["restatement"], again["rows"]) == (answer["restatement"], answer["rows"])
    assert [row[0] for row in again["rows"]] == ["=1+1", "Cy"]


def test_forms_of_many_kinds_come_back_from_their_permalinks(sample_shop):
    links, lines = Permalinks(sample_shop, b"key"), QUESTIONS.read_text("utf-8").splitlines()
    questions = [line[2:] for line in lines if line.startswith("? ")][::4]
    readings = [reading for question in questions for reading in sample_shop.interpret(question)]
    assert len(readings) > 40
    for reading in readings:
        answer = nldb.Answer("", Status.ANSWERED, "", (reading,), ["column"])
        assert links.offer(links.to(answer)).readings[0].form == reading.form


def test_a_permalink_is_refused_if_cut_or_foreign_or_no_longer_allowed(client, path, tmp_path):
    answer = ask(client, "average age of customers")
    permalink = answer["permalink"]
    for broken in ("", "é", permalink[:-5], permalink[::-1]):
        assert linked(client, "open", {"permalink": broken}).status_code == 409
    (tmp_path / "words.yaml").write_text("version: 1\nhide: [customers.age]\n")
    with nldb.connect(path, tmp_path / "words.yaml") as database:
        assert linked(client_of(database), "csv", answer).status_code == 409
        with pytest.raises(StaleLinkError, match="another server"):
            Permalinks(database, b"another key").offer(permalink)


def test_the_signing_key_is_private(client):
    key = Path(os.environ["XDG_STATE_HOME"], "nldb", "permalink-key")
    assert key.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("max_rows", [3, 100])
def test_rows_sort_and_page_over_the_whole_result(path, max_rows):
    with nldb.connect(path, max_rows=max_rows) as database:
        client = client_of(database)
        answer = ask(client, "list the names and ages of all customers")
        view = {"sort": 1, "descending": True, "count": 2}
        pages = [linked(client, "rows", answer, start=n, **view).json() for n in (0, 2, 4)]
        assert linked(client, "rows", answer, sort=2).status_code == 422
    assert list(map(names_in, pages)) == [["Cy", "Bo"], ["<img src=x>", "Ada"], ["=1+1"]]
    assert [page["has_more"] for page in pages] == [True, True, False]
    assert pages[-1]["notice"] == "Rows 5 to 5 of 5."


def test_a_failing_database_is_an_error_and_not_a_short_file(tmp_path):
    path = make_database(tmp_path / "club.sqlite")
    with nldb.connect(path) as database:
        client = client_of(database)
        answer = ask(client, "names of customers", start(client))
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("DROP TABLE customers")
        response = download(client, answer)
    assert response.status_code == 500
    assert "customers" in response.json()["detail"]


def test_old_answers_are_let_go(client):
    conversation = start(client)
    first = ask(client, "what can I ask?", conversation)
    for _ in range(ANSWERS_KEPT - 1):
        ask(client, "", conversation)
    assert "customers,5" in download(client, first).text
    ask(client, "", conversation)
    assert download(client, first).status_code == 404


def test_the_idlest_conversation_makes_room(database):
    client = client_of(database, conversations=Conversations(database, most=2))
    first, second = start(client), start(client)
    ask(client, "customers", first)
    third = start(client)
    statuses = [post(client, "customers", key).status_code for key in (first, second, third)]
    assert statuses == [200, 410, 200]


def test_an_idle_conversation_ends(database, monkeypatch):
    clock = SimpleNamespace(monotonic=time.monotonic)
    monkeypatch.setattr("nldb.web.conversations.time", clock)
    client = client_of(database, conversations=Conversations(database, idle_seconds=1000))
    conversation, started = start(client), time.monotonic()
    for later, status in [(900, 200), (1800, 200), (2900, 410)]:
        clock.monotonic = lambda later=later: started + later
        assert post(client, "customers", conversation).status_code == status


def test_many_callers_get_the_same_answer(client):
    def display(_):
        answer = ask(client, "number of customers by country", start(client), display_width=400)
        picture = base64.b64decode(answer["display"]["chart"].partition(",")[2]).decode()
        return answer["rows"], "Spain" in picture

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(display, range(8))) == [([["Spain", 3], ["France", 2]], True)] * 8


def test_malformed_and_oversized_requests(client):
    misspelt = client.post("/api/ask", json={"question": "customers", "converstion": "x"})
    assert misspelt.status_code == 422 and "converstion" in misspelt.json()["detail"]
    assert client.get("/api/suggest", params={"prefix": "x" * 601}).status_code == 422
    assert post(client, "x" * LARGEST_BODY).status_code == 413
    unmeasured = iter([b'{"question": "', b"x" * LARGEST_BODY, b'"}'])
    headers = {"Content-Type": "application/json"}
    assert client.post("/api/ask", content=unmeasured, headers=headers).status_code == 413


@pytest.mark.parametrize(
    ("host", "without_token", "with_token"),
    [
        ("localhost:8000", 200, 200),
        ("127.0.0.1", 200, 200),
        ("[::1]:8000", 200, 200),
        ("192.0.2.7:8000", 400, 200),
        ("Reports.test", 400, 200),
        ("other.test", 400, 400),
        ("localhost.other.test", 400, 400),
        ("localhost:80@other.test", 400, 400),
        ("", 400, 400),
    ],
)
def test_the_host_header(client, database, host, without_token, with_token):
    shared = client_of(database, token=TOKEN, host_names=["reports.test"])
    assert client.get("/api/describe", headers={"Host": host}).status_code == without_token
    assert shared.get("/api/describe", headers={"Host": host, **BEARER}).status_code == with_token


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://localhost"}, 200),
        ({"Sec-Fetch-Site": "same-origin"}, 200),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_other_origins_are_refused(client, headers, status):
    response = client.get("/api/describe", headers=headers)
    assert response.status_code == status
    assert "access-control-allow-origin" not in response.headers


def test_a_token_guards_every_operation_but_not_the_page(database):
    client = client_of(database, token=TOKEN)
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        for method in methods:
            for headers in ({}, {"Authorization": f"Bearer {TOKEN}x"}):
                assert client.request(method, path, headers=headers).status_code == 401
    assert client.get("/api/describe", headers=BEARER).status_code == 200
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]


@pytest.mark.parametrize(
    "options",
    [
        ["--host", "0.0.0.0"],
        ["--host", ""],
        ["--allow-host", "reports.test"],
        ["--host", "0.0.0.0", "--token", ""],
        ["--host", "0.0.0.0", "--token", "short"],
    ],
)
def test_serving_others_needs_a_real_token(path, monkeypatch, options):
    monkeypatch.setattr("nldb.web.listening.listen", lambda *_: pytest.fail("it would listen"))
    arguments = ["serve", "--db", str(path), *options]
    result = CliRunner().invoke(command_line, arguments, env={"NLDB_TOKEN": None})
    assert result.exit_code == 2 and "--token" in result.stderr


def test_a_port_in_use_is_one_line(path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = CliRunner().invoke(command_line, ["serve", "--db", str(path), "--port", port])
    assert result.exit_code == 1
    assert result.stderr.startswith(f"Cannot listen on 127.0.0.1, port {port}: ")


def test_scripts_keep_their_type_whatever_the_system_has_on_record(sample_shop):
    mimetypes.add_type("text/plain", ".js")
    client = TestClient(create_app(sample_shop), base_url="http://localhost")
    assert client.get("/static/page.js").headers["content-type"].startswith("text/javascript")

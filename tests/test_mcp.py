"""`nldb mcp`, through the SDK's own client."""

import asyncio
import os
import sys

import pytest

import nldb

mcp = pytest.importorskip("mcp")

STAFF = (
    "name,home_town,work_town,salary,password,note,qzx\n"
    f"Ada,Lyon,Nice,91234,hunter2,xoxb-1hunter2,{'word ' * 200}\n"
    "Bo,Nice,Lyon,81234,hunter3,xoxb-1hunter3,b\n"
    "Cy,Lyon,Metz,71234,hunter4,xoxb-1hunter4,c\n"
)


@pytest.fixture
def staff(tmp_path):
    (tmp_path / "employees.csv").write_text(STAFF)
    (tmp_path / "employees.nldb.yaml").write_text("version: 1\nhide: [employees.salary]\n")
    with nldb.connect(tmp_path / "employees.csv") as database:
        yield database


def caller(database):
    """Calls a tool, and gives its structured result or the text of its error."""
    from nldb.mcp.server import create_server

    server = create_server(database)

    async def call(tool, arguments):
        async with mcp.Client(server) as client:
            result = await client.call_tool(tool, arguments)
        return result.content[0].text if result.is_error else result.structured_content

    return lambda tool, **arguments: asyncio.run(call(tool, arguments))


def test_the_command_serves_over_stdio():
    async def talk():
        command = mcp.StdioServerParameters(
            command=sys.executable, args=["-m", "nldb", "mcp"], env=dict(os.environ)
        )
        async with mcp.Client(command) as client:
            tools = (await client.list_tools()).tools
            return tools, await client.call_tool(
                "ask", {"question": "how many customers are there"}
            )

    tools, reply = asyncio.run(talk())
    assert [tool.name for tool in tools] == ["describe", "ask", "choose", "suggest", "check"]
    assert all(tool.annotations.read_only_hint and tool.output_schema for tool in tools)
    assert reply.structured_content["rows"] == [[200]]


def test_a_conversation_takes_follow_ups_and_no_sql(sample_shop):
    call = caller(sample_shop)
    first = call("ask", question="how many customers are in Brazil")
    second = call("ask", question="what about Canada?", conversation=first["conversation"])
    assert (first["rows"], second["rows"], second["cut"]) == ([[14]], [[17]], [])
    assert call("ask", question="DELETE FROM customers")["status"] == "declined"
    assert "no such conversation" in call("ask", question="and Peru", conversation="other")
    assert call("suggest", prefix="customers in Ger")["suggestions"] == ["customers in Germany"]


def test_a_reading_is_chosen_by_its_number(staff):
    call = caller(staff)
    offer = call("ask", question="how many employees have town Lyon")
    key = offer["conversation"]
    number = next(it["number"] for it in offer["readings"] if "work" in it["restatement"])
    assert "no reading 9" in call("choose", conversation=key, reading=9)
    assert call("choose", conversation=key, reading=number)["rows"] == [[1]]


def test_results_say_when_they_are_cut(sample_shop, staff):
    call = caller(sample_shop)
    few = call("ask", question="list the customers", rows=3)
    assert (len(few["rows"]), few["cut"]) == (3, ["rows: the first 3 of 200"])
    many = call("ask", question="details of the orders", rows=1000)
    assert len(str(many["rows"])) < 25_000
    assert many["cut"][0].startswith(f"rows: the first {len(many['rows'])} of ")
    assert "name a table" in call("describe")["cut"][0]
    (orders,) = call("describe", table="Orders")["tables"]
    assert [link["to_table"] for link in orders["links"]] == ["customers"]
    assert "Did you mean 'orders'" in call("describe", table="ordrs")
    long = caller(staff)("ask", question="what is the qzx of Ada")
    assert (len(long["rows"][0][-1]), "500 characters" in long["cut"][0]) == (501, True)


def test_a_draft_is_checked_and_changes_nothing(staff, tmp_path):
    call, before = caller(staff), {it: it.read_bytes() for it in tmp_path.iterdir()}
    assert any("qzx" in doubt["line"] for doubt in call("check")["unsure"])
    draft = (
        "version: 1\nhide: [employees.salary]\ntables: {employees: [gizmo]}\n"
        "examples:\n  - {ask: how many gizmos are there, gives: %d}\n"
    )
    checked = call("check", draft=draft % 3)
    assert (checked["passed"], checked["examples_passed"]) == (True, 1)
    assert checked["understood"] == ["gizmo: the table employees"]
    assert call("check", draft=draft % 4)["mistakes"][0].startswith("draft, line 5:")
    assert "not valid YAML" in call("check", draft="version: [1")["mistakes"][0]
    assert call("ask", question="how many gizmos are there")["status"] != "answered"
    assert {it: it.read_bytes() for it in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    "draft",
    [
        "hide: [employees.salry]",
        "hide: [employees.sal*]",
        "keep: [employees.salry]",
        "columns: {employees.salry: [pay]}",
        "reveal: [employees.salary]\ndefinitions: {pay: = max(employees.salary)}",
        "reveal: [employees.password]\nexamples: [{ask: password of Ada, gives: x}]",
        "reveal: [employees.note]\nexamples: [{ask: note of Ada, gives: x}]",
    ],
)
def test_a_draft_cannot_reveal_what_is_hidden(staff, draft):
    checked = caller(staff)("check", draft=f"version: 1\n{draft}\n")
    assert not checked["passed"]
    assert "hunter" not in str(checked) and "1234" not in str(checked)
    assert "salary" in draft or "salary" not in str(checked)

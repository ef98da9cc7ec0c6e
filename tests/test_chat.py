import io
import json

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from nldb import Conversation, QueryTimeoutError
from nldb.cli.dialogue import COMMANDS, Dialogue
from nldb.cli.prompting import converse

BRAZIL = "how many customers are in Brazil"
FOLLOW_UP = "what about Canada?"


@pytest.fixture
def talk(cli):
    def run(*lines, options=()):
        result = cli("chat", "--format", "json", *options, input="\n".join(lines))
        return [json.loads(line) for line in result.stdout.splitlines()]

    return run


def test_a_pipe_gives_one_question_a_line_however_it_was_saved(cli):
    result = cli("chat", input=f"\ufeff{BRAZIL}\r\n\r\n{FOLLOW_UP}\r\n".encode())
    assert result.exit_code == 0
    assert result.stdout == "There are 14 customers in Brazil.\nThere are 17 customers in Canada.\n"


def test_every_line_gives_one_object(talk):
    commands = [name for name in COMMANDS if name != "/quit"]
    replies = talk(*commands, BRAZIL, *commands, "/nonsense", "/quit", BRAZIL)
    assert len(replies) == 2 * len(commands) + 3
    assert "/help" in replies[-2]["text"]


def test_sql_is_that_of_the_last_answer(talk):
    _, answer, sql = talk(BRAZIL, FOLLOW_UP, "/sql")
    assert sql["text"] == answer["sql"]
    assert "Canada" in answer["sql"]


def test_undo_goes_back_one_question(talk):
    *_, last = talk(BRAZIL, "how many products are there", "/undo", FOLLOW_UP)
    assert last["rows"] == [[17]]


def test_reset_forgets_everything(talk):
    *_, undone = talk(BRAZIL, "/reset", "/undo")
    assert "nothing to undo" in undone["text"]


def test_why_explains_a_follow_up_in_its_context(cli):
    explanation = cli("chat", input=f"{BRAZIL}\n{FOLLOW_UP}\n/why\n").stderr
    form = explanation.partition("Logical form")[2].partition("Scores")[0]
    assert "count" in form
    assert "Canada" in form


def test_a_question_back_can_be_accepted(talk):
    offer, answer = talk("left-handed customers in Brazil", "yes")
    assert (offer["status"], len(answer["rows"])) == ("ambiguous", 14)


def test_taught_words_are_saved(talk, cli, products_file):
    options = ("--db", products_file([("Pan", 2), ("Pot", 30)]))
    talk("posh means products with price over 10", "/save", options=options)
    result = cli("ask", "how many posh products are there", *options, "--format", "json")
    assert json.loads(result.stdout)["rows"] == [[1]]
    assert "products.nldb.yaml" in result.stderr


def failing_once(monkeypatch, failure):
    def ask(*_):
        monkeypatch.undo()
        raise failure

    monkeypatch.setattr(Conversation, "ask", ask)


def test_a_failed_query_does_not_end_the_conversation(cli, monkeypatch):
    failing_once(monkeypatch, QueryTimeoutError("Too slow."))
    result = cli("chat", input=f"{BRAZIL}\n{BRAZIL}\n")
    assert (result.exit_code, result.stdout) == (1, "There are 14 customers in Brazil.\n")
    assert "Too slow." in result.stderr


def test_ctrl_c_stops_a_query_and_not_the_prompt(sample_shop, monkeypatch, capsys):
    failing_once(monkeypatch, KeyboardInterrupt())
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text(f"list the orders\r{BRAZIL}\r\x04")
        converse(Dialogue(sample_shop, as_json=False), ["an example"])
    printed = capsys.readouterr()
    assert printed.out == "There are 14 customers in Brazil.\n"
    assert "an example" in printed.err
    assert "Stopped." in printed.err


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_pages_show_each_row_once(sample_shop, monkeypatch):
    monkeypatch.setenv("LINES", "30")
    monkeypatch.setattr("sys.stdout", screen := Terminal())
    dialogue, seen = Dialogue(sample_shop, as_json=False), []
    for line in ("list the skus of all products", "/more", "/more", "/more"):
        dialogue.take(line)
        seen.append(screen.getvalue().split())
    skus = [sku for (sku,) in sample_shop.ask("list the skus of all products").rows]
    assert [word for word in seen[0] if word in skus] == skus[:20]
    assert [word for word in seen[-1] if word in skus] == skus


def test_a_word_taught_in_the_chat_is_explained_and_completed(sample_shop, capsys):
    dialogue = Dialogue(sample_shop, as_json=False)
    for line in ("zesty means products cheaper than 10", "how many products are zesty"):
        dialogue.take(line)
    capsys.readouterr()
    dialogue.take("/why")
    assert "price" in "".join(capsys.readouterr())
    assert any("zesty" in text for text in dialogue.database.suggest("how many zes"))
    assert not any("zesty" in text for text in sample_shop.suggest("how many zes"))

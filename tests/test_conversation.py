"""Questions back, undo and reset. The kinds of follow-up are in questions/shop.txt."""

import pytest

import nldb
from nldb.logic.node import walk

EITHER_DATE = "how many orders were placed on 03/04/2024"


@pytest.fixture
def chat(sample_shop):
    return sample_shop.conversation()


@pytest.mark.parametrize("reply", ["2", "the second one", "number 2"])
def test_a_question_back_is_answered_by_number(chat, reply):
    offered = chat.ask(EITHER_DATE).readings
    answer = chat.ask(reply)
    assert (answer.status, answer.sql) == ("answered", offered[1].sql)


def test_a_question_back_is_answered_in_words(chat):
    chat.ask(EITHER_DATE)
    assert "2024-04-03" in chat.ask("the 2024-04-03 one").restatement


@pytest.mark.parametrize(
    ("reply", "day"), [("The March one", "2024-03-04"), ("no, I meant April", "2024-04-03")]
)
def test_a_date_is_picked_by_its_month(chat, reply, day):
    chat.ask(EITHER_DATE)
    assert day in chat.ask(reply).restatement


@pytest.mark.parametrize("reply", ["the blue one", "7", "yes", "zzzz qqqq", "?"])
def test_a_reply_that_is_not_understood_leaves_the_choice_open(chat, reply):
    offered = chat.ask(EITHER_DATE).readings
    assert chat.ask(reply).status != "answered"
    assert chat.ask("2").sql == offered[1].sql


def test_another_answer_closes_the_choice(chat):
    offered = chat.ask(EITHER_DATE).readings
    chat.ask("how many suppliers are there")
    assert chat.ask("2").sql != offered[1].sql


def test_undo_takes_back_a_choice(chat):
    offered = chat.ask(EITHER_DATE).readings
    chat.ask("2")
    assert chat.undo()
    assert chat.ask("1").sql == offered[0].sql
    assert chat.undo()
    assert chat.ask(EITHER_DATE).status == "ambiguous"


@pytest.mark.parametrize("reply", ["No, customers", "I meant customers", "use customers instead"])
def test_a_correction_replaces_the_word_that_was_not_understood(chat, reply):
    chat.ask("how many suppliers are there")
    assert chat.ask("how many zorbs are in Brazil").status != "answered"
    assert chat.ask(reply).rows == [(14,)]


def test_a_correction_of_a_question_back_keeps_what_was_unsettled(chat):
    chat.ask(EITHER_DATE)
    answer = chat.ask("I meant ship date")
    said = [reading.restatement for reading in answer.readings]
    assert answer.status == "ambiguous"
    assert sorted(text[-26:] for text in said) == [
        "ship date is on 2024-03-04",
        "ship date is on 2024-04-03",
    ]


def test_did_you_mean_is_answered_by_yes(chat):
    chat.ask("how many left-handed customers are in Brazil")
    assert chat.ask("yes").rows == [(14,)]


def test_a_choice_is_remembered_until_reset(chat):
    chat.ask(EITHER_DATE)
    chosen = chat.choose(1)
    chat.ask("how many suppliers are there")
    assert chat.ask(EITHER_DATE).sql == chosen.sql
    chat.reset()
    assert chat.ask(EITHER_DATE).status == "ambiguous"


def test_choosing_what_was_not_offered_is_an_error(chat):
    with pytest.raises(nldb.UsageError):
        chat.choose(0)


def test_undo_goes_back_one_answer(chat):
    chat.ask("how many customers are in Brazil")
    chat.ask("how many suppliers are there")
    assert chat.undo()
    assert chat.ask("what about Canada?").rows == [(17,)]
    assert chat.undo() and chat.undo() and not chat.undo()


def test_a_pronoun_with_no_antecedent_is_said_to_have_none(chat):
    chat.ask("customers in Brazil")
    chat.reset()
    answer = chat.ask("what are their emails")
    assert answer.status == "declined"
    assert '"their"' in answer.text


def test_the_restatement_gives_the_whole_question(chat):
    chat.ask("products with a price over 100")
    said = chat.ask("only those with stock under 20").restatement
    assert "100" in said and "20" in said


def test_a_chart_alone_draws_the_last_answer_again(chat):
    rows = chat.ask("number of orders by status").rows
    answer = chat.ask("show that as a pie chart")
    assert (answer.rows, answer.chart_kind) == (rows, "pie")


def test_a_long_conversation_does_not_grow(chat):
    chat.ask("how many customers are in Brazil")
    sizes = set()
    for _ in range(30):
        assert chat.ask("what about Canada?").rows == [(17,)]
        answer = chat.ask("what about Brazil?")
        assert answer.rows == [(14,)]
        sizes.add(sum(1 for _ in walk(answer.readings[0].form)))
    assert len(sizes) == 1


def test_a_follow_up_keeps_the_kind_of_chart_and_a_new_question_does_not(chat):
    chat.ask("number of orders by status as a pie chart")
    assert chat.ask("only in 2024").chart_kind == "pie"
    chat.ask("as a line chart")
    assert chat.ask("only in 2023").chart_kind == "line"
    assert chat.ask("how many products are there").chart_kind is None


@pytest.mark.parametrize("reply", ["next 200", "Show me the next 200 rows.", "200 more"])
def test_a_request_for_more_rows_is_no_condition(chat, reply):
    chat.ask("list the orders")
    assert chat.ask(reply).status == "declined"
    assert chat.ask("how many of them are there").rows == [(2185,)]


def test_an_accepted_offer_tells_of_the_word_that_it_left_out(chat):
    offer = chat.ask("wholesale customers in Germany")
    for reply in ("yes", offer.question):
        answer = chat.ask(reply)
        assert (answer.marks, answer.notes) == (offer.marks, ['Left out "wholesale".'])

"""The encoder that ships: its tokens, its links and its judgements."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import nldb
from nldb.encoder.archive import mapped_arrays
from nldb.encoder.threads import one_blas_thread
from nldb.encoder.transformer import DATA, trained_encoder


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    path = tmp_path_factory.mktemp("club") / "club.sqlite"
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(
            "CREATE TABLE members (id INTEGER PRIMARY KEY, name, wage REAL, is_deceased BOOLEAN)"
        )
        rows = [("Ida", 10, 1), ("Bo", 20, 0), ("Cy", 30, 0)]
        connection.executemany("INSERT INTO members VALUES (NULL, ?, ?, ?)", rows)
    with nldb.connect(path) as database:
        yield database


def test_mapped_arrays_are_those_that_were_saved(tmp_path):
    saved = {
        "odd": np.arange(3, dtype=np.int8),
        "by.rows": np.arange(6, dtype=np.float32).reshape(2, 3),
        "by.columns": np.arange(6, dtype=np.float32).reshape(2, 3).T,
    }
    np.savez(tmp_path / "saved.npz", **saved)
    np.testing.assert_equal(mapped_arrays(tmp_path / "saved.npz"), saved)
    np.savez_compressed(tmp_path / "packed.npz", **saved)
    with pytest.raises(ValueError, match="compressed"):
        mapped_arrays(tmp_path / "packed.npz")


def test_the_callers_blas_threads_are_set_back(club):
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    with threadpool_limits(2, "blas"), ThreadPoolExecutor(4) as pool:
        before = threads()
        answers = pool.map(club.ask, [f"members with a wage over {n}" for n in range(11, 19)])
        assert {len(answer.rows) for answer in answers} == {2}
        assert threads() == before
        with one_blas_thread():
            assert 1 in threads() or not before


def test_words_are_cut_into_the_longest_known_pieces():
    vocabulary = (DATA / "vocabulary.txt").read_text("utf-8").splitlines()
    pieces = trained_encoder().tokenizer.pieces("Unshipped CAFÉ_orders?")
    assert [vocabulary[piece] for piece in pieces] == [
        "un",
        "##ship",
        "##ped",
        "cafe",
        "orders",
        "?",
    ]


def test_a_judgement_does_not_depend_on_the_other_readings():
    judge, question = trained_encoder().judge, "how many boats are red"
    right, wrong = "the number of boats whose colour is red", "the number of boats"
    together = judge(question, [right, wrong])
    assert together == pytest.approx(judge(question, [right]) + judge(question, [wrong]), abs=0.02)
    assert together[0] > 0 > together[1]


def test_a_paraphrase_is_linked_with_a_note(club):
    chat = club.conversation()
    answer = chat.ask("which members have perished")
    assert 'Read "perished" as is deceased.' in answer.notes
    assert chat.choose(0).rows == [("Ida",)]


@pytest.mark.parametrize(
    "question", ["left-handed members", "average age of members", "total profit of members"]
)
def test_a_near_miss_is_not_answered(club, question):
    assert club.ask(question).status != "answered"


@pytest.mark.parametrize(
    "question",
    ["vip customers", "wholesale customers", "profit by product", "how many warehouses are there"],
)
def test_a_word_is_not_swallowed_by_its_neighbour(sample_shop, question):
    assert sample_shop.ask(question).status != "answered"

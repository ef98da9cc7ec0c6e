"""The quick ways of folding text, finding priors and rewriting forms agree with the plain ones."""

import re
from importlib.resources import files

import pytest

from nldb.domain.text import fold, fold_all
from nldb.logic.node import node, rewrite
from nldb.ranking.priors import _by_family, prior
from nldb.ranking.weights import trained_weights


@pytest.mark.parametrize(
    "texts",
    [
        [],
        [""],
        [" O'Neil,  J. ", "", "--", "a\tb\n", "`"],
        ["plain", "Løw-Ünd", " x ", "\udc80"],
        ["holds\0a null", "other"],
    ],
)
def test_texts_fold_together_as_they_do_alone(texts):
    assert fold_all(texts) == [fold(text) for text in texts]


@pytest.mark.parametrize(
    ("pattern", "families"),
    [
        (r"(a:x|b\(y\))", {"a": ["a:x"], "b": [r"b\(y\)"]}),
        (r"(a|b):(x|y)", {"a": ["a:(x|y)"], "b": ["b:(x|y)"]}),
        (r"a:[(|]|\w+:x", {"a": ["a:[(|]"], None: [r"\w+:x"]}),
        (r"(a:|b:)?x", {None: ["(a:|b:)?x"]}),
    ],
)
def test_a_prior_is_split_by_family(pattern, families):
    assert _by_family(pattern) == families


def test_a_prior_is_the_sum_of_the_lines_that_match():
    sheets = sorted((files("nldb.ranking") / "data" / "priors").iterdir(), key=str)
    lines = [line for sheet in sheets for line in sheet.read_text("utf-8").splitlines()]
    pairs = [line.split(" ", 1) for line in lines if line and not line.startswith("#")]
    patterns = [(float(weight), re.compile(pattern)) for weight, pattern in pairs]
    for feature in list(trained_weights())[::10]:
        assert prior(feature) == sum(w for w, pattern in patterns if pattern.fullmatch(feature))


@node
class Branch:
    name: str
    parts: tuple["Branch", ...] = ()


def test_a_rewrite_keeps_what_it_does_not_change():
    kept = Branch("kept", (Branch("leaf"),))
    tree = Branch("root", (kept, Branch("dead")))
    pruned = rewrite(tree, lambda branch: None if branch.name == "dead" else branch)
    assert pruned == Branch("root", (kept,))
    assert pruned.parts[0] is kept
    assert rewrite(tree, lambda branch: branch) is tree

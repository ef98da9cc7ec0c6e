"""Readings with a part that does no work are marked, whatever the trained weights."""

import pytest
from parses import parses

from nldb.dialogue.context import Context


@pytest.mark.parametrize(
    ("question", "feature"),
    [
        ("number of orders by status with status cancelled", "idle:groups-by-what-was-given"),
        ("price minus price of products", "idle:figure-against-itself"),
        ("most expensive product with price 20", "idle:ranks-by-what-was-given"),
    ],
)
def test_an_idle_part_is_marked(sample_shop, question, feature):
    assert any(feature in found.features for found in parses(sample_shop, question, Context()))


def test_a_plain_breakdown_has_no_idle_part(sample_shop):
    first, *_ = parses(sample_shop, "number of orders by status", Context())
    assert not [feature for feature in first.features if feature.startswith("idle:")]

"""Each change that a turn can make to the one before, whatever the trained weights."""

import pytest
from parses import cases, check


@pytest.mark.parametrize("case", cases("follow_ups.txt"), ids=str)
def test_follow_up(sample_shop, case):
    check(sample_shop, case)

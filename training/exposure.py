"""The linker is too good on the databases that it was trained on, which the ranker must allow for.

There each of its features gets a twin, which takes the extra credit and is not shipped. This is
feature augmentation, as in Daumé III's "Frustratingly Easy Domain Adaptation" (2007).
"""

from __future__ import annotations

import re
import sys
from functools import cache

from training.records import Question

SEEN = "&seen"
_OF_LINKER = re.compile(r"^linker:|(match=|passed:|&)linked(-faintly|&\w+)?$")


def mark_as_seen(question: Question) -> None:
    question.setting = question.setting | {"seen": True}
    for reading in question.readings:
        in_chart, whole = (
            [twin for feature in part for twin in _twinned(feature)]
            for part in (reading.features[: reading.in_chart], reading.features[reading.in_chart :])
        )
        reading.features, reading.in_chart = (*in_chart, *whole), len(in_chart)


@cache
def _twinned(feature: str) -> tuple[str, ...]:
    return (feature, sys.intern(feature + SEEN)) if _OF_LINKER.search(feature) else (feature,)

"""Requests for other rows of the last answer: "next 200", "previous page", "show more"."""

from __future__ import annotations

import re
from typing import NamedTuple

_REQUEST = re.compile(
    r"(?:(?:and|now|please|show|give|me|the) )*"
    r"(?:(?P<way>next|previous)(?: (?P<count>\d{1,6})(?: rows| results)?| rows| results| page)"
    r"|(?:(?P<more>\d{1,6}) )?more(?: rows| results)?)"
    r"(?: please)?"
)


class Paging(NamedTuple):
    is_forward: bool
    size: int | None


def paging_in(reply: str) -> Paging | None:
    found = _REQUEST.fullmatch(" ".join(reply.lower().replace(",", "").strip(".?! ").split()))
    if not found:
        return None
    return Paging(found["way"] != "previous", int(found["count"] or found["more"] or 0) or None)

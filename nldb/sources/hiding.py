"""Which columns get no values in a copy, because a domain file hides them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple


class Hiding(NamedTuple):
    """Names and patterns, as under `hide` and under each file's `keep`."""

    hide: Sequence[str] = ()
    keep_lists: Sequence[Sequence[str]] = ()

    def covers(self, table: str, columns: Sequence[str]) -> list[bool]:
        names = [f"{table}.{column}" for column in columns]
        own = {name.casefold() for name in (table, *names)}

        def fits(text: str, name: str) -> bool:
            if text.casefold() in own:
                return text.casefold() in (table.casefold(), name.casefold())
            pattern = name_pattern(text)
            return bool(pattern.fullmatch(table) or ("." in text and pattern.fullmatch(name)))

        return [
            any(fits(text, name) for text in self.hide)
            or not all(any(fits(text, name) for text in kept) for kept in self.keep_lists)
            for name in names
        ]


def name_pattern(text: str) -> re.Pattern[str]:
    return re.compile(".*".join(map(re.escape, re.split(r"\*+", text))), re.I | re.S)

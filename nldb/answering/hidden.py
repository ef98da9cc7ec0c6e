"""Say so when a question that is not answered names something hidden."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from nldb.answer import Answer, Status
from nldb.domain.catalog.exclusions import SECRET
from nldb.domain.text import split_identifier
from nldb.words.morphology import singular


def explain_hidden(answer: Answer, skipped: Mapping[str, str], hidden: Iterable[str]) -> Answer:
    """`skipped` is the domain's, and `hidden` has the names under a domain file's `hide`."""
    if answer.status is Status.ANSWERED:
        return answer
    unknown = " ".join(answer.question[m.start : m.end] for m in answer.marks if not m.correction)
    lost, said = _words(unknown), _words(answer.question)

    def closeness(name: str) -> tuple[bool, int]:
        own = _words(name.rpartition(".")[2])
        is_named = bool(own) and own <= said and (not lost or bool(own & lost))
        return is_named or (bool(lost) and lost <= own), len(_words(name) & said)

    advice = {
        name: f"{name} looks like a secret, so it is hidden. To show it, add"
        f" 'reveal: [{name}]' to the domain file."
        for name, why in skipped.items()
        if why == SECRET
    }
    advice |= dict.fromkeys(hidden, "A domain file hides that. To show it, take it out of 'hide'.")
    best = max(advice, key=closeness, default=None)
    if best is None or not closeness(best)[0]:
        return answer
    return replace(answer, text=f"{answer.text} {advice[best]}")


def _words(text: str) -> set[str]:
    return set(map(singular, split_identifier(text)))

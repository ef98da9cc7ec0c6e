"""A particle that turns a flag round: "off sale", "opted out", "report not in"."""

from __future__ import annotations

from dataclasses import replace

from nldb.domain.model import Attribute
from nldb.language.meanings import Has
from nldb.language.senses import Sense
from nldb.logic.form import AllOf, Field, IsTrue, Not, Present, Things
from nldb.words.morphology import lemmas

_OPPOSITE_PARTICLES = {"off": "on", "out": "in"}


def with_particle(sense: Sense, said: list[str]) -> Sense:
    """What is "off sale" is not on sale, and who has "opted out" has not opted in."""
    flag = sense.target
    if sense.terminal != "FLAG" or not isinstance(flag, Attribute):
        return sense
    if sense.meaning != Has(Things(flag.entity, (IsTrue(Field(flag)),))):
        return sense
    if said[sense.end : sense.end + 1] == ["not"] and flag.has_missing and flag.distinct_count > 1:
        # Beside a stored no, a blank may say that the matter has not come up: a report not yet due.
        unset = Not(IsTrue(Field(flag)))
        return replace(sense, doubt=(unset, AllOf((unset, Present(Field(flag))))))
    own = {lemma for word in flag.words for lemma in lemmas(word)}
    for index, word in enumerate(said):
        if _OPPOSITE_PARTICLES.get(word) in flag.words and word not in flag.words:
            beside = [*said[max(index - 1, 0) : index], *said[index + 1 : index + 3]]
            if any(own.intersection(lemmas(other)) for other in beside if other):
                return replace(sense, meaning=Has(Things(flag.entity, (Not(IsTrue(Field(flag))),))))
    return sense

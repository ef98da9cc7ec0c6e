"""Every parse of a phrase, with the priors alone, and fixtures of them.

A fixture file holds cases, separated by blank lines:

    @ name      the database, if not the shop: see test_rules.py
    [name]      the rule or edit that the case's last form must come by
    ? phrase    a turn; several in one case are a conversation
    = form      this is among its parses, and is what the next turn builds on
    ! form      this is not; a bare `!` says that no parse accounts for all the words

Forms are written as in form_notation.py.
"""

from dataclasses import dataclass, field
from pathlib import Path
from unittest.mock import patch

from form_notation import written

from nldb.answering.interpreter import Interpreter
from nldb.dialogue.context import Context, Turn
from nldb.dialogue.earlier import Earlier
from nldb.language.linker import Linker
from nldb.parsing.chart import Beam
from nldb.parsing.grammar import Rule
from nldb.ranking.weights import Weights

FIXTURES = Path(__file__).parent / "fixtures"
BEAM = Beam(
    width=10, sentence_width=30, drafts=30, margin=10, span_margin=12, sense_margin=10, work=60_000
)
WIDEST = Beam(
    width=30, sentence_width=90, drafts=90, margin=16, span_margin=18, sense_margin=14, work=400_000
)
PRIORS = Weights()


@dataclass
class Step:
    phrase: str
    wanted: list[str] = field(default_factory=list)
    unwanted: list[str] = field(default_factory=list)


@dataclass
class Case:
    database: str = "shop"
    names: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)

    def __str__(self):
        return " / ".join(step.phrase for step in self.steps)


def cases(name):
    found = []
    for block in (FIXTURES / name).read_text("utf-8").split("\n\n"):
        case = Case()
        for line in block.splitlines():
            mark, text = line[:1], line[1:].strip()
            if mark == "[":
                case.names += text.removesuffix("]").split(", ")
            elif mark == "@":
                case.database = text
            elif mark == "?":
                case.steps.append(Step(text))
            elif mark != "#":
                {"=": case.steps[-1].wanted, "!": case.steps[-1].unwanted}[mark].append(text)
        found += [case] * bool(case.steps)
    return found


class _EveryDerivation(Interpreter):
    """Keeps each derivation of a form, where the interpreter keeps just the likeliest."""

    def _candidates(self, *parts):
        for found in super()._candidates(*parts):
            self.derivations.append(found)
            yield found


def parses(database, phrase, context=None, beam=BEAM):
    """The derivations that account for every word, best first."""
    responder = database.responder
    interpreter = _EveryDerivation(responder.lexicon, PRIORS)
    interpreter.derivations = []
    earlier = Earlier(context, responder.lexicon.graph) if context and context.turns else None
    with (
        patch("nldb.answering.interpreter.beam_for", return_value=beam),
        patch.object(Linker, "links", lambda _, words: [{} for _ in words]),  # which is trained
    ):
        interpreter.interpret(phrase, responder.today, earlier)
    whole = [found for found in interpreter.derivations if not found.unexplained]
    return sorted(whole, key=lambda found: -found.score)


def means_of(found):
    """The rule actions in a derivation, and the edit that it makes."""
    names = {name.removeprefix("edit:") for name in found.whole_features if name[:5] == "edit:"}
    items = [found.tree]
    for item in items:
        items += item.children
        names.add(item.origin.action if isinstance(item.origin, Rule) else None)
    return names


def check(database, case):
    context = Context()
    for step in case.steps:
        names = set(case.names if step is case.steps[-1] else ())
        for beam in (BEAM, WIDEST):  # the widest is slow, and few phrases need it
            forms = {}
            for found in parses(database, step.phrase, context, beam):
                forms.setdefault(written(found.core), []).append(found)
            derivations = forms.get(step.wanted[0], []) if step.wanted else []
            unused = names.difference(*map(means_of, derivations))
            if not unused and all(form in forms for form in step.wanted):
                break
        report = "\n= ".join([f"? {step.phrase}", *list(forms)[:8]])
        for form in step.unwanted:
            assert form not in forms if form else not forms, report
        for form in step.wanted:
            assert form in forms, report
        assert not unused, f"? {step.phrase}\nnot by {', '.join(sorted(unused))}"
        if derivations:
            context = context.after(Turn(derivations[0].core, database.responder.rows_if_any))

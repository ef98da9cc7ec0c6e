"""Check a domain file that is given as text, as `nldb check` does one on disk."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from nldb.database import Database
from nldb.errors import DomainFileError
from nldb.mcp.results import Checked, Trimmer
from nldb.teaching.doubts import doubts_about
from nldb.teaching.examples import run_examples
from nldb.teaching.file import SECTIONS, DomainFile
from nldb.teaching.hiding import matching
from nldb.teaching.readback import open_choices, read_back
from nldb.teaching.stored import absent_values
from nldb.teaching.yamlfile import parse_yaml

_PLACE = Path("draft")


def check_draft(database: Database, text: str) -> Checked:
    """With no text, there is only what nldb is unsure of."""
    understood, mistakes, warnings = list[str](), list[str](), list[str]()
    unsure, passed = _unsure(database), 0
    try:
        if text.strip():
            draft = DomainFile(
                _PLACE, parse_yaml(text, _PLACE, error=DomainFileError).fields(SECTIONS)
            )
            warnings += _not_revealed(draft, database.file)
            with database.trying(_confined(draft, database)) as trial:
                understood += read_back(trial.file, trial.vocabulary)
                mistakes += map(str, open_choices(trial.file, trial.vocabulary))
                warnings += absent_values(trial.responder.lexicon)
                unsure = _unsure(trial)
                for example, failure in run_examples(trial):
                    passed += failure is None
                    if failure:
                        mistakes.append(
                            str(example.ask.mistake(f"'{example.ask.text()}': {failure}"))
                        )
    except DomainFileError as mistake:
        mistakes.append(str(mistake))
    trim = Trimmer()
    return Checked(
        passed=not mistakes,
        mistakes=trim.items("mistakes", [trim.text("mistakes", it) for it in mistakes]),
        warnings=trim.items("warnings", warnings),
        understood=trim.items("understood", understood),
        examples_passed=passed,
        unsure=trim.items("unsure", unsure),
        cut=trim.cut,
    )


def _confined(draft: DomainFile, database: Database) -> DomainFile:
    """The draft under the hiding that is in force, with only the `reveal` that is in force."""
    in_force, visible = database.file, database.responder.lexicon.values.survey.catalog
    known = [name.text() for names in (in_force.hidden, *in_force.keep_lists) for name in names]
    allowed = {name.casefold() for name in (*known, *database.domain.skipped)}
    # Tried on the whole catalog, a near miss or a pattern would tell of the hidden names.
    written = (*draft.names("hide"), *draft.names("keep"))
    matching((name for name in written if name.text().casefold() not in allowed), visible)
    sections = {name: node for name, node in draft.sections.items() if name != "reveal"}
    sections |= {name: node for name, node in in_force.sections.items() if name == "reveal"}
    return replace(draft, sections=sections, beside=(in_force, *in_force.beside))


def _not_revealed(draft: DomainFile, in_force: DomainFile) -> Iterator[str]:
    revealed = {name.text().casefold() for name in in_force.names("reveal")}
    for name in draft.names("reveal"):
        if name.text().casefold() not in revealed:
            yield str(name.mistake(f"a draft reveals nothing, so '{name.text()}' stays as it is."))


def _unsure(database: Database) -> list[dict[str, str]]:
    doubts = doubts_about(database.domain, database.responder.lexicon.values)
    return [doubt._asdict() for doubt in doubts]

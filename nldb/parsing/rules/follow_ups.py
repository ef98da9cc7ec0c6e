"""Turns that ask for the last figure in another way: "as a running total"."""

from __future__ import annotations

from typing import Literal

from nldb.language.wording import Wording
from nldb.parsing.drafts import Draft, Revision
from nldb.parsing.grammar import Options, rule, worded
from nldb.parsing.scene import Scene


@rule
def as_running_total(scene: Scene) -> Options[Draft]:
    return _along_periods(scene, "running")


@worded
def as_changes(scene: Scene, wording: Wording) -> Options[Draft]:
    is_growth = wording.has("percent") or "growth" in wording.own
    return _along_periods(scene, "growth" if is_growth else "change")


def _along_periods(scene: Scene, how: Literal["running", "change", "growth"]) -> Options[Draft]:
    return [(Draft(revision=Revision(along=how)), ())] if scene.follows else []

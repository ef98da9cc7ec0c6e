"""The other end of a link to a superior."""

from __future__ import annotations

from nldb.domain.model import Link, Step
from nldb.language.wording import Wording
from nldb.logic.form import Function, Related, Set, Things
from nldb.logic.sets import is_whole, relate
from nldb.parsing.drafts import Expression, Total
from nldb.parsing.grammar import Options, rule, tight, worded
from nldb.parsing.scene import Scene

_AS_ONE = ("team", "size")


def _all_below(link: Link) -> Things:
    return Things(link.child, (Related(Step(link, True), Things(link.parent)),))


@worded
def subordinates(scene: Scene, wording: Wording, link: Link) -> Options[Set]:
    return [] if wording.own[-1] in _AS_ONE else [(_all_below(link), ())]


@tight
def their_subordinates(scene: Scene, superiors: Set, link: Link) -> Options[Set]:
    return subordinates_of(scene, link, superiors)


@rule
def subordinates_of(scene: Scene, link: Link, superiors: Set) -> Options[Set]:
    if not isinstance(superiors, Things) or superiors.entity is not link.parent:
        return []
    return [] if is_whole(superiors) else [(relate((Step(link, True),), superiors), ())]


@worded
def team_size(scene: Scene, wording: Wording, link: Link) -> Options[Expression]:
    """ "The biggest team", "team size"."""
    return [(Total(Function.COUNT, _all_below(link)), ())] * (wording.own[-1] in _AS_ONE)

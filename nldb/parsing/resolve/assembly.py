"""From a draft to its logical forms, through one sequence of passes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from nldb.logic.form import Query
from nldb.parsing.drafts import Draft
from nldb.parsing.grammar import Options
from nldb.parsing.resolve.building import build_query
from nldb.parsing.resolve.columns import add_columns, match_ranking, settle_order
from nldb.parsing.resolve.contrast import split_contrast
from nldb.parsing.resolve.counting import count_the_tested
from nldb.parsing.resolve.cuts import choose_ranking, cut_for_each, find_owners
from nldb.parsing.resolve.figures import imply_figures, show_the_tested, weigh_by_quantity
from nldb.parsing.resolve.implied_tests import drop_implied_tests
from nldb.parsing.resolve.ordering import sort_and_cut
from nldb.parsing.resolve.others import leave_out_the_named
from nldb.parsing.resolve.sharing import share_rows
from nldb.parsing.resolve.tallies import count_by_tally
from nldb.parsing.resolve.timeline import add_timeline
from nldb.parsing.scene import Scene

Pass = Callable[[Scene, Any], Options[Any]]

# Each pass, and how many of its results go on to the next.
PASSES: tuple[tuple[Pass, int], ...] = (
    # From drafts to drafts
    (show_the_tested, 3),
    (count_the_tested, 3),
    (leave_out_the_named, 3),
    (choose_ranking, 3),
    (imply_figures, 3),
    (weigh_by_quantity, 3),
    (cut_for_each, 3),
    (share_rows, 3),
    (split_contrast, 3),
    (add_timeline, 3),
    # From drafts to queries
    (build_query, 9),
    (add_columns, 9),
    (sort_and_cut, 4),
    # From queries to queries
    (find_owners, 4),
    (match_ranking, 5),
    (settle_order, 5),
    (drop_implied_tests, 5),
    (count_by_tally, 6),
)


def assemble(scene: Scene, draft: Draft) -> Options[Query]:
    if draft.whole:
        return [(draft.whole, ())]
    options: Options[Any] = [] if draft.revision else [(draft, ())]
    for step, kept in PASSES:
        options = scene.best(
            [(new, before + after) for old, before in options for new, after in step(scene, old)],
            kept,
        )
    return options

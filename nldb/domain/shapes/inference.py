"""Every shape that is sought, in order. Each step looks at one entity, and may add others."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import nullcontext

from nldb.domain.inference.housekeeping import mark_housekeeping
from nldb.domain.inference.prominence import rank_tables
from nldb.domain.model import Entity, Tier
from nldb.domain.shapes.archives import join_archive
from nldb.domain.shapes.attribute_rows import find_figure_names, pivot_attributes
from nldb.domain.shapes.borrowed_labels import borrow_labels
from nldb.domain.shapes.code_tables import spell_out_codes
from nldb.domain.shapes.contests import add_outcomes
from nldb.domain.shapes.date_tables import date_by_keys
from nldb.domain.shapes.diaries import find_days
from nldb.domain.shapes.editor import Editor
from nldb.domain.shapes.grades import find_grades
from nldb.domain.shapes.grain import split_things
from nldb.domain.shapes.histories import find_span, find_status_history
from nldb.domain.shapes.hours import add_hours
from nldb.domain.shapes.json_fields import add_json_fields
from nldb.domain.shapes.levels import find_levels
from nldb.domain.shapes.lists import split_lists
from nldb.domain.shapes.marks import find_deletion_mark, find_unit_columns
from nldb.domain.shapes.milestones import add_milestones
from nldb.domain.shapes.other_names import add_other_names, name_by_event
from nldb.domain.shapes.pairings import find_pairs
from nldb.domain.shapes.partitions import join_partitions
from nldb.domain.shapes.polymorphic import split_polymorphic_keys
from nldb.domain.shapes.quantities import read_quantities
from nldb.domain.shapes.seasons import find_seasons
from nldb.domain.shapes.sentinels import blank_sentinels
from nldb.domain.shapes.shared_things import link_by_year
from nldb.domain.shapes.sheet_names import name_sheet
from nldb.domain.shapes.split_dates import date_what_is_left, join_dates
from nldb.domain.shapes.stopwatch import read_durations
from nldb.domain.shapes.superiors import link_by_full_names
from nldb.domain.shapes.surveys import name_questions
from nldb.domain.shapes.totals import find_total_rows
from nldb.domain.shapes.translations import read_translations
from nldb.domain.shapes.typed_dates import read_typed_dates
from nldb.domain.shapes.unpivot import unpivot
from nldb.domain.shapes.versions import find_versions

STEPS: tuple[Callable[[Editor, Entity], None], ...] = (
    join_partitions,
    join_archive,
    read_translations,
    spell_out_codes,
    split_polymorphic_keys,
    link_by_full_names,
    find_versions,
    date_by_keys,
    name_questions,
    find_deletion_mark,
    find_total_rows,
    read_typed_dates,
    unpivot,
    join_dates,
    link_by_year,
    split_things,
    date_what_is_left,
    add_json_fields,
    read_quantities,
    read_durations,
    add_hours,
    find_days,
    name_by_event,
    add_outcomes,
    split_lists,
    pivot_attributes,
    borrow_labels,
    find_unit_columns,
    find_figure_names,
    find_span,
    find_status_history,
    add_milestones,
    find_levels,
    find_seasons,
)
# A sum would be as wrong of a view or a log, and a seeming copy may hold another figure.
_OF_COPIES_TOO = (unpivot, find_deletion_mark, find_unit_columns, find_status_history, find_levels)
_READING_CELLS = (
    join_partitions,
    join_archive,
    read_translations,
    split_polymorphic_keys,
    link_by_full_names,
    find_versions,
    add_hours,
    read_typed_dates,
    unpivot,
    join_dates,
    link_by_year,
    date_what_is_left,
    read_quantities,
    read_durations,
    split_lists,
)


def infer_shapes(editor: Editor) -> None:
    editor.hints.declare(editor, _take_steps(editor))
    mark_housekeeping(editor.domain.entities, editor.domain.links)  # but for lists of codes
    blank_sentinels(editor)
    name_sheet(editor)
    add_other_names(editor)
    find_pairs(editor)
    find_grades(editor)
    rank_tables(editor.domain.entities, editor.domain.links)


def _take_steps(editor: Editor) -> Iterator[object]:
    for step in STEPS:
        for entity in editor.domain.entities:
            is_table = not entity.is_view or entity in editor.unions
            is_source = entity.tier is Tier.ORIGINAL and is_table
            is_sought = is_source or step in _OF_COPIES_TOO
            if is_sought and entity.row_count and editor.open_columns(entity):
                with editor.unless_refused(entity) if step in _READING_CELLS else nullcontext():
                    step(editor, entity)
        yield step

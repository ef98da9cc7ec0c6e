"""Columns whose values come in a well-known order: low, medium, high."""

from __future__ import annotations

from functools import cache

from nldb.domain.model import Attribute, Grades, Kind, Storage
from nldb.domain.shapes.editor import Editor
from nldb.domain.text import fold
from nldb.domain.values.cores import MOST_LISTED, cores
from nldb.words.store import read_lines


def find_grades(editor: Editor) -> None:
    for entity in editor.domain.entities:
        for column in entity.attributes:
            is_name = column.kind is Kind.LABEL and not entity.is_person
            is_list = column.storage is Storage.TEXT and 2 < column.distinct_count <= MOST_LISTED
            if is_list and (is_name or column.kind is Kind.CATEGORY):
                texts = (str(stored).strip() for stored in editor.commonest(column))
                column.grades = _grades_of(column, list(filter(None, texts)))


def _grades_of(column: Attribute, values: list[str]) -> Grades | None:
    called = {fold(value): fold(value) for value in values}
    called |= {value: core for core, value in cores(values)}  # "2 - High"
    scales, ungraded = _known()
    for sort, rungs in scales:
        unplaced = {value for value, core in called.items() if core not in rungs}
        is_lettered = "a" in rungs and "grade" not in column.words  # A and B may be teams
        if len(called) - len(unplaced) > 2 and unplaced <= ungraded and not is_lettered:
            placed = {v: rungs[called[fold(v)]] for v in values if fold(v) not in unplaced}
            return Grades(sort, dict(sorted(placed.items(), key=lambda pair: pair[1])))
    return None


@cache
def _known() -> tuple[list[Grades], set[str]]:
    """The scales, and the values that are on none."""
    scales, ungraded = [], set[str]()
    for line in read_lines("grades.txt"):
        sort, text = line.split(": ")
        steps = text.split(" | ")
        if sort == "ungraded":
            ungraded.update(steps)
        else:
            rungs = {value: rung for rung, same in enumerate(steps) for value in same.split("/")}
            scales.append(Grades(sort, rungs))
    return scales, ungraded

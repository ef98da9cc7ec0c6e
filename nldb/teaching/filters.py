"""A domain file's standing filters: what is asked of a table's rows in every question."""

from __future__ import annotations

from nldb.answering.responder import Responder
from nldb.domain.model import Entity
from nldb.logic.form import Things
from nldb.logic.sets import conditions_of
from nldb.teaching.definitions import read_meanings
from nldb.teaching.file import DomainFile
from nldb.teaching.naming import MistakeError, Names
from nldb.teaching.shapes import SHAPE_SETTINGS
from nldb.teaching.yamlfile import Node

Filters = dict[Entity, Node]


def filters_in(file: DomainFile, names: Names) -> Filters:
    settings = ((key, given.fields(SHAPE_SETTINGS)) for key, given in file.entries("shapes"))
    return {names.table(key): given["where"] for key, given in settings if "where" in given}


def set_filters(filters: Filters, responder: Responder) -> None:
    for entity, condition in filters.items():
        formula = f'= "{entity.table}" where {condition.text().removeprefix("=")}'
        try:
            rows = read_meanings(formula, responder)[0]
        except MistakeError as fault:
            raise condition.mistake(f"in 'where', {fault}") from None
        if not isinstance(rows, Things):
            raise condition.mistake("'where' takes a condition, such as status != 'test'.")
        entity.standing = conditions_of(rows)

"""A domain file's standing filters: what is asked of a table's rows in every question."""

from __future__ import annotations

from nldb.answering.responder import Responder
from nldb.logic.form import Things
from nldb.logic.sets import conditions_of
from nldb.teaching.definitions import Definition, Learner
from nldb.teaching.file import DomainFile
from nldb.teaching.naming import Names
from nldb.teaching.shapes import SHAPE_SETTINGS

"""A key that is called by the name of what it refers to stands for that thing, not for its id."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeVar

from nldb.domain.inference.attributes import is_key_name
from nldb.domain.model import Attribute, Kind, Step
from nldb.language.senses import Sense
from nldb.logic.form import Field, Groups, Query, Related, Thing, Things
from nldb.logic.node import rewrite, walk
from nldb.logic.sets import is_named
from nldb.parsing.scene import Scene

T = TypeVar("T")


def with_things_for_keys(scene: Scene, query: Query, senses: list[Sense]) -> Query:
    """ "By job" groups by jobs and shows their names. "By job code" keeps to the code."""
    steps = {
        sense.target: step
        for sense in senses
        if sense.tag == "reference-as-thing" and isinstance(sense.target, Attribute)
        if (step := _step_to_named(scene, sense.target))
    }
    if not steps or query.also:
        return query
    source = query.source
    keys = source.keys if type(source) is Groups else query.outputs
    within = source.best.within if source.best else ()
    things = {
        key: Thing(step.target, (*key.path, step))
        for key in (*keys, *within)
        if type(key) is Field and (step := steps.get(key.attribute))
    }
    # Anything else that is done with the key needs the key.
    rest = _without(query, things)
    things = {key: thing for key, thing in things.items() if key not in walk(rest)}
    return rewrite(query, lambda item: things.get(item, item)) if things else query


def role_features(query: Query) -> Iterator[str]:
    """ "The parts of a pump" are not the parts that are that pump."""
    source = query.source
    rows = source.members if type(source) is Groups else source
    if type(rows) is Things and not (type(source) is Groups and source.keys):
        tests = (test for test in rows.where if type(test) is Related and test.step.link.role)
        pinned = {(test.step,) for test in tests if is_named(test.things)}
        if any(type(part) is Thing and part.path in pinned for part in walk(query.outputs[:1])):
            yield "shape:role-is-the-named"


def _step_to_named(scene: Scene, key: Attribute) -> Step | None:
    """The step to what an id or a code refers to, if that has a name besides."""
    steps = scene.graph.steps_through(key)
    if len(steps) != 1 or len(steps[0].link.child_columns) > 1 or steps[0].link.fans_out:
        return None
    (theirs,), parent = steps[0].link.parent_columns, steps[0].target
    is_opaque = key.kind is Kind.IDENTIFIER or is_key_name(key.words) or theirs.words[-1] == "id"
    return steps[0] if is_opaque and parent.labels and theirs not in parent.labels else None


def _without(query: Query, keys: dict[Field, Thing]) -> Query:
    """The query, but for the places where a thing can stand as well as its key."""

    def kept(values: tuple[T, ...]) -> tuple[T, ...]:
        return tuple(value for value in values if value not in keys)

    source: Any = query.source
    if type(source) is Groups:
        source = replace(source, keys=kept(source.keys))
    if source.best:
        source = replace(source, best=replace(source.best, within=kept(source.best.within)))
    return replace(query, source=source, outputs=kept(query.outputs))

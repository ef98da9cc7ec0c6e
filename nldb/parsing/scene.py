"""What composition knows about the question at hand, beyond the parts that it is joining."""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from nldb.domain.model import Entity, Path, Step
from nldb.domain.paths import is_to_one, sideways_turns
from nldb.domain.shapes.cues import says
from nldb.language.lattice import SURE, Lattice, Scorer
from nldb.language.lexicon import Lexicon
from nldb.language.meanings import Features, Has
from nldb.language.senses import Target
from nldb.logic.form import Set
from nldb.parsing.byways import byway_features
from nldb.parsing.grammar import Options
from nldb.words.dictionary import names_person

T = TypeVar("T")
P = ParamSpec("P")


class Scene:
    def __init__(self, lattice: Lattice, lexicon: Lexicon, today: dt.date, score: Scorer) -> None:
        self.lattice, self.lexicon, self.today, self.score = lattice, lexicon, today, score
        self.graph = lexicon.graph
        self.follows = False  # whether there is an earlier question that this one may build on
        self.memory: dict[tuple[Any, ...], Any] = {}

    def is_counted(self, entity: Entity) -> bool:
        """Whether an entity is named in the plural ("orders"), not by a verb ("ordered")."""
        senses = self.lattice.senses
        return any(s.target is entity and s.tag == "entity-plural" for s in senses)

    def hint(self, target: Target) -> str:
        """How surely some word of the question points at a part of the schema."""
        strength = self.lattice.mentions.get(target, 0)
        return "sure" if strength >= SURE else "maybe" if strength >= 0.4 else "no"

    def best(self, options: Options[T], count: int = 3) -> Options[T]:
        if len(options) <= 1:
            return options
        scores = [self.score(features) for _, features in options]
        floor = max(scores) - 6
        order = sorted(range(len(options)), key=lambda index: -scores[index])
        return [options[index] for index in order[:count] if scores[index] >= floor]


def remembered(
    function: Callable[Concatenate[Scene, P], T],
) -> Callable[Concatenate[Scene, P], T]:
    """Work a function out once for each question and positional arguments."""

    @wraps(function)
    def recall(scene: Scene, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (function, *args)
        found: T | None = scene.memory.get(key)
        if found is None:
            found = scene.memory[key] = function(scene, *args, **kwargs)
        return found

    return recall


def has_namesake(scene: Scene, things: Set, wanted: Entity) -> bool:
    """What flows through a state is the river of that name, and not the state of that name."""
    names = [sense for sense in scene.lattice.senses if sense.tag == "name"]
    spans = {(s.start, s.end) for s in names if s.meaning == Has(things)}
    namesakes = (s.target for s in names if (s.start, s.end) in spans)
    return things.entity is not wanted and any(name in wanted.labels for name in namesakes)


def noted(options: Options[T], *notes: str) -> Options[T]:
    return [(meaning, features + notes) for meaning, features in options]


@remembered
def routes(scene: Scene, source: Entity, target: Entity) -> Options[Path]:
    """The likeliest paths between two entities, given what the question mentions."""
    if source is target:
        return [((), ())]
    paths = scene.graph.paths(source, target)
    return scene.best([(path, _path_features(scene, path, paths)) for path in paths], 3)


def _path_features(scene: Scene, path: Path, rivals: list[Path]) -> Features:
    steps = len(path) - sum(step.target.is_junction for step in path[:-1])
    shape = "to-one" if is_to_one(path) else "sideways" if sideways_turns(path) else "to-many"
    features = [f"path:steps={min(steps, 4)}", f"path:{shape}"]
    if len(rivals) > 1:
        features.append(f"path:rank={min(rivals.index(path), 2)}")
        features += ["path:longer"] * (len(path) - min(map(len, rivals)))
        features += _against_rivals(scene, path, rivals)
    for step in path:
        features += step_features(scene, step)
    features += byway_features(path)
    for step in path[:-1]:
        sort = "junction" if step.target.is_junction else "table"
        features.append(f"path:through-{sort}={scene.hint(step.target)}")
        if not step.target.row_count:
            features.append("path:through-empty")
    return tuple(features)


def _against_rivals(scene: Scene, path: Path, rivals: list[Path]) -> Iterator[str]:
    """What speaks for or against a path, where there are others."""
    roles = {step.link for other in rivals for step in other if step.link.role}
    hints = {scene.hint(link) for link in roles.difference(step.link for step in path)}
    if not any(step.link.role and scene.hint(step.link) != "no" for step in path):
        yield from (f"path:passes-role={hint}" for hint in sorted(hints - {"no"}))
    unsaid = (step.target for step in path[:-1] if scene.hint(step.target) == "no")
    if any(says(entity.words[-1:], "aside") for entity in unsaid):
        yield "path:through-aside"
    if any(_is_office(scene, step, path) for step in path[:-1]):
        yield "path:through-office"
    # A book's only link to people is its author, however that is called.
    is_only = sum(len(other) == 1 for other in rivals) == len(path) == 1
    if is_only and path[0].link.role and not path[0].link.is_audit:
        yield f"path:only-link&role={scene.hint(path[0].link)}"


def _is_office(scene: Scene, step: Step, path: Path) -> bool:
    """Whether it enters a junction named for a few of the people, such as a team's captains."""
    junction, ends = step.target, (path[0].source, path[-1].target)
    if len(path) != 2 or not junction.is_junction or scene.hint(junction) != "no":
        return False
    siblings = (s.target for s in scene.graph.steps_from(ends[0]) if s.target.is_junction)
    fuller = (other for other in siblings if other.row_count > junction.row_count)
    is_own_word = all(junction.words[-1] not in end.words for end in ends)
    if not (is_own_word and names_person(junction.words[-1])):
        return False
    return any(s.target is ends[1] for other in fuller for s in scene.graph.steps_from(other))


def step_features(scene: Scene, step: Step) -> list[str]:
    features = [] if step.link.declared else ["path:guessed"]
    if step.link.preferred:
        features.append("path:preferred")
    elif role := scene.lexicon.words_of[step.link]:
        as_table = set(role) <= set(step.link.child.words)
        features.append(f"path:{'table-' * as_table}role={scene.hint(step.link)}")
    return features


@remembered
def loops(scene: Scene, entity: Entity) -> Options[Path]:
    """Ways from a row to many others of its own entity, such as from a manager to their staff."""
    found: Options[Path] = []
    for down in scene.graph.steps_from(entity):
        if not down.up and down.target is entity:
            found.append(((down,), ("path:loop", *step_features(scene, down))))
        elif not down.up and scene.hint(down.target) != "no":
            found += [
                ((down, up), ("path:loop", *step_features(scene, down), *step_features(scene, up)))
                for up in scene.graph.steps_from(down.target)
                if up.up and up.target is entity and up.link is not down.link
            ]
    return found

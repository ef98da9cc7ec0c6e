"""Every plausible sense of every span of a question, scored in the light of the others."""

from __future__ import annotations

import datetime as dt
import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from nldb.domain.model import Attribute, Entity, Tier
from nldb.language.annotators.activities import heeding_endings
from nldb.language.annotators.any_rows import any_row_senses
from nldb.language.annotators.confirming import confirm
from nldb.language.annotators.constructions import with_constructions
from nldb.language.annotators.conventions import code_senses
from nldb.language.annotators.degrees import degree_senses
from nldb.language.annotators.either_or import with_choices
from nldb.language.annotators.families import PIECED, Families
from nldb.language.annotators.flagged_kinds import with_flagged_kinds
from nldb.language.annotators.free_text import text_senses
from nldb.language.annotators.function_words import function_senses
from nldb.language.annotators.grades import with_grades
from nldb.language.annotators.identifiers import identifier_senses
from nldb.language.annotators.implied import implied_senses, without_loose_periods
from nldb.language.annotators.kinds import kind_senses
from nldb.language.annotators.linked import Links
from nldb.language.annotators.money_rivals import without_money_as_things
from nldb.language.annotators.names import name_senses, taught_senses
from nldb.language.annotators.parties import with_parties
from nldb.language.annotators.quantities import number_senses
from nldb.language.annotators.question_words import with_question_words
from nldb.language.annotators.regions import with_regions
from nldb.language.annotators.series import figure_senses, without_foreign_periods
from nldb.language.annotators.sheets import sheet_senses
from nldb.language.annotators.slots import in_any_slot
from nldb.language.annotators.trees import rolled_up
from nldb.language.annotators.value_synonyms import synonym_senses
from nldb.language.annotators.values import value_senses
from nldb.language.context_features import Surroundings
from nldb.language.copies import without_copies
from nldb.language.events import state_dates
from nldb.language.lexicon import Lexicon
from nldb.language.meanings import Degree, Features
from nldb.language.senses import Sense, Target, Weight, Word, entity_of
from nldb.language.spelling import read_words
from nldb.language.timing import with_times
from nldb.language.tokens import tokenize
from nldb.language.value_columns import heeding_columns, note_sole_senses
from nldb.language.vocabulary import function_phrases

SENSES_KEPT = 5  # for one terminal over one span
ENTITIES_TRIED = 14
SURE = 0.7  # the strength from which a sense counts as a mention

Scorer = Callable[[Iterable[str]], float]


@dataclass
class Lattice:
    question: str
    words: list[Word]
    senses: list[Sense]  # those worth parsing
    covering: list[list[Sense]]  # for each word, every sense over it, however unlikely
    skips: list[Features]  # for passing over each word
    mentions: dict[Target, float]  # how surely each part of the schema is spoken of
    links: Links
    state_dates: frozenset[Attribute] = frozenset()  # when rows entered the states spoken of

    def says(self, *words: str) -> bool:
        """For how a whole turn stands to the one before. A rule has its own `Wording`."""
        return any(word.text in words for word in self.words)


def build_lattice(
    question: str,
    lexicon: Lexicon,
    today: dt.date,
    score: Scorer,
    margin: float,
    pointing: Callable[[list[Word], list[Sense]], list[Sense]] | None = None,
    topic: tuple[Entity, ...] = (),
) -> Lattice:
    """Senses over `margin` off the best path are dropped.

    In a conversation, `pointing` adds the senses of pronouns, and `topic` holds the entities of
    the last question, the main one first.
    """
    words = read_words(tokenize(question), lexicon)
    named = name_senses(words, lexicon) + value_senses(words, question, lexicon)
    named += list(identifier_senses(words, named, lexicon))
    named += list(synonym_senses(words, named, lexicon))
    note_sole_senses(named, words)
    named += [*code_senses(words, named, lexicon), *any_row_senses(words, named, lexicon.domain)]
    links = Links(words, lexicon)
    named += list(links.senses(named))
    confirm(named, links)
    named = rolled_up(heeding_columns(without_copies(named, words), words), lexicon)
    named = with_grades(words, with_regions(words, named, lexicon), lexicon)
    named = with_flagged_kinds(words, _heeding_values(named, lexicon))
    named += [*figure_senses(named)]
    named += [*kind_senses(words, named, lexicon.graph), *taught_senses(words, lexicon)]
    families = Families(words, named, lexicon)
    named = in_any_slot(families.heeded(named), words) + families.senses
    closed = [*function_senses(words), *degree_senses(words, lexicon.adjectives)]
    closed += number_senses(words, today, lexicon.domain.fiscal_start_month)
    named = _heeding_all_time(named, closed)
    pointed = pointing(words, named) if pointing else []
    mentions = _mentions(named + pointed)
    nearby = _nearby_entities(
        {**links.of_question, **dict.fromkeys(topic, 0.6), **mentions}, lexicon
    )
    named += families.heeded(implied_senses(words, closed, nearby, lexicon, today))
    named += sheet_senses(words, named + closed, nearby, lexicon)
    named = without_copies(with_question_words(words, named, nearby), words)
    named = with_choices(words, with_parties(words, named, nearby, lexicon))
    named = without_loose_periods(without_money_as_things(named, words), words)
    named = without_foreign_periods(named, lexicon.graph)
    named, closed = with_constructions(words, named, closed, nearby, lexicon, today)
    named, closed = with_times(words, named, closed, nearby, lexicon, today)
    named = heeding_endings(words, named, closed)
    for date in (date for sense in named for date in sense.entered_on):
        mentions[date] = max(mentions.get(date, 0), SURE)
    after_column = {s.end for s in named if s.terminal == "ATTRIBUTE" and s.strength >= SURE}
    closed += text_senses(words, question, after_column)
    closed = [sense for sense in closed if sense.terminal not in ("GRAIN", "PERIODIC")]
    Surroundings(words, named + pointed, closed, lexicon).describe(
        named + [s for s in closed if s.terminal in ("DATE", "NUMBER")]
    )
    for sense in named if topic else ():
        if sense.target:
            entity = entity_of(sense.target)
            place = "main" if entity is topic[0] else "part" if entity in topic else "no"
            sense.features += (f"topic:{place}", f"topic:{place}&{sense.terminal}")
            sense.features += (f"period:topic={place}",) * (sense.tag == "period")
    candidates = _heeding_taught(named + closed + pointed, lexicon)
    links.describe(candidates)
    covering: list[list[Sense]] = [[] for _ in words]
    for sense in candidates:
        sense.score = score(sense.features)
        for senses in covering[sense.start : sense.end]:
            senses.append(sense)
    skips = [_skip_features(index, words, senses) for index, senses in enumerate(covering)]
    kept = _prune(candidates, [score(features) for features in skips], margin)
    return Lattice(question, words, kept, covering, skips, mentions, links, state_dates(kept))


def _heeding_values(senses: list[Sense], lexicon: Lexicon) -> list[Sense]:
    """Where some rooms are stored as suites, "suites" is no mere other word for rooms."""
    kinds = defaultdict(set)
    for sense in senses:
        if sense.terminal == "VALUE" and sense.strength >= 0.85 and sense.target:
            owner = entity_of(sense.target)
            children = [step.target for step in lexicon.graph.steps_from(owner) if not step.up]
            kinds[sense.start, sense.end].update([owner, *children])

    def is_outdone(sense: Sense) -> bool:
        owners = kinds.get((sense.start, sense.end))
        if sense.terminal != "ENTITY" or not owners:
            return False
        return sense.strength < 0.5 or (sense.strength < 0.8 and sense.target in owners)

    return [sense for sense in senses if not is_outdone(sense)]


def _heeding_all_time(named: list[Sense], closed: list[Sense]) -> list[Sense]:
    """The "time" of "all time" is no loose name for a date."""
    ends = {s.end for s in closed if s.terminal == "_ALL_TIME" and s.end - s.start > 1}
    return [sense for sense in named if sense.end not in ends or sense.strength >= 0.9]


def _heeding_taught(senses: list[Sense], lexicon: Lexicon) -> list[Sense]:
    """An owner's definition of a phrase comes before whatever else its words could mean."""
    if not lexicon.taught and not lexicon.adjectives:
        return senses
    verbs = {(s.start, s.end, s.target) for s in senses if s.terminal == "VERB"}
    senses = [s for s in senses if s.terminal != "ROLE" or (s.start, s.end, s.target) not in verbs]
    spans = {(sense.start, sense.end) for sense in senses if _is_binding(sense, lexicon)}

    def yields(sense: Sense, start: int, end: int) -> bool:
        if sense.end <= start or end <= sense.start:
            return False
        if (sense.start, sense.end) == (start, end):
            return "taught" not in sense.features and sense.tag != "graded"
        is_longer = sense.start < start or end < sense.end
        return not (is_longer and sense.strength >= 0.9)

    return [sense for sense in senses if not any(yields(sense, *span) for span in spans)]


def _is_binding(sense: Sense, lexicon: Lexicon) -> bool:
    """Verbs, and adjectives or values of one word, are too often also words for other things."""
    is_long = sense.end - sense.start > 1
    if "taught" in sense.features:
        return sense.terminal in ("ENTITY", "ATTRIBUTE", "FIGURE", "FLAG") or (
            is_long and sense.terminal != "VERB"
        )
    degree = getattr(sense.meaning, "degree", sense.meaning)
    return is_long and isinstance(degree, Degree) and degree.adjective in lexicon.adjectives


def _mentions(senses: list[Sense]) -> dict[Target, float]:
    mentions: dict[Target, float] = {}
    for sense in senses:
        if sense.target and sense.terminal != "VALUE":
            mentions[sense.target] = max(mentions.get(sense.target, 0), sense.strength)
        elif sense.target:
            entity = entity_of(sense.target)
            mentions[entity] = max(mentions.get(entity, 0), sense.strength / 2)
    return mentions


def _nearby_entities(mentions: dict[Target, float], lexicon: Lexicon) -> list[Entity]:
    entities = lexicon.domain.entities
    if len(entities) <= ENTITIES_TRIED:
        return list(entities)
    interest: dict[Entity, float] = defaultdict(float)
    for target, strength in mentions.items():
        entity = entity_of(target)
        strength *= 1 if target is entity else 0.5
        interest[entity] = max(interest[entity], strength)
        for step in lexicon.graph.steps_from(entity) if strength >= 0.5 else ():
            interest[step.target] = max(interest[step.target], strength * 0.45)

    def promise(entity: Entity) -> float:
        is_idle = entity.tier is not Tier.ORIGINAL and entity not in mentions
        return interest.get(entity, 0) * (0.4 if is_idle else 1) + 0.2 * entity.prominence

    return sorted(entities, key=promise, reverse=True)[:ENTITIES_TRIED]


def _skip_features(index: int, words: list[Word], senses: list[Sense]) -> Features:
    word = words[index]
    if word.is_glue or word.text in function_phrases() or word.weight is Weight.OPERATOR:
        features = [f"skip:{word.text}" if word.text in function_phrases() else "skip:glue"]
        if not word.is_glue:
            features.append("skip:operator")
    else:
        features = [f"skip:{word.weight}"]
        if word.weight is Weight.CONTENT:
            features.append(f"skip:part={word.part}")
            if index and not word.token.text.islower():
                features.append("skip:capital")
    following = words[index + 1] if index + 1 < len(words) else word
    if following.token.quoted and any(sense.terminal == "MATCH" for sense in senses):
        features.append("skip:MATCH-before-text")
    features += dict.fromkeys(f"skip:{s.tag}" for s in senses if s.terminal == "PREVIOUS")
    features += ["skip:pieced"] * any(PIECED in sense.features for sense in senses)
    best: dict[str, float] = {}
    for sense in senses:
        if sense.terminal in _TELLING:
            best[sense.terminal] = max(best.get(sense.terminal, 0), sense.strength)
    for terminal, strength in best.items():
        if strength >= 0.5:
            level = "sure" if strength >= 0.95 else "likely" if strength >= SURE else "maybe"
            features.append(f"skip:{terminal}={level}{'-glue' * word.is_glue}")
    return tuple(features)


_TELLING = frozenset(
    {"ENTITY", "ATTRIBUTE", "VALUE", "ROLE", "FLAG", "NUMBER", "DATE", "ORDINAL", "FIGURE", "VERB"}
    | {
        "SUPERLATIVE",
        "COMPARATOR",
        "_NOT",
        "_UN",
        "FUNCTION",
        "DIRECTION",
        "_DETAILS",
        "_SAME",
        "_OR",
    }
)


def _prune(senses: list[Sense], skip_scores: list[float], margin: float) -> list[Sense]:
    """Keep the senses that lie on a good enough path through the lattice (forward-backward)."""
    edges = [(index, index + 1, score) for index, score in enumerate(skip_scores)]
    edges += [(sense.start, sense.end, sense.score) for sense in senses]
    edges.sort()
    before = [0.0] + [-math.inf] * len(skip_scores)
    after = before[::-1]
    for start, end, score in edges:
        before[end] = max(before[end], before[start] + score)
    for start, end, score in reversed(edges):
        after[start] = max(after[start], after[end] + score)
    cells: dict[tuple[int, int, str], dict[object, Sense]] = defaultdict(dict)
    for sense in sorted(senses, key=lambda sense: -sense.score):
        # A function word earns most of its score in the rule that takes it.
        slack = margin if sense.target else margin + 2
        if before[sense.start] + sense.score + after[sense.end] >= after[0] - slack:
            cell = cells[sense.start, sense.end, sense.terminal]
            if len(cell) < SENSES_KEPT:
                cell.setdefault(sense.meaning, sense)
    return [sense for cell in cells.values() for sense in cell.values()]

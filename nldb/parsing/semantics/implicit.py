"""What a question leaves unsaid: the attribute behind "oldest", "over $20" or "last year"."""

from __future__ import annotations

from nldb.domain.inference.audit import is_idle
from nldb.domain.model import Attribute, Entity, Kind, Storage, Tier
from nldb.domain.paths import is_to_one
from nldb.domain.shapes.parties import is_party
from nldb.domain.values.index import fold
from nldb.language.asked_wordings import asked_words
from nldb.language.dates import Range, Recurring
from nldb.language.meanings import Degree, Quantity, Term, Text, When
from nldb.language.measures import (
    PLAIN_ADJECTIVES,
    is_headcount,
    is_line_worth,
    is_money,
    is_trade,
    main_sums,
    main_takings,
    measures_in,
    money_of,
    scale_attributes,
    sort_of,
)
from nldb.language.vocabulary import word_class
from nldb.language.wording import cue_phrases
from nldb.logic.form import Elapsed, Field, Grain, Literal, Thing, Things
from nldb.parsing.drafts import (
    Between,
    Both,
    Comparison,
    Either,
    Negated,
    Norm,
    Operand,
    Pattern,
    Predicate,
)
from nldb.parsing.grammar import Options
from nldb.parsing.scene import Scene, noted, remembered, routes
from nldb.parsing.semantics.times_of_day import holds_times, is_hour
from nldb.words.morphology import lemmas
from nldb.words.units import DATE_UNITS

NEIGHBOURS_TRIED = 12
OUT_OF_RANGE = "guess:out-of-range"
_OF_SIZE = ("large", "big", "small")


def _term(attribute: Attribute) -> Term:
    return Term(Things(attribute.entity), Field(attribute))


def _telling(scene: Scene, entity: Entity) -> list[Attribute]:
    """The columns that a question may mean without naming them."""
    return [a for a in entity.attributes if not is_idle(a) or scene.hint(a) != "no"]


@remembered
def neighbours(scene: Scene, entity: Entity, steps: int) -> list[tuple[Entity, str]]:
    """An entity and those within a few steps, each with how it stands to the first."""
    found = [(entity, "own")]
    for other, distance in scene.graph.distances(entity).items():
        if distance > steps or len(found) > NEIGHBOURS_TRIED:
            break
        is_copy = other.tier is not Tier.ORIGINAL and scene.hint(other) != "sure"
        if distance and not is_copy and (paths := routes(scene, entity, other)):
            found.append((other, "parent" if is_to_one(paths[0][0]) else "child"))
    return found


@remembered
def main_measures(scene: Scene, entity: Entity) -> Options[Term]:
    """What "the average invoice" or "the largest order" is measured by."""
    options: Options[Term] = []
    for other, standing in neighbours(scene, entity, 1):
        for value, how in money_of(other, scene.lexicon):
            is_minor = how == "price" or (how == "other-amount" and bool(main_sums(other)))
            if standing == "own" or (standing == "child" and not is_minor):
                term = Term(Things(other), value, adds_up=standing == "child")
                is_main = (other, value) in main_takings(scene.lexicon)
                is_lines = term.adds_up and is_line_worth(other, how) and not main_sums(entity)
                options.append(
                    (
                        term,
                        (
                            f"measure:{standing}-{how}",
                            f"measure:{standing}-{how}&{is_trade(other)}",
                            *["measure:its-lines"] * (is_trade(entity) and is_lines),
                            *["measure:custom"] * (is_party(entity) and is_main),
                        ),
                    )
                )
    measures = [a for a in _telling(scene, entity) if a.kind is Kind.MEASURE]
    is_attendance = entity.words[-1] in word_class("headcount")
    for attribute in measures:
        features = (
            f"measure:among={min(len(measures), 3)}",
            f"measure:money={is_money(attribute)}",
            f"measure:hint={scene.hint(attribute)}",
            *["measure:as-called"] * (is_headcount(attribute) and is_attendance),
            *["measure:total"] * ("total" in attribute.words[:-1]),
        )
        options.append((_term(attribute), features))
    return scene.best(options, 3)


@remembered
def graded_by(scene: Scene, degree: Degree, entity: Entity) -> Options[Term]:
    """The attributes by which things can be more or less of an adjective."""
    options: Options[Term] = []
    # A family is large by its members, whatever it has paid.
    is_body = entity.words[-1] in asked_words("bodies") and degree.adjective in _OF_SIZE
    for other, standing in neighbours(scene, entity, 0 if is_body else 1):
        for attribute, place, _ in scale_attributes(degree.adjective, other):
            if is_idle(attribute) and scene.hint(attribute) != "sure" and not attribute.scales:
                continue
            if _is_coarser(attribute) and scene.hint(attribute) != "sure":
                continue
            is_age = bool({"age", *word_class("birth")}.intersection(attribute.words))
            beside_age = entity.is_person and degree.adjective in ("old", "young") and not is_age
            if beside_age and degree.adjective == "young":
                continue
            features = (
                *["graded:person-not-age"] * beside_age,
                f"graded:{standing}",
                f"graded:rank={min(place, 3)}",
                f"graded:hint={scene.hint(attribute)}",
                f"graded:kind={attribute.kind}",
                *_unasked_ending(scene, attribute),
                *["graded:total"] * ("total" in attribute.words[:-1]),
                *["graded:default-date"] * (attribute is other.default_date),
            )
            options.append((_term(attribute), features))
    if degree.adjective in ("long", "short") and entity.is_person and entity.default_date:
        options.append((_term(entity.default_date), ("graded:tenure",)))
    if degree.adjective in PLAIN_ADJECTIVES:
        measures = [m for m in main_measures(scene, entity) if not (is_body and m[0].adds_up)]
        options += noted(measures, f"graded:plain={degree.adjective}")
    elif not options and degree.adjective not in cue_phrases("of time"):
        options += noted(main_measures(scene, entity), "graded:unknown")
    return scene.best(options, 3)


def _is_coarser(year: Attribute) -> bool:
    """Many rows share a year or a season, so the latest of them is told by its date."""
    date = year.entity.default_date
    if year.kind is not Kind.YEAR or year.words not in (("year",), ("season",)) or date is None:
        return False
    is_alike = abs((date.low or 0) - (year.low or 0)) + abs((date.high or 0) - (year.high or 0)) < 3
    return date.kind is Kind.DATE and not date.has_missing and is_alike  # not so a car's year


@remembered
def dates_of(scene: Scene, entity: Entity) -> Options[Term]:
    options: Options[Term] = []
    has_own = any(attribute.is_temporal for attribute in _telling(scene, entity))
    for other, standing in neighbours(scene, entity, 1 if has_own else 3):
        for attribute in _telling(scene, other):
            overruled = other.is_date_taught and attribute is not other.default_date
            if attribute.is_temporal and not (overruled and scene.hint(attribute) == "no"):
                features = (
                    f"dated:{standing}&own={has_own}",
                    f"dated:default={attribute is other.default_date}",
                    f"dated:hint={scene.hint(attribute)}",
                    f"dated:{sort_of(other, scene.lexicon)}&hint={scene.hint(attribute)}",
                    *_unasked_ending(scene, attribute),
                    *[f"dated:occasion&{standing}"] * _is_when_held(attribute),
                    *["dated:stamp"] * (attribute.words[0] in word_class("stamp")),
                    *["dated:of-a-state"] * (attribute in scene.lattice.state_dates),
                    *["dated:child-spoken-of"]
                    * (standing == "child" and scene.hint(other) != "no"),
                    f"dated:entity={scene.hint(other)}",
                    f"dated:steps={scene.graph.distances(entity)[other]}",
                )
                options.append((_term(attribute), features))
    return scene.best(options, 4)


@remembered
def _clocks_of(scene: Scene, entity: Entity, grain: Grain) -> Options[Term]:
    """What tells the time of day: a timestamp, or a column of hours or of times."""
    options = [
        (term, features)
        for term, features in dates_of(scene, entity)
        if type(term.value) is Field and term.value.attribute.has_time
    ]
    for other, standing in neighbours(scene, entity, 1):
        hours = [a for a in other.attributes if is_hour(a) and grain is Grain.HOUR]
        named = (a for a in other.attributes if not word_class("clock").isdisjoint(a.words))
        times = [a for a in named if holds_times(scene, a)]
        # An hour that is worked out from the only times says what they do.
        for place, column in enumerate(hours if hours and len(times) < 2 else times):
            features = (
                f"dated:{standing}&own={standing == 'own' or bool(options)}",
                f"dated:default={not place}",
                f"dated:hint={scene.hint(column)}",
                f"dated:steps={scene.graph.distances(entity)[other]}",
            )
            options.append((_term(column), features))
    return scene.best(options, 3)


@remembered
def _years_of(scene: Scene, entity: Entity) -> Options[Term]:
    """Where something is held once a year, the year is its name for all that belongs to it."""
    options = dates_of(scene, entity)
    annual = [
        date
        for other, _ in neighbours(scene, entity, 1)
        if (date := other.default_date) and _is_when_held(date)
        if 1 < other.row_count <= (date.high or 0) - (date.low or 0) + 1
    ]
    dates = (term.value.attribute for term, _ in options if type(term.value) is Field)
    if not annual or any(scene.hint(date) == "sure" for date in dates):
        return options  # "tickets bought in 2024"
    editions = [_term(date) for date in annual]
    return [(term, (*f, *["dated:annual-occasion"] * (term in editions))) for term, f in options]


def _is_when_held(date: Attribute) -> bool:
    """The 2024 season is the one that began in 2024, whenever its tickets were sold."""
    return date is date.entity.default_date and date.entity.words[-1] in word_class("occasion")


def _unasked_ending(scene: Scene, date: Attribute) -> list[str]:
    """When a thing came to its end is seldom meant where no word speaks of that."""
    is_ending = any(cue_phrases("ending").intersection(lemmas(word)) for word in date.words)
    return ["dated:ending"] * (is_ending and date.has_missing and scene.hint(date) == "no")


def tested_by(scene: Scene, test: Predicate, entity: Entity) -> Options[Term]:
    """The attributes that a test may be about, when it names none."""
    match test:
        case Negated():
            return tested_by(scene, test.predicate, entity)
        case Both() | Either():
            return tested_by(scene, test.first, entity)
        case Pattern():
            return _texts(scene, test.text, entity)
        case Between():
            return _quantities(scene, test.high, entity, "range")
        case Comparison(operand=When(Recurring(Grain.HOUR | Grain.MINUTE as grain))):
            return _clocks_of(scene, entity, grain)
        case Comparison(operand=When(Range(grain=Grain.YEAR))):
            return _years_of(scene, entity)
        case Comparison(operand=When()):
            return dates_of(scene, entity)
        case Comparison(operand=Text(text)):
            return _texts(scene, text, entity)
        case Comparison(operand=Norm(measure=Term() as measure)):
            return [(measure, ())]
        case Comparison(comparator, operand):
            degree = comparator.degree
            if isinstance(operand, Quantity):
                options = _quantities(scene, operand, entity, "order" if degree else "equal")
                if not degree or not degree.adjective:
                    return options
                return graded_by(scene, degree, entity) + noted(options, "guess:off-scale")
            options = graded_by(scene, degree, entity) if degree else []
            return [
                (term, (*features, *[OUT_OF_RANGE] * _are_apart(term, operand)))
                for term, features in options
            ]
    return []


def _are_apart(term: Term, limit: Operand) -> bool:
    """A number of tries, from 1 to 3, is hardly what is held against a pass mark of 50."""
    if not isinstance(limit, Term) or type(limit.value) is not Field or term.adds_up:
        return False
    if type(term.value) is not Field or term.value.attribute.kind is not Kind.MEASURE:
        return False
    one, other = term.value.attribute, limit.value.attribute
    if one.low is None or one.high is None or other.low is None or other.high is None:
        return False
    return one.unit == other.unit and (one.high < other.low or other.high < one.low)


def _quantities(scene: Scene, quantity: Quantity, entity: Entity, how: str) -> Options[Term]:
    unit = quantity.unit
    options: Options[Term] = []
    if how != "equal":
        options += _ages(scene, quantity, entity)
    for other, standing in neighbours(scene, entity, 1):
        for attribute in _telling(scene, other):
            if not attribute.is_numeric or attribute.kind in (Kind.FLAG, Kind.DATE, Kind.YEAR):
                continue
            hint = scene.hint(attribute)
            if attribute.kind is Kind.IDENTIFIER and (how != "equal" or hint != "sure"):
                continue
            is_rate = attribute.words[-1] == "rate" and 1 < (attribute.high or 0) <= 100
            if unit and (measures_in(attribute, unit) or (is_rate and unit.name == "percent")):
                fit = "unit"
            elif unit and unit.dimension.startswith("money") and is_money(attribute):
                fit = "money"
            elif unit and unit.name == "year" and "age" in attribute.words:
                fit = "unit"
            elif standing == "own" or hint != "no":
                fit = (
                    "stray-unit" if unit else "age" if "age" in attribute.words else attribute.kind
                )
            else:
                continue
            features = (f"guess:{how}&{fit}", f"guess:{standing}", f"guess:hint={hint}")
            options.append((_term(attribute), features))
    if how != "equal" and (not unit or unit.dimension.startswith("money")):
        options += noted(main_measures(scene, entity), f"guess:main&unit={bool(unit)}")
    return scene.best(options, 4)


def _ages(scene: Scene, quantity: Quantity, entity: Entity) -> Options[Term]:
    """ "Under 25" of a person, or "over 8 years" of anything with a date."""
    unit = quantity.unit
    if unit and unit.name in DATE_UNITS:
        return noted(dates_of(scene, entity)[:2], "guess:time-since")
    return [
        (Term(Things(entity), Elapsed("year", Field(a), Literal(scene.today))), ("guess:age",))
        for a in entity.attributes
        if a.kind is Kind.DATE and word_class("birth").intersection(a.words)
        if not unit and 0 < quantity.number < 120
    ]


def _texts(scene: Scene, text: str, entity: Entity) -> Options[Term]:
    holding = {hit.attribute for hit in scene.lexicon.values.containing(fold(text))}
    options: Options[Term] = []
    if entity.labels:
        stored = not holding.isdisjoint(entity.labels)
        options.append((Term(Things(entity), Thing(entity)), (f"guess:label&stored={stored}",)))
    for attribute in entity.attributes:
        if attribute in holding and attribute not in entity.labels:
            options.append((_term(attribute), (f"guess:text&hint={scene.hint(attribute)}",)))
    return scene.best(options, 3)


@remembered
def has_order(scene: Scene, attribute: Attribute) -> bool:
    """Names have no highest, unless they hold figures, as "3:45" does."""
    if attribute.storage is not Storage.TEXT or attribute.grades:
        return True
    examples = scene.lexicon.values.examples(attribute, 3)
    return not examples or any(character.isdigit() for text in examples for character in text)

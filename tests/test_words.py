import random
import string
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from nldb.words.concepts import Scale, aliases, expansions, scales
from nldb.words.dictionary import (
    can_be,
    frequency,
    is_proper,
    is_word,
    names_person,
    names_place,
    part_of_speech,
)
from nldb.words.kinship import Relation, cosine, relatives, vector
from nldb.words.morphology import (
    Degree,
    degree,
    is_participle,
    is_plural,
    lemmas,
    plural,
    singular,
)
from nldb.words.store import look_up, read_lines, read_rules
from nldb.words.units import Unit, unit_named


def pairs(text):
    return [tuple(pair.strip().split("/")) for pair in text.split(",")]


@pytest.mark.parametrize(
    ("word", "lemma"),
    pairs(
        "shelves/shelf, taught/teach, sales/sale, status/status, series/series, was/be, has/have,"
        "hoped/hope, hopped/hop, cancelled/cancel, movies/movie, building/building, seed/seed,"
        "texas/texas, americans/american, custs/cust, defragged/defrag, tokenizing/tokenize"
    ),
)
def test_best_lemma(word, lemma):
    assert lemmas(word)[0] == lemma


def test_every_lemma_is_given():
    assert lemmas("people") == ("people", "person")
    assert set(lemmas("lives")) == {"life", "live"}
    assert lemmas("rating") == ("rating", "rate")


@pytest.mark.parametrize(
    ("one", "many"),
    pairs(
        "city/cities, person/people, child/children, chairman/chairmen, human/humans, base/bases,"
        "status/statuses, analysis/analyses, quiz/quizzes, hero/heroes, photo/photos, sku/skus,"
        "order item/order items, date of birth/dates of birth, orderstatus/orderstatuses,"
        "salesperson/salespeople, invoiceline/invoicelines, syringe/syringes, dive/dives"
    ),
)
def test_number(one, many):
    assert (singular(many), singular(one)) == (one, one)
    assert (plural(one), plural(many)) == (many, many)
    assert is_plural(many)
    assert not is_plural(one)


@pytest.mark.parametrize("noun", ["staff", "series", "news", "data", "aircraft", "headquarters"])
def test_nouns_that_do_not_inflect(noun):
    assert singular(noun) == plural(noun) == noun


def test_participles():
    assert all(map(is_participle, ["shipped", "born", "wrote", "written", "cut", "defragged"]))
    assert not any(map(is_participle, ["ship", "shipping", "speed", "seed", "red", "hundred"]))


def test_degrees():
    assert degree("heaviest") == ("heavy", Degree.SUPERLATIVE)
    assert degree("better") == ("good", Degree.COMPARATIVE)
    assert degree("bigger") == ("big", Degree.COMPARATIVE)
    assert degree("latest") == ("late", Degree.SUPERLATIVE)
    nouns = ["number", "player", "interest", "forest", "owner", "customer", "gamer", "old"]
    assert not any(map(degree, nouns))


def test_words_are_told_from_typos_and_abbreviations():
    assert all(map(is_word, ["the", "whose", "customers", "colour", "login", "taught", "monday"]))
    assert not any(map(is_word, ["custmers", "avrage", "totl", "recieve", "iceland", ""]))
    assert not any(map(is_word, ["qty", "dept", "cust", "ord", "emp", "amt", "avg"]))


def test_names():
    assert all(map(is_proper, ["iceland", "harrington", "alice"]))
    assert not any(map(is_proper, ["customer", "monday", "custmers"]))


def test_frequency():
    assert frequency("the") > frequency("salary") > frequency("remuneration") > 0
    assert frequency("custmers") == 0


def test_parts_of_speech():
    words = ["salary", "earns", "cheap", "quickly", "in", "custmers"]
    assert list(map(part_of_speech, words)) == ["noun", "verb", "adjective", "adverb", None, None]
    assert can_be("order", "verb")
    assert not can_be("salary", "verb")


def test_people_and_places():
    assert all(map(names_person, ["employee", "pilots", "customer", "user", "sales rep"]))
    assert not any(map(names_person, ["invoice", "server", "city", "great"]))
    assert all(map(names_place, ["city", "countries", "airport", "stadium", "billing address"]))
    assert not any(map(names_place, ["invoice", "pilot", "price"]))


@pytest.mark.parametrize(
    ("word", "other", "relation"),
    pairs(
        "enrol/enrolment/derived, teach/teacher/derived, born/birth/derived, high/height/derived,"
        "payment/pay/derived, colour/color/derived, staff/employee/listed, earn/salary/implied,"
        "family name/surname/listed, live/city/implied, expensive/price/implied,"
        "couch/sofa/synonym, novelist/writer/listed, violinist/musician/broader,"
        "musician/violinist/narrower, winner/loser/opposite, buy/sell/opposite"
    ),
)
def test_relatives(word, other, relation):
    assert relatives(word)[other] == Relation(relation)


def test_words_that_must_stay_apart():
    apart = pairs("age/wage, salary/earn, employer/employee, first name/last name, city/country")
    for word, other in apart:
        assert relatives(word).get(other, Relation.OPPOSITE) == Relation.OPPOSITE


def test_vectors():
    salary, wage, river = vector("salary"), vector("wage"), vector("river")
    assert cosine(salary, salary) == 1
    assert cosine(salary, wage) > 0.5 > 0.2 > cosine(salary, river)
    assert vector("custmers") is None


def test_scales():
    assert scales("old")[0] == Scale("age", rising=True)
    assert Scale("birth", rising=False) in scales("old")
    assert scales("cheap")[0] == Scale("price", rising=False)
    assert Scale("rank", rising=False) in scales("good")
    assert scales("purple") == ()


@pytest.mark.parametrize(
    ("adjective", "opposite"),
    pairs("old/young, cheap/expensive, big/small, long/short, good/bad, fast/slow, early/late"),
)
def test_opposite_adjectives_run_opposite_ways(adjective, opposite):
    one, other = dict(scales(adjective)), dict(scales(opposite))
    assert {one[noun] != other[noun] for noun in one.keys() & other.keys()} == {True}


@pytest.mark.parametrize(
    ("one", "other"),
    pairs("french/france, u s/united states, texas/tx, women/f, ontario/on, canceled/cancelled"),
)
def test_aliases_run_both_ways(one, other):
    assert other in aliases(one)
    assert one in aliases(other)


def test_a_shared_code_does_not_join_its_meanings():
    assert {"canada", "california"} <= set(aliases("ca"))
    assert "california" not in aliases("canada")


def test_expansions():
    assert expansions("qty") == ("quantity",)
    assert expansions("dob") == ("date of birth",)
    assert expansions("ln")[:2] == ("line", "last name")
    assert expansions("salary") == ()


def test_units():
    assert unit_named("mins") == unit_named("Minutes") == Unit("minute", "time", 60)
    assert unit_named("ms").name == "millisecond"
    assert unit_named("feet").size == pytest.approx(12 * unit_named("inches").size)
    assert unit_named("MB") == Unit("megabyte", "data", 1e6)
    assert unit_named("miles per hour") == unit_named("mph")
    assert unit_named("$").dimension == "money:dollar" != unit_named("€").dimension
    assert unit_named("%").name == "percent"
    assert not any(map(unit_named, ["salary", "in", "has", ""]))


def test_lists_are_made_of_words():
    groups = [line.split(", ") for line in read_lines("synonyms.txt")]
    implied = read_rules("implied.txt")
    phrases = [*implied, *(word for group in (*groups, *implied.values()) for word in group)]
    phrases += [scale.noun for adjective in read_rules("scales.txt") for scale in scales(adjective)]
    words = [word for phrase in phrases for word in phrase.split(" ")]
    assert [word for word in words if not (is_word(word) or len(word) < 5)] == []


def test_any_text_is_safe():
    generator = random.Random(0)
    alphabet = string.ascii_lowercase + "sss '%_é\0\ud800"
    for _ in range(500):
        text = "".join(generator.choices(alphabet, k=generator.randrange(12)))
        assert lemmas(text)
        assert text not in relatives(text)
        assert len(singular(text)) <= len(text) + 2


def test_threads_share_the_store():
    words = list(read_rules("implied.txt"))
    with ThreadPoolExecutor(8) as pool:
        rows = list(pool.map(lambda word: look_up("forms", word), words))
    assert rows == [look_up("forms", word) for word in words]


def test_no_heavy_import():
    code = "import sys, nldb.words.kinship as k; k.vector('pay'); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"

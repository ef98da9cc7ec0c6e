"""Every written form of every word, made by inflecting the lemmas and keeping what is attested."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from wordfreq import get_frequency_dict, zipf_frequency

from nldb.words.morphology import add_s
from nldb.words.store import Entry, Trait, read_rules

from .wordnet import WordNet

# About how a lemma's uses divide among its forms.
SHARES = {"singular": 0.75, "plural": 0.3, "base": 0.3, "s": 0.08, "past": 0.45, "ing": 0.12}
SUPPLEMENT_WEIGHT = 3.0
IRREGULAR_DEGREES = {
    "good": [("better", "best")],
    "bad": [("worse", "worst")],
    "far": [("farther", "farthest"), ("further", "furthest")],
    "old": [("older", "oldest"), ("elder", "eldest")],
    "many": [("more", "most")],
    "little": [("less", "least")],
}
PLACE_KINDS = [
    ("region", 3),
    ("geographic point", 1),
    ("building", 1),
    ("facility", 1),
    ("place of business", 1),
    ("housing", 1),
    ("room", 1),
    ("road", 1),
    ("body of water", 1),
    ("geological formation", 1),
    ("dry land", 1),
]


class Analysis(NamedTuple):
    lemma: str
    part: str
    inflection: str
    weight: float


def zipf(word: str) -> float:
    return float(zipf_frequency(word, "en"))


class Forms:
    def __init__(self, wordnet: WordNet, spellings: set[str]) -> None:
        self.wordnet = wordnet
        self.spellings = spellings
        self.supplement = {kind: set(words) for kind, words in read_rules("supplement.txt").items()}
        self.added = set().union(*self.supplement.values())
        self.people = {wordnet.senses["person", "n"][0].synset.key}
        self.places = {wordnet.senses[noun, "n"][n - 1].synset.key for noun, n in PLACE_KINDS}
        self.analyses: dict[str, list[Analysis]] = defaultdict(list)
        self.degrees: dict[str, tuple[str, Trait]] = {}
        for (lemma, part), weight in sorted(self._lemmas().items()):
            for form, inflection in dict.fromkeys(self._inflect(lemma, part)):
                if form == lemma or (self._is_attested(form, lemma) and _is_plain(form)):
                    share = SHARES.get(inflection, 1)
                    self.analyses[form].append(Analysis(lemma, part, inflection, weight * share))
        for form in self.supplement["function"]:
            self.analyses.pop(form, None)

    def entries(self) -> dict[str, Entry]:
        frequent = {word for word, share in get_frequency_dict("en").items() if share > 3e-7}
        words = {*self.analyses, *self.added, *frequent, *map(str.lower, self.spellings)}
        words |= {lemma for lemma, _ in self.wordnet.senses if self._is_name(lemma)}
        return {word: self._entry(word) for word in sorted(words) if _is_plain(word)}

    def _lemmas(self) -> dict[tuple[str, str], float]:
        weights: dict[tuple[str, str], float] = defaultdict(float)
        for (lemma, part), senses in self.wordnet.senses.items():
            if not _is_plain(lemma):
                continue
            common = self.wordnet.common_senses(lemma, part)
            if common and self._is_spelt_out(lemma):
                weights[lemma, part] = sum(sense.weight for sense in common)
            elif lemma.title() in self.spellings and len(lemma) > 3:
                # Capitalised, yet not names: Monday, French.
                kinds = [sense.weight for sense in senses if not sense.synset.is_instance]
                if len(kinds) == len(senses):
                    weights[lemma, part] = sum(kinds)
        for kind in ("noun", "verb", "adjective"):
            for lemma in self.supplement[kind]:
                weights[lemma, kind[0]] += SUPPLEMENT_WEIGHT
        # A word that takes -s and is no verb is a noun, though WordNet lacks it: "preset".
        for word in filter(_is_plain, self.spellings - self.supplement["function"]):
            is_new = (word, "n") not in self.wordnet.senses and (word, "v") not in weights
            if is_new and len(word) > 4 and word[-1] != "s" and add_s(word) in self.spellings:
                weights[word, "n"] += 0.1
        return weights

    def _is_spelt_out(self, lemma: str) -> bool:
        """WordNet lists many abbreviations and obscure short words, which typos would hit."""
        if not re.search("[aeiouy]", lemma) or re.fullmatch("[ivx]+|[lx]+[ivx]{2,}|.", lemma):
            return False
        return lemma in self.spellings or (len(lemma) > 4 and zipf(lemma) > 0)

    def _is_attested(self, form: str, lemma: str) -> bool:
        if form in self.spellings:
            return True
        is_name = form.title() in self.spellings and lemma in self.spellings
        return len(form) > 3 and zipf(form) > 0 and not is_name

    def _inflect(self, lemma: str, part: str) -> Iterator[tuple[str, str]]:
        irregular = [form for form in self.wordnet.irregular[lemma, part] if form != lemma]
        if part == "n":
            yield lemma, "singular"
            yield from ((form, "plural") for form in self._plurals(lemma, irregular))
        elif part == "v":
            yield lemma, "base"
            yield from self._conjugate(lemma, irregular)
        else:
            yield lemma, "positive"
            for comparative, superlative in self._degrees(lemma):
                self.degrees.setdefault(comparative, (lemma, Trait.COMPARATIVE))
                self.degrees.setdefault(superlative, (lemma, Trait.SUPERLATIVE))
                yield from ((comparative, "degree"), (superlative, "degree"))

    def _plurals(self, noun: str, irregular: list[str]) -> list[str]:
        forms = [*irregular, add_s(noun)]
        if noun.endswith(("ch", "y")) and noun + "s" in self.spellings:
            forms.append(noun + "s")
        if noun.endswith("man"):
            forms.append(noun[:-3] + "men")
        if noun.endswith("person"):
            forms.append(noun[:-6] + "people")
        return [form for form in forms if self._is_attested(form, noun)]

    def _conjugate(self, verb: str, irregular: list[str]) -> Iterator[tuple[str, str]]:
        for form in irregular:
            is_present = form in ("am", "are") or (form.endswith("s") and form != "was")
            yield form, "ing" if form.endswith("ing") else "s" if is_present else "past"
        if verb == "be":
            yield "being", "ing"
            return
        yield add_s(verb), "s"
        if verb.endswith("o"):
            yield verb + "es", "s"
        has_own_past = any(not form.endswith(("ed", "ing", "s")) for form in irregular)
        for past in _suffixed(verb, "ed"):
            # "Seed" is not the past of "see", though "learned" stands beside "learnt".
            if not (has_own_past and (past, "n") in self.wordnet.senses) and len(past) > 3:
                yield past, "past"
        yield from ((form, "ing") for form in _suffixed(verb, "ing"))

    def _degrees(self, adjective: str) -> list[tuple[str, str]]:
        """Pairs of like frequency, since "number" and "forest" have next to no partner."""
        pairs = zip(_suffixed(adjective, "er"), _suffixed(adjective, "est"), strict=True)
        return IRREGULAR_DEGREES.get(adjective) or [
            (comparative, superlative)
            for comparative, superlative in pairs
            if superlative in self.spellings or min(zipf(comparative), zipf(superlative)) > 1.5
            if all(
                zipf(form) - zipf(partner) < 1.6 or (form, "n") not in self.wordnet.senses
                for form, partner in ((comparative, superlative), (superlative, comparative))
            )
            if zipf(superlative) - zipf(comparative) < 2 and len(adjective) > 2
            if comparative not in self.supplement["noun"]
        ]

    def _entry(self, word: str) -> Entry:
        analyses = sorted(self.analyses.get(word, []), key=lambda analysis: -analysis.weight)
        parts: Counter[str] = Counter()
        for analysis in analyses:
            parts[analysis.part] += analysis.weight  # type: ignore[assignment]
        singular = self._singular(word, analyses)
        lemmas = self._base_forms(word, analyses, singular)
        positive, degree = self.degrees.get(word, ("", Trait(0)))
        return Entry(
            centizipf=round(100 * zipf(word)),
            traits=int(self._traits(word, analyses) | degree),
            parts="".join(part for part, _ in parts.most_common()),
            lemmas="" if lemmas == [word] else " ".join(lemmas),
            singular=singular,
            plural=self._irregular_plural(word, analyses),
            positive=positive,
        )

    def _singular(self, word: str, analyses: list[Analysis]) -> str:
        bases = [analysis.lemma for analysis in analyses if analysis.inflection == "plural"]
        if not bases or word in self.supplement["invariant"]:
            return ""
        is_lemma = any(analysis.inflection == "singular" for analysis in analyses)
        # "Opera" and "dive" are hardly ever meant as plurals, though "men" and "sales" are.
        looks_plural = re.search("([^s]s|men|people|teeth)$", word)
        if is_lemma and (not looks_plural or zipf(word) - zipf(bases[0]) > 1.3):
            return ""
        return max(bases, key=zipf)

    def _base_forms(self, word: str, analyses: list[Analysis], singular: str) -> list[str]:
        weights: dict[str, float] = defaultdict(float)
        for analysis in analyses:
            if analysis.part in "nv":
                weights[analysis.lemma] += analysis.weight
        if word in weights and singular and word != "people":
            weights[word] = 0
        elif word in weights and any(analysis.inflection == "plural" for analysis in analyses):
            weights[word] = float("inf")
        return sorted(weights, key=lambda lemma: -weights[lemma])

    def _irregular_plural(self, word: str, analyses: list[Analysis]) -> str:
        if word in self.supplement["invariant"]:
            return word
        if not any(analysis.inflection == "singular" for analysis in analyses):
            return ""
        forms = self._plurals(word, self.wordnet.irregular[word, "n"])
        forms = [form for form in forms if self._singular(form, self.analyses.get(form, []))]
        best = max(forms, key=zipf, default="")
        return "" if best == add_s(word) else best

    def _traits(self, word: str, analyses: list[Analysis]) -> Trait:
        is_listed = word in self.spellings and len(word) > 4 and re.search("[aeiouy]", word)
        is_past = any(analysis.inflection == "past" for analysis in analyses)
        is_noun = word in self.added or (bool(analyses) and analyses[0].part == "n")
        tests = {
            Trait.COMMON: analyses or is_listed or word in self.added,
            Trait.PROPER: self._is_name(word),
            Trait.PARTICIPLE: is_past
            or word in self.supplement["unchanged"]
            or (is_listed and not analyses and word.endswith("ed")),
            Trait.PERSON: is_noun and self._means(word, "person", self.people),
            Trait.PLACE: is_noun and self._means(word, "place", self.places),
        }
        return Trait(sum(trait for trait, holds in tests.items() if holds))

    def _is_name(self, word: str) -> bool:
        if len(word) < 3 or word in self.supplement["function"]:
            return False
        senses = self.wordnet.senses.get((word, "n"), [])
        capitalised = [sense.synset for sense in senses if word.title() in sense.synset.words]
        if capitalised:
            return any(synset.is_instance for synset in capitalised)
        is_plural = any(
            analysis.inflection == "plural" and analysis.lemma not in self.spellings
            for analysis in self.analyses.get(word, [])
        )
        return word.title() in self.spellings and not is_plural

    def _means(self, noun: str, kind: str, synsets: set[str]) -> bool:
        if noun in self.supplement[kind] or noun in self.supplement["thing"]:
            return noun in self.supplement[kind]
        senses = self.wordnet.common_senses(noun, "n")
        weight = sum(sense.weight for sense in senses if self.wordnet.is_a(sense.synset, synsets))
        return weight > 0.4 * sum(sense.weight for sense in senses)


def _is_plain(word: str) -> bool:
    return re.fullmatch("[a-z]+", word) is not None


def _suffixed(stem: str, suffix: str) -> list[str]:
    """The possible spellings of a stem with a suffix that starts with a vowel."""
    if stem.endswith("e"):
        keeps_e = suffix == "ing" and stem.endswith(("ee", "oe", "ye"))
        return [stem + suffix if keeps_e else stem[:-1] + suffix]
    if re.search("[^aeiou]y$", stem) and suffix != "ing":
        return [stem[:-1] + "i" + suffix]
    doubled = stem + stem[-1] + suffix
    if re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", stem):
        return [doubled]
    return [stem + suffix, doubled] if re.search("[aeiou][^aeiouwxy]$", stem) else [stem + suffix]

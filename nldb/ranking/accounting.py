"""No word that matters is dropped: why a reading may pass over each word, or that it may not."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.model import Kind
from nldb.language.annotators.function_words import is_lasting
from nldb.language.annotators.kinds import is_of_kind
from nldb.language.events import dates_of_event
from nldb.language.lattice import Lattice
from nldb.language.lexicon import STRENGTH, Lexicon
from nldb.language.marks import MARKED
from nldb.language.meanings import Has, Quantity
from nldb.language.measures import is_money
from nldb.language.pronouns import Pronoun, is_bound_inside, pronoun_at
from nldb.language.senses import Sense, Weight, Word, entity_of, says_at
from nldb.language.vocabulary import word_class
from nldb.language.wording import cue_phrases, is_for_each
from nldb.logic.display import is_lookup
from nldb.logic.form import Groups, OneOf, Thing, Things
from nldb.ranking.collocations import collocation, rounds_out_name
from nldb.ranking.linking import vouched_part
from nldb.ranking.operators import is_echoed, is_missed
from nldb.ranking.outline import Outline
from nldb.words.dictionary import can_be
from nldb.words.kinship import Relation, relatives
from nldb.words.morphology import is_participle, is_plural, lemmas, singular

UNEXPLAINED = "unexplained"
LINKED = "linked"  # the linker vouches that the word speaks of a part of the form
VERB_COSINE = 0.31  # to some name in the form, for a verb to stand for one of its links
NOUN_COSINE = 0.4
_CONDITIONS = ("VALUE", "FLAG")
_NAMES = ("ATTRIBUTE", "ENTITY", "NUMBER", *_CONDITIONS)
_HIRED_BY = ("night", "hour")
_NEVER_IDLE = ("SUPERLATIVE", "COMPARATOR", "DATE", "ORDINAL", "FIGURE", "VERB")


class Account:
    """One reading's account of the words that none of its senses covers."""

    def __init__(self, lattice: Lattice, used: list[Sense], outline: Outline, lexicon: Lexicon):
        self.lattice, self.used, self.outline, self.lexicon = lattice, used, outline, lexicon

    def excuses(self, builds_on: bool) -> Iterator[tuple[int, str]]:
        """`builds_on` is for a reading that revises the question before."""
        covered = {index for sense in self.used for index in range(sense.start, sense.end)}
        for index, word in enumerate(self.lattice.words):
            if index in covered:
                continue
            excuse: str | None
            if self._is_marked(index):
                excuse = UNEXPLAINED
            elif any(
                s.terminal == "_OWN" and s.end == index + 1 for s in self.lattice.covering[index]
            ):
                excuse = UNEXPLAINED  # the average of all is not "the average for their category"
            elif pronoun := pronoun_at(self.lattice.words, index):
                excuse = self._pronoun(index, pronoun, builds_on)
            elif builds_on and (
                word.text in word_class("revising") or (word.text, index) == ("or", 0)
            ):
                excuse = None
            elif word.is_glue or word.weight is Weight.OPERATOR:
                excuse = self._glue(index, word)
            else:
                excuse = self._word(index, word, self.lattice.covering[index])
            if excuse:
                yield index, excuse

    def _is_marked(self, index: int) -> bool:
        senses, word = self.lattice.covering[index], self.lattice.words[index]
        if any(sense.terminal == "_WHOSE" for sense in senses):
            return is_missed(index, self.lattice, self.used, self.outline)
        return word.text != "the" and any(MARKED in sense.features for sense in senses)

    def _pronoun(self, index: int, pronoun: Pronoun, builds_on: bool) -> str:
        if builds_on and pronoun.sort not in ("he", "there"):
            return "pronoun-of-edit"
        if not is_bound_inside(self.lattice.words, index, self.used):
            return UNEXPLAINED
        pointing = any(sense.terminal == "PREVIOUS" for sense in self.lattice.covering[index])
        return f"pronoun-{pronoun.sort}{'-could-point' * pointing}"

    def _glue(self, index: int, word: Word) -> str | None:
        senses = self.lattice.covering[index]
        if is_missed(index, self.lattice, self.used, self.outline):
            return UNEXPLAINED
        if word.text == "per" and any(s.start == index + 1 and s.target for s in self.used):
            return "divisor"  # which the reading neither divides nor groups by
        if word.text == "only" and self._limits_what_is_had(index):
            return UNEXPLAINED
        if word.text in ("only", "every") and any(
            s.terminal[1:].lower() == word.text for s in senses
        ):
            return f"quantifier-{word.text}"
        values = (s for s in senses if s.terminal == "VALUE" and s.strength == 1)
        is_capital = index and not word.token.text.islower()
        return UNEXPLAINED if is_capital and any(not self._holds(s) for s in values) else None

    def _limits_what_is_had(self, index: int) -> bool:
        """Who "has only yawls" has nothing else, but "has only 2 boats" just has 2."""
        before = self.lattice.words[index - 1].text if index else ""
        is_kind = any(s.start == index + 1 and s.terminal == "VALUE" for s in self.used)
        return is_kind and before in ("have", "has", "had")

    def _holds(self, value: Sense) -> bool:
        match value.meaning:
            case Has(Things(where=(OneOf(_, options),))):
                return any(str(option).casefold() in self.outline.stored for option in options)
        return False

    def _word(self, index: int, word: Word, senses: list[Sense]) -> str:
        is_number = any(s.terminal == "NUMBER" and s.strength == 1 for s in senses)
        if is_number or word.part in ("number", "quoted"):
            said = {sense.meaning for sense in self.used}
            again = any(s.meaning in said and isinstance(s.meaning, Quantity | Has) for s in senses)
            return "repeated" if again else UNEXPLAINED
        if any(s.terminal in ("_NOT", "_UN") and s.end - s.start == 1 for s in senses):
            return UNEXPLAINED
        if word.text == "not":
            return "joining"  # "not only", which is no negation
        if any(sense.terminal == "VALUE" and self._holds(sense) for sense in senses):
            return "repeated"
        if self._wants_details(word, senses):
            return UNEXPLAINED
        if word.text == "last" and is_lasting(self.lattice.words, index):
            return "lasting"
        if self._drops_column(senses) or self._is_uncounted(index):
            return UNEXPLAINED
        if self._is_named(senses):
            return self._named(index, senses)
        if self._dates_otherwise(word, senses):
            return UNEXPLAINED
        before = self.lattice.words[index - 1].text if index else ""
        if (before in ("a", "an", "per") and self._is_rate(word)) or self._is_usual_rate(index):
            return "rate"
        is_period = any(sense.tag == "period" for sense in senses)
        if is_period and self._names_period(word, before):
            return "named-period"
        if (
            is_period
            and is_for_each(self.lattice.words, index)
            and not self.outline.nodes["Period"]
        ):
            return UNEXPLAINED
        is_ranked = index and any(
            s.terminal == "SUPERLATIVE" for s in self.lattice.covering[index - 1]
        )
        if is_period and is_ranked and not self.outline.nodes["Period"]:
            return UNEXPLAINED  # "the worst quarter"
        is_operator = any(s.terminal in _NEVER_IDLE or s.tag == "averaging" for s in senses)
        kind = self._kinship(word)
        if kind and STRENGTH[kind] >= 0.75 and not is_operator:
            return f"kin-{kind}"
        if echoed := next((s for s in senses if is_echoed(s, self.used, self.outline)), None):
            return f"echo-{echoed.terminal}"
        if word.text in cue_phrases("joining"):
            return "joining"
        if self._could_narrow(word, senses):
            return UNEXPLAINED
        if rounds_out_name(index, self.lattice, self.used, self.outline):
            return "compound"
        if word.weight is not Weight.CONTENT:
            return self._light(index, word, senses)
        after_column = any(s.end == index and s.terminal == "ATTRIBUTE" for s in self.used)
        if after_column and word.lemmas[0] in word_class("tail"):
            return "tail"
        if is_operator or self._opposes(word):
            return UNEXPLAINED
        if excuse := collocation(index, self.lattice, self.used, self.outline):
            return excuse
        if is_lookup(self.outline.form):
            return UNEXPLAINED
        is_verb = word.part == "verb" or (can_be(word.text, "verb") and word.text.endswith("ed"))
        return self._verb(index, word, kind) if is_verb else self._noun(index, word, kind, senses)

    def _named(self, index: int, senses: list[Sense]) -> str:
        """A word that the form already speaks of."""
        if any(sense.terminal == "_COUNT" and sense.end == index for sense in self.used):
            return "named-after-count"
        if any(sense.start < index and sense.target for sense in self.used):
            return "named"
        shown = {attribute.entity for attribute in self.outline.shown}
        return f"named-first-{'shown' if any(s.target in shown for s in senses) else 'unshown'}"

    def _is_uncounted(self, index: int) -> bool:
        """ "Four times" and "3 or more things" are no age, and no place in a race."""
        word, nodes = self.lattice.words[index], self.outline.nodes
        after_number = any(
            s.end == index and s.terminal in ("NUMBER", "OR_BEYOND") for s in self.used
        )
        if not after_number or nodes["Aggregate"]:
            return False
        if word.text == "times":
            tallies = word_class("tally") | {"times"}
            is_tallied = any(tallies.intersection(a.words) for a in self.outline.attributes)
            return not is_tallied and not nodes["MULTIPLY"]
        return word.weight is Weight.LIGHT_NOUN and is_plural(word.text) and bool(nodes["Elapsed"])

    def _drops_column(self, senses: list[Sense]) -> bool:
        """Whether the word is part of a column's whole name, all of which the reading ignores."""
        whole = [
            sense
            for sense in senses
            if sense.terminal == "ATTRIBUTE" and sense.strength == 1 and sense.end - sense.start > 1
            if not any(s.start < sense.end and sense.start < s.end for s in self.used)
        ]
        known = {*self.outline.parts, *self.outline.shown}
        are_keys = any(sense.tag in ("identifier", "reference-as-thing") for sense in whole)
        return bool(whole) and not are_keys and known.isdisjoint(sense.target for sense in whole)

    def _dates_otherwise(self, word: Word, senses: list[Sense]) -> bool:
        """Whether the word is an event with a date of its own, and the reading goes by another."""
        dated = {a.entity for a in self.outline.attributes if a.is_temporal}
        return any(date.entity in dated for date in dates_of_event(word, senses))

    def _is_rate(self, word: Word) -> bool:
        """ "Paid $20 an hour", where the column is an hourly rate."""
        names = {word for attribute in self.outline.attributes for word in attribute.words}
        return not names.isdisjoint(word_class(f"each_{word.text}"))

    def _is_usual_rate(self, index: int) -> bool:
        """ "$60 a night" is a plain price, in a table that counts nights and has no other rate."""
        words = self.lattice.words
        unit = next((u for u in _HIRED_BY if words[index].text in word_class(f"each_{u}")), None)
        is_each = words[index].text != unit or words[index - 1].text in ("a", "an", "per")
        for price in self.outline.attributes if unit and is_each else ():
            if is_money(price) and word_class("price").issuperset(price.words):
                told = {singular(w) for other in price.entity.attributes for w in other.words}
                return told.intersection(_HIRED_BY) == {unit}
        return False

    def _names_period(self, word: Word, before: str) -> bool:
        """ "What year was it founded" shows a year, and "the most days off" ranks by sick days."""
        period = singular(word.text)
        if before in ("what", "which", "the") and period == "year":
            return any(attribute.kind is Kind.YEAR for attribute in self.outline.shown)
        measures = (a for a in self.outline.attributes if a.kind is Kind.MEASURE)
        return period != word.text and any(period in map(singular, a.words) for a in measures)

    def _wants_details(self, word: Word, senses: list[Sense]) -> bool:
        outputs = self.outline.form.outputs
        only_names = all(type(output) is Thing for output in outputs)
        return only_names and word.text == "details" and not self._is_named(senses)

    def _is_named(self, senses: list[Sense]) -> bool:
        """Whether the word is a name of some part of the form, and not just a bit of a name."""
        is_operator = any(sense.terminal == "SUPERLATIVE" for sense in senses)
        return any(
            sense.terminal not in _CONDITIONS
            and not is_of_kind(sense)
            and sense.target in self.outline.parts
            and sense.strength >= (0.95 if is_operator else 0.7)
            for sense in senses
        )

    def _kinship(self, word: Word) -> str | None:
        kin = self.lexicon.kin(word.text).items()
        kinds = [kind for names, kind in kin if self.outline.words.issuperset(names)]
        return max(kinds, key=STRENGTH.__getitem__, default=None)

    def _opposes(self, word: Word) -> bool:
        kin = relatives(word.lemmas[0])
        return any(kin.get(name) is Relation.OPPOSITE for name in self.outline.words)

    def _could_narrow(self, word: Word, senses: list[Sense]) -> bool:
        """Whether the word is a stored value or a flag that the reading ignores."""
        targets = [
            sense.target
            for sense in senses
            if sense.terminal in _CONDITIONS
            and sense.strength >= 0.8
            and sense.end - sense.start == 1
        ]
        if word.weight is Weight.CONTENT or not word.token.text.islower():
            return bool(targets)
        near = any(target and entity_of(target) in self.outline.parts for target in targets)
        return near and (is_participle(word.text) or word.text in word_class("idle"))

    def _light(self, index: int, word: Word, senses: list[Sense]) -> str:
        is_verb = word.weight is Weight.LIGHT_VERB
        if self._is_telling(index, word):
            return UNEXPLAINED
        if word.text == "sort" and all(before.is_glue for before in self.lattice.words[:index]):
            return UNEXPLAINED
        if (
            is_verb
            and is_lookup(self.outline.form)
            and index > 0
            and word.lemmas[0] not in ("name", "call")
        ):
            return UNEXPLAINED
        rival = max((sense.strength for sense in senses if sense.target), default=0)
        return f"{word.weight}{'-named' * (rival >= 0.8)}"

    def _is_telling(self, index: int, word: Word) -> bool:
        """Where even a light word says something: "part-time", "by type", "current tenants"."""
        words, text = self.lattice.words, self.lattice.question
        before = words[index - 1].text if index else ""
        following = words[index + 1].text if index + 1 < len(words) else ""
        if "-" in (
            text[word.token.start - 1 : word.token.start],
            text[word.token.end : word.token.end + 1],
        ):
            return True
        if any(sense.terminal == "TREND" for sense in self.lattice.covering[index]):
            return following not in word_class("link")  # but "falls under" is mere belonging
        if before in ("by", "per", "'s") and not following.isalnum():
            return word.text != "name"
        source = self.outline.form.source
        is_one_figure = isinstance(source, Groups) and not source.keys
        if is_one_figure and word.text in cue_phrases("kind") and is_for_each(words, index):
            return True  # "for each kind of event"
        is_key = any(
            s.end == index and s.terminal == "ENTITY" and words[s.start - 1].text in ("by", "per")
            for s in self.used
        )
        if is_key and word.text in cue_phrases("kind"):
            return True
        subjects = [s for s in self.used if s.end == index and s.tag == "entity-plural"]
        is_absent = any(says_at(words, subject.start - 1, "no") for subject in subjects)
        after_subject = bool(subjects) and not (is_absent and word.text in word_class("allotted"))
        is_past = is_participle(word.text) and word.text != word.lemmas[0]
        if after_subject and is_past and not following.isalnum():
            return word_class("relating").isdisjoint(word.lemmas)  # "how many customers called"
        describes = any(
            sense.start == index + 1 and sense.terminal == "ENTITY" for sense in self.used
        )
        is_state = word.text in word_class("state") or (
            is_participle(word.text) and word_class("relating").isdisjoint(word.lemmas)
        )
        return describes and is_state and (not before or before in cue_phrases("opening a noun"))

    def _verb(self, index: int, word: Word, kind: str | None) -> str:
        """A verb may stand for a link or a column, where it is akin to the form's names."""
        before = self.lattice.words[index - 1] if index else None
        opens_group = (
            before is None
            or before.text in cue_phrases("opening a noun")
            or before.text.endswith("st")
        )
        if opens_group and any(s.start == index + 1 and s.terminal == "ENTITY" for s in self.used):
            return UNEXPLAINED  # "churned customers": an adjective, and so a condition
        ends_clause = not any(w.text.isalnum() for w in self.lattice.words[index + 1 : index + 2])
        if kind == "implied" and ends_clause and before and before.text in cue_phrases("subject"):
            return UNEXPLAINED  # "the tests that failed": the verb is the whole condition
        if kind and not kind.startswith("near"):
            return f"kin-{kind}"
        if (
            word_class("dealing").intersection(word.lemmas)
            and word_class("trade") & self.outline.words
        ):
            return "kin-trade"
        if word_class("beginning").intersection(word.lemmas) and self._dates_beginning():
            return "kin-beginning"
        rest = [sense.terminal for sense in self.used if sense.start > index]
        if rest == ["ENTITY"] and before and before.text in cue_phrases("subject"):
            return UNEXPLAINED  # "who crashed a vehicle": the verb is all that is said
        closeness = self.lexicon.closeness(word.text, self.outline.words)
        joins = (
            len({sense.target for sense in self.used if sense.target and sense.strength >= 0.5}) > 1
        )
        if joins and closeness >= VERB_COSINE:
            return f"near-verb{int(closeness * 10)}"
        return self._linked(index) if joins else UNEXPLAINED

    def _linked(self, index: int) -> str:
        word = self.lattice.words[index]
        is_plain = word.part in ("noun", "verb") or (
            word.part == "unknown" and word.text[-2:] == "ed"
        )
        is_plain &= word.token.text.islower() or not index
        if any(s.start == index + 1 and s.terminal == "ENTITY" for s in self.used):
            return UNEXPLAINED  # "trade customers" are some of the customers
        if any(s.end == index and s.terminal == "ATTRIBUTE" for s in self.used):
            return UNEXPLAINED  # "status embargoed" gives a value
        return (
            LINKED if is_plain and vouched_part(self.lattice, index, self.outline) else UNEXPLAINED
        )

    def _dates_beginning(self) -> bool:
        """Whether the form uses a date that says no more than when a thing came to be."""
        idle = word_class("generic") | word_class("beginning")
        return any(
            all(
                w in a.entity.words or not idle.isdisjoint(lemmas(w))
                for w in self.lexicon.words_of[a]
            )
            for a in self.outline.attributes
            if a.is_temporal and sum(other.is_temporal for other in a.entity.attributes) == 1
        )

    def _noun(self, index: int, word: Word, kind: str | None, senses: list[Sense]) -> str:
        """A noun that is merely akin to the form must be part of a name that the form does use."""
        if word.text in ("else", "other") or any(s.target and s.strength >= 0.85 for s in senses):
            return UNEXPLAINED
        if any(sense.tag in ("who", "what") for sense in self.used):
            return UNEXPLAINED  # the noun may be the very thing that is asked for
        names = [sense for sense in self.used if sense.terminal in _NAMES]
        follows = any(sense.end == index for sense in names)
        place = (
            "after"
            if follows
            else "before"
            if any(s.start == index + 1 for s in names)
            else "alone"
        )
        if kind in ("implied", "synonym", "narrower") or (kind == "shortened" and place != "alone"):
            return f"kin-{kind}-{place}"
        after_value = any(
            s.end == index and s.terminal == "VALUE" and s.tag != "name" for s in names
        )
        if word.part != "noun" or place == "alone" or (after_value and is_plural(word.text)):
            return self._linked(index)
        if kind == "broader":
            return f"kin-{kind}-{place}"
        if any(
            s.start == index + 1 and s.terminal == "ATTRIBUTE" and s.strength < 0.85 for s in names
        ):
            return UNEXPLAINED  # a rate may be a price, but a tax rate is not
        closeness = self.lexicon.closeness(word.text, self.outline.words)
        if closeness >= NOUN_COSINE:
            return f"near-noun{int(closeness * 10)}-{place}"
        return self._linked(index)

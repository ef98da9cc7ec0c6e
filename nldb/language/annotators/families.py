"""Columns of figures whose names are said in pieces: "what did the north shop take".

A wide table has a column for each member of a family and each figure, such as `north_sales` and
`south_sales`. One word says which member, and another, anywhere in the question, which figure.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from nldb.domain.model import Attribute, Entity, Kind, Words
from nldb.language.lexicon import STRENGTH, Lexicon
from nldb.language.meanings import Term
from nldb.language.measures import is_headcount, is_money, scale_attributes
from nldb.language.senses import Sense, Weight, Word
from nldb.language.vocabulary import function_phrases, word_class
from nldb.logic.form import Field, Things
from nldb.words.morphology import degree, is_participle
from nldb.words.units import unit_named

PIECED = "pieced"  # the feature of a sense that only other words make sure of
FEWEST_MEMBERS = 3
_LOOSEST = STRENGTH["synonym"]
_JOINERS = ("'s", "of", "at", "the", "for", "from", "were", "was")
_FIGURE = "*"  # in place of a name's word, where a word only says what sort of figure it is


class _Layout(NamedTuple):
    words: dict[Attribute, frozenset[str]]  # of each column of figures, in the table's order
    in_families: frozenset[Attribute]
    figures: frozenset[str]  # the words that a whole family shares


@lru_cache(maxsize=1024)
def _layout(entity: Entity, lexicon: Lexicon) -> _Layout:
    own = set(lexicon.words_of[entity])
    words = {
        column: frozenset(_without_unit(lexicon.words_of[column], column)) - own
        for column in entity.attributes
        if column.kind is Kind.MEASURE and not column.is_audit
    }
    shared = Counter(word for name in words.values() if len(name) > 1 for word in name)
    figures = frozenset(
        word
        for word, count in shared.items()
        if count >= FEWEST_MEMBERS and word not in word_class("generic") and not word.isdigit()
    )
    related = frozenset(c for c, name in words.items() if len(name) > 1 and name & figures)
    return _Layout(words, related, figures)


def _without_unit(words: Words, column: Attribute) -> Words:
    return words[:-1] if column.unit and words[1:] and unit_named(words[-1]) else words


def total_beside(column: Attribute, lexicon: Lexicon) -> Attribute | None:
    """The column with the same figure for all the members of its family."""
    layout, every = _layout(column.entity, lexicon), word_class("every_member")
    if column not in layout.in_families or every & layout.words[column]:
        return None
    member = layout.words[column] - layout.figures
    has_own_share = any(words >= {*member, "share"} for words in layout.words.values())
    totals = (
        other
        for other, words in layout.words.items()
        if other.unit == column.unit and words & every and words - every
        if words - every < layout.words[column]
    )
    return None if has_own_share else next(totals, None)


class Families:
    """Which columns the words of a question single out between them, and which they pass over."""

    def __init__(self, words: list[Word], named: list[Sense], lexicon: Lexicon) -> None:
        self.words, self.lexicon = words, lexicon
        self.senses: list[Sense] = []
        self._outdone: set[tuple[int, Attribute]] = set()
        self._whole = [s for s in named if s.strength >= 0.95 and _is_narrow(s)]
        columns = (s.target for s in named if s.terminal == "ATTRIBUTE" and s.strength >= 0.2)
        figures = (c for c in columns if isinstance(c, Attribute) and c.kind is Kind.MEASURE)
        for entity in dict.fromkeys(column.entity for column in figures):
            self._settle(_layout(entity, lexicon))

    def heeded(self, senses: Iterable[Sense]) -> list[Sense]:
        """Weakens the senses of columns that fit the question less well than their fellows."""
        senses = list(senses)
        for sense in senses if self._outdone else ():
            places = range(sense.start, sense.end)
            is_partial = sense.terminal == "ATTRIBUTE" and sense.strength < 0.95
            if is_partial and any((index, sense.target) in self._outdone for index in places):
                sense.strength *= 0.6
                sense.features += ("family:outdone",)
        return senses

    def _settle(self, layout: _Layout) -> None:
        said: dict[Attribute, dict[int, str]] = defaultdict(dict)
        reach: dict[int, list[Attribute]] = defaultdict(list)
        for index in range(len(self.words)):
            for column, word in self._spoken_of(index, layout):
                said[column][index] = word
                reach[index].append(column)
        settled: set[int] = set()
        for column, pieces in said.items():
            fitting = [c for c in said if pieces.keys() <= said[c].keys()]
            is_plainest = all(layout.words[column] <= layout.words[c] for c in fitting)
            if len(set(pieces.values())) > 1 and is_plainest:
                settled.update(pieces)
                self._add(column, pieces, "apart", 0.9)
                telling = {i for i in pieces if self.words[i].text not in function_phrases()}
                for rival in said.keys() - {column} if len(telling) > 1 else ():
                    if said[rival].keys() < pieces.keys():
                        self._outdone.update((index, rival) for index in said[rival])
        for index, columns in reach.items():
            members = [column for column in columns if column in layout.in_families]
            if index not in settled and len(members) == len(columns) and self._is_content(index):
                self._take_for_granted(index, members, said, layout)

    def _take_for_granted(
        self,
        index: int,
        columns: list[Attribute],
        said: dict[Attribute, dict[int, str]],
        layout: _Layout,
    ) -> None:
        """A figure alone is that of all the members, and a member alone has its first figure."""
        totals = [c for c in columns if word_class("every_member") & layout.words[c]]
        if len(totals) == 1 and len(columns) >= FEWEST_MEMBERS:
            self._add(totals[0], {index: said[totals[0]][index]}, "total", 0.85)
            self._outdone.update((index, c) for c in columns if c is not totals[0])
        elif not totals and said[columns[0]][index] != _FIGURE and self._is_exact(index):
            firsts = [layout.words[c] - {said[c][index]} for c in columns]
            is_member = len(columns) < FEWEST_MEMBERS or len(layout.in_families) > 2 * len(columns)
            if is_member and firsts[0] & layout.figures:
                pieces = {i: w for i, w in said[columns[0]].items() if abs(i - index) < 2}
                self._add(columns[0], pieces, "member", 0.75)

    def _spoken_of(self, index: int, layout: _Layout) -> Iterator[tuple[Attribute, str]]:
        word = self.words[index]
        is_share = word.text in word_class("share_of")
        if not is_share and (word.is_glue or word.weight is Weight.OPERATOR or word.token.quoted):
            return
        kin = {
            name: STRENGTH[kind]
            for names, kind in self.lexicon.kin(word.text).items()
            for name in names
            if STRENGTH[kind] >= (0.85 if word.text in function_phrases() else _LOOSEST)
        }
        own = {w: kin[w] for name in layout.words.values() for w in name if w in kin}
        if 1 in own.values():  # a word that names one member is no other word for the next
            kin = {name: strength for name, strength in own.items() if strength == 1}
        elif word.text not in word_class("every_member"):
            kin = {name: own[name] for name in own if name not in word_class("every_member")}
        if self._is_per_head(index):
            kin["capita"] = STRENGTH["listed"]
        for column, name in layout.words.items():
            is_member = column in layout.in_families
            akin = [w for w in name if kin.get(w, 0) >= (_LOOSEST if is_member else 0.75)]
            if akin:
                yield column, max(sorted(akin), key=kin.__getitem__)
            elif (is_member and _says_sort(word, column)) or self._follows_money(index, column):
                yield column, _FIGURE

    def _follows_money(self, index: int, column: Attribute) -> bool:
        """ "Prize money", "roaming charges"."""
        if not index or word_class("cash").isdisjoint(self.words[index].lemmas):
            return False
        name = self.lexicon.words_of[column]
        return is_money(column) and name[0] in self.words[index - 1].lemmas

    def _is_per_head(self, index: int) -> bool:
        is_head = self.words[index].text in word_class("each_person")
        return is_head and index > 0 and self.words[index - 1].text == "per"

    def _is_content(self, index: int) -> bool:
        word = self.words[index]
        return word.weight is Weight.CONTENT and word.text not in function_phrases()

    def _is_exact(self, index: int) -> bool:
        return "same" in self.lexicon.kin(self.words[index].text).values()

    def _add(self, column: Attribute, pieces: dict[int, str], how: str, strength: float) -> None:
        """A sense for each run of its words, but for those that are all of some other name."""
        free = [
            index
            for index in sorted(pieces)
            if not any(s.start <= index < s.end and s.end - s.start > 1 for s in self._whole)
            if not degree(self.words[index].text)
        ]
        runs: list[list[int]] = []
        for index in free:
            joiners = (*_JOINERS, *["per"] * ("per" in column.words))
            if runs and all(w.text in joiners for w in self.words[runs[-1][-1] + 1 : index]):
                runs[-1].append(index)
            else:
                runs.append([index])
        for run in runs:
            last = self.words[run[-1]]
            is_verb = len(run) == 1 and (last.part == "verb" or is_participle(last.text))
            features = (PIECED, f"family:{how}", f"family:{how}&words={min(len(run), 3)}")
            term = Term(Things(column.entity), Field(column))
            tag = "measure-verb" if is_verb else "measure"
            self.senses.append(
                Sense(run[0], run[-1] + 1, "ATTRIBUTE", term, tag, features, column, strength)
            )


def _is_narrow(sense: Sense) -> bool:
    """ "Total sales" is also how one asks for the sum of any one shop's."""
    return word_class("every_member").isdisjoint(getattr(sense.target, "words", ()))


def _says_sort(word: Word, column: Attribute) -> bool:
    """Whether a word says that the figure is money, people, a share or on some scale."""
    forms = {word.text, *word.lemmas}
    if word.text in word_class("share_of"):
        return column.unit == "percent"
    if forms & (word_class("takings") | word_class("cash")):
        return is_money(column)
    if forms & (word_class("crowd") | word_class("coming")):
        return is_headcount(column)
    graded = degree(word.text)
    adjective = graded[0] if graded else word.text
    is_plain = adjective in ("high", "low", "large", "small", "big", "great", "good", "bad", "top")
    measured = () if is_plain else scale_attributes(adjective, column.entity)
    return any(found is column for found, _, _ in measured)

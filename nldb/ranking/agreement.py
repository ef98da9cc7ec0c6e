"""Features of how each used word ends up in the form: shown, summed, tested, or to no effect."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from nldb.domain.model import Attribute, Link, Step
from nldb.language.senses import Sense, Target, Word
from nldb.language.wording import cue_phrases, has_cue
from nldb.logic.form import (
    Aggregate,
    Field,
    Function,
    Groups,
    Not,
    Present,
    Query,
    Related,
    Thing,
    Things,
)
from nldb.logic.node import walk
from nldb.logic.sets import is_whole
from nldb.logic.values import attribute_of, is_summary
from nldb.ranking.grain import grain_features
from nldb.ranking.outline import Outline
from nldb.words.morphology import is_plural

_NOUNS = ("ENTITY", "ATTRIBUTE", "ROLE", "PREVIOUS", "FIGURE")
_SHAPING = frozenset(
    {"_COUNT", "_BY", "_SORT", "_HOW_MUCH", "_SHARE", "_COMPARE", "_OFTEN", "_VERSUS"}
    | {"FUNCTION", "SUPERLATIVE", "DIRECTION", "BY_PERIOD"}
)


def shape_of(form: Query) -> str:
    figures = any(map(is_summary, form.outputs))
    if isinstance(form.source, Groups):
        return "total" if not form.source.keys else "groups" if figures else "values"
    return "per-thing" if figures else "rows"


def cut_of(form: Query) -> str:
    if best := form.source.best:
        return "each" if best.within else "one" if best.count == 1 else "some"
    return "sorted" if form.order else "all"


def agreement_features(
    words: list[Word], opening: str, outline: Outline, used: list[Sense]
) -> Iterator[str]:
    form, uses = outline.form, _uses(outline)
    shape, cut = shape_of(form), cut_of(form)
    for terminal in sorted(_SHAPING.intersection(sense.terminal for sense in used)):
        yield f"used:{terminal}&{shape}&{cut}"
    yield from grain_features(words, outline, used)
    nouns = [sense for sense in used if sense.terminal in _NOUNS and sense.target]
    for sense in nouns:
        use = f"use:{sense.terminal}={uses.get(sense.target, 'absent')}"
        yield f"{use}&{sense.tag}"
        yield f"{use}<{_word_before(words, sense.start)}"
        yield f"{use}>{_glue_at(words, sense.end)}"
        yield f"{use}&sure={sense.strength >= 0.9}"
        yield from (f"{use}&{f.partition(':')[2]}" for f in sense.features if ":missing=" in f)
    yield from _value_uses(words, outline, used, uses)
    if head := _head(nouns):
        use = f"{head.terminal}={uses.get(head.target, 'absent')}"
        yield f"head:{opening}&{use}"
        yield f"head:{use}&plural={is_plural(words[head.end - 1].text)}&{cut}"
    yield from _unmet(outline, used)
    yield from _misused(words, outline, used)
    named = Counter(sense.target for sense in nouns if sense.terminal == "ENTITY")
    for sense in nouns:
        if named[sense.target] > 1 and sense.strength < 0.95:
            yield f"twice:{sense.tag}"


def _value_uses(
    words: list[Word], outline: Outline, used: list[Sense], uses: dict[Target | None, str]
) -> Iterator[str]:
    """ "Rivers in Ohio" are not rivers named Ohio."""
    for sense in used:
        if sense.terminal == "VALUE" and isinstance(sense.target, Attribute):
            owner = sense.target.entity
            place = "own" if owner is outline.form.source.entity else "other"
            nouns = [s for s in used if s.terminal == "ENTITY" and s.target is owner]
            noun = "plural" if any(s.tag == "entity-plural" for s in nouns) else bool(nouns)
            use = f"value:{sense.tag}&{place}"
            yield f"{use}&noun={noun}<{_word_before(words, sense.start)}"
            yield f"{use}&column={uses.get(sense.target)}"
            if any(s.terminal == "VALUE" and s.start == sense.end for s in used):
                yield f"{use}&before-value"


def _uses(outline: Outline) -> dict[Target | None, str]:
    """The most prominent thing that the form does with each part of the schema."""
    form, source = outline.form, outline.form.source
    uses: dict[Target | None, str] = dict.fromkeys(outline.parts, "tested")
    nodes = outline.items
    denied = [node.condition for node in nodes if type(node) is Not]
    for node in nodes:
        if type(node) is Related and is_whole(node.things) and node not in denied:
            uses[node.step.target] = "bare-parent" if node.step.up else "bare-child"
    uses[source.entity] = "grouped" if isinstance(source, Groups) else "subject"
    for use, values in (("sorted", form.order), ("ranked", source.best), ("shown", form.outputs)):
        uses.update(_uses_in(values, use))
    if isinstance(source, Groups):
        uses.update(_uses_in(source.keys, "key"))
    return uses


def _uses_in(values: object, use: str) -> Iterator[tuple[Target, str]]:
    nodes = list(walk(values))
    summaries = [node for node in nodes if type(node) is Aggregate]
    inside = {part for summary in summaries for part in walk(summary.where)}
    summed = {part for summary in summaries for part in walk(summary.value)}
    for node in nodes:
        if node in inside or type(node) is Things:
            continue
        if type(node) is Field:
            yield node.attribute, f"{use}-summary" if node in summed else use
        elif type(node) is Thing:
            yield node.entity, use
            yield from ((step.link, use) for step in node.path)
            yield from ((step.link.child_columns[0], use) for step in node.path[-1:] if step.up)
        elif type(node) is Aggregate and node.path:
            counted = node.function is Function.COUNT
            yield node.path[-1].target, f"{use}-{'count' if counted else 'summary'}"


def _word_before(words: list[Word], index: int) -> str:
    while index and words[index - 1].text in cue_phrases("article"):
        index -= 1
    return _glue_at(words, index - 1)


def _glue_at(words: list[Word], index: int) -> str:
    if not 0 <= index < len(words):
        return "edge"
    word = words[index]
    return word.text if word.is_glue or word.text in (",", "and", "or", "most") else "_"


def _head(nouns: list[Sense]) -> Sense | None:
    """The last noun of the question's first noun group."""
    head = nouns[0] if nouns else None
    for sense in nouns[1:]:
        if head and sense.start == head.end:
            head = sense
    return head


def _unmet(outline: Outline, used: list[Sense]) -> Iterator[str]:
    """Words that a rule took, whose work the form does not show."""
    nodes, outputs = outline.nodes, outline.form.outputs
    for sense in used:
        if sense.terminal == "_COUNT" and not nodes["count"]:
            yield f"unmet:_COUNT&{sense.tag}"
        elif sense.terminal == "FUNCTION" and not nodes[str(sense.meaning)]:
            yield f"unmet:{sense.meaning}"
        elif sense.terminal == "SUPERLATIVE" and not (nodes["Best"] or nodes["Order"]):
            yield f"unmet:SUPERLATIVE&{bool(nodes['maximum'] or nodes['minimum'])}"
        elif sense.terminal in ("VALUE", "FLAG") and sense.target not in outline.parts:
            yield f"unmet:{sense.terminal}"
    counts = sum(type(o) is Aggregate and o.function is Function.COUNT for o in outputs)
    yield from ["unmet:more-counts"] * (counts > max(1, sum(s.terminal == "_COUNT" for s in used)))
    things = [output.entity for output in outputs if type(output) is Thing]
    if any(type(o) is Field and any(o.attribute in e.labels for e in things) for o in outputs):
        yield "outputs:thing-and-its-name"


def _misused(words: list[Word], outline: Outline, used: list[Sense]) -> Iterator[str]:
    """Nouns that the form takes in a way that the words before them rule out."""
    for sense in used:
        said = [word.text for word in words[: sense.start] if word.text not in ("a", "an", "not")]
        if sense.terminal == "ENTITY" and has_cue(tuple(said[-1:]), "distinct"):
            yield from ["unmet:distinct"] * (sense.target not in outline.parts)
        is_claimed = has_cue(tuple(said[-1:]), "be") and _is_role_backwards(words, sense, outline)
        if is_claimed or (said[-1:] == ["of"] and _groups_by_own_role(sense, outline)):
            yield "odd:role-backwards"


def _groups_by_own_role(sense: Sense, outline: Outline) -> bool:
    """ "The average pay of mentors" is theirs, and not that of each one's pupils."""
    source = outline.form.source
    keys = map(attribute_of, source.keys) if type(source) is Groups else ()
    return any(key is sense.target and outline.refers_to_own_table(key) for key in keys if key)


def _is_role_backwards(words: list[Word], sense: Sense, outline: Outline) -> bool:
    """Those who are mentors fill the role, and need not have it filled."""
    is_noun = is_plural(words[sense.end - 1].text) or words[sense.start - 1].text in ("a", "an")
    link = sense.target
    if not is_noun or _glue_at(words, sense.end) in ("of", "'s"):
        return False
    if isinstance(link, Link):
        return link.child is link.parent and Step(link, False) not in outline.items
    is_reference = isinstance(link, Attribute) and sense.tag == "reference-as-thing"
    return is_reference and any(
        type(n) is Present and attribute_of(n.value) is link for n in outline.items
    )

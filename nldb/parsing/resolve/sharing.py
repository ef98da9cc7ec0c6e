"""Which totals a condition limits, where it stands beside just one of them or apart from all."""

from __future__ import annotations

from dataclasses import replace

from nldb.language.meanings import Has, Term
from nldb.logic.form import Things
from nldb.logic.node import walk
from nldb.logic.sets import is_named, is_whole
from nldb.parsing.drafts import Draft, Total, has_figures
from nldb.parsing.grammar import Options
from nldb.parsing.rules.expressions import restricted
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.argmax import ANY_COUNT
from nldb.parsing.semantics.restriction import is_about_figures


def share_rows(scene: Scene, draft: Draft) -> Options[Draft]:
    """ "The lowest and the highest price of books": what limits one total limits its fellows."""
    totals = [o for o in draft.outputs if isinstance(o, Total) and o.source]
    limited = [total for total in totals if total.source and not is_whole(total.source)]
    outputs = []
    for output in draft.outputs:
        if isinstance(output, Total) and output.source and is_whole(output.source):
            fellows = (
                total.source
                for total in limited
                if isinstance(total.source, Things)
                and total.source.entity is output.source.entity
                and replace(total, source=output.source) != output
            )
            output = replace(output, source=next(fellows, output.source))
        outputs.append(output)
    shared = replace(draft, outputs=tuple(outputs))
    return [(shared, ()), *_same_owner(scene, shared, limited)]


def _same_owner(scene: Scene, draft: Draft, limited: list[Total]) -> Options[Draft]:
    """ "What has Ida given, and what has she pledged": one name limits totals of two tables."""
    sets = [item for total in limited for item in walk(total.source) if type(item) is Things]
    owner = next((things for things in reversed(sets) if is_named(things)), None)
    if owner is None:
        return []
    outputs, features = [], (f"recast:share-owner&{'pronoun' in draft.cues}",)
    for output in draft.outputs:
        if isinstance(output, Total) and output.source and is_whole(output.source):
            output = next((total for total, _ in restricted(scene, output, Has(owner))), output)
        outputs.append(output)
    return (
        [(replace(draft, outputs=tuple(outputs)), features)]
        if tuple(outputs) != draft.outputs
        else []
    )


def narrow_figures(scene: Scene, draft: Draft) -> Options[Draft]:
    """A condition that stands apart from the totals limits the rows of each."""
    options: Options[Draft] = [(draft, ())]
    if not has_figures(draft):
        return options
    for predicate in draft.predicates:
        if is_about_figures(predicate):
            continue
        narrowed: Options[Draft] = []
        for old, features in options:
            outputs = []
            for output in old.outputs:
                if not isinstance(output, Term) and output != ANY_COUNT:
                    choices = scene.best(restricted(scene, output, predicate), 1)
                    if not choices:
                        return []
                    output, features = choices[0][0], features + choices[0][1]
                outputs.append(output)
            rest = old.predicates
            if tuple(outputs) != old.outputs:
                rest = tuple(p for p in rest if p is not predicate)
            narrowed.append((replace(old, outputs=tuple(outputs), predicates=rest), features))
        options = narrowed
    return options

"""Whether a stored question still stands in a version of its source."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..distractors.scales import Scale
from ..filling.draft import GONE, Draft
from ..material import Material
from ..template import LEAST


class Shown(NamedTuple):
    """A question's options as learners see them."""

    texts: Sequence[str]
    answer: int
    generated: Sequence[str]  # the source's options, as they read before any edit
    stands_for: Sequence[int | None] = ()  # for each text, which of those it still is after a change of spelling


def as_shown(material: Material, draft: Draft, shown: Shown) -> tuple[Draft, list[str]]:
    """The draft with the options that it now has. A typed one counts if the source has a thing of that name."""
    candidates, known = (
        material.candidates(draft.facts),
        dict(zip(map(_plain, shown.generated), draft.options, strict=False)),
    )
    if typed := {_plain(text) for text in shown.texts} - known.keys():
        right = draft.facts.space(draft.stem)
        pool = (
            draft.asked[0].facet.users if draft.asked and draft.asked[0].facet.kind != "type" else draft.facts.entities
        )
        for thing in (*pool, *right):  # Of two with one name, the right answer is the one that matters.
            for name in {_plain(candidates.text(thing)), _plain(material.captions.given(thing) or "")} & typed:
                known[name] = thing
    for text, place in zip(shown.texts, shown.stands_for, strict=False):
        known |= {} if place is None or _plain(text) in known else {_plain(text): draft.options[place]}
    kept = [(place, text) for place, text in enumerate(shown.texts) if _plain(text) in known]
    options = tuple(known[_plain(text)] for _, text in kept)
    answer = next((at for at, (place, _) in enumerate(kept) if place == shown.answer), -1)
    return draft._replace(options=options, answer=answer), [text for _, text in kept]


def objections(material: Material, draft: Draft, names: Sequence[str]) -> Iterator[str]:
    candidates, right = material.candidates(draft.facts), draft.facts.space(draft.stem)
    for place, (option, name) in enumerate(zip(draft.options, names, strict=True)):
        role = f"{'key' if place == draft.answer else 'distractor'} “{name}”"
        if option == GONE:
            yield f"The source no longer has the {role}."
        elif option in material.index.contradictory:
            yield f"The source contradicts itself about “{name}”."
        elif option in material.merged:
            yield f"“{name}” may be two things that the source has merged."
        elif draft.must_fit(place):
            yield from [] if option in right else [f"The {role} no longer fits the stem."]
        elif option in right:
            yield f"The {role} now fits the stem." if place == draft.answer else f"The {role} is now a right answer."
        elif candidates.evidence.reads_like(option, right):
            yield f"The {role} now has the same name as a right answer."
        elif not any(candidates.ground(condition, option) for condition in draft.stem):
            yield f"The source no longer rules out the {role}."
    if draft.by and draft.answer >= 0 and GONE not in draft.options:
        scale = Scale(draft.by, material.properties, draft.form == LEAST)
        for option, name in zip(draft.options, names, strict=True):
            if option != draft.key and not scale.beats(draft.key, option):
                yield f"The key “{names[draft.answer]}” no longer clearly beats “{name}”."


def _plain(text: str) -> str:
    """Short symbols keep their case."""
    return text if len(text := " ".join(text.split())) <= 2 else text.casefold().removeprefix("the ").rstrip(".")

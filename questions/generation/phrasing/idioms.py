"""What English says in place of a role: "is in Asia", never "has Asia as its continent"."""

from ..wording import SLOT
from ..words import english
from ..words.lists import word_list
from ..words.patterns import word_table
from .ends import End, Form
from .phrases import Idiom, Phrase, Role, Shape, Verb

_BODY_PARTS = {"eye": "eyes", "hair": "hair", "skin": "skin", "fur": "fur", "leaf": "leaves", "flower": "flowers"}
_COLOUR = ("color", "colour")
_SORTING = ("type", "kind")
IS = f"is {SLOT}"


def for_role(role: Role, owner: End, filler: End) -> Shape:
    """A better way to say a role, if English has one."""
    noun = english.singular(role.noun)
    if role.is_measure or filler.form in (Form.TEXT, Form.ACTION):
        return role
    is_a_landmark = noun in english.LANDMARKS - {"capital", "location", "site"}
    if owner.nouns & english.AREAS and (is_a_landmark or (noun in english.AREAS and filler.size > owner.size)):
        return Idiom(role, None, Verb.of(f"is in {SLOT}"), noun)  # A state's `city` lies within it.
    rows = word_table("role-idioms").get(noun, [])
    rows = [row for row in rows if not row[1] or not {owner.sort, *owner.nouns}.isdisjoint(row[1].split())]
    if noun in ("region", "area", "compartment") and filler.form is Form.NOUN:  # as of the body
        return Idiom(role, Verb.of(f"is in {SLOT}"), None, noun)
    is_off_the_map = noun in english.AREAS and filler.form is not Form.NAME
    if rows and not is_off_the_map and filler.form is not Form.ADJECTIVE:
        _, _, said, reverse, kind = max(rows, key=lambda row: bool(row[1]))
        if reverse == "as named":
            return Idiom(role, Verb.of(said), role._replace(is_subject=True))
        kind = head if (head := english.head_of(noun)) in english.AREAS else kind or noun
        return Idiom(role, Verb.of(said), Verb.of(reverse) if reverse else None, kind.strip("-"))
    if (rank := english.head_of(noun)) in word_list("ranks") and not _says_what_it_is(noun, owner, filler):
        said = f"belongs to {SLOT}" if filler.mostly_ends_in(rank) else f"belongs to the {SLOT} {rank}"
        return Idiom(role, Verb.of(said), None, rank)
    stems = [noun[:-2], noun[:-1], noun[:-2] + "e", noun[:-3] + "y"] if noun.endswith(("er", "or")) else []
    if deed := next((stem for stem in stems if stem in word_list("verbs-of-makers")), ""):
        return Idiom(role, Verb.of(f"is {english.conjugate(deed, 'VBN')} by {SLOT}"), None)
    return role


def described(role: str, owner: End, filler: End) -> Phrase | None:
    """What is said of an owner whose role's values describe it: a wine "is red" and "has a full body"."""
    aspect, head = _parts(role, owner)
    if filler.mostly_ends_in(head) and filler.form is not Form.NAME:  # "has static typing"
        return Phrase(f"has {SLOT}")
    if filler.form is Form.ACTION:
        return Phrase(SLOT)
    if aspect in _BODY_PARTS and head in _COLOUR:
        return Phrase(f"has {SLOT} {_BODY_PARTS[aspect]}")
    if _says_what_it_is(role, owner, filler):
        return Phrase(IS)
    if filler.form is not Form.ADJECTIVE or 2 * filler.size > owner.size or role.count(" ") > 1:
        return None
    if head.endswith("ness") or (head in word_list("self-evident-roles") and not aspect):
        return Phrase(IS)
    noun = aspect if aspect and head in _SORTING else role
    return Phrase(f"has {SLOT} {noun}" if english.is_mass(noun) or english.is_plural(noun) else f"has a {SLOT} {noun}")


def question(role: str, owner: End, filler: End) -> str:
    """A better way to ask for a role than "What is the role of it?"."""
    aspect, head = _parts(role, owner)
    if head in _COLOUR and aspect in _BODY_PARTS:
        return f"What {head} {_BODY_PARTS[aspect]} does {SLOT} have?"
    if head in _SORTING and aspect and english.is_noun(aspect) and not english.is_adjective(aspect):
        return f"What {head} of {aspect} does {SLOT} have?"
    if not aspect and head in _COLOUR:
        return f"What {head} is {SLOT}?"
    are_plural = 2 * sum(map(english.is_plural, filler.names)) > len(filler.names)
    if not aspect and owner.noun and head in (*_SORTING, "class") and not (are_plural and head == "class"):
        return f"What {head} of {owner.noun} is {SLOT}?"
    return f"Which {head} does {SLOT} belong to?" if head in word_list("ranks") else ""


def _says_what_it_is(role: str, owner: End, filler: End) -> bool:
    aspect, head = _parts(role, owner)
    if 2 * sum(name.endswith("vore") for name in filler.names) > len(filler.names):
        return True
    if aspect or head not in word_list("classifying-roles") or filler.form is not Form.NOUN:
        return False
    heads = [english.head_of(name) for name in filler.names]
    are_nouns = (
        english.is_plural(h) or (not english.is_mass(h) and (english.is_noun(h) or not english.is_word(h)))
        for h in heads
    )
    is_a_label = all(english.verb_of(head) == head for head in heads)  # "Access", "Watch", "Reserve"
    return 3 * sum(are_nouns) > 2 * len(heads) and not is_a_label and " of " not in " ".join(filler.names[:3])


def _parts(role: str, owner: End) -> tuple[str, str]:
    """ "eye" and "colour". The owner's own noun is no aspect of it: a ship's `shipClass` is its class."""
    if (words := role.split(" of "))[0] in _SORTING and len(words) == 2:
        role = f"{words[1]} {words[0]}"
    aspect, _, head = role.rpartition(" ")
    return "" if aspect in owner.nouns else aspect, head

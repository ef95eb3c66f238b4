"""How a clause names its targets: "Ida Marsh", "the film “Cold Harbour”", "a cat", "red"."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import islice

from questions.difficulty.facts import Facet

from ..catalogue import Catalogue
from ..source import literals
from ..wording import SLOT
from ..words import dictionary, english
from ..words.english import ARTICLES, PREPOSITIONS, word_set
from .phrases import LOOSELY

SAMPLED_TARGETS = 30
LONGEST_NOUN = 3

# Classes that are named with their members: "the Red River", "the state of Washington", "Lake Erie".
_ALWAYS_NAMED = word_set("river lake mountain")
_TAKE_OF = word_set("state city town village county province island continent")
_NAMED_AFTER = word_set("species family dynasty breed tribe clan team club")
_TITLES = {"lake": "Lake", "mountain": "Mount"}
_ONE_TO_A_BODY = english.BODY_PARTS | {"structure", "system"}
_SAY_LITTLE = word_set("food dish product item")
# Their names can be anything at all, unless they say what they are.
_BUSINESSES = english.EATERIES | {"hotel", "inn"}
_SOUNDS_LIKE_A_BUSINESS = re.compile(rf"(?i)'s\b|\b({'|'.join(sorted(_BUSINESSES))}|grill|kitchen|pizza|cuisine)\b")
# Their values are words to be quoted, whatever they mean.
_QUOTED = word_set("nickname nicknamed motto slogan title alias epithet tagline catchphrase anthem")
_OF_A_PEOPLE = word_set("nationality citizenship origin ethnicity cuisine food style culture religion")
# Whatever follows these is a stuff: "contains onion".
_OF_STUFF = re.compile(
    r"\b(contains|causes?|made (of|from|with)|(served|topped|filled|garnished) with"
    r"|(specializes|skilled|ingredients?) in) \{\}"
)
# So is whatever follows these, unless it must be counted: "is needed for nerve function".
_OF_A_PURPOSE = re.compile(r"\b((used|needed|required|essential|responsible|known) for|rich in|needs|prefers) \{\}")
_OF_A_TOOL = re.compile(r"\b(requires|needs|uses|treated (by|with)) \{\}")
# What these act on is many of a kind: "eats antelopes".
_OF_MANY = re.compile(r"\b(eats?|preys? on|feeds? on|hunts?|catch(es)?|(eaten|preyed on|hunted) by)( \{\}|$)")
_OF_THE_KIND = re.compile(r"\b(plays|uses|affects|invented|discovered) \{\}$")
# A kind of thing stands for any one of it here: "is part of the heart".
_OF_THE = re.compile(r"\b(of|in|within|on|to|through) \{\}")
_ATTRIBUTIVE = re.compile(rf"\b(an?|the|has|serves) \{{\}} (?!({'|'.join(sorted(PREPOSITIONS))}) )\w")


class UnwordableError(Exception):
    """Something in the question has no name or no phrase."""


class Form(Enum):
    """What part a target's name can play in a sentence."""

    NAME = auto()
    NOUN = auto()  # "cat"
    ADJECTIVE = auto()  # "dark red"
    ACTION = auto()  # "heals minor injuries"


class Mentions:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.facts = catalogue.facts
        self.captions = catalogue.captions
        self.form = cache(self._find_form)
        self._usual_form = cache(self._find_usual_form)
        self._are_counted = cache(self._find_counted)
        self._work = cache(self._find_work)
        self._qualifier = cache(self._find_qualifier)

    def named(self, facet: Facet, targets: Sequence[int], context: str) -> list[str]:
        """`context` is the words around the slot, which settle the article, and need not be said twice."""
        return [self._named(facet, target, context, len(targets) == 1) for target in targets]

    def subject(self, entity: int) -> str:
        """An entity as it starts a sentence."""
        if self._work(entity):
            return f"“{required(self.captions.name(entity))}”"
        if self.facts.about == "classes" and self._stands_for_all(entity):
            return self._generic(entity) if self.captions.is_common(entity) else required(self.captions.name(entity))
        is_landmark = self.facts.about == "individuals" and self._qualifier(entity) in _ALWAYS_NAMED
        return self._entity(entity, "", is_alone=True) if is_landmark else required(self.captions.in_sentence(entity))

    def plain(self, facet: Facet, target: int) -> str:
        return self.value(target, facet) if facet.kind == "value" else self.captions.name(target) or ""

    def value(self, value: int, facet: Facet) -> str:
        sort = literals.Sort.YEAR if facet.by_year else self.catalogue.phrasebook.sort(facet.predicate)
        return self.captions.value(value, sort)

    def cited(self, value: int, facet: Facet) -> str:
        """A value within a sentence. Quotation marks keep a symbol from taking a capital at its start."""
        text = self.value(value, facet)
        return f"“{text}”" if self.captions.is_symbol(value) and text[:1].islower() else text

    def _named(self, facet: Facet, target: int, context: str, is_alone: bool) -> str:
        if facet.kind == "value" and self.captions.is_symbol(target):
            return self.cited(target, facet)
        form, is_attribute = self.form(facet, target), is_attributive(context)
        if f"the {SLOT} as " in context:
            return self.captions.in_lower_case(target)
        if context.endswith(f" of {SLOT}") and self._is_indefinite(facet, target):
            noun = self.captions.in_lower_case(target)
            return f"the {noun}" if english.is_counted(noun, surely=True) else noun  # "the god of prophecy"
        if form is Form.ACTION:
            return self.captions.in_lower_case(target)
        if form is Form.ADJECTIVE:
            is_cited = self.facts.about == "classes" and not is_attribute and not context.endswith(f"is {SLOT}")
            return f"“{self.captions.in_lower_case(target)}”" if is_cited else self.captions.in_lower_case(target)
        if form is Form.NOUN:
            noun = self.captions.in_lower_case(target)
            if facet.kind == "value" and self.catalogue.phrasebook.authored(facet):
                return noun
            return english.singular(noun) if is_attribute else self._with_article(facet, target, noun, context)
        if not self.captions.is_english:
            return self._foreign(facet, target)
        if facet.kind == "value":
            if is_attribute and self.plain(facet, target) == "0":
                return "no"
            if not _QUOTED.isdisjoint(context.split()):
                return f"“{self.plain(facet, target)}”"
            is_text = self.catalogue.phrasebook.sort(facet.predicate) is literals.Sort.TEXT and not is_attribute
            return self.captions.in_sentence(target) if is_text else self.plain(facet, target)
        if is_attribute and re.search(r"\b(an?|the) \{\}", context):
            return required(self.captions.name(target))
        if self.facts.about == "classes":
            return self._class(facet, target, context)
        return self._entity(target, context, is_alone)

    def _is_indefinite(self, facet: Facet, target: int) -> bool:
        if facet.kind == "value":
            return self.form(facet, target) is Form.NOUN and not self.catalogue.phrasebook.authored(facet)
        return self.captions.is_common(target) and self.captions.in_sentence(target).startswith(("a ", "an "))

    def _foreign(self, facet: Facet, target: int) -> str:
        """With no grammar to fit them into the sentence, titles and common nouns are quoted."""
        name = required(self.plain(facet, target))
        is_title = facet.kind != "value" and self._work(target)
        is_ours = not self.catalogue.phrasebook.authored(facet)
        is_a_phrase = name[0].islower() or (" " in name and name.split()[-1].islower())
        return f"“{name.removesuffix('.')}”" if is_title or (is_ours and is_a_phrase) else name

    def _with_article(self, facet: Facet, target: int, noun: str, context: str) -> str:
        if context.endswith(f"is {SLOT}") or f"is {SLOT} at " in context:
            return noun if english.is_plural(noun) else english.with_article(noun)
        if _OF_STUFF.search(context) or (facet.kind == "value" and " and " in noun):
            return noun
        if _OF_A_PURPOSE.search(context) and english.may_be_mass(noun):
            return noun
        if context.endswith(f"measured in {SLOT}"):
            return english.plural(noun) if " " not in noun and english.is_counted(noun, surely=True) else noun
        if _OF_MANY.search(context) and facet.kind != "in":
            return noun if english.is_mass(noun) else english.plural(noun)
        if facet.kind != "value" and self.facts.about != "classes":
            name = self.captions.in_sentence(target)
            is_a_tool = name == noun and _OF_A_TOOL.search(context) and not english.may_be_mass(noun)
            if is_a_tool or re.search(r"\b(into|as) \{\}", context):
                return english.indefinite(noun)
            return f"the {noun}" if name != noun and _OF_THE_KIND.search(context) else name
        if self.facts.about != "classes":
            return english.indefinite(noun)
        if "part of" in context and not english.is_plural(noun):
            return f"the {noun}"
        is_generic = facet.kind == "in" or _OF_THE.search(context) or self._is_under(target, _ONE_TO_A_BODY)
        if is_generic or self._is_under(target, english.STUFFS):
            return self._generic(target)
        # "measures blood pressure" beside "temperature", but "uses a telephone" beside "a radio".
        is_bare = english.may_be_mass(noun) and not (self._are_counted(facet) or re.search(r"\b(has|as) \{", context))
        return noun if is_bare else english.indefinite(noun)

    def _find_counted(self, facet: Facet) -> bool:
        """Whether enough of a property's values surely need an article for the doubtful ones to be given one."""
        heads = [self.captions.head(target) for target in islice(facet.holders, SAMPLED_TARGETS)]
        return 3 * sum(map(dictionary.needs_an_article, heads)) > len(heads)

    def _generic(self, cls: int) -> str:
        """A class as it stands for all its members: "the heron", "insulin"."""
        noun = self.captions.in_lower_case(cls)
        is_mass = english.is_mass(noun) and not (english.is_abstract(noun) and self._is_under(cls, english.CREATURES))
        is_bare = (
            is_mass or english.is_plural(noun) or (english.may_be_mass(noun) and self._is_under(cls, english.STUFFS))
        )
        return noun if is_bare else f"the {noun}"

    def _stands_for_all(self, cls: int) -> bool:
        is_counted = dictionary.needs_an_article(self.captions.head(cls))
        return is_counted or self._is_under(cls, _ONE_TO_A_BODY | english.CREATURES)

    def _is_under(self, cls: int, kinds: frozenset[str]) -> bool:
        return any(self.captions.peers.head(other) in kinds for other in (cls, *self.facts.types(cls)))

    def _entity(self, entity: int, context: str, is_alone: bool) -> str:
        name, noun = required(self.captions.in_sentence(entity)), self._qualifier(entity)
        if not noun and LOOSELY in context and not name.startswith("the "):
            noun = self.catalogue.owners.kinds.noun_for(entity)
        head = english.head_of(noun)
        if (tag := self.captions.identifiers.tag(entity).lower()) and context.startswith(f"{tag} "):
            return required(self.captions.name(entity))  # "Which region is Margaux in?"
        if not noun or head in english.PEOPLE:
            return name
        if head in english.WORKS:
            name = f"“{name}”"
        if head[:-1][: english.ROOT_LENGTH] in context or (head in english.WORKS and "“" in context):
            return f"the {name}" if noun == "river" else name
        if not (is_alone or head in _ALWAYS_NAMED) or (noun in _TITLES and self._are_titled_as_needed(entity, noun)):
            return name
        if noun in _TAKE_OF:
            return name if context.endswith((f"of {SLOT}", f"in {SLOT}")) else f"the {noun} of {name}"
        if noun in _TITLES and " " not in name:
            return f"{_TITLES[noun]} {name}"
        if noun in _NAMED_AFTER:
            return f"the {name} {noun}"
        if noun == "river" and name.startswith(("Rio ", "Río ")):
            return f"the {name}"
        return f"the {name} River" if noun == "river" else name if noun in _TITLES else f"the {head} {name}"

    def _are_titled_as_needed(self, entity: int, noun: str) -> bool:
        """Whoever typed "Mount Fuji" left "K2" and "Annapurna" bare on purpose."""
        peers = self.captions.peers
        is_typed = self.captions.identifiers.is_cased_with_care(entity)
        return is_typed and any(name.startswith(f"{_TITLES[noun]} ") for name in peers.names(peers.of(entity)))

    def _class(self, facet: Facet, cls: int, context: str) -> str:
        """A class with a name of its own: "the Soho pizza", "a Parma ham topping"."""
        name = required(self.captions.in_sentence(cls))
        if cls not in self.facts.entities:
            return name
        if context.endswith(f"has {SLOT}"):
            return english.indefinite(self.captions.noun(cls) or name)
        forward = self.facts.facet("out", facet.predicate) or facet
        home = self.catalogue.kinds.home(forward, cls) if facet.kind == "in" else None
        kind = "" if home is None else self.captions.noun(home) or ""
        is_telling = kind and " " not in kind and kind not in _SAY_LITTLE | english.STUFFS
        is_unclear = is_telling and kind not in name.lower() and name[0].isupper()
        article = "" if name.startswith(("La ", "Le ", "El ", "Il ")) else "the "
        return f"{article}{name} {kind}" if is_unclear else name

    def _find_form(self, facet: Facet, target: int) -> Form:
        if (
            not self.captions.is_english
            or facet.by_year
            or (self.captions.is_renamed(target) and facet.kind != "value")
        ):
            return Form.NAME
        own, usual = self._own_form(facet, target), self._usual_form(facet)
        if self.facts.about == "classes":
            is_a_thing = own is Form.ADJECTIVE and usual is Form.NOUN and self._is_noun(facet, target)  # "orange"
            return Form.NOUN if own is Form.ACTION or is_a_thing else own
        if usual is Form.ADJECTIVE and own is Form.NOUN and " " not in self.plain(facet, target):
            noun = self.captions.in_lower_case(target)
            is_a_thing = english.is_plural(noun) or (english.is_counted(noun) and not english.is_mass(noun))
            return own if is_a_thing else usual  # "gold", among colours
        if usual is None or (own is Form.ACTION and usual is not own):
            return Form.NAME if usual is None else Form.NOUN
        is_a_noun = usual is Form.NOUN and self._is_noun(facet, target) and not self._may_be_a_demonym(facet)
        return Form.NOUN if own is Form.ADJECTIVE and is_a_noun else own

    def _is_noun(self, facet: Facet, target: int) -> bool:
        return english.is_noun(english.head_of(self.plain(facet, target)))

    def _find_usual_form(self, facet: Facet) -> Form | None:
        """One "Rose" may be a flower, a colour or a girl, but the property's other values tell which."""
        role = (self.captions.given(facet.predicate) or "").lower().split()
        if (facet.kind == "in" and self.facts.about != "classes") or (
            not _QUOTED.isdisjoint(role[-1:]) and role != ["job", "title"]
        ):
            return None
        forms = [self._own_form(facet, target) for target in islice(facet.holders, SAMPLED_TARGETS)]
        return max((Form.NOUN, Form.ADJECTIVE, Form.ACTION), key=forms.count)

    def _own_form(self, facet: Facet, target: int) -> Form:
        text = self.plain(facet, target)
        words = text.lower().split()
        if not words or not words[0][0].isalpha() or words[0] in ARTICLES:
            return Form.NAME
        if english.is_demonym(words[-1]) and len(words) < LONGEST_NOUN and self._may_be_a_demonym(facet):
            return Form.ADJECTIVE
        # A text or a class in lower case is no name, even if no dictionary has it: "chitosome".
        is_lower = english.head_of(text) in re.findall(r"[^\W\d]\S*", text)
        is_a_term = is_lower and (self.facts.about == "classes" or facet.kind == "value")
        if not (is_a_term or self.captions.is_common(target)):
            return Form.NAME
        if len(words) > 1 and english.is_form(words[english.is_adverb(words[0])], "VBZ"):
            return Form.ACTION
        is_adjective = english.is_plain_adjective(text) or (
            english.describes(text.lower()) and len(words) < LONGEST_NOUN
        )
        return Form.ADJECTIVE if is_adjective else Form.NOUN

    def _may_be_a_demonym(self, facet: Facet) -> bool:
        """ "French" is also a language, and "Julian" a man."""
        role = self.catalogue.phrasebook.role(facet)
        return bool(role and role.is_owners and not _OF_A_PEOPLE.isdisjoint(role.noun.split()))

    def _find_work(self, entity: int) -> str:
        """ "film" or "song", if the entity is one and so has a title."""
        if self.facts.about == "classes":
            return ""
        classes = self.catalogue.owners.kinds.nameable(entity) or self.captions.peers.filing.headings(entity)
        heads = (self.captions.head(cls) for cls in classes)
        return next((head for head in heads if head in english.WORKS), "").replace("recording", "track")

    def _find_qualifier(self, entity: int) -> str:
        """The class to name an entity with, where its name alone would puzzle: a title, a number or a namesake."""
        captions, name = self.captions, self.captions.name(entity) or ""
        noun = self.catalogue.owners.kinds.noun_for(entity)
        head = english.head_of(noun)
        if work := self._work(entity):
            return work
        if not noun or captions.in_sentence(entity) != name or head[:4] in name.lower():
            return ""
        others = (other for other in captions.namesakes(entity) if other in captions.index.individuals)
        has_namesake = any(self.catalogue.owners.kinds.noun_for(other) != noun for other in others)
        is_a_class = entity in captions.index.classes  # as a species may be
        is_unclear = name.isdigit() or (head in _BUSINESSES and not _SOUNDS_LIKE_A_BUSINESS.search(name))
        return noun if head in _ALWAYS_NAMED or has_namesake or is_a_class or is_unclear else ""


@lru_cache(maxsize=1000)
def is_attributive(phrase: str) -> bool:
    """Whether the slot comes before a noun that it describes: "has {} eyes"."""
    return _ATTRIBUTIVE.search(phrase) is not None


def required(name: str | None) -> str:
    if not name:
        raise UnwordableError
    return name

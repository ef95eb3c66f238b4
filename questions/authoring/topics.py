"""Filing a source's questions under the values of a column, or under classes."""

from collections import defaultdict
from collections.abc import Mapping

from django.db.models import Exists, ManyToOneRel, OuterRef

from accounts.models import Course
from questions.authoring.slot_names import groups_of
from questions.bank import labelling
from questions.generation import Generator
from questions.models import Change, Concept, Version

# A column with more values than this has a concept made only when a question needs it.
MOST_MADE_AHEAD = 50


def topic_choices(generator: Generator) -> dict[str, str]:
    """Each path with its label, those first whose values many things share."""
    is_table, current = bool(generator.material.properties.sheets), generator.material.selection.topic
    found = {"": "No column" if is_table else "Chosen for each question"}
    if not is_table:
        found["type"] = "The narrowest class"
    choices = [choice for _, listed in groups_of(generator).values() for choice in listed]
    for choice in sorted(choices, key=lambda choice: (not choice.is_a_category, choice.path.count("/"))):
        if choice.label and choice.path != "." and (choice.is_a_category or not choice.is_ordered):
            found.setdefault(choice.path, choice.label)
    found.setdefault(current, current.replace("_", " ").capitalize())
    return found


def concepts_of(generator: Generator) -> set[str]:
    sizes = generator.topic_sizes()
    return set(sizes) if len(sizes) <= MOST_MADE_AHEAD else set()


def refile(course: Course, concepts: Mapping[Version, str]) -> int:
    """A concept that an author gave a draft stays. Returns how many moved."""
    by_an_author = Change.objects.filter(question=OuterRef("pk"), part=Change.Part.CONCEPT, by__isnull=False)
    by_concept = defaultdict(list)
    for version, concept in concepts.items():
        by_concept[concept].append(version.question_id)
    questions = course.questions.filter(~Exists(by_an_author))
    return sum(
        labelling.set_concept(course, questions.filter(pk__in=ids).exclude(concept__name=name), name)
        for concept, ids in by_concept.items()
        if (name := concept.strip()[: labelling.LONGEST_NAME])
    )


def renew_concepts(course: Course, current: set[str], former: set[str]) -> None:
    """A blueprint can ask for a current one before it has any question. A former one goes, unless something has it."""
    labelling.concepts_named(course, current)
    links = (link for link in Concept._meta.get_fields(include_hidden=True) if isinstance(link, ManyToOneRel))
    uses = (link.field.model._default_manager.filter(**{link.field.name: OuterRef("pk")}) for link in links)
    course.concepts.filter(*(~Exists(use) for use in uses), name__in=former - current).delete()

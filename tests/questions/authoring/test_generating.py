"""Generating into the bank, and keeping what was generated in step with its ontology."""

from functools import partial
from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse

from jobs import api as jobs
from ontologies.api import upload
from questions.authoring.selecting import change_selection, ticked
from questions.bank import api as bank
from questions.difficulty.guessing import first_guess
from questions.generated import generator_of
from questions.models import Question, Version
from tests.factories import client_of, run_jobs

FILMS = (Path(__file__).parents[2] / "ontologies" / "films.ttl").read_text()
DIRECTED = "https://example.org/films#isDirectedBy"
MARSH = "https://example.org/films#IdaMarsh"
MOODS = """
    :NightFerry :mood "gloomy" . :ColdHarbour :mood "tense" . :QuietStreet :mood "cheerful" .
    :Daybreak a :Film; :mood "tense" . :Fog a :Film; :mood "gloomy" .
"""


@pytest.fixture
def add_version(author, django_capture_on_commit_callbacks):
    def add(text, ontology=None):
        upload(author, [ContentFile(text.encode(), "films.ttl")], ontology=ontology)
        with django_capture_on_commit_callbacks(execute=True):
            run_jobs()
        run_jobs()
        return author.course.ontologies.get()

    return add


@pytest.fixture
def ontology(add_version):
    return add_version(FILMS)


def ask(author, ontology, **wishes):
    fields = {"ontology": ontology.pk, "count": 8, "options": 3, "audience": "average", **wishes}
    return client_of(author).post(reverse("questions:generate", args=[author.course_id]), fields)


def generate(author, ontology, **wishes):
    ask(author, ontology, **wishes)
    return run_jobs()[-1]


def set_term(author, ontology, iri, headers=None, **fields):
    url = reverse("questions:term", args=[author.course_id, ontology.pk], query={"iri": iri})
    response = client_of(author).post(url, fields, headers=headers)
    run_jobs()
    ontology.refresh_from_db()
    return response


def stems(course, **which):
    return list(course.questions.filter(**which).order_by("pk").values_list("current__stem", flat=True))


def test_each_question_arrives_as_a_draft_with_its_scores_and_difficulty(author, course, ontology):
    job = generate(author, ontology)

    assert (job.status, course.questions.filter(status="draft").count()) == ("done", 8)
    for question in course.questions.all():
        version = question.version
        assert len(version.options) == 3
        assert set(version.scores) >= {"expert", "beginner", "similarity", "obscurity", "choice_set", "predicted"}
        assert (version.item.difficulty, version.item.difficulty_source) == (first_guess(version.clues)[0], "predicted")
        page = client_of(author).get(question.get_absolute_url()).text
        assert "The facts behind it" in page
        assert f"{version.scores['predicted']:.3f}" in page


def test_a_second_batch_repeats_nothing_and_says_when_there_is_no_more(author, course, ontology):
    first, second = generate(author, ontology, count=500), generate(author, ontology, count=500)
    made = [
        (question.version.stem, question.version.texts[question.version.answer]) for question in course.questions.all()
    ]

    assert first.questions.count() < 500
    assert "500" in first.message
    assert len(set(made)) == len(made)
    assert second.questions.count() < first.questions.count()


def test_the_authors_wishes_reach_the_generator(author, course, ontology):
    generate(author, ontology, count=2, options=2, patterns=["type,out"], topic=[DIRECTED], audience="expert")
    versions = [question.version for question in course.questions.all()]
    assert {(len(version.options), version.audience) for version in versions} == {(2, "expert")}
    assert {condition.get("property") for version in versions for condition in version.source["conditions"]} == {
        None,
        DIRECTED,
    }


def test_a_batch_cancelled_while_it_is_saved_leaves_nothing(author, course, ontology, monkeypatch):
    save = bank.save_drafts

    def save_then_cancel(course, drafts):
        save(course, drafts)
        jobs.cancel(course.jobs.latest("pk"))

    monkeypatch.setattr(bank, "save_drafts", save_then_cancel)

    assert generate(author, ontology).status == "cancelled"
    assert (course.questions.count(), Question.objects.count()) == (0, 8)
    bank.discard_unpublished()
    assert (Question.objects.count(), Version.objects.count()) == (0, 0)


def test_one_phrase_rewords_the_drafts_alone_and_holds_for_the_next_version(author, course, ontology, add_version):
    wishes = {"patterns": ["type,out"], "topic": [DIRECTED]}
    generate(author, ontology, count=2, **wishes)
    bank.set_status(course.questions.filter(pk=course.questions.earliest("pk").pk), "approved")
    approved, _ = stems(course)

    set_term(author, ontology, DIRECTED, out="was helmed by {}")
    generate(author, add_version(FILMS + ":Extra a :Studio .", ontology), count=1, **wishes)

    assert stems(course)[0] == approved
    assert ["was helmed by" in stem for stem in stems(course)] == [False, True, True]


def test_the_preview_follows_the_typing_and_saves_nothing(author, ontology):
    preview = set_term(author, ontology, DIRECTED, {"HX-Request": "true"}, out="was helmed by {}")
    faulty = set_term(author, ontology, DIRECTED, out="was helmed")
    assert "was helmed by" in preview.text
    assert "needs one {}" in faulty.context["form"].non_field_errors()[0]
    assert not ontology.wording.get("phrases")


def test_renaming_reaches_stems_and_options_and_switching_off_rejects(author, course, ontology):
    generate(author, ontology, count=500)
    set_term(author, ontology, MARSH, name="Ída Marš")
    texts = " ".join(f"{question.version.stem} {question.version.texts}" for question in course.questions.all())
    assert ("Ída Marš" in texts, "Ida Marsh" in texts) == (True, False)
    assert client_of(author).get(reverse("questions:bank", args=[course.pk]), {"search": "Marš"}).context["page"]

    set_term(author, ontology, DIRECTED, is_off="on")

    for question in course.questions.all():
        assert (DIRECTED in str(question.version.source)) == (question.status == "rejected")


def test_switching_back_on_restores_the_drafts_but_not_those_that_the_author_rejected(author, course, ontology):
    generate(author, ontology, count=3, topic=[DIRECTED])
    unwanted = course.questions.earliest("pk")
    bank.set_status(course.questions.filter(pk=unwanted.pk), "rejected")
    set_term(author, ontology, DIRECTED, is_off="on")
    assert not stems(course, status="draft")

    set_term(author, ontology, DIRECTED)

    assert list(course.questions.exclude(status="draft")) == [unwanted]


def test_a_value_is_found_renamed_and_switched_off(author, course, add_version):
    ontology = add_version(FILMS + MOODS)
    generate(author, ontology, count=500)
    page = client_of(author).get(reverse("questions:wording", args=[course.pk, ontology.pk]), {"search": "GLOOM"})
    assert [(row["handle"], row["kind"]) for row in page.context["rows"]] == [('"gloomy"', "value")]

    set_term(author, ontology, '"gloomy"', name="sombre")
    texts = {q: f"{q.version.stem} {q.version.texts}".lower() for q in course.questions.all()}
    assert not any("gloomy" in f"{text} {question.version.explanation}".lower() for question, text in texts.items())

    set_term(author, ontology, '"gloomy"', is_off="on")
    with_it = {question for question, text in texts.items() if "sombre" in text}
    assert with_it == set(course.questions.filter(status="rejected")) != set()


def test_drafts_are_rejected_once_a_renamed_value_makes_a_distractor_right(author, course, add_version):
    ontology = add_version(FILMS + MOODS)
    generate(author, ontology, count=500, options=2, topic=["https://example.org/films#mood"])

    set_term(author, ontology, '"gloomy"', name="tense")

    rejected = course.questions.filter(status="rejected")
    assert rejected
    assert all(len(set(q.version.texts)) == 2 for q in course.questions.filter(status="draft"))
    assert not any("tense, not tense" in q.version.explanation for q in course.questions.filter(status="draft"))
    set_term(author, ontology, '"gloomy"')
    assert not rejected.all()


def test_a_question_leads_to_the_wording_of_its_parts_and_back(author, course, ontology):
    generate(author, ontology, count=3, patterns=["type,out"], topic=[DIRECTED])
    question, client = course.questions.earliest("pk"), client_of(author)
    parts = client.get(reverse("questions:parts", args=[course.pk, question.pk])).context["parts"]
    assert [(part["name"], part["drafts"]) for part in parts[:2]] == [("film", 3), ("is directed by", 3)]
    assert [part["name"] for part in parts[3:]] == question.version.texts

    for given, taken in [(question.get_absolute_url(),) * 2, ("//elsewhere.test/", "/wording/"), ("x:y", "/wording/")]:
        url = reverse("questions:term", args=[course.pk, ontology.pk], query={"iri": DIRECTED, "next": given})
        client.post(url, {"out": "was helmed by {}"})
        assert taken in run_jobs()[-1].next_url


def test_a_garbled_name_is_listed_until_the_author_has_mended_it(author, course, add_version):
    ontology = add_version(FILMS + ':Cafe a :Film; rdfs:label "Caf&eacute; Noir" .')
    address = reverse("questions:wording", args=[course.pk, ontology.pk])

    def marked():
        return [row["name"] for row in client_of(author).get(address).context["rows"] if row["fault"]]

    assert marked() == ["Caf&eacute; Noir"]
    assert "It has damaged characters" in client_of(author).get(address).text
    set_term(author, ontology, "https://example.org/films#Cafe", name="Café Noir")
    assert not marked()


def test_fixed_words_put_a_stem_into_another_language(author, course, ontology):
    generate(author, ontology, count=2, patterns=["type,out"], topic=[DIRECTED])
    set_term(author, ontology, DIRECTED, out="fue dirigida por {}")
    words = {"language": "es", "which": "¿Qué {class} {conditions}?", "which_of_these": "¿Cuál {conditions}?"}
    client_of(author).post(reverse("questions:wording", args=[course.pk, ontology.pk]), words)
    run_jobs()
    assert [stem[0] == "¿" and "fue dirigida por" in stem for stem in stems(course)] == [True, True]


def test_a_draft_that_cannot_be_translated_yet_waits_for_its_phrase(author, course, ontology):
    generate(author, ontology, count=2, patterns=["type,in"], topic=[DIRECTED])
    in_english = stems(course)
    words = {"language": "pl", "which": "Który {class} {conditions}?", "which_of_these": "Kto {conditions}?"}
    client_of(author).post(reverse("questions:wording", args=[course.pk, ontology.pk]), words)
    run_jobs()
    assert stems(course, status="draft") == in_english

    set_term(author, ontology, DIRECTED, **{"in": "wyreżyserował {}"})

    assert ["wyreżyserował" in stem for stem in stems(course, status="draft")] == [True, True]


def test_a_yes_or_no_property_is_phrased_without_a_slot(author, add_version):
    ontology = add_version(FILMS + ":NightFerry :isSilent true . :ColdHarbour :isSilent false .")
    silent = "https://example.org/films#isSilent"
    set_term(author, ontology, silent, out="has no sound")
    assert ontology.wording["phrases"] == {silent: {"out": "has no sound {}"}}
    page = client_of(author).get(reverse("questions:term", args=[author.course_id, ontology.pk]), {"iri": silent})
    assert 'value="has no sound"' in page.text
    assert "has no sound?" in page.text


def test_with_nothing_ticked_only_a_property_that_is_named_is_asked(author, course, ontology):
    for listed in generator_of(ontology.latest_version()).templates:
        change_selection(author, ontology, partial(ticked, template_id=listed.template.id, is_on=False))
    assert generate(author, ontology).status == "failed"
    generate(author, ontology, count=1, topic=[DIRECTED])
    assert DIRECTED in str(course.questions.get().version.source)


def test_a_new_version_flags_exactly_the_questions_that_it_makes_wrong(author, course, ontology, add_version):
    generate(author, ontology, count=500)
    bank.set_status(course.questions.all(), "approved")
    version = Version.objects.filter(
        source__conditions__1__property=DIRECTED, source__conditions__1__kind="out"
    ).earliest("pk")
    key = version.source["options"][version.answer].split("#")[1]
    without_key = "\n".join(line for line in FILMS.splitlines() if not line.startswith(f":{key} a"))

    add_version(without_key, ontology)

    flagged = course.questions.exclude(objections="")
    assert version.question in flagged
    assert version.question not in bank.usable(course)
    assert 0 < flagged.count() < course.questions.count()

    add_version(FILMS, ontology)
    assert not flagged.all().exists()


def test_a_corrected_name_reaches_stems_and_options(author, course, add_version):
    ontology = add_version(FILMS)
    generate(author, ontology, count=30)
    bank.set_status(course.questions.filter(pk__in=bank.ids_of(course.questions.all())[::2]), "approved")

    add_version(FILMS + ':IdaMarsh rdfs:label "Ida Marsch" .', ontology)

    texts = " ".join(f"{q.version.stem} {q.version.texts} {q.version.explanation}" for q in course.questions.all())
    assert ("Ida Marsch" in texts, "Ida Marsh" in texts) == (True, False)
    assert not course.questions.exclude(objections="")

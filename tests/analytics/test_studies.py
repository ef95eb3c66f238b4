import csv
from collections import Counter
from importlib.resources import files
from random import Random

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse
from django.utils import timezone

from analytics.models import Study
from analytics.studies import preset
from assessments.assembly import building
from ontologies.api import upload
from questions.bank import api as bank
from tests.analytics.classes import analyse
from tests.factories import client_of, make_member, make_question, run_jobs
from workspace.demo import simulation

REGIONS = {"Asia": "Japan Nepal Laos", "Africa": "Mali Kenya Chad", "Europe": "Spain Italy Malta"}


def started(author, content):
    upload(author, [ContentFile(content, "course.ttl")], "Algorithms")
    run_jobs()
    ontology = author.course.ontologies.get()
    client_of(author).post(reverse("analytics:start_study", args=[author.course_id]), {"ontology": ontology.pk})
    return run_jobs()[0]


@pytest.fixture(autouse=True)
def short_count(monkeypatch):
    monkeypatch.setattr(preset, "MOST_COUNTED", 60)


def test_a_study_goes_from_an_ontology_to_its_groups(author):
    course, client = author.course, client_of(author)
    for _ in range(10):
        make_question(course, valid=True)
    job = started(author, files("workspace.demo").joinpath("dsa.ttl").read_bytes())
    study = Study.objects.get()
    assert job.next_url == study.get_absolute_url()
    build = reverse("analytics:build_study", args=[course.pk, study.pk])
    assert "Approve some" in client.post(build, follow=True).text

    bank.set_status(study.tag.questions.all(), "approved")
    assert "Build the test" in client.get(study.get_absolute_url()).text
    assert client.post(build).url == client.post(build).url
    test = course.tests.get()
    versions = [slot.version for slot in test.slots.all()]
    assert (test.minutes, Counter(version.level for version in versions)) == (40, {"low": 8, "medium": 8, "high": 8})
    assert not building.shortages(test)
    assert all(version.valid and preset.pattern_of(version.source) in preset.PATTERNS for version in versions)

    researcher = client_of(make_member(course, "researcher"))
    file = researcher.get(study.get_absolute_url(), {"table": "stems", "format": "csv"}).getvalue()
    rows = list(csv.DictReader(file.decode("utf-8-sig").splitlines()))
    assert [row["The published study Easier for experts"] for row in rows] == ["16", "169", "185"]
    assert 0 < int(rows[2]["This ontology Easier for experts"]) < int(rows[2]["This ontology Stems"]) == 60
    assert [row["This ontology Stems all counted"] for row in (rows[0], rows[2])] == ["True", "False"]
    assert sum(int(row["In the test"]) for row in rows) == 24
    assert "/tests/" not in researcher.get(study.get_absolute_url()).text
    assert researcher.post(build).status_code == 403

    assert Study.objects.get().test.asks_grade
    test.opens_at, chance = timezone.now(), Random(1)
    test.save()
    learners = simulation.simulated_members(course, "learner", 30)
    simulation.sit(test, learners, simulation.true_difficulties(test, chance), chance)
    test.attempts.filter(learner__in=learners[2::3][:2]).update(grade=5)
    groups = analyse(test).record["evaluation"]["groups"]
    assert (groups["sizes"], groups["failed_grade_check"], groups["drawn_out"]) == ([8, 8, 8], 2, 4)


def test_a_second_study_reuses_the_banks_unserved_questions(author, monkeypatch):
    monkeypatch.setattr(preset, "MOST_COUNTED", 20)
    monkeypatch.setattr(preset, "OFFERED_EACH_LEVEL", 3)
    started(author, files("workspace.demo").joinpath("dsa.ttl").read_bytes())
    preset.start(author, author.course.ontologies.get())
    run_jobs()
    first, second = (set(study.tag.questions.all()) for study in Study.objects.order_by("pk"))
    assert first and first <= second


def test_an_ontology_without_links_is_refused_with_the_reason(author):
    job = started(author, b"<http://example.org/a> a <http://example.org/Film> .")
    assert job.status == "failed" and "linked to each other" in job.message
    assert not (Study.objects.exists() or author.course.tags.exists())


def test_a_source_without_two_levels_is_refused_with_what_the_study_needs(author):
    facts = (f":{one} a :Country; :region :{region} ." for region, names in REGIONS.items() for one in names.split())
    job = started(author, " ".join(["@prefix : <http://example.org/> .", *facts]).encode())
    assert job.status == "failed" and preset.NEEDS in job.message
    assert not (Study.objects.exists() or author.course.questions.exists())

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from analytics.models import Study
from ontologies.models import Ontology, Source, Upload
from ontologies.urls import urlpatterns
from tests.browsing import assert_accessible
from tests.factories import client_of, make_author, make_member, run_jobs
from tests.ontologies.helpers import FILM, FILMS, SAMPLE_TABLE, make_ontology, upload
from tests.ontologies.knowledge.helpers import load_files, stated


@pytest.fixture
def ontology(author):
    return make_ontology(author)


def address(ontology, page):
    return reverse(f"ontologies:{page}", args=[ontology.course_id, ontology.pk])


def text_of(response):
    return " ".join(re.sub("<[^>]+>", " ", response.text).split())


def test_every_page_is_for_this_courses_authors_alone(author, ontology):
    upload(author, SAMPLE_TABLE.read_bytes(), "countries.csv")
    ids = {
        "ontology_id": ontology.pk,
        "upload_id": Upload.objects.get(version=None).pk,
        "source_id": Source.objects.first().pk,
    }
    stranger, query = make_author(), {"iri": FILM + "NightFerry", "property": FILM + "isDirectedBy"}
    colleagues = [client_of(make_member(author.course, role)) for role in ("learner", "coach", "expert", "researcher")]
    for route in urlpatterns:
        arguments = {name: ids[name] for name in route.pattern.converters}
        url = reverse(f"ontologies:{route.name}", kwargs={"course_id": author.course_id, **arguments})
        assert client_of(author).get(url, query).status_code == 200, url
        assert client_of(stranger).get(url, query).status_code == 404
        assert {client.get(url, query).status_code for client in colleagues} == {403}
        if arguments:
            via_own_course = reverse(f"ontologies:{route.name}", kwargs={"course_id": stranger.course_id, **arguments})
            assert client_of(stranger).get(via_own_course, query).status_code == 404


def test_an_entity_shows_stated_and_inferred_facts_in_the_authors_words(author, ontology):
    Ontology.objects.update(wording={"names": {FILM + "IdaMarsh": "<b>Ida</b>"}})
    page = client_of(author).get(address(ontology, "entity"), {"iri": FILM + "NightFerry"})
    text = text_of(page)
    assert "is a Thriller Inferred: Film Work" in text
    assert "involves Inferred: &lt;b&gt;Ida&lt;/b&gt;" in text
    assert "acted in Eva Lind Mei Tanaka Sam Okoro" in text


def test_an_old_version_can_still_be_browsed(author, ontology):
    upload(author, FILMS.replace(b":QuietStreet", b":LoudStreet"), ontology=ontology)
    client, query = client_of(author), {"iri": FILM + "QuietStreet"}
    assert client.get(address(ontology, "entity"), query).status_code == 404
    page = client.get(address(ontology, "entity"), query | {"version": 1})
    assert "This is version 1" in page.text
    assert "?version=1&amp;iri=" in page.text


def test_downloads(author, ontology):
    client = client_of(author)
    turtle = b"".join(client.get(address(ontology, "turtle")).streaming_content)
    assert stated(load_files({"x": turtle})) == stated(load_files({"x": FILMS}))
    original = client.get(reverse("ontologies:source", args=[author.course_id, ontology.pk, Source.objects.get().pk]))
    assert b"".join(original.streaming_content) == FILMS


def test_a_source_is_deleted_with_its_files_unless_a_study_is_of_it(author, ontology):
    unused = make_ontology(author, FILMS + b"\n")
    Study.objects.create(course=author.course, ontology_version=ontology.latest_version(), counts={})
    for candidate in (ontology, unused):
        client_of(author).post(address(candidate, "settings"), {"delete": ""})
    assert sorted(job.status for job in run_jobs()) == ["done", "failed"]
    assert list(author.course.ontologies.all()) == [ontology]
    assert Upload.objects.count() == 1


def test_from_a_table_to_browsing_it(transactional_db, live_server, new_page):
    author = make_author()
    page = new_page(author)
    page.goto(live_server.url + reverse("ontologies:upload", args=[author.course_id]))
    page.get_by_label("Files").set_input_files(SAMPLE_TABLE)
    page.get_by_role("button", name="Upload").click()
    page.wait_for_url("**/jobs/**")
    run_jobs()

    expect(page.get_by_label("Each row is a")).to_have_value("Country")
    expect(page.get_by_label("What “Borders” holds")).to_have_value("link")
    page.get_by_label("What “Capital” holds").select_option("number")
    expect(page.get_by_text("“Vienna” (kept as text)")).to_be_visible()
    page.get_by_label("What “Capital” holds").select_option("entity")
    assert_accessible(page)
    page.get_by_role("button", name="Confirm and read").click()
    page.wait_for_url("**/jobs/**")
    run_jobs()

    page.get_by_role("link", name="Kinds").click()
    expect(page.locator(".twig", has_text="Monarchy")).to_contain_text("7 members")
    assert_accessible(page)
    page.get_by_role("link", name="Search").click()
    page.get_by_label("Name or identifier").fill("bogota")
    expect(page.get_by_text("1 found")).to_be_visible()
    page.get_by_role("link", name="Bogotá").click()
    page.locator(".neighbours").get_by_role("link", name="Colombia").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Colombia")
    expect(page.get_by_text("Looking…")).to_be_hidden()
    assert_accessible(page)


def test_a_large_tree_opens_branch_by_branch(transactional_db, live_server, new_page):
    author = make_author()
    kinds = [(f"TopKind{n}", "Root") for n in range(249)] + [("Top", "Root"), ("Twig", "Top"), ("Leaf", "Twig")]
    turtle = "".join(f"<{FILM}{a}> <http://www.w3.org/2000/01/rdf-schema#subClassOf> <{FILM}{b}> .\n" for a, b in kinds)
    page = new_page(author)
    page.goto(live_server.url + address(make_ontology(author, turtle.encode()), "classes"))
    for name in ("Root", "Top", "Twig"):
        page.locator("summary", has_text=re.compile(f"of {name}$")).click()
    expect(page.get_by_role("link", name="Leaf")).to_be_visible()
    page.get_by_role("button", name="Show more").click()
    expect(page.get_by_role("link", name=re.compile("Top"))).to_have_count(250)

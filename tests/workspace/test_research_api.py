from importlib.resources import files

from django.core.files.base import ContentFile
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from analytics.studies import preset
from ontologies.api import upload
from tests.analytics.classes import analyse
from tests.factories import api_of, make_author, make_member, make_test, run_jobs, take


def test_a_class_is_enrolled_and_its_people_are_managed(author):
    api, members = api_of(author), f"/api/courses/{author.course_id}/members/"

    def enrol(text):
        return api.post(f"{members}enrol/", {"file": SimpleUploadedFile("class.csv", text)}, format="multipart")

    (slip,) = enrol(b"name,username\nAda Lovelace,ada").json()["slips"]
    assert Client().post("/sign-in/", {"username": "ada", "password": slip["password"]}).status_code == 302
    assert enrol(b"name,username\nAda Lovelace,ada").json()["already_here"] == 1
    assert enrol(b"colour\nred").status_code == 400
    ada = author.course.members.get(user__username="ada")
    assert api.put(f"{members}{ada.pk}/", {"role": "coach"}).json()["role"] == "coach"
    assert [api.delete(f"{members}{one.pk}/").status_code for one in (ada, ada, author)] == [204, 400, 400]
    assert Client().get(api.post(f"{members}invite/", {"role": "expert"}).json()["link"]).status_code == 200


def test_settings_are_changed_and_runs_kept_as_on_the_pages(author):
    test, api = make_test(author.course), api_of(make_member(author.course, "researcher"))
    take(test, [1, 2, 1])
    first, root, query = analyse(test), f"/api/courses/{author.course_id}/analysis/", f"?test={test.pk}"

    def change(**settings):
        return api.patch(f"{root}settings/{query}", {"settings": settings})

    wrong = [{"modle": "2pl"}, {"prior": "no"}, {"bands": 99}, {"theta_low": 3}, {"group_by": "Year"}]
    assert {change(**one).status_code for one in wrong} == {400}
    change(prior=False)
    assert change(model="2pl").json()["settings"].items() >= {"model": "2pl", "prior": False, "bands": 8}.items()
    run_jobs()
    newest = api.get(f"{root}results/{query}").json()
    assert newest["results"]["items"]["model"] == "2pl"
    api.post(f"{root}keep/", {"run": newest["run"], "name": "Slopes"})
    assert [(run["id"], run["name"]) for run in api.get(f"{root}kept/{query}").json()] == [
        (newest["run"], "Slopes"),
        (first.pk, ""),
    ]

    stranger = make_author()
    theirs = api_of(stranger).post(
        f"/api/courses/{stranger.course_id}/analysis/keep/", {"run": first.pk, "name": "Mine"}
    )
    assert theirs.status_code == 409
    assert api_of(author).post(f"{root}discard/?run={first.pk}").status_code == 204
    assert api.get(f"{root}results/?run={first.pk}").status_code == 404


def test_the_study_is_prepared_and_its_test_built(author, monkeypatch):
    monkeypatch.setattr(preset, "MOST_COUNTED", 10)
    upload(author, [ContentFile(files("workspace.demo").joinpath("dsa.ttl").read_bytes(), "course.ttl")], "Algorithms")
    run_jobs()
    api, root = api_of(author), f"/api/courses/{author.course_id}/"
    job = api.post(f"{root}studies/", {"ontology": author.course.ontologies.get().pk}).json()
    run_jobs()
    (study,) = api.get(f"{root}studies/").json()["results"]
    build = f"{root}studies/{study['id']}/build/"
    assert study["job"] == job["id"] and api.post(build, {}).status_code == 400
    drafts = [question["id"] for question in api.get(f"{root}questions/?tag={study['tag']}").json()["results"]]
    api.post(f"{root}questions/decide/", {"questions": drafts, "status": "approved"})
    assert api.post(build, {}).json()["test"] == api.post(build, {}).json()["test"] == author.course.tests.get().pk
    assert author.course.tests.get().slots.count() == 24

"""Ticking, rewording and adding templates, and what that does to the drafts."""

from collections import Counter

from django.http import QueryDict
from django.urls import reverse
from playwright.sync_api import expect

from jobs import api as jobs
from questions.authoring.forms.picking import PickingForm
from questions.authoring.forms.sentences import SentenceForm
from questions.bank import api as bank
from questions.bank import changes, labelling
from questions.generated import generator_of
from tests.browsing import assert_accessible
from tests.factories import api_of, run_jobs
from tests.ontologies.helpers import SAMPLE_TABLE, make_ontology
from tests.questions.authoring.countries import IN_PLACE, fields_of
from tests.questions.generated import ALGORITHMS

GOVERNED = "Where is {Country} governed from?"


def test_every_sentence_is_shown_without_paths_and_is_the_same_when_sent_back(author, countries):
    for source in (countries.source, make_ontology(author), make_ontology(author, ALGORITHMS, "dsa.ttl")):
        generator = generator_of(source.latest_version())
        for template, *_ in generator.templates:
            shown = SentenceForm(None, generator, template).initial
            sent = SentenceForm(shown, generator, template)
            assert not any(mark in shown["stem"] + shown["fact"] for mark in ("{.", "|", "^", "_", "#"))
            assert sent.is_valid() and sent.template.as_json() == template.as_json()


def test_one_edit_rewords_the_untouched_drafts_until_it_is_taken_back(course, countries):
    capital = countries.template("capital", "")
    approved, *drafts = countries.generate(capital)
    bank.set_status(course.questions.filter(pk=approved.pk), "approved")
    proposed, as_of, editor = countries.stems(), changes.latest(course.pk), countries.open_editor(capital)

    preview = countries.send(editor, "preview", stem=GOVERNED)
    assert ["governed from" in example.stem for example in preview.context["yield"].examples] == [True, True]
    assert countries.stems() == proposed

    countries.send(editor, stem=GOVERNED)
    assert ["governed from" in stem for stem in countries.stems()] == [True] * 3
    assert countries.stems("approved") == [approved.version.stem]
    assert len(changes.since(as_of, [draft.pk for draft in drafts], [changes.Part.TEXT])) == 3

    countries.send(countries.open_editor(capital), "discard")
    assert countries.stems() == proposed


def test_an_edit_that_tells_another_column_replaces_the_drafts_until_it_is_taken_back(course, countries):
    capital = countries.template("capital", "")
    countries.generate(capital)
    proposed = countries.stems()

    countries.send(countries.open_editor(capital), stem="What is the capital of {country}, in {Continent}?")
    assert [", in " in stem for stem in countries.stems()] == [True] * 4
    assert countries.stems("rejected") == proposed
    for question in course.questions.filter(status="draft"):
        assert question.version.stem.rpartition(", in ")[2][:-1] in question.version.explanation

    countries.send(countries.open_editor(capital), "discard")
    assert (countries.stems(), course.questions.count()) == (proposed, 8)


def test_a_faulty_or_stale_edit_is_refused_and_other_templates_can_be_edited_meanwhile(countries):
    capital, currency = countries.template("capital", ""), countries.template("currency", "")
    mine, theirs, other = (countries.open_editor(template) for template in (capital, capital, currency))
    for faulty in ("Is it {Contry}?", "Is {Capital} in {Country}?", "Which?", "Of {Country?", ""):
        assert countries.send(mine, stem=faulty).context["form"].errors
    assert not countries.source.selection

    countries.send(theirs, stem=GOVERNED)
    countries.send(other, stem="What is spent in {Country}?")
    refusal = countries.send(mine, stem="Which city rules {Country}?")

    assert GOVERNED in refusal.context["form"].non_field_errors()[0]
    assert "governed" in countries.template("capital", "").stem
    countries.send(fields_of(refusal))
    assert "rules" in countries.template("capital", "").stem and "spent" in countries.template("currency", "").stem


def test_unticking_or_a_partial_list_sets_drafts_aside_until_it_is_undone(countries):
    capital, odd_one_out = countries.template("capital", ""), countries.template("", "continent", form="except")
    capitals, others = (
        [one.version.stem for one in countries.generate(template)] for template in (capital, odd_one_out)
    )

    countries.say(template=capital.id)
    assert countries.stems() == others
    countries.say(template=capital.id, on="on")
    countries.say(list="continent")
    assert countries.stems() == capitals
    countries.say(list="continent", complete="on")
    assert countries.stems() == capitals + others


def test_an_update_cannot_be_cancelled_half_way(course, countries):
    capital = countries.template("capital", "")
    countries.generate(capital)
    countries.client.post(countries.url("template"), countries.open_editor(capital) | {"stem": GOVERNED, "save": ""})
    jobs.cancel(course.jobs.latest("pk"))
    run_jobs()
    assert ["governed from" in stem for stem in countries.stems()] == [True] * 4


def test_templates_of_every_kind_are_made_by_picking_and_can_be_deleted(course, countries):
    generator = generator_of(countries.source.latest_version())
    for picks in (
        "",
        "answer=currency&told=capital",
        "kind=except&told=continent",
        "told=landlocked&told=continent",
        "kind=same&by=continent",
        "kind=least&by=un_entry_year",
        "about=nothing&kind=nothing&answer=nothing&told=nothing&where=nothing",
    ):
        assert generator.yield_of(PickingForm(QueryDict(picks), generator).template()).count, picks

    picks = {"answer": "capital", "told": ".", "where": "continent", "value": "africa"}
    picks |= {"typed": GOVERNED, "keeps": "on"}
    countries.send(fields_of(countries.client.get(countries.url("new_template", **picks), headers=IN_PLACE)))
    added = countries.template("capital", "")
    assert "governed from" in added.stem
    keys = {question.version.texts[question.version.answer] for question in countries.generate(added, 10)}
    assert keys == {"Nairobi", "Dodoma", "Kampala"}

    countries.send(countries.open_editor(added), "discard")
    assert countries.template("capital", "") != added and not countries.stems()


def test_a_topic_refiles_the_drafts_and_a_blueprint_gets_what_it_lacks_on_each(author, course, countries):
    by_hand, *_ = countries.generate(countries.template("capital", ""))
    labelling.set_concept(course, course.questions.filter(pk=by_hand.pk), "Mine", author)
    continents = {"Africa", "Asia", "Europe", "South America"}

    countries.say(topic="official_language", seen="")
    assert countries.say(topic="continent", seen="").context["problem"]
    countries.say(topic="continent", seen="official_language")

    concepts = dict(course.concepts.values_list("name", "pk"))
    assert set(concepts) == {"Mine", *continents}
    assert [question.concept.name in continents for question in course.questions.order_by("pk")] == [False, *[True] * 3]

    blueprint = {f"any_{concepts['Europe']}": 8, f"any_{concepts['Asia']}": 3, "if_short": "generate"}
    countries.client.post(reverse("assessments:new", args=[course.pk]), {"title": "Quiz", "minutes": 9, **blueprint})
    countries.work()
    bank.set_status(course.questions.all(), "approved")
    test = course.tests.get()
    countries.client.post(test.get_absolute_url(), {"action": "fill"})
    assert Counter(test.slots.values_list("version__question__concept__name", flat=True)) == {"Europe": 8, "Asia": 3}


def test_a_question_leads_to_its_template_and_back(course, countries):
    question, *_ = countries.generate(countries.template("capital", ""))
    address = countries.url("template", question=question.pk, next=question.get_absolute_url())
    assert (
        address.partition("&")[0]
        in countries.client.get(reverse("questions:parts", args=[course.pk, question.pk])).text
    )

    job_page = countries.client.post(address, fields_of(countries.client.get(address)) | {"stem": GOVERNED, "save": ""})
    countries.work()

    assert "governed from" in countries.client.get(job_page.url, follow=True).context["version"].stem


def test_the_api_lists_selects_and_generates(author, course, countries):
    api, source = api_of(author), f"/api/courses/{course.pk}/ontologies/{countries.source.pk}"
    before = api.get(f"{source}/templates/").json()
    assert all(len(listed["examples"]) == min(2, listed["count"]) for listed in before["templates"])
    assert {"capital", "borders", "landlocked"} <= {one["name"] for one in before["properties"]}

    own = {"id": "mine", "stem": "Where is {Country} governed from?", "answer": "Capital"}
    wanted = before["selection"] | {"templates": [own], "topic": "continent"}
    for faulty in (
        {"templates": [own | {"answer": "Mayor"}]},
        {"partial": ["mayor"]},
        {"topic": "mayor"},
        {"ticks": {"\0": True}},
    ):
        assert api.put(f"{source}/selection/", wanted | faulty).status_code == 400
    assert [api.put(f"{source}/selection/", wanted).status_code for _ in range(2)] == [202, 409]

    after = api.get(f"{source}/templates/").json()
    assert (after["templates"][0]["origin"], after["concepts"]["Africa"]) == ("own", 3)
    for wishes in ({"templates": ["mine"], "concept": "Africa"}, {"templates": ["unknown"]}):
        api.post(f"{source}/generate/", {"count": 9, **wishes})
    assert [job.status for job in run_jobs()] == ["done", "done", "failed"]
    assert {stem.split()[2] for stem in countries.stems()} == {"Kenya", "Tanzania", "Uganda"}


def test_an_author_goes_from_a_spreadsheet_through_an_edit_to_drafts(author, course, live_server, new_page):
    page = new_page(author)
    page.goto(live_server.url + reverse("ontologies:upload", args=[course.pk]))
    page.get_by_label("Files").set_input_files(SAMPLE_TABLE)
    for button in ("Upload", "Confirm and read"):
        page.get_by_role("button", name=button, exact=True).click()
        page.wait_for_url("**/jobs/**")
        run_jobs()

    rows = page.locator(".templates > li")
    row = page.locator("#" + rows.filter(has_text="Answer: Capital").first.get_attribute("id"))
    row.get_by_role("link", name="Edit").press("Enter")
    expect(row.get_by_label("The question")).to_be_focused()
    row.get_by_label("The question").fill("Where is")
    row.get_by_role("button", name="Country", exact=True).click()
    page.keyboard.type(" governed from?")
    expect(row.locator(".sentence-editor .examples > li").first).to_contain_text("governed from?")
    page.get_by_label("Topics").select_option("continent")
    rows.last.get_by_role("checkbox").click()
    page.get_by_role("checkbox", name="Currency complete").uncheck()
    page.get_by_role("checkbox", name="Currency only examples").wait_for()
    assert_accessible(page)
    row.get_by_label("The question").press("Enter")
    expect(row.get_by_text("Edited")).to_be_visible()
    expect(row.get_by_role("link", name="Edit")).to_be_focused()
    page.get_by_role("button", name="Add a template").press("Enter")
    expect(page.get_by_label("Kind of question")).to_be_focused()
    assert not any(word in page.inner_text("body").lower() for word in ("ontolog", "triple", "hermit", "valid", "{"))

    page.get_by_role("button", name="Generate").click()
    page.wait_for_url("**/jobs/**")
    run_jobs()
    expect(page.get_by_text("governed from?").first).to_be_visible()
    assert course.questions.filter(status="draft").count() == 30
    assert course.questions.filter(concept__name="Europe").exists()

"""Looking around in an ontology."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from accounts.models import Membership, Role
from accounts.permissions import course_view
from config.pages import page_of, wants_fragment
from ontologies.knowledge import layout
from ontologies.knowledge.browsing import Browser, Facts
from ontologies.knowledge.vocabulary import OWL, RDF, RDFS
from ontologies.neighbours import picture
from ontologies.views.frame import Frame

VALUES_SHOWN = 20
BRANCHES_PER_PAGE = 200
FEW_CLASSES = 40  # a tree this small starts open
INCOMING_NAMES = {
    RDF.type: "Members",
    RDFS.subClassOf: "Sub-classes",
    RDFS.subPropertyOf: "Sub-properties",
    RDFS.domain: "Domain of",
    RDFS.range: "Range of",
}


@course_view(Role.AUTHOR)
def classes(request: HttpRequest, member: Membership, ontology_id: int) -> HttpResponse:
    """The tree from the top or, for a branch that is being opened, from the class that `?iri=` names."""
    frame = Frame(request, member, ontology_id)
    browser = frame.browser
    parent = _named(frame, "iri") if "iri" in request.GET else None
    page = page_of(request, browser.children(parent), BRANCHES_PER_PAGE)
    open_levels = 3 if len(browser.index.classes) <= FEW_CLASSES else int(parent is None and len(page) <= 5)
    query = {"iri": request.GET["iri"]} if parent is not None else {}
    return frame.render(
        "branches" if wants_fragment(request) else "classes",
        branches=[_branch(frame, cls, open_levels) for cls in page],
        more_url=page.has_next() and frame.url("classes", **query, page=page.next_page_number()),
        deprecated=len(browser.index.deprecated & browser.index.classes),
    )


@course_view(Role.AUTHOR)
def properties(request: HttpRequest, member: Membership, ontology_id: int) -> HttpResponse:
    frame = Frame(request, member, ontology_id)
    browser, index = frame.browser, frame.browser.index
    unasked = (layout.Holds.NOTES, layout.Holds.NOTHING)
    notes = {
        *index.annotation_properties,
        *(p for p, column in layout.columns(index).items() if column.holds in unasked),
    }
    by_name = browser.sorted_by_name(index.properties)
    page = page_of(request, sorted(by_name, key=lambda p: (p in notes, not index.relation(p))))
    return frame.render("properties", page=page, rows=[_property(browser, prop, prop in notes) for prop in page])


@course_view(Role.AUTHOR)
def search(request: HttpRequest, member: Membership, ontology_id: int) -> HttpResponse:
    frame = Frame(request, member, ontology_id)
    browser, text, kind = frame.browser, request.GET.get("q", "")[:200], request.GET.get("kind", "")
    terms = {
        "Class": browser.index.classes,
        "Property": browser.index.properties,
        "Individual": browser.index.individuals,
    }
    found = [number for number in browser.search(text) if kind not in terms or number in terms[kind]]
    page = page_of(request, found)
    rows = [
        {
            **browser.mention(n),
            "kind": frame.words[browser.kind(n)],
            "classes": map(browser.mention, browser.parents(n)),
        }
        for n in page
    ]
    return frame.render(
        "search", page=page, rows=rows, text=text, kind=kind, kinds={one: frame.words[one] for one in terms}
    )


@course_view(Role.AUTHOR)
def entity(request: HttpRequest, member: Membership, ontology_id: int) -> HttpResponse:
    frame = Frame(request, member, ontology_id)
    browser, index = frame.browser, frame.browser.index
    number = index.number(request.GET.get("iri", ""))
    if number is None or number not in index.named:
        response = frame.render("no_entity", iri=request.GET.get("iri", ""))
        response.status_code = 404
        return response
    facts = browser.facts(number)
    rows = [row for found in facts if (row := _row(frame, number, found))["stated"] or row["inferred"]]
    uses = index.relation(number)
    return frame.render(
        "entity",
        entity=browser.mention(number),
        kind=frame.words[browser.kind(number)],
        aliases=index.aliases(number),
        contradictions=[browser.contradiction(c) for c in index.inferred.contradictions if number in c.entities][:5],
        outgoing=[row for row in rows if not row["incoming"]],
        incoming=[row for row in rows if row["incoming"]],
        picture=picture(browser, number, facts),
        use_count=len(uses),
        uses=[
            list(map(browser.mention, pair)) for pair in zip(uses.subjects[:VALUES_SHOWN], uses.objects, strict=False)
        ],
    )


@course_view(Role.AUTHOR)
def values(request: HttpRequest, member: Membership, ontology_id: int) -> HttpResponse:
    """All of one row of an entity's page."""
    frame = Frame(request, member, ontology_id)
    browser, number = frame.browser, _named(frame, "iri")
    wanted = _named(frame, "property"), "incoming" in request.GET
    facts = next((facts for facts in browser.facts(number) if (facts.predicate, facts.incoming) == wanted), None)
    if not facts:
        raise Http404
    page = page_of(request, browser.sorted_by_name(facts.stated) + browser.sorted_by_name(facts.inferred), 200)
    inferred = set(facts.inferred)
    row = {
        "stated": _values(browser, [value for value in page if value not in inferred]),
        "inferred": _values(browser, [value for value in page if value in inferred]),
    }
    return frame.render("values", entity=browser.mention(number), heading=_heading(browser, facts), page=page, row=row)


def _named(frame: Frame, parameter: str) -> int:
    number = frame.browser.index.number(frame.request.GET.get(parameter, ""))
    if number is None:
        raise Http404
    return number


def _branch(frame: Frame, cls: int, open_levels: int) -> dict[str, Any]:
    browser = frame.browser
    children, mention = browser.children(cls), browser.mention(cls)
    is_open = open_levels and len(children) <= FEW_CLASSES
    return {
        **mention,
        "members": len(browser.index.members(cls)),
        "kinds": len(children),
        "url": frame.url("classes", iri=mention["iri"]),
        "branches": [_branch(frame, child, open_levels - 1) for child in children] if is_open else [],
    }


def _property(browser: Browser, prop: int, is_note: bool) -> dict[str, Any]:
    index = browser.index
    traits = {
        "functional": index.functional,
        "inverse functional": index.inverse_functional,
        "transitive": index.transitive,
        "symmetric": index.symmetric,
    }
    return {
        **browser.mention(prop),
        "kind": "Note" if is_note else "Link" if prop in index.object_properties else "Value",
        "domains": map(browser.mention, browser.narrowest(index.domains(prop))),
        "ranges": map(browser.mention, browser.narrowest(index.ranges(prop))),
        "traits": [trait for trait, holders in traits.items() if prop in holders],
        "facts": len(index.relation(prop)),
    }


def _row(frame: Frame, number: int, facts: Facts) -> dict[str, Any]:
    browser, terms = frame.browser, frame.browser.index.terms
    stated = [value for value in facts.stated[:VALUES_SHOWN] if terms[value] != OWL.NamedIndividual]
    query = {"iri": terms[number], "property": terms[facts.predicate]} | ({"incoming": "1"} if facts.incoming else {})
    is_cut = max(len(facts.stated), len(facts.inferred)) > VALUES_SHOWN
    return {
        "heading": _heading(browser, facts),
        "incoming": facts.incoming,
        "stated": _values(browser, stated),
        "inferred": _values(browser, facts.inferred[:VALUES_SHOWN]),
        "count": len(facts.stated) + len(facts.inferred),
        "all_url": is_cut and frame.url("values", **query),
    }


def _heading(browser: Browser, facts: Facts) -> dict[str, Any]:
    mention = browser.mention(facts.predicate)
    name = INCOMING_NAMES.get(str(browser.index.terms[facts.predicate])) if facts.incoming else None
    return {**mention, "name": name or mention["name"]}


def _values(browser: Browser, numbers: list[int]) -> list[dict[str, Any]]:
    """Blank nodes that read the same are shown once."""
    terms = browser.index.terms
    distinct = {browser.name(number) if number in terms.blanks else number: number for number in numbers}
    return [
        {**browser.mention(number), "language": getattr(terms[number], "language", "")}
        for number in browser.sorted_by_name(distinct.values())
    ]

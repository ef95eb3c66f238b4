"""QTI 2.1 items, alone or in a package. The reader also takes 2.0 and 2.2, which differ in nothing that it needs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import groupby
from urllib.parse import unquote

from lxml import etree
from lxml.etree import _Element as Element

from questions.formats import markup, xml
from questions.formats.quiz import Files, LeftOutError, Quiz, other_kind, titled
from questions.formats.record import Record
from questions.formats.text import formulas, images, richtext

from . import packages

NAMESPACE = "http://www.imsglobal.org/xsd/imsqti_v2p1"
PICTURES = "images/"
EXPLANATION = "explanation"

_MESSAGES = ("{*}feedbackInline", "{*}feedbackBlock", "{*}modalFeedback")


@dataclass
class Catalogue:
    """What a package's tests and manifest say of its items, by the path of each."""

    concepts: dict[str, str] = field(default_factory=dict)
    tags: dict[str, list[str]] = field(default_factory=dict)

    def learn(self, root: Element, document: str) -> None:
        for reference in root.iter("{*}assessmentItemRef"):
            path = packages.beside(document, unquote(reference.get("href", "")))
            self.concepts.setdefault(path, reference.getparent().get("title", ""))
        for resource in root.iter("{*}resource"):
            path = packages.beside(document, unquote(resource.get("href", "")))
            self.tags[path] = ["".join(keyword.itertext()) for keyword in resource.iter("{*}keyword")]


def read(item: Element, quiz: Quiz, document: str, files: Files, catalogue: Catalogue) -> None:
    place = titled(document or f"line {item.sourceline}", item.get("title", ""))
    quiz.take(place, _question, item, quiz, files, catalogue.concepts.get(document), catalogue.tags.get(document))


def _question(item: Element, quiz: Quiz, files: Files, concept: str | None, tags: list[str] | None) -> Record:
    body, interaction, declaration = _parts(item)
    choices = interaction.findall("{*}simpleChoice")
    names = [choice.get("identifier", "") for choice in choices]
    key = quiz.key_among(_marks(declaration, names))
    text = markup.Converter(quiz, files).markdown

    messages: dict[str | None, list[str]] = {}
    for message in list(item.iter(*_MESSAGES)):
        messages.setdefault(_option_of(message, item, names), []).append(text(message))
    etree.strip_elements(item, *_MESSAGES, with_tail=False)
    for rubric in list(body.iter("{*}rubricBlock")):
        if "candidate" not in rubric.get("view", ""):
            quiz.note("Notes for markers or authors are dropped.")
            rubric.clear(keep_tail=True)
    is_in_order = interaction.get("shuffle") in ("false", "0")
    fixed = [is_in_order or choice.get("fixed") in ("true", "1") for choice in choices]
    options = [text(choice) for choice in choices]
    etree.strip_elements(interaction, "{*}simpleChoice")
    said = {name: "\n\n".join(dict.fromkeys(filter(None, texts))) for name, texts in messages.items()}
    return Record(
        text(body),
        options,
        key,
        said.get(None, ""),
        [said.get(name, "") for name in names],
        id=packages.authors_id(item.get("label"), item.get("identifier", "")),
        concept=concept or "",
        tags=tags or [],
    ).fixing(fixed)


def _parts(item: Element) -> tuple[Element, Element, Element]:
    body = item.find("{*}itemBody")
    interactions = [] if body is None else [part for part in body.iter("*") if part.tag.endswith("Interaction")]
    if len(interactions) != 1:
        raise other_kind(f"an item with {len(interactions) or 'no'} parts to answer")
    kind = xml.name_of(interactions[0]).removesuffix("Interaction")
    if kind != "choice":
        raise other_kind(f"a question of the type “{re.sub('(?=[A-Z])', ' ', kind).lower()}”")
    if item.find("{*}templateProcessing") is not None:
        raise other_kind("a question whose values are drawn at random")
    for declaration in item.iterchildren("{*}responseDeclaration"):
        if declaration.get("identifier") == interactions[0].get("responseIdentifier"):
            if declaration.get("cardinality") != "single" and interactions[0].get("maxChoices", "1") != "1":
                raise other_kind("a question with several right answers")
            return body, interactions[0], declaration
    raise LeftOutError("No option is marked as the right answer.")


def _marks(declaration: Element, names: list[str]) -> list[float]:
    mapped = {entry.get("mapKey"): xml.number(entry.get("mappedValue")) for entry in declaration.iter("{*}mapEntry")}
    if (best := max([*mapped.values(), 0])) > 0:
        return [mapped.get(name, 0) / best for name in names]
    right = [(value.text or "").strip() for value in declaration.iterfind("{*}correctResponse/{*}value")]
    return [name in right for name in names]


def _option_of(message: Element, item: Element, names: list[str]) -> str | None:
    """The option that a message is for: it is inside it, named after it, or shown by a rule that tests for it."""
    name = message.get("identifier")
    if (choice := next(message.iterancestors("{*}simpleChoice"), None)) is not None:
        return choice.get("identifier")
    if name in names and message.get("showHide") != "hide":
        return name
    for rule in item.iter("{*}responseIf", "{*}responseElseIf"):
        values = [(value.text or "").strip() for value in rule.iter("{*}baseValue")]
        tested = [value for value in values if value in names]
        if name in values and len(tested) == 1 and rule.find(".//{*}not") is None:
            return tested[0]
    return None


def write(records: Sequence[Record], pictures: Mapping[str, bytes], title: str) -> bytes:
    names = packages.identifiers(records)
    test = packages.identifier(names)
    files = {"test.xml": "".join(_test(records, names, test, title)).encode()}
    resources = [packages.resource(test, "imsqti_test_xmlv2p1", ["test.xml"], needs=names)]
    for record, name in zip(records, names, strict=True):
        files[f"{name}.xml"] = _item(record, name).encode()
        used = [PICTURES + picture for picture in images.names_in(*record.texts) if picture in pictures]
        resources.append(packages.resource(name, "imsqti_item_xmlv2p1", [f"{name}.xml", *used], _keywords(record.tags)))
    return packages.write(resources, files | {PICTURES + name: data for name, data in pictures.items()})


def _keywords(tags: list[str]) -> str:
    keywords = "".join(f"<keyword><langstring>{xml.text(tag)}</langstring></keyword>" for tag in tags)
    lom = f'<lom xmlns="http://www.imsglobal.org/xsd/imsmd_v1p2"><general>{keywords}</general></lom>'
    return f"<metadata>{lom}</metadata>" if tags else ""


def _test(records: Sequence[Record], names: list[str], test: str, title: str) -> Iterator[str]:
    """Each run of questions on one concept is a section."""
    yield f'{xml.DECLARATION}<assessmentTest xmlns="{NAMESPACE}" identifier="{test}" title={xml.attribute(title)}>\n'
    yield '<testPart identifier="part" navigationMode="nonlinear" submissionMode="simultaneous">\n'
    runs = groupby(zip(records, names, strict=True), lambda pair: pair[0].concept)
    for number, (concept, run) in enumerate(runs, 1):
        yield f'<assessmentSection identifier="section-{number}" title={xml.attribute(concept)} visible="false">\n'
        yield from (f'<assessmentItemRef identifier="{name}" href="{name}.xml"/>\n' for _, name in run)
        yield "</assessmentSection>\n"
    yield "</testPart>\n</assessmentTest>\n"


def _item(record: Record, name: str) -> str:
    choices = "".join(
        f'<simpleChoice identifier="choice-{number}" fixed="{str(is_fixed).lower()}">'
        f"{_xhtml(option, inline=True)}</simpleChoice>\n"
        for number, (option, is_fixed) in enumerate(zip(record.options, record.kept_in_place, strict=True), 1)
    )
    shuffle = "false" if record.is_never_shuffled else "true"
    # The outcome CHOSEN never equals "explanation", so a message that hides when it does is always shown.
    messages = [(f"choice-{number}", "show", reply) for number, reply in enumerate(record.feedback, 1)]
    feedback = "".join(
        f'<modalFeedback outcomeIdentifier="CHOSEN" identifier="{trigger}" showHide="{action}">'
        f"{_xhtml(text)}</modalFeedback>\n"
        for trigger, action, text in [*messages, (EXPLANATION, "hide", record.explanation)]
        if text
    )
    title = record.id or richtext.summary(record.stem)[:60]
    return (
        f'{xml.DECLARATION}<assessmentItem xmlns="{NAMESPACE}" identifier="{name}" title={xml.attribute(title)}'
        f'{record.id and " label=" + xml.attribute(record.id)} adaptive="false" timeDependent="false">\n'
        '<responseDeclaration identifier="RESPONSE" cardinality="single" baseType="identifier">'
        f"<correctResponse><value>choice-{record.answer + 1}</value></correctResponse></responseDeclaration>\n"
        '<outcomeDeclaration identifier="SCORE" cardinality="single" baseType="float">'
        "<defaultValue><value>0</value></defaultValue></outcomeDeclaration>\n"
        '<outcomeDeclaration identifier="CHOSEN" cardinality="single" baseType="identifier"/>\n'
        f"<itemBody><div>{_xhtml(record.stem)}</div>\n"
        f'<choiceInteraction responseIdentifier="RESPONSE" shuffle="{shuffle}" maxChoices="1">\n{choices}'
        "</choiceInteraction></itemBody>\n<responseProcessing><responseCondition><responseIf>"
        '<match><variable identifier="RESPONSE"/><correct identifier="RESPONSE"/></match>'
        '<setOutcomeValue identifier="SCORE"><baseValue baseType="float">1</baseValue></setOutcomeValue>'
        "</responseIf></responseCondition>\n"
        '<setOutcomeValue identifier="CHOSEN"><variable identifier="RESPONSE"/></setOutcomeValue>'
        f"</responseProcessing>\n{feedback}</assessmentItem>\n"
    )


def _xhtml(markdown: str, *, inline: bool = False) -> str:
    """QTI allows less than HTML does: no styles, underlining or list numbers, and nothing that is left open."""
    html = markup.to_html(markdown, PICTURES, inline=inline, formula=_mathml)
    if "<" not in html:
        return html
    holder = etree.fromstring(f"<div>{html}</div>", etree.XMLParser(recover=True))
    etree.strip_attributes(holder, "style", "start", "title")
    for element in holder.iter("u", "del"):
        element.set("class", "underline" if element.tag == "u" else "line-through")
        element.tag = "span"
    for heading in holder.iter("thead"):
        heading.tag = "tbody" if heading.getnext() is None else "thead"
    return etree.tostring(holder, encoding="unicode").removeprefix("<div>").removesuffix("</div>")


def _mathml(latex: str, is_displayed: bool) -> str:
    """The LaTeX goes along as an annotation, so that the formula comes back as it was typed."""
    if formulas.fault(latex):
        drawn = f"<mtext>{escape(latex)}</mtext>"
    else:
        drawn = re.sub(r"^<math[^>]*>|</math>$", "", formulas.convert(latex, is_displayed))
        drawn = re.sub(r"<[^>]*>", _as_mathml_2, drawn)
    return (
        f'<math xmlns="http://www.w3.org/1998/Math/MathML" display="{"block" if is_displayed else "inline"}">'
        f'<semantics><mrow>{drawn}</mrow><annotation encoding="application/x-tex">{escape(latex)}</annotation>'
        "</semantics></math>"
    )


def _as_mathml_2(tag: re.Match[str]) -> str:
    """QTI's schema knows MathML 2, which lacks some attributes of today's and wants a unit on every length."""
    newer = "scriptlevel" if tag[0].startswith("<mtable") else "voffset|displaystyle|scriptlevel"
    return re.sub(rf' (style|{newer})="[^"]*"', "", tag[0]).replace('space="0"', 'space="0em"')

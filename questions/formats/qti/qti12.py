"""QTI 1.2, as Canvas writes and reads it. Common Cartridge, Respondus and Blackboard use it too."""

from collections.abc import Iterator, Mapping, Sequence

from lxml.etree import _Element as Element

from questions.formats import markup, xml
from questions.formats.quiz import Files, Quiz, other_kind, titled
from questions.formats.record import TRUE_AND_FALSE, Record
from questions.formats.text import richtext

from . import packages

PICTURES = "images/"
EXPLANATION = "general_fb"

_SINGLE_ANSWER = (
    "",
    "multiple_choice_question",
    "true_false_question",
    "cc.multiple_choice.v0p1",
    "cc.true_false.v0p1",
)
_BLACKBOARDS_SINGLE_ANSWER = ("", "Multiple Choice", "True/False", "Either/Or")
_BLACKBOARDS_PAIRS = {
    "true": TRUE_AND_FALSE,
    "true_false.true": TRUE_AND_FALSE,
    "yes_no.true": ["Yes", "No"],
    "right_wrong.true": ["Right", "Wrong"],
    "agree_disagree.true": ["Agree", "Disagree"],
}


def read(root: Element, quiz: Quiz, document: str, files: Files) -> None:
    where = f"{document}, " if document else ""
    for item in root.iter("{*}item"):
        quiz.take(titled(f"{where}line {item.sourceline}", item.get("title", "")), _question, item, quiz, files)
    for reference in root.iter("{*}sourcebank_ref"):
        reason = "It draws questions from a Canvas question bank. Export that bank too, if they are not listed here."
        quiz.leave_out(f"{where}line {reference.sourceline}", reason)


def _question(item: Element, quiz: Quiz, files: Files) -> Record:
    fields = _fields(item.find("{*}itemmetadata"))
    response = _response(item, fields)
    labels = list(response.iter("{*}response_label"))
    names = [label.get("ident", "") for label in labels]
    marks, shown = _processing(item)
    best = max([*marks.values(), 0]) or 1
    key = quiz.key_among([marks.get(name, 0) / best for name in names])

    def text(element: Element) -> str:
        return "\n\n".join(filter(None, _materials(element, quiz, files)))

    messages = {message.get("ident", ""): text(message) for message in item.iterchildren("{*}itemfeedback")}
    explanation = messages.pop(EXPLANATION, "")
    for_any_wrong = messages.pop("general_incorrect_fb", "") or messages.pop("incorrect", "")
    feedback = [
        "\n\n".join(filter(None, [*map(messages.get, shown.get(name, ())), for_any_wrong * (position != key)]))
        for position, name in enumerate(names)
    ]
    tied_to_an_option = {link for links in shown.values() for link in links}
    general = [explanation, *(message for name, message in messages.items() if name not in tied_to_an_option)]
    options = [text(label) for label in labels]
    if names == options and (pair := _BLACKBOARDS_PAIRS.get(names[0])):
        options = list(pair)
    is_in_order = response.find("{*}render_choice").get("shuffle", "").lower() == "no"
    fixed = [is_in_order or label.get("rshuffle", "").lower() == "no" for label in labels]
    for label in labels:
        label.clear()
    return Record(
        text(next(response.iterancestors("{*}presentation"), response)),
        options,
        key,
        "\n\n".join(filter(None, general)),
        feedback,
        id=packages.authors_id(item.get("label"), item.get("ident", "")),
        concept=fields["concept"][0] if "concept" in fields else _group(item),
        tags=fields.get("tag", []),
    ).fixing(fixed)


def _fields(metadata: Element | None) -> dict[str, list[str]]:
    fields: dict[str, list[str]] = {}
    for field in () if metadata is None else metadata.iter("{*}qtimetadatafield"):
        fields.setdefault(xml.text_at(field, "{*}fieldlabel"), []).append(xml.text_at(field, "{*}fieldentry"))
    return fields


def _response(item: Element, fields: dict[str, list[str]]) -> Element:
    kind = (fields.get("question_type") or fields.get("cc_profile") or [""])[0]
    if kind not in _SINGLE_ANSWER and kind.endswith(("_question", ".v0p1")):
        name = kind.removesuffix("_question").removesuffix(".v0p1").removeprefix("cc.").replace("_", " ")
        raise other_kind(f"a question of the type “{'fill in the blank' if name == 'fib' else name}”")
    if (name := xml.text_at(item, "{*}itemmetadata/{*}bbmd_questiontype")) not in _BLACKBOARDS_SINGLE_ANSWER:
        raise other_kind(f"a question of the type “{name.lower()}”")
    responses = list(item.iter(*(f"{{*}}response_{kind}" for kind in ("lid", "str", "num", "xy", "grp"))))
    if len(responses) != 1 or responses[0].find("{*}render_choice") is None:
        raise other_kind("not a choice among options")
    if responses[0].get("rcardinality", "Single").lower() != "single":
        raise other_kind("a question with several right answers")
    return responses[0]


def _processing(item: Element) -> tuple[dict[str, float], dict[str, list[str]]]:
    """The marks that choosing each option earns, and the feedback that it shows."""
    marks: dict[str, float] = {}
    shown: dict[str, list[str]] = {}
    for rule in item.iter("{*}respcondition"):
        links = [link.get("linkrefid", "") for link in rule.iterchildren("{*}displayfeedback")]
        earned = sum(map(_earned, rule.iterchildren("{*}setvar")))
        for test in rule.iter("{*}varequal"):
            if next(test.iterancestors("{*}not"), None) is None:
                # Blackboard ties an option's feedback to it by an empty test, whose marks are only a share.
                name = (test.text or "").strip() or test.get("respident", "")
                marks[name] = marks.get(name, 0) + earned * bool(test.text)
                shown.setdefault(name, []).extend(links)
    return marks, shown


def _earned(change: Element) -> float:
    marks = 100 if (change.text or "").strip() == "SCORE.max" else xml.number(change.text)
    return marks * (-1 if change.get("action") == "Subtract" else 1)


def _group(item: Element) -> str:
    """The title of its question group, or else of its quiz or bank."""
    for holder in item.iterancestors("{*}section", "{*}assessment", "{*}objectbank"):
        is_whole_quiz = xml.name_of(holder) == "section" and len(holder.getparent().findall("{*}section")) == 1
        title = holder.get("title") or _fields(holder.find("{*}qtimetadata")).get("bank_title", [""])[0]
        if title and not (is_whole_quiz and xml.name_of(holder.getparent()) != "section"):
            return title
    return ""


def _materials(element: Element, quiz: Quiz, files: Files) -> Iterator[str]:
    kinds = ("mattext", "matemtext", "mat_formattedtext", "matimage", "matapplication", "mataudio", "matvideo")
    for part in element.iter(*(f"{{*}}{kind}" for kind in kinds)):
        kind, content = xml.name_of(part), part.text or ""
        if kind == "matimage":
            yield quiz.picture(part.get("uri") or f"data:,{content}", part.get("label", ""), files)
        elif kind == "matapplication" and (address := part.get("uri", "").replace("\\", "/")):
            yield quiz.picture(address, "", files)
        elif kind == "mat_formattedtext" and not len(part):
            text_format = {"HTML": "html", "PLAIN_TEXT": "plain"}.get(part.get("type", ""), "auto")
            yield markup.from_moodle(content, text_format, quiz, files)
        elif kind in ("mataudio", "matvideo"):
            quiz.note("Sound, video or an embedded drawing is dropped.", matters=True)
        elif len(part):
            yield markup.Converter(quiz, files).markdown(part)
        elif "html" in part.get("texttype", ""):
            yield markup.from_html(content, quiz, files)
        else:
            yield markup.from_plain(content)


def write(records: Sequence[Record], pictures: Mapping[str, bytes], title: str) -> bytes:
    names = packages.identifiers(records)
    name = packages.identifier(names)
    document = (
        f'{xml.DECLARATION}<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">\n'
        f'<assessment ident="{name}" title={xml.attribute(title)}>\n<section ident="root_section">\n'
        f"{''.join(map(_written, records, names))}</section>\n</assessment>\n</questestinterop>\n"
    )
    resources = [packages.resource(name, "imsqti_xmlv1p2", [f"{name}/{name}.xml"])]
    resources += [packages.resource(f"picture-{picture}", "webcontent", [PICTURES + picture]) for picture in pictures]
    files = {f"{name}/{name}.xml": document.encode()} | {PICTURES + name: data for name, data in pictures.items()}
    return packages.write(resources, files)


def _written(record: Record, name: str) -> str:
    kind = "true_false_question" if record.options == TRUE_AND_FALSE else "multiple_choice_question"
    fields = [("question_type", kind), ("points_possible", "1"), ("concept", record.concept)]
    metadata = "".join(
        f"<qtimetadatafield><fieldlabel>{label}</fieldlabel><fieldentry>{xml.text(entry)}</fieldentry></qtimetadatafield>"
        for label, entry in [*fields, *(("tag", tag) for tag in record.tags)]
    )
    options = "".join(
        f'<response_label ident="{number}" rshuffle="{_shuffles(is_fixed)}">'
        f"{_material(option, inline=True)}</response_label>\n"
        for number, (option, is_fixed) in enumerate(zip(record.options, record.kept_in_place, strict=True), 1)
    )
    # Each message, after the condition for showing it.
    messages = [("<other/>", EXPLANATION, record.explanation)] if record.explanation else []
    messages += [(_chose(number), f"{number}_fb", reply) for number, reply in enumerate(record.feedback, 1) if reply]
    rules = "".join(
        f'<respcondition continue="Yes"><conditionvar>{condition}</conditionvar>'
        f'<displayfeedback feedbacktype="Response" linkrefid="{link}"/></respcondition>\n'
        for condition, link, _ in messages
    )
    feedback = "".join(
        f'<itemfeedback ident="{link}"><flow_mat>{_material(text)}</flow_mat></itemfeedback>\n'
        for _, link, text in messages
    )
    title = record.id or richtext.summary(record.stem)[:60]
    return (
        f'<item ident="{name}" title={xml.attribute(title)}{record.id and " label=" + xml.attribute(record.id)}>\n'
        f"<itemmetadata><qtimetadata>{metadata}</qtimetadata></itemmetadata>\n"
        f'<presentation>{_material(record.stem)}\n<response_lid ident="response1" rcardinality="Single">'
        f'<render_choice shuffle="{_shuffles(record.is_never_shuffled)}">\n{options}</render_choice>'
        "</response_lid></presentation>\n"
        '<resprocessing><outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>\n'
        f'{rules}<respcondition continue="No"><conditionvar>{_chose(record.answer + 1)}</conditionvar>'
        f'<setvar action="Set" varname="SCORE">100</setvar></respcondition></resprocessing>\n{feedback}</item>\n'
    )


def _shuffles(is_fixed: bool) -> str:
    return "No" if is_fixed else "Yes"


def _chose(number: int) -> str:
    return f'<varequal respident="response1">{number}</varequal>'


def _material(markdown: str, *, inline: bool = False) -> str:
    html = markup.to_html(markdown, f"%24IMS-CC-FILEBASE%24/{PICTURES}", inline=inline)
    return f'<material><mattext texttype="text/html">{xml.text(html)}</mattext></material>'

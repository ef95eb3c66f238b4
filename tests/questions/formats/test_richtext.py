import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from PIL import Image

from config.errors import InputError
from questions.formats import markup
from questions.formats.quiz import Quiz
from questions.formats.text import images, richtext
from questions.formats.text.escaping import escape, unescape
from tests.questions.formats.helpers import TEAL, picture

MARKS = [*"*_`$\\<>&[]()!#-+|:~. \n1aя", "__", "$$", "\\(", "\\)", "<u>", "</u>", "&lt;", "](", "```", "1. ", "<a:b>"]
marked_up = st.lists(st.sampled_from(MARKS), max_size=14).map("".join)


def page(markdown, inline=False):
    return html.fragment_fromstring(richtext.render(markdown, inline).replace("<br>", "<br>\n"), create_parent=True)


@given(marked_up, st.booleans())
def test_escaped_text_shows_as_it_was_written(text, inline):
    shown = page(escape(text.strip()), inline)
    assert shown.text_content().split() == text.split()
    assert {element.tag for element in shown.iterdescendants()} <= {"p", "br"}
    assert unescape(escape(text)) == text


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        '<img src="x" onerror="alert(1)">',
        "[a](javascript:alert(1))",
        "![a](https://example.org/a.png) ![b](//example.org/b.png) ![c](/courses/1/) ![d](data:image/png;base64,AA)",
        r"$\text{<img src=x>}$ $\href{https://example.org}{a}$ $\unknown{<script>}$",
        r"$$\begin{align} a &= b \end{align} \color{red} x$$",
        '```" onclick="alert(1)\na\n```',
        '<u onclick="alert(1)">a</u>',
        "| a |\n| -: |\n| 1 |",
    ],
)
def test_nothing_runs_loads_or_carries_a_style(text):
    for element in page(text).iterdescendants():
        assert element.tag not in ("script", "img")
        assert not any(name.startswith("on") or name == "style" for name in element.attrib)
        assert element.get("href", "https://").startswith("https://")


@pytest.mark.parametrize("text", ["$x^2$", r"\(x^2\)", "$$x^2$$", r"\[ x^2 \]", "so\n$$\n- a\n+ x^2\n$$"])
def test_formulas_become_mathml(text):
    assert "<msup><mi>x</mi><mn>2</mn></msup>" in richtext.render(text)


@pytest.mark.parametrize("text", ["From $5 to $6", "$5-$10", "___ and ___.", "Is <u> a tag?", "a_b_c", "> 5", "- 5"])
def test_what_only_looks_like_markup_stays_in_an_option(text):
    assert page(text, inline=True).text == text


@pytest.mark.parametrize("latex", [r"\nonsense", "{" * 1990, r"\def\a{x^{\a}}\a"])
def test_a_formula_that_cannot_be_drawn_shows_as_typed_and_is_reported(latex):
    assert page(f"${latex}$").text_content().strip() == latex
    assert "cannot be drawn" in richtext.faults(f"${latex}$")[0]


def test_an_option_that_is_only_a_formula_has_a_name():
    assert page("$a < b$", inline=True).find("math").get("aria-label") == "a < b"


def test_a_summary_is_one_plain_line():
    markdown = f"# Which\n\n**heap** has $n^2$ `a<b`?\n![a tree](image:{TEAL.name})"
    assert richtext.summary(markdown) == "Which heap has n^2 a<b? [a tree]"


def test_a_picture_keeps_its_pixels_and_nothing_else():
    details = Image.Exif()
    details[0x0112], details[0x010E] = 6, "the right answer"
    cleaned = images.clean(picture(size=(4000, 2000), kind="JPEG", exif=details, comment="right") + b"<script>")
    assert b"right" not in cleaned.data and b"script" not in cleaned.data
    assert Image.open(io.BytesIO(cleaned.data)).size == (800, 1600)


def test_a_picture_is_named_by_its_content():
    assert images.clean(picture(kind="BMP")).name == images.clean(TEAL.data).name == TEAL.name
    assert images.clean(picture("red")).name != TEAL.name


def test_bad_pictures_are_refused():
    huge = io.BytesIO()
    Image.new("1", (8000, 8000)).save(huge, "PNG")
    for data, cause in [
        (b"<svg/>", "SVG"),
        (picture()[:60], "sound"),
        (huge.getvalue(), "pixels"),
        (bytes(10**7 + 1), "MB"),
    ]:
        with pytest.raises(InputError, match=cause):
            images.clean(data)


@pytest.mark.parametrize(
    ("source", "markdown"),
    [
        ("<p>a&nbsp;<b>b <i>c</i> </b>d</p><p><br></p><div>e<br>f</div>", "a **b *c*** d\n\ne\nf"),
        ("<code>a</code><code>b</code>", "`a`<u></u>`b`"),
        ("<b>Note:</b>this", "Note:this"),
        ("Is List<String> 2*3 < $4?", "Is List\\<String> 2\\*3 < \\$4?"),
        ("<p>\\(a &lt; b\\)2 and $$c_1$$</p>", "\\(a < b\\)2 and $$c_1$$"),
        ('<img class="equation_image" data-equation-content="x^2" src="/equation_images/x">', "$x^2$"),
        (
            "<math><mfrac><mn>1</mn><msqrt><msup><mi>x</mi><mn>2</mn></msup></msqrt></mfrac></math>",
            r"$\frac{1}{\sqrt{x^{2}}}$",
        ),
        ("<ul><li>a<ol><li>b</li></ol></li><li>c</li></ul>", "- a\n\n  1. b\n- c"),
        ("<pre>if a:<br>  `b`</pre>", "```\nif a:\n  `b`\n```"),
        ('a<script>b</script><span style="display: none">c</span><!-- d -->', "a"),
        ('<img src="key.png" alt="key.png">', "[missing picture]"),
    ],
)
def test_html_becomes_markdown(source, markdown):
    assert markup.from_html(source, Quiz("quiz")) == markdown


@given(
    st.lists(
        st.sampled_from([*"*_`!.( a1\\", "<b>", "</b>", "<i>", "</i>", "<sup>2</sup>", "<code>c</code>"]), max_size=12
    )
)
def test_no_star_or_backslash_is_added_to_or_lost_from_html(parts):
    source = "".join(parts)
    words = html.fragment_fromstring(source, create_parent=True).text_content()
    assert "".join(page(markup.from_html(source, Quiz("quiz"))).text_content().split()) == "".join(words.split())

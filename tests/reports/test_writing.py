from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dendrograder.reports.writing import MAX_FORMATTED, formatted

PICTURES = {"attachment:a": "data:image/png;base64,UE5H"}


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**bold**", "<strong>bold</strong>"),
        ("$x^2$", "<msup><mi>x</mi><mn>2</mn></msup>"),
        (r"$$\begin{aligned}a&=b\\c&=d\end{aligned}$$", "<mtable"),
        (r"$\text{a<b}$", "<mtext>a&lt;b</mtext>"),
        (r"$\frac{$", r"<code>\frac{</code>"),
        (r"$\def\a{\a\a}\a$", "<code>"),
        ("if a<b and c>d", "a&lt;b and c&gt;d"),
        ("![tree](attachment:a)", '<img src="data:image/png;base64,UE5H"'),
        ('<img width=9 src="attachment:a">', '<img src="data:image/png;base64,UE5H"'),
        ("![](tree.png)", "not shown: tree.png"),
        ("مرحبا", '<p dir="auto">'),
        pytest.param("*a*" * MAX_FORMATTED, "*a**a*", id="long"),
    ],
)
def test_what_students_write(text, expected):
    assert expected in formatted(text, PICTURES)


PIECES = r"""$ $$ \text{ \href{ \style{ \color{ \unicode{ { } <script> </math> <img ![ ]( ) [ " ' `
    &lt; javascript:x //example.invalid attachment:a onerror=x \begin{align} \end{align}""".split()  # noqa: SIM905


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.lists(st.sampled_from([*PIECES, " ", "\n", r"$\href{x}{\text{<script>}}$"])).map("".join))
def test_no_text_becomes_a_script_a_link_or_a_request(text):
    for tag, attributes in Tags(formatted(text, PICTURES)).found:
        assert tag not in ("script", "a")
        assert not {"href", "style", "onerror"} & set(attributes)
        assert attributes.get("src") in (None, *PICTURES.values())

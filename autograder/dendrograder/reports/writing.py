"""Markdown, mathematics and pasted pictures as HTML that loads nothing and can run nothing."""

import html
import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

MAX_FORMATTED = 50_000  # characters, without pictures; a longer text is shown as it was typed
MAX_FORMULA = 2_000
_IMG_TAG = re.compile(r"<img\s[^<>]{0,300}?src=[\"'](attachment:[^\"'<>\s]+)[\"'][^<>]*>", re.I)
_MACRO = re.compile(r"\\(def|\w*newcommand|\w*newenvironment)\b")  # these can expand for ever
# How a formula is laid out. Links, colours and sizes could hide or cover the marker's page.
_MATH_ATTRIBUTES = frozenset(
    "accent columnalign display displaystyle fence form linethickness mathvariant "  # noqa: SIM905
    "movablelimits notation separator stretchy".split()
)


def formatted(text: str, pictures: Mapping[str, str]) -> Markup:
    """`pictures` gives the data URL for each `attachment:NAME` in the text. HTML stays text."""
    if len(text) > MAX_FORMATTED:
        return Markup('<p class="text" dir="auto">{}</p>').format(text)
    page = _parser().render(_IMG_TAG.sub(r"![](\1)", text), {"pictures": dict(pictures)})
    return Markup(re.sub(r"<(p|ul|ol|blockquote)>", r'<\1 dir="auto">', page))


def formatted_line(text: str) -> Markup:
    return Markup(_parser().renderInline(text, {"pictures": {}}))


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("js-default", {"breaks": True}).disable(["link", "autolink"])
    parser.use(dollarmath_plugin, allow_labels=False, double_inline=True).use(amsmath_plugin)
    for kind in ("math_inline", "math_inline_double", "math_block", "amsmath"):
        parser.add_render_rule(kind, _formula)
    parser.add_render_rule("image", _picture)
    for kind in ("heading_open", "heading_close"):
        parser.add_render_rule(kind, _heading)
    return parser


def _formula(_renderer: Any, tokens: Sequence[Token], index: int, *_rest: Any) -> str:
    token = tokens[index]
    display = "inline" if token.type == "math_inline" else "block"
    math = _mathml(token.content, display) or f"<code>{html.escape(token.content)}</code>"
    return math if display == "inline" else f'<span class="formula" tabindex="0">{math}</span>'


def _mathml(latex: str, display: str) -> str | None:
    if len(latex) > MAX_FORMULA or _MACRO.search(latex):
        return None
    try:
        math = convert_to_element(latex.replace("{aligned}", "{align*}"), display=display)
    except Exception:  # it has a dozen errors of its own, with no common base
        return None
    # Its own writer passes the contents of \text{} on as markup.
    for element in math.iter():
        element.text = element.text and html.unescape(element.text)
        element.attrib = {k: v for k, v in element.attrib.items() if k in _MATH_ATTRIBUTES}
    return tostring(math, encoding="unicode")


def _picture(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, env: Any) -> str:
    token = tokens[index]
    source = str(token.attrs["src"])
    url = env["pictures"].pop(source, "")  # once each, so that a short text makes a short page
    if not url.startswith("data:image/"):
        return f"<em>[A picture that is not shown: {html.escape(source[:200])}]</em>"
    words = html.escape(f"Pasted picture {token.content}".strip())
    return f'<img src="{html.escape(url)}" alt="{words}">'


def _heading(_renderer: Any, tokens: Sequence[Token], index: int, *_rest: Any) -> str:
    """A writer's headings are no part of the outline of our page."""
    return '<p class="heading" dir="auto">' if tokens[index].nesting > 0 else "</p>"

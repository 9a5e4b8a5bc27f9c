"""A student's code, coloured."""

import re
from collections.abc import Iterable, Sequence

from markupsafe import Markup
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from dendrograder.classroom.outcome import Line
from dendrolab.checking.findings import Finding

MAX_COLOURED = 50_000  # characters


def highlighted(code: str, exercises: Iterable[Line] = ()) -> Markup:
    """Where an exercise failed, the line that its feedback points at is marked, or its first."""
    if len(code) > MAX_COLOURED:
        return Markup("{}").format(code)
    plain = [text.strip() for text in code.split("\n")]
    failed = (line.finding for line in exercises if line.finding.verdict != "passed")
    marked = {_place(finding, plain) for finding in failed}
    texts = highlight(code, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)).split("\n")
    return Markup("\n".join(f"<mark>{t}</mark>" if n in marked else t for n, t in enumerate(texts)))


def _place(finding: Finding, plain: Sequence[str]) -> int | None:
    first = re.compile(rf"(def )?{re.escape(finding.exercise)}\s*[(=:]")
    start = next((n for n, text in enumerate(plain) if first.match(text)), None)
    faulty = [n for n, text in enumerate(plain) if finding.line and text == finding.line.strip()]
    return min(faulty, key=lambda n: n < (start or 0), default=start)

"""A finding as plain text and as HTML."""

from html import escape
from textwrap import indent

from dendrolab.checking.findings import Finding

_SIGNS = {
    "passed": ("✓", "#1a7f37"),
    "missing": ("○", "#8c959f"),
    "unjudged": ("–", "#8c959f"),
    "manual": ("✎", "#8c959f"),
    "pending": ("?", "#9a6700"),
}
_FAILED = ("✗", "#cf222e")
_WRAP = "white-space:pre-wrap;overflow-wrap:anywhere;margin:.5em 0"
_BOX = f"{_WRAP};padding:.5em;background:rgba(127,127,127,.12)"


def as_text(finding: Finding) -> str:
    sign, _ = _SIGNS.get(finding.verdict, _FAILED)
    hint = finding.hint and f"Hint: {finding.hint}"
    body = [finding.counterexample, finding.message, hint, _pointer_text(finding), *finding.notes]
    head = f"{sign} {finding.exercise}: {finding.headline}"
    return "\n\n".join([head, *(indent(block, "  ") for block in body if block)])


def as_html(finding: Finding) -> str:
    """A self-contained fragment that takes its text colours from the page around it."""
    sign, colour = _SIGNS.get(finding.verdict, _FAILED)
    blocks = [
        f'<p style="margin:.2em 0"><b><span style="color:{colour}">{sign}</span> '
        f"{escape(finding.exercise)}</b>: {escape(finding.headline)}</p>"
    ]
    if finding.counterexample:
        blocks.append(f'<pre style="{_BOX}">{escape(finding.counterexample)}</pre>')
    if finding.message:
        tag = "pre" if finding.verdict in ("error", "delegated", "pending") else "p"
        blocks.append(f'<{tag} style="{_WRAP}">{escape(finding.message)}</{tag}>')
    if finding.picture:
        blocks.append(
            f'<img src="data:image/png;base64,{escape(finding.picture)}" style="max-width:100%" '
            'alt="The result, with the first wrong step marked">'
        )
    if finding.hint:
        blocks.append(f'<p style="{_WRAP}"><b>Hint:</b> {escape(finding.hint)}</p>')
    blocks.append(_pointer_html(finding))
    blocks += [f'<p style="{_WRAP}"><i>{escape(note)}</i></p>' for note in finding.notes]
    return _framed("".join(blocks), colour)


def pointer_alone(finding: Finding) -> dict[str, str]:
    """Only the faulty line, by MIME type. A notebook shows it a moment after the verdict."""
    return {
        "text/plain": indent(_pointer_text(finding), "  "),
        "text/html": _framed(_pointer_html(finding), _FAILED[1]),
    }


def _pointer_text(finding: Finding) -> str:
    if finding.line is None:
        return ""
    return f"{_look_at(finding)}\n    {finding.line}\n{finding.line_question}"


def _pointer_html(finding: Finding) -> str:
    if finding.line is None:
        return ""
    return (
        f'<p style="{_WRAP}"><b>{escape(_look_at(finding))}</b></p>'
        f'<pre style="{_BOX}">{escape(finding.line)}</pre>'
        f'<p style="{_WRAP}">{escape(finding.line_question)}</p>'
    )


def _look_at(finding: Finding) -> str:
    return f"Look at line {finding.line_number} of {finding.line_place}:"


def _framed(html: str, colour: str) -> str:
    frame = f"border-left:4px solid {colour};padding:.2em .8em;max-width:52em"
    return f'<div style="{frame}">{html}</div>'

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


def as_text(finding: Finding) -> str:
    sign, _ = _SIGNS.get(finding.verdict, _FAILED)
    hint = finding.hint and f"Hint: {finding.hint}"
    body = [finding.counterexample, finding.message, hint, *finding.notes]
    head = f"{sign} {finding.exercise}: {finding.headline}"
    return "\n\n".join([head, *(indent(block, "  ") for block in body if block)])


def as_html(finding: Finding) -> str:
    """A self-contained fragment that takes its text colours from the page around it."""
    sign, colour = _SIGNS.get(finding.verdict, _FAILED)
    wrap = "white-space:pre-wrap;overflow-wrap:anywhere;margin:.5em 0"
    blocks = [
        f'<p style="margin:.2em 0"><b><span style="color:{colour}">{sign}</span> '
        f"{escape(finding.exercise)}</b>: {escape(finding.headline)}</p>"
    ]
    if finding.counterexample:
        box = f"{wrap};padding:.5em;background:rgba(127,127,127,.12)"
        blocks.append(f'<pre style="{box}">{escape(finding.counterexample)}</pre>')
    if finding.message:
        tag = "pre" if finding.verdict in ("error", "delegated", "pending") else "p"
        blocks.append(f'<{tag} style="{wrap}">{escape(finding.message)}</{tag}>')
    if finding.picture:
        blocks.append(
            f'<img src="data:image/png;base64,{escape(finding.picture)}" style="max-width:100%" '
            'alt="The result, with the first wrong step marked">'
        )
    if finding.hint:
        blocks.append(f'<p style="{wrap}"><b>Hint:</b> {escape(finding.hint)}</p>')
    blocks += [f'<p style="{wrap}"><i>{escape(note)}</i></p>' for note in finding.notes]
    frame = f"border-left:4px solid {colour};padding:.2em .8em;max-width:52em"
    return f'<div style="{frame}">{"".join(blocks)}</div>'

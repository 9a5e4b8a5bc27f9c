"""The HTML pages. Each is one file that loads nothing, and is produced piece by piece."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from dendrograder.classroom.outcome import Outcome, number
from dendrograder.reports import overview
from dendrolab.checking.show import as_html


def student_page(outcome: Outcome) -> Iterator[bytes]:
    """It is given no exercise's description, so it cannot show a model answer or a rubric."""
    return _render("student.html", outcome=outcome)


def class_page(outcomes: Sequence[Outcome], notices: Sequence[str]) -> Iterator[bytes]:
    by_assignment = defaultdict(list)
    for outcome in outcomes:
        by_assignment[outcome.assignment].append(outcome)
    tables = [
        (group, list(dict.fromkeys(line.exercise for each in group for line in each.lines)))
        for _, group in sorted(by_assignment.items())
    ]
    return _render(
        "class.html",
        outcomes=outcomes,
        students=len({outcome.student.key for outcome in outcomes}),
        concerns=overview.concerns(outcomes, notices),
        confinement=overview.confinement(outcomes),
        spreads=overview.spreads(outcomes),
        tables=tables,
    )


def _render(template: str, **values: object) -> Iterator[bytes]:
    pieces = _environment().get_template(template).stream(values)
    pieces.enable_buffering(500)
    return (piece.encode(errors="replace") for piece in pieces)


def _formatted(text: str, pictures: Mapping[str, str] | None = None) -> Markup:
    from dendrograder.reports.writing import formatted

    return formatted(text, pictures or {})


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        number=number,
        band=overview.band,
        formatted=_formatted,
        finding=lambda finding: Markup(as_html(finding)),
    )
    return environment

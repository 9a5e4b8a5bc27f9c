"""The HTML pages. Each is one file that loads nothing, and is produced piece by piece."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from dendrograder.classroom.outcome import Outcome, by_assignment, exercises_of, number
from dendrograder.reports import overview, totals
from dendrolab.checking.findings import Finding
from dendrolab.checking.show import as_html

TEMPLATES = Path(__file__).with_name("templates")


def student_page(outcome: Outcome) -> Iterator[bytes]:
    """It is given no exercise's description, so it cannot show a model answer or a rubric."""
    return _render("student.html", outcome=outcome)


def class_page(outcomes: Sequence[Outcome], notices: Sequence[str]) -> Iterator[bytes]:
    groups = by_assignment(outcomes)
    spreads = overview.spreads(outcomes)
    return _render(
        "class.html",
        outcomes=outcomes,
        concerns=overview.concerns(outcomes, notices),
        confinement=overview.confinement(outcomes),
        costly=[spread for spread in spreads if spread.struggled],
        harmless=[spread for spread in spreads if not spread.struggled],
        histograms={name: totals.histogram(group) for name, group in groups.items()},
        terms=totals.terms(outcomes),
        tables={name: (group, exercises_of(group)) for name, group in groups.items()},
        overrides=[(o, line) for o in outcomes for line in o.lines if line.overridden],
    )


def _render(template: str, **values: object) -> Iterator[bytes]:
    pieces = _environment().get_template(template).stream(values)
    pieces.enable_buffering(500)
    return (piece.encode(errors="replace") for piece in pieces)


def _formatted(text: str, pictures: Mapping[str, str] | Iterable[tuple[str, str]]) -> Markup:
    from dendrograder.reports.writing import formatted

    return formatted(text, dict(pictures))


def _finding(finding: Finding) -> Markup:
    fragment = Markup(as_html(finding))
    scrolling = Markup('<div class="pictured" tabindex="0">{}</div>')
    return scrolling.format(fragment) if finding.picture else fragment


FILTERS: dict[str, Callable[..., object]] = {  # the marking app has these too
    "number": number,
    "band": overview.band,
    "formatted": _formatted,
    "finding": _finding,
}


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(FILTERS)
    return environment

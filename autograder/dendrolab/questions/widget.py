"""Practice problems that mark themselves, in a notebook or as one web page."""

import json
import secrets
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from html import escape
from importlib.resources import files
from itertools import islice
from os import PathLike
from pathlib import Path
from string import Template

from dendrolab.errors import UserError
from dendrolab.questions import bank
from dendrolab.questions.markup import image, to_html
from dendrolab.questions.records import TOLERANCE, Choice, Figure, Kind, Part, Problem
from dendrolab.quiet import unless_quiet

# An output is saved in its notebook, so it holds fewer problems than a page.
IN_A_NOTEBOOK, MOST_OF_A_KIND, IN_A_PAGE = 48, 12, 25


@unless_quiet
def practice(*names: str, add: str | PathLike[str] | None = None) -> None:
    """Show problems to work by hand. Each run of the cell draws new ones.

    A name is a notebook ("02_naive"), a topic ("average") or a kind of problem ("cophenetic").
    With no name, all kinds are mixed. `add` is a Python file that defines more kinds.
    """
    from IPython.display import display

    kinds = _chosen(names, [Path(add)] if add else [])
    versions = max(3, min(MOST_OF_A_KIND, IN_A_NOTEBOOK // len(kinds)))
    display(_Output(kinds, _widget(kinds, versions)))  # type: ignore[no-untyped-call]


def write_page(path: Path, names: Sequence[str] = (), add: Sequence[Path] = ()) -> None:
    """`dendrolab practice`: the same widget, as a page that needs nothing else."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"The page's name must end in .html, and {path} does not.")
    kinds = _chosen(names, add)
    page = Template(_read("page.html")).substitute(widget=_widget(kinds, IN_A_PAGE))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(page, encoding="utf-8")
    print(f"Wrote {path}, with {len(kinds) * IN_A_PAGE} problems.")


def _chosen(names: Sequence[str], add: Sequence[Path]) -> list[Kind]:
    kinds = bank.all_kinds(add)
    return list(dict.fromkeys(kind for name in names for kind in bank.select(kinds, name))) or kinds


@dataclass(frozen=True, repr=False)
class _Output:
    kinds: Sequence[Kind]
    html: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        titles = "; ".join(kind.title for kind in self.kinds)
        return f"Practice problems, to open in a notebook: {titles}"


def _read(name: str) -> str:
    return files("dendrolab.questions").joinpath(name).read_text(encoding="utf-8")


def _widget(kinds: Sequence[Kind], versions: int) -> str:
    seed = secrets.token_hex()
    drawn = {kind: list(islice(bank.problems(kind, seed, "practice"), versions)) for kind in kinds}
    data = [
        {
            "name": kind.name,
            "title": kind.title,
            "lesson": kind.lesson,
            "problems": [*map(_data, problems)],
        }
        for kind, problems in drawn.items()
    ]
    # Between single quotes, JSON's many double quotes can stay as they are.
    quoted = escape(json.dumps(data, ensure_ascii=False), quote=False).replace("'", "&#39;")
    constants = f"const STYLE = {json.dumps(_read('widget.css'))}, TOLERANCE = {TOLERANCE};"
    code = f"{constants}\n{_read('widget.js')}"
    # A page can define a tag only once, and an older kit's output may be on the same page.
    tag = f"dendrolab-practice-{sha256(code.encode()).hexdigest()[:8]}"
    # Without data-lm-suppress-shortcuts, JupyterLab takes typed digits for its own commands.
    return (
        f"<{tag} data-lm-suppress-shortcuts=\"true\" data-kinds='{quoted}'>"
        f"{_without_scripts(drawn[kinds[0]][0])}</{tag}>"
        f'<script>{{\nconst TAG = "{tag}";\n{code}}}</script>'
    )


def _data(problem: Problem) -> dict[str, object]:
    return {
        "given": to_html(problem.given, _inline),
        "parts": [_part(part) for part in problem.parts],
        "solution": to_html(problem.solution, _inline),
    }


def _part(part: Part) -> dict[str, object]:
    return {
        "label": part.label,
        "answer": part.answer,
        "key": part.key,
        "options": list(part.options) if isinstance(part, Choice) else None,
        "mistakes": list(part.mistakes.items()),
    }


def _inline(figure: Figure) -> str:
    return f'<figure role="img" aria-label="{escape(figure.alt)}">{figure.svg}</figure>'


def _without_scripts(problem: Problem) -> str:
    """One problem for an untrusted notebook, from which Jupyter strips scripts and inline SVG."""

    def picture(figure: Figure) -> str:
        svg = figure.svg.replace("<svg ", '<svg style="background:white" ', 1)
        return image(figure, f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}")

    asked = [
        f"{part.label} ({' / '.join(part.options)})" if isinstance(part, Choice) else part.label
        for part in problem.parts
    ]
    answers = "Answers: " + "; ".join(part.key for part in problem.parts)
    return (
        "<p><i>Scripts cannot run here, so this is one problem with its solution. "
        "In a notebook, run the cell again to have your answers marked.</i></p>"
        f"{to_html([*problem.given, *asked], picture)}<details><summary>Solution</summary>"
        f"{to_html([*problem.solution, answers], picture)}</details>"
    )

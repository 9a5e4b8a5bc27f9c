"""A quiz as Moodle XML, and as a QTI 1.2 package in the dialect that Canvas exports."""

import re
from base64 import b64encode
from collections.abc import Mapping
from html import escape
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from dendrograder.digests import digest
from dendrograder.publish.quiz.versions import Quiz
from dendrolab.questions import Choice, Figure, Problem, show
from dendrolab.questions.markup import image, to_html
from dendrolab.questions.records import TOLERANCE, Part

HOW_TO_TYPE = "<p>Type each number as a decimal, such as 7 or -2.5, with at most two places.</p>"


def moodle_xml(quiz: Quiz, pictures: Mapping[Figure, bytes]) -> bytes:
    """A category for each question, which holds its versions as cloze questions."""

    def attachments(problem: Problem) -> dict[str, str]:
        figures = [block for block in problem.given if isinstance(block, Figure)]
        return {_file_name(figure): b64encode(pictures[figure]).decode() for figure in figures}

    return _render("moodle.xml", quiz=quiz, cloze=_cloze, attachments=attachments)


def qti_files(quiz: Quiz, pictures: Mapping[Figure, bytes]) -> dict[str, bytes]:
    """One quiz, with a group for each question that draws one of its versions."""
    # Canvas overwrites what it has imported under the same identifier.
    ident = f"quiz_{quiz.code}"
    images = {f"images/{_file_name(figure)}": png for figure, png in pictures.items()}
    return {
        "imsmanifest.xml": _render("qti_manifest.xml", ident=ident, images=images),
        f"{ident}/assessment_meta.xml": _render("qti_settings.xml", ident=ident, quiz=quiz),
        f"{ident}/{ident}.xml": _render(
            "qti_quiz.xml",
            ident=ident,
            quiz=quiz,
            has_menus=_has_menus,
            with_blanks=_with_blanks,
            spellings=_spellings,
        ),
        **images,
    }


def _render(template: str, **values: object) -> bytes:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(template).render(solution=_solution, **values).encode()


def _file_name(figure: Figure) -> str:
    return f"{digest(figure.svg)[:16]}.png"


def _given(problem: Problem, folder: str) -> str:
    html = to_html(problem.given, lambda figure: image(figure, f"{folder}/{_file_name(figure)}"))
    return html if _has_menus(problem) else html + HOW_TO_TYPE


def _solution(problem: Problem) -> str:
    # In words: a picture would be one more course file, which students might open.
    return to_html(problem.solution, lambda figure: f"<p>{escape(figure.alt)}</p>")


def _has_menus(problem: Problem) -> bool:
    return all(isinstance(part, Choice) for part in problem.parts)


def _as_entities(html: str, characters: str) -> str:
    return re.sub(f"[{re.escape(characters)}]", lambda found: f"&#{ord(found[0])};", html)


def _cloze(problem: Problem) -> str:
    """Braces in the text become entities, so that only our own gaps are read as gaps."""
    parts = [f"<p>{_as_entities(escape(p.label), '{}')} {_gap(p)}</p>" for p in problem.parts]
    return _as_entities(_given(problem, "@@PLUGINFILE@@"), "{}") + "".join(parts)


def _gap(part: Part) -> str:
    def quoted(text: str) -> str:
        # Moodle decodes entities once as it reads a gap, and what is left is HTML.
        return _as_entities(escape(text, quote=False), "{}~#\\").replace("&", "&amp;")

    if isinstance(part, Choice):
        options = [
            f"={quoted(text)}" if text == part.answer else f"%0%{quoted(text)}#{quoted(why)}"
            for text, why in part.options.items()
        ]
        return f"{{1:MULTICHOICE_V:{'~'.join(options)}}}"
    # A little wider, or rounding error could refuse 0.13 for 0.125.
    margin = f"{TOLERANCE + 1e-6:f}"
    wrong = [f"~%0%{value:.12g}:{margin}#{quoted(why)}" for value, why in part.mistakes.items()]
    return f"{{1:NUMERICAL:={part.answer:.12g}:{margin}{''.join(wrong)}}}"


def _with_blanks(problem: Problem) -> str:
    """Canvas cannot mix menus and typed blanks. Beside a number, an option is typed by number."""
    html = _given(problem, "images")
    for index, part in enumerate(problem.parts, 1):
        label = part.label
        if isinstance(part, Choice) and not _has_menus(problem):
            options = "; ".join(f"{i} for {text}" for i, text in enumerate(part.options, 1))
            label += f" (Type {options}.)"
        html += f"<p>{escape(label)} [part{index}]</p>"
    return html


def _spellings(part: Part) -> list[str]:
    """Canvas compares a blank as text, so list the usual ways to type the answer."""
    if isinstance(part, Choice):
        return [str(list(part.options).index(part.answer) + 1)]
    plain = [show(part.answer).replace("−", "-")]
    near = [part.answer + nudge for nudge in (0, 1e-9, -1e-9)]  # a half rounds either way
    plain += [f"{round(value, places) + 0:.{places}f}" for value in near for places in range(5)]
    plain = [text for text in plain if abs(float(text) - part.answer) <= TOLERANCE + 1e-9]
    plain += [re.sub(r"^(-?)0\.", r"\1.", text) for text in plain]
    plain += [text.replace(".", ",") for text in plain if not re.search(r"\.\d{3}", text)]
    return list(dict.fromkeys(plain + [text.replace("-", "−") for text in plain]))

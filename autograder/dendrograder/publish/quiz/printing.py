"""Typesetting with Typst. Text reaches the templates as JSON, so it is never read as markup."""

import json
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

import typst
from pypdf import PdfReader, PdfWriter

from dendrograder.publish.quiz.versions import Quiz
from dendrolab.errors import UserError
from dendrolab.questions import Choice, Code, Figure, Problem, Table
from dendrolab.questions.records import Block

PAPER_SIZES = {"a4": "a4", "letter": "us-letter"}


def papers(quiz: Quiz, paper: str) -> bytes:
    """Each paper has an even number of pages, so that no two share a sheet."""
    return _joined(quiz.title, _each_version("paper", quiz, paper), even=True)


def key(quiz: Quiz, paper: str) -> bytes:
    answers = [[[part.key for part in p.parts] for p in version] for version in quiz.papers]
    summary = _compile("answers", _heading(quiz, paper) | {"answers": answers}, pdf_tags=False)
    documents = {"Answers": summary} | _each_version("solutions", quiz, paper)
    return _joined(f"Key to {quiz.title}", documents, even=False)


def pictures(quiz: Quiz) -> dict[Figure, bytes]:
    """A PNG of each figure that students are given, since platforms do not all show SVG."""
    given = [block for version in quiz.papers for problem in version for block in problem.given]
    figures = [block for block in given if isinstance(block, Figure)]
    return {figure: _compile("picture", figure.svg, format="png", ppi=120) for figure in figures}


def _each_version(template: str, quiz: Quiz, paper: str) -> dict[str, bytes]:
    # One document for each version: Typst needs gigabytes to lay out hundreds at once.
    return {
        f"Version {number}": _compile(
            template,
            _heading(quiz, paper) | {"version": number, "problems": [*map(_problem, problems)]},
            pdf_tags=False,
        )
        for number, problems in enumerate(quiz.papers, 1)
    }


def _joined(title: str, documents: dict[str, bytes], even: bool) -> bytes:
    writer, file = PdfWriter(), BytesIO()
    for bookmark, document in documents.items():
        writer.append(PdfReader(BytesIO(document)), bookmark, import_outline=False)
        if even and len(writer.pages) % 2:
            writer.add_blank_page()
    writer.add_metadata({"/Title": title})
    writer.write(file)
    return file.getvalue()


@cache
def _compiler(template: str) -> "typst.Compiler":
    return typst.Compiler(Path(__file__).with_name(f"{template}.typ"))


def _compile(template: str, data: object, **options: Any) -> bytes:
    try:
        made = _compiler(template).compile(sys_inputs={"data": json.dumps(data)}, **options)
    except typst.TypstError as error:
        raise UserError(f"Typst could not typeset the {template}: {error.message}") from error
    assert isinstance(made, bytes)
    return made


def _heading(quiz: Quiz, paper: str) -> dict[str, object]:
    kinds = [question.kind for question in quiz.questions]
    return {
        "title": quiz.title,
        "code": quiz.code,
        "marks": quiz.marks,
        "paper": PAPER_SIZES[paper],
        "kinds": [{"name": k.name, "title": k.title, "minutes": k.minutes} for k in kinds],
    }


def _problem(problem: Problem) -> dict[str, object]:
    return {
        "given": [_block(block) for block in problem.given],
        "solution": [_block(block) for block in problem.solution],
        "parts": [
            {
                "label": part.label,
                "key": part.key,
                "options": list(part.options) if isinstance(part, Choice) else None,
            }
            for part in problem.parts
        ],
    }


def _block(block: Block) -> tuple[str, object]:
    match block:
        case Table():
            return "table", block.cells
        case Code():
            return "code", block.text
        case Figure():
            return "figure", block.svg
        case _:
            return "text", block

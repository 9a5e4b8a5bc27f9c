"""Undo the export of a notebook as a script, by nbconvert, Colab, VS Code or Jupytext.

Nothing here parses the script as a whole: a syntax error must stay within its own cell.
"""

import ast
import re
import warnings
from collections.abc import Iterator

from dendrolab.notebook.parsing import CONTINUES

Piece = tuple[str, str]  # a cell's kind and source

_NBCONVERT = re.compile(r"^# In ?\[[\d *]*\]:[ \t]*$", re.M)
_PERCENT = re.compile(r"^# ?%%((?:[ \t].*)?)$", re.M)
_COLAB_MAGIC = "# Commented out IPython magic to ensure Python compatibility.\n"
_QUOTED = r"""'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*" """.strip()
_CELL_MAGIC = re.compile(
    rf"get_ipython\(\)\.run_cell_magic\(({_QUOTED}), ({_QUOTED}), ({_QUOTED})\)"
)
# Strings and comments are matched only to be skipped: a blank line in a string is no gap.
_TOKENS = re.compile(
    r'''""".*?(?:"""(?!")|\Z)|\'\'\'.*?(?:\'\'\'|\Z)|\#[^\n]*'''
    r"""|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?"""
    r"|(?P<open>[(\[{])|(?P<close>[)\]}])|(?P<gap>\n(?:[ \t]*\n)+)",
    re.S,
)
# A bracket that was never closed must not swallow the answers below it.
_STARTS = re.compile(r'(def|class|import|from) |@\w|\w+ = |"""')


def looks_like_script(text: str) -> bool:
    return bool(re.search(r"^(def \w+\(|import \w|from [\w.]+ import )", text, re.M))


def split_script(text: str) -> list[Piece]:
    if _NBCONVERT.search(text):
        pieces = _split_nbconvert(text)
    elif _PERCENT.search(text):
        pieces = _split_percent(text)
    else:
        pieces = _split_paragraphs(text)
    return [(kind, source.strip("\n")) for kind, source in pieces if source.strip()]


def _split_nbconvert(text: str) -> Iterator[Piece]:
    """Only code has a marker. Each Markdown cell follows it as a paragraph of comments."""
    for block in _NBCONVERT.split(text):
        paragraphs = block.strip("\n").split("\n\n")
        end = len(paragraphs)
        while end and _is_comment(paragraphs[end - 1]):
            end -= 1
        yield "code", _restore_cell_magic("\n\n".join(paragraphs[:end]))
        for paragraph in paragraphs[end:]:
            yield "markdown", _uncomment(paragraph)


def _split_percent(text: str) -> Iterator[Piece]:
    head, *rest = _PERCENT.split(text)
    yield from _split_paragraphs(head)
    for options, block in zip(rest[::2], rest[1::2], strict=True):
        if "[raw]" in options:
            yield "raw", _uncomment(block)
        elif "[markdown]" in options or "[md]" in options:
            yield "markdown", _uncomment(block).strip("\n").removeprefix('"""').removesuffix('"""')
        else:
            yield "code", block


def _split_paragraphs(text: str) -> Iterator[Piece]:
    """With no markers (Colab, Jupytext's light format), blank lines at the top level divide."""
    for paragraph in _paragraphs(text):
        body = re.sub(r"\A(#!.*\n)?(# -\*-.*\n)?", "", paragraph).strip("\n")
        if body.startswith(_COLAB_MAGIC + "# %%"):
            yield "code", _uncomment(body.removeprefix(_COLAB_MAGIC))
        elif _is_comment(body):
            yield "markdown", _uncomment(body)
        elif body.startswith('"""') and body.endswith('"""') and body.count('"""') == 2:
            yield "markdown", body[3:-3]
        else:
            yield "code", body


def _paragraphs(text: str) -> Iterator[str]:
    start = end = depth = 0  # of the paragraph so far
    decorated = False
    comments: list[tuple[int, int]] = []  # after it: they belong to it only if it goes on
    for left, right, opened in _runs_of_lines(text):
        lines = [line for line in text[left:right].split("\n") if line and line[0] != "#"]
        if not lines:
            comments.append((left, right))
            continue
        in_brackets = depth > 0 and not _STARTS.match(lines[0])
        if not (decorated or in_brackets or CONTINUES.match(lines[0])):
            yield from (text[a:b] for a, b in [(start, end), *comments])
            start, depth = left, 0
        end, depth, decorated, comments = right, depth + opened, lines[-1][0] == "@", []
    yield from (text[a:b] for a, b in [(start, end), *comments])


def _runs_of_lines(text: str) -> Iterator[tuple[int, int, int]]:
    """Where each run between blank lines starts and ends, and how many brackets it leaves open."""
    start = opened = 0
    for token in _TOKENS.finditer(text):
        opened += (token.lastgroup == "open") - (token.lastgroup == "close")
        if token.lastgroup == "gap":
            yield start, token.start(), opened
            start, opened = token.end(), 0
    yield start, len(text), opened


def _is_comment(paragraph: str) -> bool:
    return all(line.startswith("#") for line in paragraph.split("\n") if line)


def _uncomment(text: str) -> str:
    return re.sub(r"^# ?", "", text, flags=re.M)


def _restore_cell_magic(code: str) -> str:
    """nbconvert turns a cell that starts with `%%time` into one call, with the code as a string."""
    call = _CELL_MAGIC.fullmatch(code.strip())
    if call is None:
        return code
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            name, line, body = map(ast.literal_eval, call.groups())
    except (SyntaxError, ValueError):
        return code
    return f"%%{name} {line}".rstrip() + f"\n{body}"

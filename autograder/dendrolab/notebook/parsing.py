"""A cell's text as top-level Python statements, saving whatever a syntax error has not touched."""

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from dendrolab.notebook import later_syntax

MAGIC = re.compile(r"^[ \t]*(\w[\w, ]*=[ \t]*)?[%!?]|^[^#\n]*\?[ \t]*$", re.M)
TRANSFORMER = "IPython.core.inputtransformer2"
PARSE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)
# A line that cannot begin a top-level statement.
CONTINUES = re.compile(r"[\s#)\]}]|(else|elif|except|finally)\b|$")

_DEFINES = re.compile(r"^(?:(?:def|class)\s+(\w+)|(\w+)[ \t]*(?::[^=\n]+)?=(?!=))", re.M)
_STILL_OPEN = re.compile("never closed|unterminated triple|unexpected EOF")
_PROMPT = re.compile(r"^(>>>|In \[[\d ]*\]:| *\.\.\.:|\.\.\.)( |$)", re.M)
_CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)\n?")
# The cell magics whose text the notebook does not run as its own Python.
_FOREIGN_MAGIC = re.compile(
    r"bash|sh|shell|cmd|script|sx|system|python\d?|pypy|perl|ruby|R|sql"
    r"|html|HTML|javascript|js|latex|markdown|svg|SVG"
)
# What a word processor or a web page makes of code.
_PLAIN_CHARACTERS = str.maketrans(
    "‘’“”−–\xa0\u2003\u2009\u202f\u3000", "''\"\"--     ", "\u200b\ufeff\0"
)
_MOST_JOINED = 200  # lines at the margin within one string or bracket
_MOST_NESTED = 3  # magics within magics
_MOST_MAGICS = 10  # in one block: IPython reads it all again after each one


@dataclass(frozen=True)
class Unparsable:
    """Lines that do not parse."""

    names: frozenset[str]  # what they seem to define
    line: int
    message: str
    text: str
    later_syntax: str | None = None  # what it uses, if a later Python would accept it


@dataclass(frozen=True)
class Parsed:
    node: ast.stmt
    has_odd_characters: bool = False  # it parses only once given plain quotes and spaces


def parse(source: str, depth: int = 0) -> list[Parsed | Unparsable]:
    """`depth` counts the magics, such as `%time`, that this text is inside."""
    source = _without_hidden_tests(source)
    if source.lstrip().startswith((">>> ", "In [")):  # IPython forgives a pasted prompt
        source = _PROMPT.sub("", source)
    if magic := _CELL_MAGIC.match(source):
        name, line, body = magic[1], magic[2].split(), source[magic.end() :]
        if name in ("writefile", "file") and line:
            mode = "a" if line[0] in ("-a", "--append") else "w"
            source = f"_write_file({line[-1]!r}, {mode!r}, {body!r})"
        elif _FOREIGN_MAGIC.fullmatch(name):
            return []
        else:
            source = "\n" * magic[0].count("\n") + body
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        pieces = _parse_whole(source) or list(_parse_each_block(_dedented_lines(source)))
    return [inner for piece in pieces for inner in _expand(piece, depth)]


def _parse_whole(source: str) -> list[Parsed | Unparsable]:
    for translate in (str, later_syntax.rewritten):
        with suppress(*PARSE_ERRORS):
            return [Parsed(node) for node in ast.parse(translate(source)).body]
    return []


def defined_in(text: str) -> frozenset[str]:
    """The names that text at the margin seems to define, whether or not it parses."""
    return frozenset(function or variable for function, variable in _DEFINES.findall(text))


def _without_hidden_tests(source: str) -> str:
    before, _, rest = source.partition("BEGIN HIDDEN TESTS")
    hidden, end, after = rest.partition("END HIDDEN TESTS")
    return before + "\n" * hidden.count("\n") + after if end else source


def _dedented_lines(source: str) -> list[str]:
    """The lines, without the common indentation that IPython also forgives."""
    lines = source.split("\n")
    first = next((line for line in lines if line.strip() and line.lstrip()[0] != "#"), "")
    margin = first[: len(first) - len(first.lstrip())]
    return [line.removeprefix(margin) for line in lines]


def _parse_each_block(lines: list[str]) -> Iterator[Parsed | Unparsable]:
    """Parse each top-level block on its own, so that an error spoils no other."""
    edges = [
        at
        for at, line in enumerate(lines)
        if not at or not (CONTINUES.match(line) or lines[at - 1].startswith("@"))
    ] + [len(lines)]
    first, spare = 0, 3 * len(edges)  # a bound on the joining keeps the work linear
    while first < len(edges) - 1:
        start, last = edges[first], first + 1
        # A string or a bracket may go on at the margin.
        while _STILL_OPEN.search(fault := _syntax_error(lines[start : edges[last]])):
            if not spare or last == min(first + _MOST_JOINED, len(edges) - 1):
                break
            last, spare = last + 1, spare - 1
        last = first + 1 if fault else last
        yield from _parse_block(lines[start : edges[last]], start)
        first = last


def _syntax_error(lines: list[str]) -> str:
    try:
        ast.parse(later_syntax.rewritten("\n".join(lines)))
    except PARSE_ERRORS as error:
        return repr(error.args[:1])
    return ""


def _parse_block(lines: list[str], above: int) -> list[Parsed | Unparsable]:
    text = "\n".join(lines)
    errors: list[BaseException] = []
    plain = text.translate(_PLAIN_CHARACTERS)
    for version in dict.fromkeys([text, plain, plain.expandtabs(4)]):
        for reading in _readings(version):
            try:
                tree = ast.parse(reading)
                return [
                    Parsed(ast.increment_lineno(node, above), version != text) for node in tree.body
                ]
            except PARSE_ERRORS as error:
                errors.append(error)
    shown = errors[len(list(_readings(text))) - 1]  # the last reading of the text as written
    message = getattr(shown, "msg", "this code is nested too deeply, or is not text")
    message = re.sub(r"(?<=line )\d+", lambda number: str(int(number[0]) + above), message)
    at = min(getattr(shown, "lineno", None) or 1, len(lines))
    later = later_syntax.unsupported(text, lambda older: not _syntax_error(older.split("\n")))
    return [Unparsable(defined_in(text), above + at, message, text, later)]


def _readings(text: str) -> Iterator[str]:
    """The text, then with later syntax rewritten, then without IPython's magics too."""
    yield text
    if (older := later_syntax.rewritten(text)) != text:
        yield older
    if MAGIC.search(older):
        yield _without_magics(older)


def _without_magics(source: str) -> str:
    if len(MAGIC.findall(source)) > _MOST_MAGICS:
        return source
    from IPython.core.inputtransformer2 import TransformerManager

    blank = len(source) - len(source.lstrip("\n"))
    try:
        return "\n" * blank + str(TransformerManager().transform_cell(source))  # type: ignore[no-untyped-call]
    except Exception:  # it raises many kinds on text that is not Python
        return source


def _expand(piece: Parsed | Unparsable, depth: int) -> list[Parsed | Unparsable]:
    """One statement for each thing imported, and plain Python for the magics that matter."""
    if isinstance(piece, Unparsable):
        return [piece]
    node = piece.node
    match node:
        case ast.Expr(ast.Call(ast.Attribute(attr=kind), args)) if depth < _MOST_NESTED:
            texts = [a.value for a in args if isinstance(a, ast.Constant) and type(a.value) is str]
            if (code := _magic_as_python(kind, texts)) is not None:
                return [_moved(inner, node.lineno - 1) for inner in parse(code, depth + 1)]
    return [replace(piece, node=part) for part in single_imports(node)]


def single_imports(node: ast.stmt) -> list[ast.stmt]:
    """`import a, b` as two statements, so that either may fail. Other statements stay whole."""
    match node:
        case ast.Import(names):
            return [ast.copy_location(ast.Import([name]), node) for name in names]
        case ast.ImportFrom(module, names, level):
            return [ast.copy_location(ast.ImportFrom(module, [n], level), node) for n in names]
    return [node]


def _magic_as_python(kind: str, texts: list[str]) -> str | None:
    match kind, texts:
        case "run_cell_magic", [magic, line, body]:
            return f"%%{magic} {line}\n{body}"
        case "run_line_magic", ["time", code]:
            return code
        case "run_line_magic", ["pylab", _]:
            return "import numpy as np; from numpy import *"
    return None


def _moved(piece: Parsed | Unparsable, down: int) -> Parsed | Unparsable:
    if isinstance(piece, Unparsable):
        return replace(piece, line=piece.line + down)
    return replace(piece, node=ast.increment_lineno(piece.node, down))

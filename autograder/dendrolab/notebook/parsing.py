"""A cell's text as top-level Python statements, saving whatever a syntax error has not touched."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

MAGIC = re.compile(r"^[ \t]*(\w[\w, ]*=[ \t]*)?[%!?]|^[^#\n]*\?[ \t]*$", re.M)
TRANSFORMER = "IPython.core.inputtransformer2"
UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)

_CONTINUES = re.compile(r"[\s#)\]}]|(else|elif|except|finally)\b|$")
_DEFINES = re.compile(r"^(?:(?:def|class)\s+(\w+)|(\w+)[ \t]*(?::[^=\n]+)?=(?!=))", re.M)
_OPEN = re.compile("never closed|unterminated triple|unexpected EOF")
_PROMPT = re.compile(r"^(>>>|In \[[\d ]*\]:| *\.\.\.:|\.\.\.)( |$)", re.M)
_CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)\n?")
# The cell magics whose text the notebook does not run as its own Python.
_FOREIGN = re.compile(
    r"bash|sh|shell|cmd|script|sx|system|python\d?|pypy|perl|ruby|R|sql"
    r"|html|HTML|javascript|js|latex|markdown|svg|SVG"
)
# What a word processor or a web page makes of code.
_PLAIN = str.maketrans("‘’“”−–\xa0\u2003\u2009\u202f\u3000", "''\"\"--     ", "\u200b\ufeff\0")
_MOST_JOINED = 200  # lines at the margin within one string or bracket
_MOST_NESTED = 3  # magics within magics
_MOST_MAGICS = 10  # in one block: IPython reads it all again after each one


@dataclass(frozen=True)
class Broken:
    """Lines that do not parse."""

    names: frozenset[str]  # what they seem to define
    at: int
    words: str
    text: str


@dataclass(frozen=True)
class Parsed:
    node: ast.stmt
    is_mended: bool = False  # it parses only with plain quotes and spaces


def parse(source: str, depth: int = 0) -> list[Parsed | Broken]:
    source = _without_hidden_tests(source)
    if source.lstrip().startswith((">>> ", "In [")):  # IPython forgives a pasted prompt
        source = _PROMPT.sub("", source)
    if magic := _CELL_MAGIC.match(source):
        name, line, body = magic[1], magic[2].split(), source[magic.end() :]
        if name in ("writefile", "file") and line:
            mode = "a" if line[0] in ("-a", "--append") else "w"
            source = f"_write_file({line[-1]!r}, {mode!r}, {body!r})"
        elif _FOREIGN.fullmatch(name):
            return []
        else:
            source = "\n" * magic[0].count("\n") + body
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            pieces: list[Parsed | Broken] = [Parsed(node) for node in ast.parse(source).body]
        except UNREADABLE:
            pieces = list(_salvage(_at_margin(source)))
    return [inner for piece in pieces for inner in _expand(piece, depth)]


def defined_in(text: str) -> frozenset[str]:
    """The names that text at the margin seems to define, whether or not it parses."""
    return frozenset(function or variable for function, variable in _DEFINES.findall(text))


def _without_hidden_tests(source: str) -> str:
    before, _, rest = source.partition("BEGIN HIDDEN TESTS")
    hidden, end, after = rest.partition("END HIDDEN TESTS")
    return before + "\n" * hidden.count("\n") + after if end else source


def _at_margin(source: str) -> list[str]:
    """The lines, without the common indentation that IPython also forgives."""
    lines = source.split("\n")
    first = next((line for line in lines if line.strip() and line.lstrip()[0] != "#"), "")
    margin = first[: len(first) - len(first.lstrip())]
    return [line.removeprefix(margin) for line in lines]


def _salvage(lines: list[str]) -> Iterator[Parsed | Broken]:
    """Parse each top-level block on its own, so that an error spoils no other."""
    edges = [
        at
        for at, line in enumerate(lines)
        if not at or not (_CONTINUES.match(line) or lines[at - 1].startswith("@"))
    ] + [len(lines)]
    first, spare = 0, 3 * len(edges)  # a bound on the joining keeps the work linear
    while first < len(edges) - 1:
        start, last = edges[first], first + 1
        # A string or a bracket may go on at the margin.
        while _OPEN.search(fault := _fault(lines[start : edges[last]])):
            if not spare or last == min(first + _MOST_JOINED, len(edges) - 1):
                break
            last, spare = last + 1, spare - 1
        last = first + 1 if fault else last
        yield from _block(lines[start : edges[last]], start)
        first = last


def _fault(lines: list[str]) -> str:
    try:
        ast.parse("\n".join(lines))
    except UNREADABLE as error:
        return repr(error.args[:1])
    return ""


def _block(lines: list[str], above: int) -> list[Parsed | Broken]:
    text = "\n".join(lines)
    errors: list[BaseException] = []
    plain = text.translate(_PLAIN)
    for version in dict.fromkeys([text, plain, plain.expandtabs(4)]):
        for translate in (str, _without_magics) if MAGIC.search(version) else (str,):
            try:
                tree = ast.parse(translate(version))
                return [
                    Parsed(ast.increment_lineno(node, above), version != text) for node in tree.body
                ]
            except UNREADABLE as error:
                errors.append(error)
    shown = errors[1 if MAGIC.search(text) else 0]  # of the text as it was written
    words = getattr(shown, "msg", "this code is nested too deeply, or is not text")
    words = re.sub(r"(?<=line )\d+", lambda number: str(int(number[0]) + above), words)
    at = min(getattr(shown, "lineno", None) or 1, len(lines))
    return [Broken(defined_in(text), above + at, words, text)]


def _without_magics(source: str) -> str:
    if len(MAGIC.findall(source)) > _MOST_MAGICS:
        return source
    from IPython.core.inputtransformer2 import TransformerManager

    blank = len(source) - len(source.lstrip("\n"))
    try:
        return "\n" * blank + str(TransformerManager().transform_cell(source))  # type: ignore[no-untyped-call]
    except Exception:  # it raises many kinds on text that is not Python
        return source


def _expand(piece: Parsed | Broken, depth: int) -> list[Parsed | Broken]:
    """One statement for each thing imported, and plain Python for the magics that matter."""
    if isinstance(piece, Broken):
        return [piece]
    node = piece.node
    parts: list[ast.stmt] = [node]
    match node:
        case ast.Import(names):
            parts = [ast.Import([name]) for name in names]
        case ast.ImportFrom(module, names, level):
            parts = [ast.ImportFrom(module, [name], level) for name in names]
        case ast.Expr(ast.Call(ast.Attribute(attr=kind), args)) if depth < _MOST_NESTED:
            words = [a.value for a in args if isinstance(a, ast.Constant) and type(a.value) is str]
            if (code := _meaning(kind, words)) is not None:
                return [_moved(inner, node.lineno - 1) for inner in parse(code, depth + 1)]
    return [replace(piece, node=ast.copy_location(part, node)) for part in parts]


def _meaning(kind: str, words: list[str]) -> str | None:
    match kind, words:
        case "run_cell_magic", [magic, line, body]:
            return f"%%{magic} {line}\n{body}"
        case "run_line_magic", ["time", code]:
            return code
        case "run_line_magic", ["pylab", _]:
            return "import numpy as np; from numpy import *"
        case "run_line_magic", ["run", line]:
            files = [word.strip("'\"") for word in line.split() if word[0] != "-"]
            return f"from {PurePosixPath(files[0]).stem} import *" if files else None
    return None


def _moved(piece: Parsed | Broken, down: int) -> Parsed | Broken:
    if isinstance(piece, Broken):
        return replace(piece, at=piece.at + down)
    return replace(piece, node=ast.increment_lineno(piece.node, down))

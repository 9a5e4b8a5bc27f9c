"""Syntax of Python 3.11 to 3.14, rewritten so that Python 3.10 reads it with the same meaning.

A student's kernel may be newer than the grader. Every rewrite keeps the number of lines.
"""

import __future__

import re
from collections.abc import Callable
from contextlib import suppress

LAZY_ANNOTATIONS = __future__.annotations.compiler_flag  # as in Python 3.14

_STRING_START = r"""(?<!\w)(?P<prefix>[rRbBuUfFtT]{0,2})(?P<quote>'''|\"\"\"|'|")|(?P<bare>['"])"""
_STRING = re.compile(_STRING_START)
_TOKEN = re.compile(rf"{_STRING_START}|#[^\n]*|[=!<>]=|[^\w\s]")
_GAP_IN_BRACKETS = re.compile(r"(?:\s|\\\n|#[^\n]*)*")
_GAP = re.compile(r"(?:[ \t]|\\\n)*")
_CONVERSION = re.compile(r"(=\s*)?(?:(![rsa])\s*)?")
_ESCAPE = r"\\[^{}]|\\"
_SQUARE = r"\[(?:[^\[\]\n]|\[[^\[\]\n]*\])*\]"  # one more pair of brackets may be inside

_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    # 3.12: `def f[T](x)`, `class A[T]`. Annotations are never evaluated here.
    (rf"^([ \t]*(?:def|async def|class) +\w+) *{_SQUARE}", r"\1"),
    # 3.12: `type Row = list[float]`. Its right side is not evaluated until it is asked for.
    (rf"^([ \t]*)type +(\w+) *(?:{_SQUARE})? *=", r"\1\2 = lambda:"),
    # 3.14: `except A, B:`
    (r"^([ \t]*except) +([\w.]+(?: *, *[\w.]+)+) *:", r"\1 (\2):"),
    # 3.11: `D[*pair]`, `D[i, *rest]`
    (
        rf"(?<=[\w)\]]){_SQUARE}",
        lambda m: f"[({m[0][1:-1].rstrip(', ')},)]" if re.search(r"[\[,] *\*", m[0]) else m[0],
    ),
]

# What cannot be rewritten: its name, its pattern, and older syntax of the same shape.
_UNSUPPORTED = [
    ("`except*`, from Python 3.11", r"\bexcept *\*", "except "),
    ("a template string, from Python 3.14", r"""\b(?:[tT]([rR]?)|([rR])[tT])(?=['"])""", r"f\1\2"),
    ("type parameters, from Python 3.12", r"((?:def|class) +\w+) *\[[^()]*\](?= *[(:])", r"\1"),
]


def rewritten(source: str) -> str:
    """The same code in older syntax. Meant for code that does not parse as it stands."""
    with suppress(ValueError, RecursionError):  # a string with no end: the parser will say so
        source = _code(source, 0, in_field=False)[0]
    for pattern, replacement in _REWRITES:
        source = re.sub(pattern, replacement, source, flags=re.M)
    return source


def unsupported(source: str, parses: Callable[[str], bool]) -> str | None:
    """The later syntax in this code, if nothing else keeps it from parsing."""
    found = None
    for name, pattern, older in _UNSUPPORTED:
        source, count = re.subn(pattern, older, source)
        found = name if count else found
    return found if found and parses(rewritten(source)) else None


def _code(text: str, at: int, in_field: bool) -> tuple[str, int]:
    """Code from `at` with its f-strings rewritten, and its end. A field's code ends at `}=!:`."""
    pieces, depth = [], 0
    while token := _TOKEN.search(text, at):
        pieces.append(text[at : token.start()])
        if in_field and not depth and token[0] in ("}", "=", "!", ":"):
            return "".join(pieces), token.start()
        if token["quote"] or token["bare"]:
            piece, at = _adjacent_strings(text, token.start(), in_field or depth > 0)
        else:
            piece, at = token[0], token.end()
            depth += (piece in "([{") - (piece in ")]}")
        pieces.append(piece)
    if in_field:
        raise ValueError("a field of an f-string has no end")
    return "".join(pieces) + text[at:], len(text)


def _adjacent_strings(text: str, start: int, in_brackets: bool) -> tuple[str, int]:
    """Python joins strings that stand side by side. Calls of `format` need a plus for that."""
    pieces, gap, end = [], "", start
    while opening := _STRING.match(text, end + len(gap)):
        prefix, quote = (opening["prefix"] or "").lower(), opening["quote"] or opening["bare"]
        body, fields, end = _string_body(text, opening.end(), quote, prefix)
        call = f".format({', '.join(fields)})" if "f" in prefix else ""
        pieces.append(f"{gap}{prefix.replace('f', '')}{quote}{body}{quote}{call}")
        end += len(quote)
        gap = (_GAP_IN_BRACKETS if in_brackets else _GAP).match(text, end)[0]  # type: ignore[index]
    is_formatted = any(piece.endswith(")") for piece in pieces)
    return f"({'+'.join(pieces)})" if is_formatted else text[start:end], end


def _string_body(text: str, at: int, end: str, prefix: str) -> tuple[str, list[str], int]:
    """Up to `end`: the text as a template for `str.format`, its fields' code, and the position."""
    named = "" if "r" in prefix else r"\\N\{[^}]*\}|"
    literal = re.compile(rf"{named}{_ESCAPE}|" + (r"\{\{|." if end != "}" else "."), re.S)
    template, fields = [], []
    while not text.startswith(end, at):
        piece = literal.match(text, at)
        if piece is None or (piece[0] == "\n" and len(end) == 1):
            raise ValueError("a string has no end")
        if piece[0] == "{" and "f" in prefix:
            field, codes, at = _field(text, at + 1, prefix)
            template.append(field)
            fields += codes
        else:
            template.append(piece[0])
            at = piece.end()
    return "".join(template), fields, at


def _field(text: str, start: int, prefix: str) -> tuple[str, list[str], int]:
    """`{code=!r:spec}`, from just after its brace."""
    code, at = _code(text, start, in_field=True)
    options = _CONVERSION.match(text, at)
    assert options
    echo, conversion = options[1], options[2] or ""
    spec, inner, at = _string_body(text, options.end(), "}", prefix)
    if not code.strip() or spec[:1] not in ("", ":"):
        raise ValueError("a field of an f-string is malformed")
    if not echo:
        return f"{{{conversion}{spec}}}", [f"({code})", *inner], at + 1
    echoed = repr(text[start : options.end(1)])
    return f"{{}}{{{conversion + spec or '!r'}}}", [echoed, f"({code})", *inner], at + 1

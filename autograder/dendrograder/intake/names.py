"""What the name of a file or folder says, and the names that students' reports go under."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path

from dendrograder.digests import full_digest

_SUFFIXES = re.compile(r"(\.(ipynb|json|txt|py|zip|pdf|html?|docx?|odt|rar|7z|tar|t?gz))+$", re.I)
_COPY_MARKS = re.compile(r"^(copy of )+| ?\(\d+\)|-copy\d+|( -)? copy( \d+)?$|-checkpoint$", re.I)
# Names that tell a version or a purpose, and so name nobody.
_IMPERSONAL = re.compile(
    r"((v|version|draft|attempt|try|untitled|final|copy|hw|homework|assignment|lab|week) ?\d{0,2} "
    r"|(old|new|latest|backup|fixed|done|completed?|finished|updated|original|scratch|my|of"
    r"|notebooks?|work|project|src|code|data|datasets|files|archive|submission|handout|report"
    r"|answers?|solutions?|solved|assignments|helpers?|utils?|functions|main|dendrolab) )*"
)
_CLASS_WORD = re.compile(
    r"\b(submitted|submissions|class|section|cohort|students|downloads?|export|gradebook|late)\b"
)
# What lies beside the students' folders in a results folder.
REPORT_NAMES = {
    "index.html",
    "grades.csv",
    "marking.csv",
    "marking.html",
    "marking",
    "grades",
    "code",
}
REPORT_NAMES |= {"return", *(f"gradebook.{suffix}" for suffix in ("csv", "tsv", "txt", "xls"))}
_FORBIDDEN = r'[/\\<>:"|?*]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)'
# A spreadsheet drops the spaces around a name, so "bo " would be taken for "bo".
_UNSAFE = re.compile(r"^\.+|^$|^\s|\s$|" + (_FORBIDDEN if os.name == "nt" else r"[/\\]"), re.I)
_MAX_KEY_BYTES = 200


def words(text: str) -> list[str]:
    """Runs of letters and of digits, without case or accents."""
    plain = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W\d_]+|\d+", "".join(c for c in plain if not unicodedata.combining(c)))


def stem(name: str) -> str:
    return _SUFFIXES.sub("", name)


def without_copy_marks(name: str) -> str:
    """`02_naive` for `Copy of 02_naive (1).ipynb`."""
    return _COPY_MARKS.sub("", stem(name))


def assignment_in(name: str, assignments: Iterable[str]) -> str | None:
    """The assignment that a name mentions, however it is punctuated."""
    return max((a for a in assignments if _pattern(a).search(name)), key=len, default=None)


def owner_in(name: str, assignments: Iterable[str]) -> str:
    """Whom a name points to: "ana" for `ana_02_naive (1).ipynb`, "" for `02_naive final.ipynb`."""
    rest = without_copy_marks(name)
    if assignment := assignment_in(rest, assignments):
        rest = _pattern(assignment).sub("", rest)
        if re.fullmatch(r"[ _-]*\d", rest):
            return ""
    is_impersonal = len(rest) < 80 and _IMPERSONAL.fullmatch("".join(f"{w} " for w in words(rest)))
    return "" if is_impersonal else rest.strip(" _-.")


def names_a_class(name: str) -> bool:
    return bool(_CLASS_WORD.search(" ".join(words(name))))


def safe_keys(names: Collection[str], outputs: Iterable[Path]) -> dict[str, str]:
    """Each name itself if it can be a folder among the reports, else a stable stand-in."""
    counts = Counter(map(fold, names))
    ignores_case = any(map(_ignores_case, outputs))
    keys = {}
    for name in names:
        key = _UNSAFE.sub("_", name).encode()[:_MAX_KEY_BYTES].decode(errors="ignore")
        clashes = ignores_case and counts[fold(name)] > 1 and name != fold(name)
        if key != name or clashes or fold(name) in REPORT_NAMES:
            key += "-" + full_digest(name.encode())[:8]
        keys[name] = key
    return keys


def composed(name: str) -> str:
    """One spelling for "Zoë", whose ë macOS writes as two characters."""
    return unicodedata.normalize("NFC", name)


def fold(name: str) -> str:
    return composed(name.casefold())


def _ignores_case(folder: Path) -> bool:
    for path in (folder, *folder.parents):
        if path.name != path.name.swapcase() and path.exists():
            return path.with_name(path.name.swapcase()).exists()
    return os.name == "nt"


@cache
def _pattern(assignment: str) -> re.Pattern[str]:
    parts = map(re.escape, re.findall(r"[^\W_]+", assignment) or [assignment])
    return re.compile(r"(?<!\d)" + r"[\W_]*".join(parts) + r"(?!\d)", re.I)

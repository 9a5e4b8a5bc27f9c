"""Which row is a student's, and which column is an assignment's. Nothing is guessed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from dendrograder.classroom.gradebook.exports import Column, Export, Person
from dendrograder.intake.names import fold, words
from dendrograder.intake.submissions import Student


class Roster:
    def __init__(self, people: Iterable[Person]) -> None:
        self._index: dict[tuple[str, str], list[Person]] = defaultdict(list)
        for person in people:
            keys = {(kind, _id(value)) for kind, value in person.ids.items()}
            keys |= {("any", value) for kind, value in keys if kind != "moodle"}
            keys |= {("name", _name(person.name)), ("group", _name(person.group))}
            keys.add(("name", "".join(words(person.name))))  # as Canvas spells it in file names
            for kind, value in keys:
                if value:
                    self._index[kind, value].append(person)
        self._kinds = {kind for kind, _ in self._index}

    def team(self, student: Student) -> list[Person]:
        """The members, if this is a Moodle group: its files bear its name, not theirs."""
        is_group = "moodle" in student.ids and not self._find("name", _name(student.name))
        return self._find("group", _name(student.name)) if is_group else []

    def candidates(self, student: Student) -> list[Person]:
        """The rows that could be this student's: by the strongest evidence that both sides have."""
        if "moodle" in student.ids and "moodle" in self._kinds:
            # A group's number may be the same as some participant's, so the name must fit too.
            found = self._find("moodle", _id(student.ids["moodle"]))
            return [p for p in found if not p.name or set(words(p.name)) & set(words(student.name))]
        comparable = [k for k in ("canvas", "sid", "username", "email") if k in student.ids]
        for kind in comparable:
            if kind == "canvas" and kind in self._kinds:
                return self._find(kind, _id(student.ids[kind]))
            if kind != "canvas" and (found := self._find(kind, _id(student.ids[kind]))):
                return found
        if found := self._find("any", _id(student.ids.get("email", student.key))):
            return found
        if self._kinds.intersection(comparable):
            return []  # whoever has the same name has another id, and so is someone else
        name = student.name or student.key
        return self._find("name", _name(name)) or self._by_prefixed_username(student)

    def _by_prefixed_username(self, student: Student) -> list[Person]:
        """Some Brightspace sites write "tobram Tov Obramble"."""
        username, _, name = student.name.partition(" ")
        if "brightspace" not in student.ids or " " not in name:
            return []
        found = self._find("any", _id(username))
        if named := [person for person in found if _name(person.name) == _name(name)]:
            return named
        return [person for person in found if not person.name and not username.istitle()]

    def _find(self, kind: str, value: str) -> list[Person]:
        return self._index.get((kind, value), [])


def choose_columns(
    export: Export, counts: Mapping[str, int], named: Mapping[str, str]
) -> tuple[dict[str, Column], list[str]]:
    """The column of each assignment that has one, and a line for each that has none.

    `counts` says how many of the export's students handed in each assignment.
    """
    options = {name: _titled(export, name, named.get(name)) for name in counts}
    # A file with one column, such as Moodle's worksheet, is for what the class handed in,
    # though a few may have handed in the wrong notebook.
    unnamed = {name: count for name, count in counts.items() if name not in named}
    if unnamed and len(export.columns) == 1 and not any(options.values()):
        name = max(unnamed, key=unnamed.__getitem__)
        others = sum(unnamed.values()) - unnamed[name]
        if others <= min(unnamed[name] // 2, max(1, unnamed[name] // 10)):
            options[name] = export.columns
    claims = Counter(column for found in options.values() if len(found) == 1 for column in found)
    chosen, lines = {}, []
    for name, found in sorted(options.items()):
        if len(found) == 1 and claims[found[0]] == 1:
            chosen[name] = found[0]
            continue
        fault = (
            f"no column is called “{named[name]}”" if name in named else "no column has its name"
        )
        if found:
            fault = "several columns fit" if found[1:] else "another assignment fits its column too"
        lines.append(
            f"{name} was not filled in: {fault}. Under [gradebook] in course.toml, write "
            f'{name} = "TITLE". The titles are {_headers(export, found or export.columns)}.'
        )
    return chosen, lines


def _titled(export: Export, assignment: str, title: str | None) -> list[Column]:
    if title is not None:
        header = export.table.header
        return [c for c in export.columns if fold(title) in (fold(c.title), fold(header[c.index]))]
    wanted = _phrase(assignment)
    exact = [column for column in export.columns if _phrase(column.title) == wanted]
    return exact or [column for column in export.columns if wanted in _phrase(column.title)]


def _headers(export: Export, columns: Sequence[Column]) -> str:
    titles = Counter(column.title for column in columns)
    shown = (c.title if titles[c.title] == 1 else export.table.header[c.index] for c in columns)
    return (
        ", ".join(f"“{title}”" for title in shown) or "none: add the assignment, then export again"
    )


def _phrase(text: str) -> str:
    return "".join(f" {_id(word)}" for word in words(text)) + " "


def _name(text: str) -> str:
    """The same for "Quillfeather, Mira" and "mira_quillfeather"."""
    return " ".join(sorted(words(text)))


def _id(text: str) -> str:
    """A spreadsheet drops the zeros before a number, and may add ".0" after it."""
    number = re.fullmatch(r"0*(\d+)(\.0+)?", text)
    return number[1] if number else fold(text)

"""Which rows of an export are a student's. Nothing is guessed."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from dendrograder.classroom.gradebook.exports import Person
from dendrograder.intake.names import fold, words
from dendrograder.intake.submissions import Student


class RosterMatch(NamedTuple):
    people: list[Person]
    is_certain: bool  # they are one person, or the members of one group


class Roster:
    def __init__(self, people: Iterable[Person]) -> None:
        self._index: dict[tuple[str, str], list[Person]] = defaultdict(list)
        for person in people:
            keys = {(kind, plain_id(value)) for kind, value in person.entry.ids.items()}
            keys |= {("any", value) for kind, value in keys if kind != "moodle"}
            keys |= {("name", name) for name in _spellings(person.name)}
            keys.add(("group", _as_moodle_names_files(person.group)))
            for kind, value in keys:
                if value:
                    self._index[kind, value].append(person)
        self._kinds = {kind for kind, _ in self._index}

    def find(self, student: Student) -> RosterMatch:
        # The files of a Moodle group bear its name, not its members'.
        if "moodle" in student.ids and (members := self._find("group", student.name.strip())):
            return RosterMatch(members, len({member.group for member in members}) == 1)
        people = self._people(student)
        return RosterMatch(people, len(people) == 1)

    def _people(self, student: Student) -> list[Person]:
        """The rows that could be this student's: by the strongest evidence that both sides have."""
        if "moodle" in student.ids and "moodle" in self._kinds:
            # A group's number may be the same as some participant's, so the name must fit too.
            own = set(words(student.name))
            found = self._find("moodle", plain_id(student.ids["moodle"]))
            return [
                p for p in found if not p.name or own & set(words(_as_moodle_names_files(p.name)))
            ]
        comparable = [k for k in ("canvas", "sid", "username", "email") if k in student.ids]
        for kind in comparable:
            found = self._find(kind, plain_id(student.ids[kind]))
            if found or (kind == "canvas" and kind in self._kinds):
                return found
        if found := self._find("any", plain_id(student.ids.get("email", student.key))):
            return found
        if self._kinds.intersection(comparable):
            return []  # whoever has the same name has another id, and so is someone else
        name = _sorted_words(student.name or student.key)
        return self._find("name", name) or self._by_prefixed_username(student)

    def _by_prefixed_username(self, student: Student) -> list[Person]:
        """Some Brightspace sites write "tobram Tov Obramble"."""
        username, _, name = student.name.partition(" ")
        if "brightspace" not in student.ids or " " not in name:
            return []
        found = self._find("any", plain_id(username))
        if named := [person for person in found if _sorted_words(name) in _spellings(person.name)]:
            return named
        return [person for person in found if not person.name and not username.istitle()]

    def _find(self, kind: str, value: str) -> list[Person]:
        return self._index.get((kind, value), [])


def plain_id(text: str) -> str:
    """A spreadsheet drops the zeros before a number, and may add ".0" after it."""
    number = re.fullmatch(r"0*(\d+)(\.0+)?", text)
    return number[1] if number else fold(text)


def _spellings(name: str) -> set[str]:
    """As a person, Moodle and Canvas would put the name in a file's."""
    return {_sorted_words(name), _sorted_words(_as_moodle_names_files(name)), "".join(words(name))}


def _sorted_words(text: str) -> str:
    """The same for "Quillfeather, Mira" and "mira_quillfeather"."""
    return " ".join(sorted(words(text)))


def _as_moodle_names_files(name: str) -> str:
    """`Ramp;D Sams` for `R&D: Sam's`."""
    for character, entity in {"&": "amp;", "<": "lt;", ">": "gt;", "_": " "}.items():
        name = name.replace(character, entity)
    return re.sub(r"[\"`|':\\/]", "", name).strip()

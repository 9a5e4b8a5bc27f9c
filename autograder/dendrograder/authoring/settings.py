"""The optional course.toml."""

from bisect import bisect_left
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time
from difflib import get_close_matches
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

import tomli

from dendrolab.errors import UserError
from dendrolab.execution import MEMORY_MB, SECONDS

_SECTIONS = (
    "points",
    "limits",
    "due",
    "late",
    "extensions",
    "gradebook",
    "gradebook_max",
    "gradescope",
)
_KEYS = ("notebooks", "skip", "seed", "hints", "timezone", *_SECTIONS)
_VISIBILITIES = ("after_due_date", "after_published", "visible", "hidden")
# For each table of numbers: key -> (least, most, whether it must be whole).
_LIMITS = {"seconds": (0.1, 600, False), "memory_mb": (128, 1_000_000, True)}
_LATE = {
    "percent_per_day": (0, 100, False),
    "max_percent": (0, 100, False),
    "grace_minutes": (0, 100_000, True),
}


@dataclass(frozen=True)
class Limits:
    seconds: float = SECONDS
    memory_mb: int = MEMORY_MB


@dataclass(frozen=True)
class LatePolicy:
    percent_per_day: float = 0  # of the marks earned, for each day begun
    max_percent: float = 100
    grace_minutes: int = 0


@dataclass(frozen=True)
class Settings:
    notebooks: tuple[str, ...] | None = None  # None: all of them
    skip: tuple[str, ...] = ()
    points: dict[str, float] = field(default_factory=dict)
    seed: int = 0
    hints: int | None = None  # the most for one exercise. None: all of them
    limits: Limits = Limits()
    timezone: str | None = None
    due: dict[str, datetime] = field(default_factory=dict)
    late: LatePolicy = LatePolicy()
    extensions: dict[str, dict[str, datetime]] = field(default_factory=dict)  # student, notebook
    gradebook: dict[str, str] = field(default_factory=dict)  # notebook: its column's title
    gradebook_max: dict[str, float] = field(default_factory=dict)  # notebook: what that is out of
    gradescope_visibility: str = "after_due_date"

    def counts(self, assignment: str, exercise: str | None = None) -> bool:
        listed = self.notebooks is None or assignment in self.notebooks
        return listed and assignment not in self.skip and exercise not in self.skip


def read_settings(path: Path | None, assignments: Mapping[str, Collection[str]]) -> Settings:
    """Read `path`, given each assignment's exercise ids. None gives the defaults."""
    if path is None:
        return Settings()
    try:
        text = path.read_text(encoding="utf-8-sig")
        return _settings(_Value(tomli.loads(text)), assignments)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except tomli.TOMLDecodeError as error:
        line = text.split("\n")[error.lineno - 1].strip()
        hint = "Text needs quotes, and a time is written like 2027-02-01 23:59:00."
        raise UserError(f"{path}, line {error.lineno}: {error.msg}: {line}\n{hint}") from None
    except _Bad as bad:
        raise UserError(f"{path}, line {_line_of(bad.keys, text)}: {bad}") from None


def nearest(word: str, choices: Collection[str]) -> str:
    """A sentence that names the valid choice most like `word`."""
    by_case = {choice.casefold(): choice for choice in choices}
    best = get_close_matches(word.casefold(), by_case, n=1, cutoff=0)
    if not best:
        return "There is nothing to choose from."
    others = f" (The choices are {', '.join(choices)}.)" if 1 < len(choices) <= 12 else ""
    return f'Did you mean "{by_case[best[0]]}"?{others}'


class _Bad(Exception):
    def __init__(self, keys: tuple[str | int, ...], message: str) -> None:
        super().__init__(message)
        self.keys = keys


@dataclass(frozen=True)
class _Value:
    """A value that knows where in the file it stands."""

    raw: Any
    keys: tuple[str | int, ...] = ()

    def must_be(self, what: str) -> _Bad:
        name = ".".join(key for key in self.keys if isinstance(key, str))
        shown = f'"{self.raw}"' if isinstance(self.raw, str) else self.raw
        return _Bad(self.keys, f"{name} must be {what}, not {shown}.")

    def table(self, choices: Collection[str] | None = None, kind: str = "") -> dict[str, "_Value"]:
        if not isinstance(self.raw, dict):
            raise self.must_be("a table of key = value lines under a [heading]")
        for key in self.raw:
            if choices is not None and key not in choices:
                raise _Bad((*self.keys, key), _unknown(key, kind, choices))
        return {key: _Value(raw, (*self.keys, key)) for key, raw in self.raw.items()}

    def choice(self, choices: Collection[str], kind: str) -> str:
        if not isinstance(self.raw, str) or self.raw not in choices:
            raise _Bad(self.keys, f'"{self.raw}" is not {kind}. {nearest(str(self.raw), choices)}')
        return self.raw

    def choices(self, choices: Collection[str], kind: str) -> tuple[str, ...]:
        if not isinstance(self.raw, list):
            raise self.must_be('a list, such as ["first", "second"]')
        items = (_Value(raw, (*self.keys, i)) for i, raw in enumerate(self.raw))
        return tuple(item.choice(choices, kind) for item in items)

    def number(self, least: float, most: float, whole: bool = False) -> Any:
        kinds = (int,) if whole else (int, float)
        if type(self.raw) not in kinds or not least <= self.raw <= most:
            raise self.must_be(f"a {'whole ' * whole}number from {least} to {most}")
        return self.raw

    def numbers(self, ranges: Mapping[str, tuple[float, float, bool]]) -> dict[str, Any]:
        table = self.table(ranges, f"a key of [{self.keys[-1]}]")
        return {key: value.number(*ranges[key]) for key, value in table.items()}

    def text(self) -> str:
        if not isinstance(self.raw, str):
            raise self.must_be("text between quotes")
        return self.raw

    def moment(self) -> datetime:
        if isinstance(self.raw, datetime):
            return self.raw
        if isinstance(self.raw, date):
            return datetime.combine(self.raw, time(23, 59))
        raise self.must_be("a date without quotes, such as 2027-02-01 or 2027-02-01 17:00:00")

    def zone(self) -> str:
        try:
            return ZoneInfo(self.raw).key
        except (KeyError, OSError, TypeError, ValueError):
            return self.choice(sorted(available_timezones()), "a time zone")


def _unknown(key: str, kind: str, choices: Collection[str]) -> str:
    if key in _KEYS:
        return f'"{key}" is not {kind}. Move it above the first [heading].'
    for section, keys in (("limits", _LIMITS), ("late", _LATE), ("gradescope", ["visibility"])):
        if key in keys:
            return f'"{key}" is not {kind}. Move it under [{section}].'
    return f'"{key}" is not {kind}. {nearest(key, choices)}'


def _settings(file: _Value, assignments: Mapping[str, Collection[str]]) -> Settings:
    exercises = [exercise for ids in assignments.values() for exercise in ids]
    given = {key: _Value({}, (key,)) for key in _SECTIONS} | file.table(_KEYS, "a setting")

    def dates(table: _Value) -> dict[str, datetime]:
        return {name: due.moment() for name, due in table.table(assignments, "a notebook").items()}

    points = given["points"].table(exercises, "an exercise")
    values: dict[str, Any] = {
        "points": {exercise: float(value.number(0, 10_000)) for exercise, value in points.items()},
        "limits": Limits(**given["limits"].numbers(_LIMITS)),
        "late": LatePolicy(**given["late"].numbers(_LATE)),
        "due": dates(given["due"]),
        "extensions": {who: dates(table) for who, table in given["extensions"].table().items()},
    }
    columns = given["gradebook"].table(assignments, "a notebook")
    values["gradebook"] = {name: title.text() for name, title in columns.items()}
    maxima = given["gradebook_max"].table(assignments, "a notebook")
    values["gradebook_max"] = {name: most.number(0.01, 1_000_000) for name, most in maxima.items()}
    if notebooks := given.get("notebooks"):
        values["notebooks"] = notebooks.choices(assignments, "a notebook")
    if skip := given.get("skip"):
        values["skip"] = skip.choices([*assignments, *exercises], "a notebook or an exercise")
    if seed := given.get("seed"):
        values["seed"] = seed.number(0, 2**63 - 1, whole=True)
    if hints := given.get("hints"):
        values["hints"] = hints.number(0, 100, whole=True)
    if timezone := given.get("timezone"):
        values["timezone"] = timezone.zone()
    for value in given["gradescope"].table(["visibility"], "a key of [gradescope]").values():
        values["gradescope_visibility"] = value.choice(_VISIBILITIES, "a visibility")
    return Settings(**values)


def _line_of(keys: tuple[str | int, ...], text: str) -> int:
    """The first line by which the file holds `keys`. TOML parsers keep no positions."""
    lines = text.split("\n")

    def holds(count: int) -> bool:
        for end in range(count, len(lines) + 1):
            for closing in ("\n", "\n]"):  # the cut may fall inside a list
                try:
                    value: Any = tomli.loads("\n".join(lines[:end]) + closing)
                    for key in keys:
                        value = value[key]
                except tomli.TOMLDecodeError:
                    continue
                except LookupError:
                    return False
                return True
        return True

    return bisect_left(range(len(lines) + 1), True, key=holds)

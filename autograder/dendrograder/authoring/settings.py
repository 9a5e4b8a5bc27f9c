"""The optional course.toml. The types below are its schema, and msgspec checks each value."""

from bisect import bisect_left
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from datetime import date, datetime, time
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin
from zoneinfo import available_timezones

import msgspec
import tomli
from msgspec import Meta

from dendrolab.errors import UserError
from dendrolab.execution import MEMORY_MB, SECONDS


def _between(least: float, most: float, kind: str = "a number") -> Meta:
    return Meta(ge=least, le=most, description=f"{kind} from {least} to {most}")


# A description says what a value must be. A title says which list of names it must come from.
_WHOLE = "a whole number"
_Notebook = Annotated[str, Meta(title="a notebook")]
_Exercise = Annotated[str, Meta(title="an exercise")]
_Text = Annotated[str, Meta(description="text between quotes")]
_Points = Annotated[float, _between(0, 10_000)]
_Maximum = Annotated[float, _between(0.01, 1_000_000)]
_Percent = Annotated[float, _between(0, 100)]
_Deadline = Annotated[
    datetime, Meta(description="a date without quotes, such as 2027-02-01 or 2027-02-01 17:00:00")
]
_Visibility = Literal["after_due_date", "after_published", "visible", "hidden"]


@dataclass(frozen=True)
class Limits:
    seconds: Annotated[float, _between(0.1, 600)] = SECONDS
    memory_mb: Annotated[int, _between(128, 1_000_000, _WHOLE)] = MEMORY_MB


@dataclass(frozen=True)
class LatePolicy:
    percent_per_day: _Percent = 0  # of the marks earned, for each day begun
    max_percent: _Percent = 100
    grace_minutes: Annotated[int, _between(0, 100_000, _WHOLE)] = 0


@dataclass(frozen=True)
class GradescopeSettings:
    visibility: Annotated[_Visibility, Meta(title="a visibility")] = "after_due_date"


@dataclass(frozen=True)
class Settings:
    notebooks: tuple[_Notebook, ...] | None = None  # None: all of them
    skip: tuple[Annotated[str, Meta(title="a notebook or an exercise")], ...] = ()
    points: dict[_Exercise, _Points] = field(default_factory=dict)
    seed: Annotated[int, _between(0, 10**15, _WHOLE)] = 0  # 0: see Course.seed
    hints: Annotated[int, _between(0, 100, _WHOLE)] | None = None  # None: all of an exercise's
    limits: Limits = Limits()
    timezone: Annotated[str, Meta(title="a time zone")] | None = None
    due: dict[_Notebook, _Deadline] = field(default_factory=dict)
    late: LatePolicy = LatePolicy()
    extensions: dict[_Text, dict[_Notebook, _Deadline]] = field(default_factory=dict)  # by student
    # The title of each notebook's column in a platform's gradebook, and what that is out of.
    gradebook: dict[_Notebook, _Text] = field(default_factory=dict)
    gradebook_max: dict[_Notebook, _Maximum] = field(default_factory=dict)
    gradescope: GradescopeSettings = GradescopeSettings()

    def counts(self, assignment: str, exercise: str | None = None) -> bool:
        listed = self.notebooks is None or assignment in self.notebooks
        return listed and assignment not in self.skip and exercise not in self.skip


def read_settings(path: Path | None, assignments: Mapping[str, Collection[str]]) -> Settings:
    """Read `path`, given each assignment's exercise ids. None gives the defaults."""
    if path is None:
        return Settings()
    try:
        text = path.read_text(encoding="utf-8-sig")
        document = tomli.loads(text)
        exercises = [exercise for ids in assignments.values() for exercise in ids]
        names = {
            "a notebook": assignments,
            "an exercise": exercises,
            "a notebook or an exercise": [*assignments, *exercises],
            "a visibility": get_args(_Visibility),
            "a time zone": sorted(available_timezones()) if "timezone" in document else (),
        }
        settings: Settings = _converted(document, Settings, (), names)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except tomli.TOMLDecodeError as error:
        line = text.split("\n")[error.lineno - 1].strip()
        hint = "Text needs quotes, and a time is written like 2027-02-01 23:59:00."
        raise UserError(f"{path}, line {error.lineno}: {error.msg}: {line}\n{hint}") from None
    except _BadSetting as bad:
        raise UserError(f"{path}, line {_line_of(bad.keys, text)}: {bad}") from None
    return settings


def nearest(word: str, choices: Collection[str]) -> str:
    """A sentence that names the valid choice most like `word`."""
    by_case = {choice.casefold(): choice for choice in choices}
    best = get_close_matches(word.casefold(), by_case, n=1, cutoff=0)
    if not best:
        return "There is nothing to choose from."
    others = f" (The choices are {', '.join(choices)}.)" if 1 < len(choices) <= 12 else ""
    return f'Did you mean "{by_case[best[0]]}"?{others}'


_Keys = tuple[str | int, ...]  # the way to a value in the file


class _BadSetting(Exception):
    def __init__(self, keys: _Keys, message: str) -> None:
        super().__init__(message)
        self.keys = keys


def _converted(value: Any, kind: Any, keys: _Keys, names: Mapping[str, Collection[str]]) -> Any:
    """Convert one value at a time, since msgspec's own errors leave out a table's keys."""

    def inner(item: Any, kind: Any, key: str | int) -> Any:
        return _converted(item, kind, (*keys, key), names)

    def checked(kind: Any, must_be: str) -> Any:
        try:
            return msgspec.convert(value, kind, builtin_types=[datetime])
        except msgspec.ValidationError:
            name = ".".join(key for key in keys if isinstance(key, str))
            shown = f'"{value}"' if isinstance(value, str) else value
            raise _BadSetting(keys, f"{name} must be {must_be}, not {shown}.") from None

    origin, parts = get_origin(kind), get_args(kind)
    if type(None) in parts:  # TOML has no None
        return _converted(value, parts[0], keys, names)
    if origin is tuple:
        items = checked(list, 'a list, such as ["first", "second"]')
        return tuple(inner(item, parts[0], index) for index, item in enumerate(items))
    if origin is dict or is_dataclass(kind):
        table = checked(dict, "a table of key = value lines under a [heading]").items()
        if origin is dict:
            return {inner(key, parts[0], key): inner(item, parts[1], key) for key, item in table}
        return kind(**{key: inner(item, _field_type(kind, key, keys), key) for key, item in table})
    meta = parts[1]
    if meta.title and value not in list(names[meta.title]):
        choice = nearest(str(value), names[meta.title])
        raise _BadSetting(keys, f'"{value}" is not {meta.title}. {choice}')
    if kind is _Deadline and type(value) is date:
        return datetime.combine(value, time(23, 59))
    return checked(kind, str(meta.description))


def _field_type(section: Any, key: str, keys: _Keys) -> Any:
    types = {each.name: each.type for each in fields(section)}
    if key in types:
        return types[key]
    advice = nearest(key, types)
    for setting in fields(Settings):
        if key == setting.name:
            advice = "Move it above the first [heading]."
        elif key in getattr(setting.type, "__dataclass_fields__", ()):
            advice = f"Move it under [{setting.name}]."
    what = f"a key of [{keys[-1]}]" if keys else "a setting"
    raise _BadSetting((*keys, key), f'"{key}" is not {what}. {advice}')


def _line_of(keys: _Keys, text: str) -> int:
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

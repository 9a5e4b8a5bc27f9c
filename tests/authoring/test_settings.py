import re
from contextlib import suppress
from datetime import datetime, timezone
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dendrograder.authoring.settings import LatePolicy, Settings, read_settings
from dendrograder.classroom.lateness import late_penalty
from dendrograder.intake.submissions import Student
from dendrolab.errors import UserError

COURSE = {"01_by_hand": ["my_merges"], "02_naive": ["naive_linkage", "pairs_compared"]}
MANUAL = (Path(__file__).parents[2] / "docs/settings.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
ADA = Student("ada", "Ada Byron", {"email": "ada@example.edu"})
DUE = datetime(2027, 3, 27, 23, 59)  # London's clocks go forward an hour later


def read(folder, text):
    (folder / "course.toml").write_bytes(text.encode(errors="replace"))
    return read_settings(folder / "course.toml", COURSE)


@pytest.mark.parametrize("text", [EXAMPLE, "\ufeff" + EXAMPLE.replace("\n", "\r\n")])
def test_the_manuals_example(tmp_path, text):
    found = read(tmp_path, text)
    assert (found.hints, found.limits.seconds, found.points) == (2, 4, {"naive_linkage": 10})
    assert found.counts("02_naive", "naive_linkage")
    assert not found.counts("02_naive", "pairs_compared")
    assert found.due["01_by_hand"] == datetime(2027, 2, 1, 23, 59)


def test_settings_can_be_stored(tmp_path):
    found = read(tmp_path, EXAMPLE)
    assert msgspec.json.decode(msgspec.json.encode(found), type=Settings) == found


def test_an_empty_file_gives_the_defaults(tmp_path):
    assert read(tmp_path, "") == read_settings(None, COURSE) == Settings()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# sed\n\nsed = 1", 'line 3: "sed" is not a setting. Did you mean "seed"'),
        ("[limits]\nseconds = 1\nmemory = 9", 'line 3: .*"memory_mb"'),
        ("[limits]\nseed = 1", "line 2: .*above the first"),
        ("seconds = 1", r"line 1: .*under \[limits\]"),
        ("seed = 1\n[point]\nx = 1", 'line 2: .*"points"'),
        ("[points]\nmy_merges = 1\nnaive = 1", 'line 3: .*"naive_linkage"'),
        ('notebooks = [\n"01_by_hand",\n"02",\n]', 'line 3: .*"02_naive"'),
        ('notebooks = "02_naive"', "line 1: notebooks must be a list"),
        ("seed = true", "line 1: seed must be a whole number"),
        ("[points]\nmy_merges = nan", "line 2: points.my_merges must be a number"),
        ("[points]\nmy_merges = -1", "line 2: .*from 0"),
        ('timezone = "London"', 'line 1: .*"Europe/London"'),
        ('[due]\n02_naive = "01/02/2027"', "line 2: .*without quotes"),
        ("[extensions]\nada = 2027-02-01", "line 2: extensions.ada must be a table"),
        ('gradescope.visibility = "after_due"', 'line 1: .*"after_due_date"'),
        ("seed = 1\nseed = 2", "line 2"),
        ("seed = 1\nskip = [", "line 2"),
    ],
)
def test_a_mistake_names_its_line_and_the_cure(tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, text)


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(
    st.sampled_from([i for i, line in enumerate(EXAMPLE.split("\n")) if "=" in line]),
    st.sampled_from(["[]", "[[1]]", "{}", "{a=1}", "inf", "12:00:00", '""', '"../x"']) | st.text(),
)
def test_any_value_is_read_or_refused(tmp_path_factory, number, value):
    lines = EXAMPLE.split("\n")
    lines[number] = f"{lines[number].partition('=')[0]}= {value}"
    with suppress(UserError):
        assert isinstance(read(tmp_path_factory.mktemp("toml"), "\n".join(lines)), Settings)


def penalty(at, late=False, policy=(10, 30), platform=None, **given):
    course = Settings(**{"due": {"a": DUE}, "late": LatePolicy(*policy)} | given)
    return late_penalty(course, "a", ADA, at and datetime.fromisoformat(at), late, **platform or {})


@pytest.mark.parametrize(
    ("at", "percent"),
    [
        ("2027-03-27 23:59:59", 0),
        ("2027-03-28 00:00:00", 10),
        ("2027-03-28 00:30:00+01:00", 0),
        ("2027-03-29 00:59:00", 10),  # 24 hours later, though the clock shows 25
        ("2027-03-29 01:00:00", 20),
        ("2027-06-01 00:00:00", 30),
    ],
)
def test_each_day_begun_costs(at, percent):
    assert penalty(at, timezone="Europe/London").percent == percent


def test_grace():
    assert penalty("2027-03-28 00:14", policy=(10, 30, 15)).percent == 0
    assert penalty("2027-03-28 00:15", policy=(10, 30, 15)).percent == 10


@pytest.mark.parametrize("who", ["ada", "Ada Byron", "ADA@example.edu"])
def test_an_extension_outranks_the_platforms_flag(who):
    extensions = {who: {"a": datetime(2027, 4, 1)}}
    assert penalty("2027-03-30 12:00", True, extensions=extensions).note == ""


def test_lateness_is_never_guessed():
    for unsure in (penalty("2027-04-01 12:00+00:00"), penalty(None, True)):
        assert (unsure.percent, bool(unsure.doubt)) == (0, True)
    assert penalty(None).doubt == ""
    assert penalty(None, True, policy=(20, 20)).percent == 20


def test_the_platforms_dates_fill_in():
    due, at = DUE.replace(tzinfo=timezone.utc), "2027-03-28 12:00+00:00"
    assert penalty(at, due={}, platform={"platform_due": due}).percent == 10
    assert penalty(at, platform={"platform_extension": due.replace(month=4)}).percent == 0

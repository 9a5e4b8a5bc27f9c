"""Whose work is whose."""

import pickle
import zipfile
from datetime import datetime, timezone

import pytest

from dendrograder.classroom.attempts import choose_own
from dendrograder.intake import find_own, names
from dendrolab.errors import UserError
from intake_files import COURSE, find, found, mark, marks, notebook, with_cells, write, zipped

ANA, BO, CY = notebook("ana"), notebook("bo"), notebook("cy")
BOTH = [("ana", "ana"), ("bo", "bo")]
CLASS = {"ana/01_shapes.ipynb": ANA, "bo/01_shapes.ipynb": BO}


@pytest.fixture(params=["folder", "zip", "zip of a folder", "zip in a zip", "zip in a folder"])
def download(request, tmp_path):
    def download(files):
        packed = {
            "folder": {f"given/{name}": data for name, data in files.items()},
            "zip": {"given.zip": zipped(files)},
            "zip of a folder": {"given.zip": zipped({f"term/{n}": d for n, d in files.items()})},
            "zip in a zip": {"given.zip": zipped({"all.zip": zipped(files)})},
            "zip in a folder": {"given/class.zip": zipped(files)},
        }[request.param]
        return find(list(write(tmp_path, packed).iterdir()), COURSE)

    return download


@pytest.mark.parametrize(
    "shape",
    [
        "{}/01_shapes.ipynb",
        "{}/01_shapes/01_shapes.ipynb",
        "submitted/{}/01_shapes/01_shapes.ipynb",
        "01_shapes/{}/01_shapes.ipynb",
        "01_shapes/{}.ipynb",
        "{}/Desktop/things/Copy of whatever.IPYNB",
        "{}.ipynb",
        "{}_01_shapes (1).ipynb.json",
        "01 Shapes - {}.ipynb",
    ],
)
def test_layouts_of_a_class(download, shape):
    assert marks(download({shape.format("ana"): ANA, shape.format("bo"): BO})) == BOTH


def test_students_zips_within_the_class(download):
    files = {
        "ana.zip": zipped({"x/01_shapes.ipynb": ANA, "__MACOSX/x/._01_shapes.ipynb": b"\0\5"}),
        "bo/work.zip": zipped({"a\\01_shapes.ipynb": BO}, zipfile.ZIP_BZIP2),
    }
    rows = download(files)
    assert marks(pickle.loads(pickle.dumps(rows))) == BOTH
    assert not any(row.notes or row.alerts for row in rows)


@pytest.mark.parametrize(
    "inside",
    [
        {"01_shapes.ipynb": ANA},
        {"01_shapes/01_shapes.ipynb": ANA, "01_shapes/data/x.csv": b"1"},
        {"01_shapes.ipynb": ANA, "figures/a.png": b"", "plot.pdf": b"%PDF", "tools.py": b"x = 1"},
        {"01_shapes.ipynb": ANA, "old/01_shapes.ipynb": notebook(answered=1)},
        {"01_shapes (2).ipynb": ANA, "01_shapes.ipynb": notebook(answered=0)},
        {"01_shapes.ipynb": ANA, "playing.ipynb": with_cells("1 + 1")},
    ],
)
def test_one_students_folder_or_zip(tmp_path, inside):
    assert marks(found(tmp_path / "ana", inside)) == [("ana", "ana")]
    write(tmp_path, {"ana.zip": zipped(inside)})
    assert marks(find([tmp_path / "ana.zip"], COURSE)) == [("ana", "ana")]


@pytest.mark.parametrize("student", ["ana", "copy", "final", "007", "data", "a 01_shapes"])
@pytest.mark.parametrize(
    "inside",
    [
        {"01_shapes.ipynb": ANA},
        {"some/where/x.ipynb": ANA},
        {"this.ipynb": ANA, "01_shapes.ipynb": notebook(answered=0)},
        {"me_2026_101_shapes.ipynb": ANA},
    ],
)
@pytest.mark.parametrize("others", [{}, {"zed/01_shapes.ipynb": BO}])
def test_a_students_folder_gives_the_key(tmp_path, student, inside, others):
    rows = found(tmp_path, {f"{student}/{name}": data for name, data in inside.items()} | others)
    assert marks(rows) == [(student, "ana")] + [("zed", "bo")] * len(others)


def test_several_paths(tmp_path):
    write(tmp_path, {"ana/clustering.ipynb": ANA, "bo/clustering.ipynb": BO, "cy/": b""})
    assert marks(find(sorted(tmp_path.iterdir()), COURSE)) == [*BOTH, ("cy", None)]


def test_single_notebooks(tmp_path):
    write(tmp_path, {"ana/01_shapes/01_shapes.ipynb": ANA, "bo.ipynb": BO})
    paths = [tmp_path / "bo.ipynb", tmp_path / "ana/01_shapes/01_shapes.ipynb"]
    assert marks(find(paths * 2, COURSE)) == BOTH


@pytest.mark.parametrize("count", [2, 5, 6, 9])
def test_the_number_of_files_never_decides_who_is_a_student(tmp_path, count):
    copies = {f"01_shapes ({i}).ipynb": notebook(i) for i in range(count)}
    with pytest.raises(UserError, match="one student's versions or several students' work"):
        found(tmp_path / "lab", copies)
    assert [mark(row) for row in found(tmp_path / "downloads", copies)] == list(
        map(str, range(count))
    )

    named = {f"ana/{letter}.ipynb": notebook(letter) for letter in "bcdefghij"[:count]}
    with pytest.raises(UserError, match="give it as a PATH of its own"):
        found(tmp_path / "alone", named)
    assert marks(found(tmp_path / "both", named | {"bo/x.ipynb": BO})) == [
        ("ana", "b"),
        ("bo", "bo"),
    ]


def test_a_class_deep_in_other_folders_is_not_taken_for_one_student(tmp_path):
    with pytest.raises(UserError, match="spring holds work under the names ana, bo"):
        found(tmp_path, {f"uni/spring/{name}": data for name, data in CLASS.items()})


def test_versions_that_bear_the_students_name_are_theirs(tmp_path):
    rows = found(tmp_path, {"ana/ana_a.ipynb": ANA, "ana/ana_b.ipynb": BO})
    assert marks(rows) == [("ana", "ana")]


def test_an_empty_folder_for_late_work_is_nobody(tmp_path):
    write(tmp_path, {f"class/{name}": data for name, data in CLASS.items()} | {"late/": b""})
    assert marks(find([tmp_path / "class", tmp_path / "late"], COURSE)) == BOTH


def test_a_key_survives_a_spreadsheet(tmp_path):
    names = ["bo", "bo ", " bo", "Zoe\u0308"]
    rows = found(tmp_path, {f"{name}/01_shapes.ipynb": notebook(name) for name in names})
    keys = {mark(row): row.student.key for row in rows}
    assert (keys["bo"], keys["Zoe\u0308"]) == ("bo", "Zo\u00eb")
    assert len({key.strip() for key in keys.values() if key == key.strip()}) == 4


def test_folders_that_only_look_like_canvas_keep_their_names(tmp_path):
    assert marks(found(tmp_path, {"s_1_2026_a/x.ipynb": ANA})) == [("s_1_2026_a", "ana")]


def test_a_student_cannot_supply_their_own_time(tmp_path):
    files = {"a.ipynb": ANA, "timestamp.txt": b"2020-01-01 00:00:00 UTC"}
    files = {f"Ana_5_assignsubmission_file/{name}": data for name, data in files.items()} | {
        "bo/a.zip": zipped(files)
    }
    assert [row.submitted_at for row in found(tmp_path, files)] == [None, None]


def test_a_notebook_for_each_assignment_is_not_a_class(tmp_path):
    files = {"Lab1_Lee.ipynb": ANA, "Lab2_Lee.ipynb": notebook("sums", "02_sums")}
    assert marks(found(tmp_path, {"ana.zip": zipped(files)})) == [("ana", "ana"), ("ana", "sums")]


def test_work_inside_a_virtual_environment_is_found(tmp_path):
    assert marks(found(tmp_path, CLASS | {"ana/pyvenv.cfg": b""})) == BOTH


def test_sections(tmp_path):
    files = {f"Section A/{name}": data for name, data in CLASS.items()}
    files |= {"Section B/cy.ipynb": CY, "Section B/di.ipynb": CY}
    assert marks(found(tmp_path, files)) == [*BOTH, ("cy", "cy"), ("di", "cy")]


def test_an_nbgrader_course(tmp_path):
    files = {
        "source/01_shapes/01_shapes.ipynb": BO,
        "submitted/ana/01_shapes/01_shapes.ipynb": ANA,
        "submitted/ana/01_shapes/timestamp.txt": b"2026-03-02 18:04:11.000000 UTC\n",
    }
    [row] = found(tmp_path, files)
    assert (row.student.key, mark(row), row.load().files) == ("ana", "ana", {})
    assert row.submitted_at == datetime(2026, 3, 2, 18, 4, 11, tzinfo=timezone.utc)


def test_nobody_is_dropped(download):
    rows = download(CLASS | {"cy/": b"", "di.pdf": b"%PDF", "ed/a.txt": b"hi", "flo.zip": b"PK"})
    assert marks(rows)[:2] == BOTH
    assert {row.assignment for row in rows} == {"01_shapes"}
    for row, words in zip(rows[2:], ["empty", "a PDF", "only a.txt", "cut-off zip"], strict=True):
        assert words in row.problem


def test_keys_are_safe_and_apart(tmp_path, monkeypatch):
    plain = ["Ana", "ana", "<b>&", "=1+1", "Zoë O'Neil"]
    unsafe = ["index.html", "Code", "grades.csv", "marking.csv", "marking.html", ".bo", "x" * 300]
    write(
        tmp_path, {"c.zip": zipped({f"{n}/01_shapes.ipynb": notebook(n) for n in plain + unsafe})}
    )
    keys = {mark(row): row.student.key for row in find([tmp_path / "c.zip"], COURSE)}
    assert [keys[name] for name in plain] == plain
    assert all(keys[n] != n and keys[n][0] != "." and len(keys[n]) < 255 for n in unsafe)
    monkeypatch.setattr(names, "_ignores_case", lambda folder: True)
    rows = find([tmp_path / "c.zip"], COURSE, skip=[tmp_path / "out"])
    assert len({row.student.key.lower() for row in rows}) == len(plain + unsafe)


def test_the_output_folder_is_skipped(tmp_path):
    rows = found(
        tmp_path, CLASS | {"out/code/ana.py": b"def area(x): ..."}, skip=[tmp_path / "out"]
    )
    assert marks(rows) == BOTH


def test_a_missing_or_empty_path_is_refused(tmp_path):
    with pytest.raises(UserError, match="nowhere does not exist"):
        find([tmp_path / "nowhere"], COURSE)
    with pytest.raises(UserError, match="holds no submissions"):
        find([tmp_path], COURSE)


def test_one_students_folder_is_never_divided(tmp_path):
    assert "empty" in choose_own(find_own(tmp_path, COURSE, "01_shapes")).problem
    write(tmp_path, {"bo.ipynb": notebook(answered=1), "cy.ipynb": CY})
    assert mark(choose_own(find_own(tmp_path, COURSE, "01_shapes"))) == "cy"


def test_canvas(download):
    rows = download(
        {
            "leeana_11_9001_01_shapes-1.ipynb": ANA,
            "leeana_11_9002_tools-2.py": b"x = 1",
            "leeana_LATE_12_9003_a_12_3456_b.ipynb": BO,
            "LATE_anon_Ab3xZ_9004_x.ipynb": CY,
            "núñez_14_link.html": b"<html>",
        }
    )
    assert marks(rows) == [
        ("anon_Ab3xZ", "cy"),
        ("leeana_11", "ana"),
        ("leeana_12", "bo"),
        ("núñez_14", None),
    ]
    assert [row.late for row in rows] == [True, False, True, False]
    assert [row.load().files for row in rows[1:3]] == [{"tools.py": b"x = 1"}, {}]
    assert rows[2].student.ids == {"canvas": "12"}


@pytest.mark.parametrize(
    ("name", "user"),
    [
        ("team_7_41234_9876543_x.ipynb", "41234"),
        ("team_7_LATE_41234_9876543_x.ipynb", "41234"),
        ("7_41234_9876543_02_x.ipynb", "41234"),
        ("lab_2_team_12_41234_9876543_x.ipynb", "41234"),
        ("leeana_41234_9876543_20260017_x.ipynb", "41234"),
        ("leeana_41234_9876543_2026_x.ipynb", "41234"),
    ],
)
@pytest.mark.parametrize("classmate", [{}, {"roybo_41235_9876001_x.ipynb": BO}])
def test_a_number_in_a_canvas_name_is_not_the_user_id(tmp_path, name, user, classmate):
    [row] = [row for row in found(tmp_path, {name: ANA} | classmate) if mark(row) == "ana"]
    assert (row.student.ids, row.late) == ({"canvas": user}, "LATE" in name)


def test_moodle(download):
    rows = download(
        {
            "Ana Lee_51_assignsubmission_file/a.ipynb": ANA,
            "Ana Lee_51_assignsubmission_onlinetext/onlinetext.html": b"<p>Here it is",
            "Ana Lee_52_assignsubmission_file_/a.zip": zipped({"a.ipynb": BO}),
            "Cy_53_assignsubmission_file_a.ipynb": CY,
        }
    )
    assert marks(rows) == [("Ana Lee_51", "ana"), ("Ana Lee_52", "bo"), ("Cy_53", "cy")]


@pytest.mark.parametrize("receipt", [b"Name: Ana Lee (a_lee)\r\nAssignment: HW_1", b""])
def test_blackboard(download, receipt):
    rows = download(
        {
            "HW_1_a_lee_attempt_2026-03-01-09-00-00_01_shapes.ipynb": BO,
            "HW_1_a_lee_attempt_2026-03-02-18-04-11_x.ipynb": notebook("ana", answered=1),
            "HW_1_a_lee_attempt_2026-03-02-18-04-11.txt": receipt,
            "HW_1_bo_attempt_2026-03-02-18-04-11.txt": b"",
        }
    )
    assert marks(rows) == [("a_lee", "ana"), ("bo", None)]
    assert rows[0].submitted_at == datetime(2026, 3, 2, 18, 4, 11)
    assert "latest attempt" in rows[0].notes[0]
    assert not rows[0].alerts


def test_brightspace(download):
    rows = download(
        {
            "81-55 - Ana Lee - Mar 2, 2026 1115 AM/a.ipynb": BO,
            "81-55 - Ana Lee - Mar 2, 2026 115 PM/a.ipynb": ANA,
            "82-55 - al2 Ana Lee-Roy - Mar 3, 2026 1205 AM - a - 2026 b.ipynb": BO,
            "82-55 - al2 Ana Lee-Roy - 4 March 2026 0900 - a.ipynb": notebook(answered=0),
            "index.html": b"<html>",
        }
    )
    assert marks(rows) == [("al2 Ana Lee-Roy_82", "bo"), ("Ana Lee_81", "ana")]
    times = [datetime(2026, 3, 3, 0, 5), datetime(2026, 3, 2, 13, 15)]
    assert [row.submitted_at for row in rows] == times
    assert "no answers" in rows[0].alerts[0]


METADATA = b"""---
submission_1:
  :submitters:
  - :name: Ana Lee
    :sid: '007'
    :email: ana@example.edu
  - :name: Bo
    :sid:
    :email: bo@x.edu
  :created_at: 2026-03-02 18:04:11.000000000 Z
  :history:
  - :created_at: 2026-03-01 10:00:00.000000000 Z
submission_3:
  :submitters:
  - :name: Di
    :sid: 9
"""


def test_gradescope(download):
    files = {"submission_metadata.yml": METADATA, "submission_1/a.ipynb": ANA}
    rows = download(
        {f"assignment_4_export/{n}": d for n, d in (files | {"submission_2/a.ipynb": CY}).items()}
    )
    assert marks(rows) == [
        ("ana@example.edu", "ana"),
        ("bo@x.edu", "ana"),
        ("Di_9", None),
        ("submission_2", "cy"),
    ]
    assert rows[0].student.ids == {"sid": "007", "email": "ana@example.edu"}
    assert rows[0].submitted_at == datetime(2026, 3, 2, 18, 4, 11, tzinfo=timezone.utc)
    assert "group" in rows[1].notes[0]
    assert "does not say whose" in rows[3].alerts[0]

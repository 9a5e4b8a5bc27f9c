"""Which of a student's files is graded, and what goes with it."""

import os
import stat
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dendrograder.intake import limits
from intake_files import COURSE, find, found, mark, marks, notebook, with_cells, write, zipped

GOOD, BLANK, HALF = notebook("good"), notebook("blank", answered=0), notebook("half", answered=1)
SUMS = notebook("sums", "02_sums")
SCRIPT = b"# good\n\ndef area(x):\n    return x\n\ndef volume(x):\n    return x\n"
BACKUP = ".ipynb_checkpoints/01_shapes-checkpoint.ipynb"


@pytest.fixture
def ana(tmp_path):
    def ana(files, **options):
        files = {f"ana/{name}": data for name, data in files.items()}
        *rows, bo = found(tmp_path, files | {"bo/01_shapes.ipynb": notebook("bo")}, **options)
        assert (bo.student.key, mark(bo), bo.load().files) == ("bo", "bo", {})
        return rows

    return ana


@pytest.mark.parametrize(
    ("files", "why"),
    [
        ({"01_shapes.ipynb": BLANK, "z.ipynb": GOOD}, "the other has no answers"),
        ({"01_shapes.ipynb": HALF, "z.ipynb": GOOD}, "answers more"),
        ({"01_shapes.ipynb": GOOD, "01_shapes (1).ipynb": notebook()}, "own name"),
        ({"draft.ipynb": notebook(), "final.ipynb": GOOD}, "final"),
        ({"a.ipynb": GOOD, "b.ipynb": notebook()}, "nothing else"),
        ({"01_shapes.ipynb": BLANK, "01_shapes.py": SCRIPT}, "the other has no answers"),
        ({"01_shapes.ipynb": GOOD[:50], BACKUP: GOOD}, "backup"),
        ({"01_shapes.ipynb": b"", "z.ipynb": GOOD}, "is empty"),
        ({"02_sums.ipynb": GOOD}, "named as 02_sums"),
    ],
)
def test_a_choice_is_explained(ana, files, why):
    [row] = ana(files)
    assert (row.assignment, mark(row)) == ("01_shapes", "good")
    assert why in row.alerts[0]
    assert why in row.notes[0]


@pytest.mark.parametrize(
    "files",
    [
        {"a.ipynb": GOOD, "b.ipynb": GOOD},
        {"a.ipynb": notebook("good", answered=1), BACKUP: notebook()},
        {"a.ipynb": GOOD, "a.pdf": b"%PDF", "Untitled.ipynb": with_cells("1")},
        {"a.py": SCRIPT},
        {"a.txt": GOOD},
        {"a.zip": GOOD},
        {"a.ipynb": zipped({"b.ipynb": GOOD})},
        {"dendrolab/01_shapes.ipynb": GOOD},
    ],
)
def test_harmless_damage_needs_nobody(ana, files):
    [row] = ana(files)
    assert (mark(row), row.alerts) == ("good", ())


def test_assignments(ana):
    rows = ana({"01_shapes.ipynb": b"%PDF", "x.ipynb": SUMS})
    assert [(row.assignment, mark(row)) for row in rows] == [
        ("01_shapes", None),
        ("02_sums", "sums"),
    ]


def test_one_notebook_handed_in_for_two_assignments(ana):
    shapes, sums = ana({"01_shapes.ipynb": GOOD, "02_sums.ipynb": GOOD})
    assert mark(shapes) == "good"
    assert "wrong assignment" in sums.problem


def test_an_unreadable_script_is_explained(ana):
    assert "mine.py is empty" in ana({"mine.py": b""})[0].problem


def test_only(ana):
    [row] = ana({"a.ipynb": SUMS}, only="01_shapes")
    assert row.assignment == "01_shapes"
    assert "holds the exercises of 02_sums, not of 01_shapes" in row.problem
    assert marks(ana({"b.ipynb": GOOD}, only="01_shapes")) == [("ana", "good")]


def test_earlier_answers_pasted_in_do_not_change_the_assignment(ana):
    pasted = with_cells("def total(x): ...", "def mean(x): ...", SCRIPT.decode(), 'check("area")')
    assert ana({"01_shapes.ipynb": pasted})[0].assignment == "01_shapes"


def test_files_beside_the_notebook(ana):
    kept = {"tools.py": b"x = 1", "pack/more.py": b"", "data/x.csv": b"1,2"}
    dropped = {
        "dendrolab/__init__.py": b"",
        "dendrolab/x.py": b"",
        "dendrolab.py": b"",
        ".env": b"",
    }
    dropped |= {"b.ipynb": BLANK, "env/pyvenv.cfg": b"", "env/x.py": b"", "__pycache__/x.pyc": b""}
    [row] = ana({f"in/{name}": data for name, data in (kept | dropped | {"a.ipynb": GOOD}).items()})
    assert row.load().files == kept


def test_answers_in_an_imported_script(ana):
    files = {
        "a.zip": zipped({"a.ipynb": with_cells("# nb", "from mine import *")}),
        "mine.py": SCRIPT,
    }
    [row] = ana(files)
    assert (row.assignment, mark(row), row.alerts) == ("01_shapes", "nb", ())
    assert row.load().files == {"mine.py": SCRIPT}


def test_a_flat_folder_shares_nothing(tmp_path):
    nosy = with_cells("import bo, tools, extra", "def area(x): return x")
    files = {
        "ana.ipynb": nosy,
        "ana_tools.py": b"1",
        "bo.py": SCRIPT,
        "extra.py": b"",
        "m.csv": b"",
    }
    ana, bo = found(tmp_path, files)
    assert (set(ana.load().files), bo.load().files) == ({"tools.py", "ana_tools.py"}, {})
    assert "extra.py lies among several students' files" in ana.alerts[0]


def test_a_single_notebook_takes_only_the_scripts_that_it_imports(tmp_path):
    files = {"a.py": b"import b", "b.py": b"", "c.py": b"", "marks.csv": b""}
    write(tmp_path, files | {"01_shapes.ipynb": with_cells("import a")})
    assert set(find([tmp_path / "01_shapes.ipynb"], COURSE)[0].load().files) == {"a.py", "b.py"}


def test_the_digest_follows_the_work(ana):
    first = ana({"a.ipynb": GOOD, "t.py": b"1"})[0].digest
    assert (
        ana({"a.ipynb": GOOD.replace(b'"source"', b'"outputs": [], "source"')})[0].digest == first
    )
    assert ana({"t.py": b"2"})[0].digest != first
    assert ana({"t.py": b"1", "a.ipynb": HALF})[0].digest != first


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs links and pipes")
def test_links_and_pipes_are_never_followed(tmp_path):
    write(tmp_path, {"ana/a.ipynb": GOOD, "bo/": b"", "cy/a.ipynb": HALF})
    (tmp_path / "bo/a.ipynb").symlink_to(tmp_path / "ana/a.ipynb")
    (tmp_path / "cy/data").symlink_to(tmp_path / "ana")
    os.mkfifo(tmp_path / "cy/pipe.py")
    link = zipfile.ZipInfo("a.ipynb")
    link.external_attr = stat.S_IFLNK << 16
    _, bo, cy, di = found(tmp_path, {"di.zip": zipped({link: b"../ana/a.ipynb"})})
    assert "never followed" in bo.problem
    assert "never followed" in di.problem
    assert (mark(cy), cy.load().files, len(cy.notes)) == ("half", {}, 2)


@pytest.mark.parametrize("name", ["../a.ipynb", "/tmp/a.ipynb", "x/../../a.ipynb", "C:\\a.ipynb"])
def test_a_path_that_leads_outside(ana, name):
    assert "leads outside" in ana({"a.zip": zipped({name: GOOD})})[0].problem
    [row] = ana({"a.zip": zipped({name: notebook(), "b.ipynb": GOOD})})
    assert (mark(row), row.load().files) == ("good", {})
    assert "leads outside" in row.alerts[0]


@pytest.mark.parametrize(
    ("limit", "words"),
    [
        ("MAX_ZIP_ENTRIES", "too many entries"),
        ("MAX_ZIP_INDEX_BYTES", "too many entries"),
        ("MAX_ZIP_DEPTH", "nested too deeply"),
        ("MAX_INNER_ZIP_BYTES", "zip within a zip"),
        ("MAX_UNPACKED_BYTES", "zip bomb"),
        ("MAX_FOLDER_DEPTH", "levels of folders"),
        ("MAX_ENTRIES", "files and folders"),
    ],
)
def test_a_limit_costs_only_its_student(ana, monkeypatch, limit, words):
    monkeypatch.setattr(limits, limit, 1)
    inner = zipped({"a.ipynb": GOOD + b" " * 1_000_000, "b": b""})
    assert words in ana({"a.zip": zipped({"b.zip": inner})})[0].problem


def test_large_data_is_left_out_before_a_script(ana, monkeypatch):
    monkeypatch.setattr(limits, "MAX_HELPER_BYTES", 10)
    [row] = ana({"a.ipynb": GOOD, "a.csv": b"123456", "z.py": b"x = 100"})
    assert list(row.load().files) == ["z.py"]
    assert "Left out a.csv" in row.notes[0]


def test_a_class_zip_is_indexed_once(tmp_path, monkeypatch):
    inner = zipped({f"s{i:02}/a.ipynb": notebook(i) for i in range(30)})
    write(tmp_path, {"c.zip": zipped({"class.zip": inner})})
    opened, original = [], zipfile.ZipFile
    monkeypatch.setattr(zipfile, "ZipFile", lambda file: opened.append(1) or original(file))
    assert [mark(row) for row in find([tmp_path / "c.zip"], COURSE)] == list(map(str, range(30)))
    assert len(opened) == 2


ARCHIVE = zipped({"x/a.ipynb": GOOD, "t.py": b"1"})


@pytest.mark.slow
@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.dictionaries(st.integers(0, len(ARCHIVE) - 1), st.integers(0, 255), max_size=4))
def test_a_damaged_zip_gives_the_true_work_or_a_problem(tmp_path_factory, changes):
    data = bytes(changes.get(index, byte) for index, byte in enumerate(ARCHIVE))
    [row] = found(tmp_path_factory.getbasetemp() / "damaged", {"ana/a.zip": data})
    assert row.problem or mark(row) == "good"


PARTS = st.sampled_from(["..", "", "a", "A", ".b", "old", "01_shapes", "submitted", "c.zip", "\n"])
LEAVES = st.sampled_from(["x.ipynb", "01_shapes.ipynb", "y.py", "z.zip", "b_1_234_c.ipynb", ""])
PATHS = st.builds(lambda parts, leaf: "/".join([*parts, leaf]), st.lists(PARTS, max_size=3), LEAVES)


@pytest.mark.slow
@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.dictionaries(PATHS.filter(bool), st.sampled_from([GOOD, SUMS, SCRIPT, ARCHIVE, b""])))
def test_any_tree_gives_one_safe_row_for_each_student_and_assignment(tmp_path_factory, files):
    root = write(tmp_path_factory.getbasetemp() / "any", {"class.zip": zipped(files)})
    rows = find([root / "class.zip"], COURSE)
    assert 0 < len(rows) == len({(row.student.key, row.assignment) for row in rows})
    for row in rows:
        assert row.student.key[0] != "."
        assert "/" not in row.student.key
        assert row.problem or not any(".." in name.split("/") for name in row.load().files)

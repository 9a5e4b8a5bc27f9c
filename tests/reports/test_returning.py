"""Feedback goes back in the platform's own layout, and only to its owner."""

import csv
import io
import json
import zipfile

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from builder import solved
from dendrograder import intake
from dendrograder.classroom.outcome import Line, ManualMark, Outcome
from dendrograder.grading.results import Mark
from dendrograder.intake.submissions import Student
from dendrograder.intake.written_answers import written_answer
from dendrograder.reports.returning.notebook import annotated
from dendrolab.checking.findings import Finding
from dendrolab.notebook.cells import Cell, read_cells
from fake_course import notebook
from intake_files import write, zipped

PDF = b"%PDF-1.4"


def own(name):
    """Work whose feedback says whose it is."""
    return notebook(sort=f"by-{name}-alone", essay=None)


def returned(desk, name="one"):
    with zipfile.ZipFile(desk.out / f"return/{name}.zip") as archive:
        return {entry: archive.read(entry) for entry in archive.namelist()}


def graded(desk, files, name="download.zip", **options):
    write(desk.course.root, {name: zipped(files)})
    desk.grade_paths(name, **options)


@pytest.mark.parametrize(
    "names",
    [
        {
            "leesam_11_9001_hw.ipynb": "leesam_11_9001_hw.ipynb",
            "leesam_LATE_12_9002_hw-1.ipynb": "leesam_LATE_12_9002_hw-1.ipynb",
            "team_7_41_9003_hw.ipynb": "group_41_9003_hw.ipynb",
            "anon_Ab3xZ_9004_hw.ipynb": "anon_Ab3xZ_9004_hw.ipynb",
        },
        {
            "Sam Lee_7_assignsubmission_file/a.ipynb": "Sam Lee_7_assignsubmission_file/",
            "Sam Lee_9_assignsubmission_file_a.ipynb": "Sam Lee_9_assignsubmission_file/",
            "Participant_2_assignsubmission_file_/a.ipynb": "Participant_2_assignsubmission_file/",
            "Ramp;D Zoë_3_assignsubmission_file/a.ipynb": "Ramp;D Zoë_3_assignsubmission_file/",
        },
        {
            "81-55 - Sam Li - Mar 2, 2026 604 PM/a.ipynb": "81-55 - Sam Li - Mar 2, 2026 604 PM/",
            "82-55 - Sam Li - Mar 2, 2026 604 PM - a.ipynb": "82-55 - Sam Li - Mar 2, 2026 604 PM/",
        },
        {"ana/a.ipynb": "ana_one.html", "bo/a.ipynb": "bo_one.html"},
    ],
    ids=["Canvas", "Moodle", "Brightspace", "folders"],
)
def test_each_student_gets_their_own_and_no_other(desk, names):
    graded(desk, {name: own(number) for number, name in enumerate(names)})
    entries = [name + "one-feedback.html" * name.endswith("/") for name in names.values()]
    files = returned(desk)
    assert sorted(files) == sorted(entries)
    for number, entry in enumerate(entries):
        assert [n for n in range(len(names)) if f"by-{n}-alone".encode() in files[entry]] == [
            number
        ]


def test_nothing_goes_back_until_it_is_marked_and_nothing_secret_ever(desk, capsys):
    twins = notebook(essay="Because.", personal={"ID": "17"})
    files = {"ada_11_9001_a.ipynb": twins, "bo_12_9002_a.ipynb": twins}
    graded(desk, files)
    assert "nothing to return yet" in capsys.readouterr().out
    assert not (desk.out / "return").exists()
    desk.type("ada_11", "essay", mark="1", comment="Say why.")
    desk.grade_paths("download.zip")
    assert "Held back until every mark is in: 1 student." in capsys.readouterr().out
    assert "classmate" in desk.row("ada_11")["notes"]
    [(name, data)] = returned(desk).items()
    assert (name, b"Say why." in data, b"5 / 6" in data) == ("ada_11_9001_a.ipynb", True, True)
    assert not any(word in data for word in (b"MODEL", b"RUBRIC", b"classmate", b"bo_12"))
    desk.type("ada_11", "essay", mark="", comment="")
    desk.grade_paths("download.zip")
    assert not (desk.out / "return").exists()


def test_canvas_gets_a_file_of_the_type_that_was_handed_in(desk, capsys):
    files = {
        "a_11_9001_w.zip": zipped({"w.ipynb": own("a")}),
        "b_12_9002_w.pdf": PDF,
        "c_13_9003_w.ipynb": PDF,
        "d_14_text.html": b"<html>",
        "e_15_9005_w.py": b"",
    }
    graded(desk, files)
    back = returned(desk)
    assert sorted(back) == ["a_11_9001_w.zip", "c_13_9003_w.ipynb", "e_15_9005_w.py"]
    assert "one.ipynb" in zipfile.ZipFile(io.BytesIO(back["a_11_9001_w.zip"])).namelist()
    assert "is a PDF" in nbformat.reads(back["c_13_9003_w.ipynb"], 4).cells[0].source
    assert back["e_15_9005_w.py"].startswith(b"# Feedback on one: 0 / 6")
    assert sorted(returned(desk, "one-by-hand")) == ["b_12_one.html", "d_14_one.html"]
    assert "Send b_12, d_14 their own file" in capsys.readouterr().out


def test_a_file_sent_by_hand_goes_back_through_the_platform(desk, tmp_path):
    graded(desk, {"ada_11_9001_a.ipynb": own("first")})
    write(tmp_path, {"late/ada_11/b.ipynb": own("second"), "late/ada/b.ipynb": own("namesake")})
    desk.grade_paths("late")
    [(name, data)] = returned(desk).items()
    assert (name, b"by-second-alone" in data) == ("ada_11_9001_a.ipynb", True)
    assert list(returned(desk, "one-by-hand")) == ["ada_one.html"]


def test_a_stray_file_is_not_returned(desk):
    two = notebook("two")
    graded(
        desk, {"a_11_9001_x.ipynb": own("a"), "b_12_9002_x.ipynb": two, "c_13_9003_x.ipynb": two}
    )
    assert [path.name for path in (desk.out / "return").iterdir()] == ["two.zip"]


def test_moodles_groups_never_share_a_zip_with_its_participants(desk, capsys):
    graded(desk, {f"P_{n}_assignsubmission_file/a.ipynb": own(n) for n in (1, 2)}, "people.zip")
    groups = ["Team_1_assignsubmission_file", "Default group_assignsubmission_file"]
    graded(desk, {f"{name}/a.ipynb": own(name) for name in groups}, "groups.zip")
    assert [name[0] for name in returned(desk)] == ["P", "P"]
    assert list(returned(desk, "one-2")) == [f"{groups[0]}/one-feedback.html"]
    assert list(returned(desk, "one-by-hand")) == ["Default group_one.html"]
    assert "only to the assignment that groups.zip came from" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "export", "order"),
    [
        (
            "Ada_1_assignsubmission_file/a.ipynb",
            "Identifier,Full name,Grade,Maximum grade\nParticipant 1,Ada,,6\n",
            ["Upload grading worksheet", "Upload feedback files in a zip"],
        ),
        (
            "81-55 - Ada Lee - Mar 2, 2026 604 PM/a.ipynb",
            "Last Name,First Name,one Points Grade <Numeric MaxPoints:6>\nLee,Ada,\n",
            ["Add Feedback Files", "Import"],
        ),
        (
            "ada_11_9001_a.ipynb",
            "Student,ID,one (7)\nPoints Possible,,6\nAda,11,\n",
            ["Re-Upload Submissions", "Import"],
        ),
    ],
)
def test_the_last_words_give_the_order_of_uploads(desk, tmp_path, capsys, name, export, order):
    (tmp_path / "e.csv").write_text(export)
    graded(desk, {name: own("ada")}, gradebook=tmp_path / "e.csv")
    last = capsys.readouterr().out.splitlines()[-2:]
    assert all(menu in line for menu, line in zip(order, last, strict=True))


def test_blackboard_gets_text_below_the_instructors_own(desk, tmp_path):
    header = ["Username", "one [Total Pts: 6 Score] |7", "Grading Notes", "Notes Format"]
    header += ["Feedback to Learner", "Feedback Format"]
    export = tmp_path / "gc.xls"
    export.write_text(
        "\t".join(header) + "\nada\t\t\t\tWell done\tSMART_TEXT\nbo\t\t\t\t\t\n", "utf-16"
    )
    files = {"HW_ada_attempt_2026-03-02-18-04-11_a.ipynb": notebook(sort='x<y\t"é"', essay=None)}
    files["HW_bo_attempt_2026-03-02-18-04-11_a.ipynb"] = notebook()
    for _ in range(2):  # the second export holds what the first run wrote
        graded(desk, files, gradebook=export)
        export.write_bytes((desk.out / "gradebook.xls").read_bytes())
        _, ada, bo = csv.reader(io.StringIO(export.read_text("utf-16")), delimiter="\t")
        assert ada[4].startswith("Well done<br>Feedback on one: 2 / 6<br>")
        assert (ada[4].count("Feedback on"), 'x&lt;y\t"&#233;"' in ada[4]) == (1, True)
        assert (ada[1], ada[5], bo[1:]) == ("2", "HTML", [""] * 5)


def outcome_of(*lines):
    return Outcome(Student("ada"), "lab", lines)


def marked(exercise, text="fine", written=False, writing=""):
    finding = Finding(exercise, "manual" if written else "wrong", text, text)
    return Line(Mark(finding, 0, 2, writing=writing), written, ManualMark(1, text))


def test_feedback_stands_under_each_answer_and_is_no_answer_itself(tmp_path):
    essay = "first_merge_argument"
    work = solved("01_by_hand").after(essay, "And more.", kind="markdown").without("line_linkage")
    cells = read_cells(work.text().encode(), "a.ipynb")
    released = read_cells(solved("01_by_hand").untouched(essay).text().encode(), "b.ipynb")
    writing = written_answer(cells, released, essay)
    lines = marked("line_merges"), marked(essay, "Why?", True, writing), marked("line_linkage")
    data = annotated(cells, outcome_of(*lines))
    sources = ["".join(cell["source"]) for cell in json.loads(data)["cells"]]
    under = {sources[at - 1]: text for at, text in enumerate(sources) if "Mark: 1 / 2" in text}
    assert "line_merges" in under[work.source("line_merges")]
    assert "Why?" in under["And more."]
    assert "line_linkage" in sources[-1]
    assert [s for s in sources if not s.startswith("<div")] == [cell.source for cell in cells]

    write(tmp_path, {"again.ipynb": data})
    [again] = intake.find_own(tmp_path, {"lab": ["line_merges"]}, "lab")
    assert written_answer(again.load().cells, released, essay) == writing


TEXT = st.lists(
    st.sampled_from(["\n", "\n\n", "$x$", "\\(", "<b>", "</div>", "*a*", "`", "# ", "\r"])
)
CELLS = st.builds(
    Cell,
    st.sampled_from(["code", "markdown", "raw"]),
    st.text(max_size=5),
    st.sampled_from(["", "a", "a b", "cell-1", "cell-2", "é", "x" * 70]),
    attachments=st.sampled_from([(), (("p.png", "data:image/png;base64,AAAA"),)]),
)


@pytest.mark.filterwarnings("error")
@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(CELLS, max_size=4), TEXT.map("".join))
def test_any_notebook_comes_back_valid_and_any_text_stays_text(cells, text):
    document = json.loads(annotated(cells, outcome_of(marked("f", text))))
    nbformat.validate(document)
    source = "".join(document["cells"][-1]["source"])
    assert [token.type for token in MarkdownIt().parse(source)] == ["html_block"]
    assert not {"$", "\\"} & set(source)
    assert (source.count("</div>"), source.count("<b>")) == (2, 2)

"""In each export below, `@` stands where a mark belongs."""

import pytest

from dendrograder.authoring.settings import Settings
from dendrograder.classroom.gradebook.columns import choose_columns
from dendrograder.classroom.gradebook.exports import read_export
from dendrograder.classroom.gradebook.filling import marks_for
from dendrograder.classroom.outcome import Line, Outcome
from dendrograder.grading.results import Mark
from dendrograder.intake.submissions import Student
from dendrolab.checking.findings import Finding
from dendrolab.errors import UserError

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Lab 2: Naive (71),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"Lée, Ana",11,0071,alee,A,4.00,@,80
"Roy, Bo",12,0072,broy,A,,,
"Roy, Bo",13,0073,broy2,A,,EX,
"""
MOODLE = """Identifier,"Full name","Email address",Status,Group,Grade,"Maximum Grade",\
"Grade can be changed","Last modified (submission)","Last modified (grade)"
"Participant 51","Ana Lée",ana@x.edu,Submitted,Oak,@,20.00,Yes,"Monday, 2 March",-
"Participant 52","Bo Roy",bo@x.edu,Submitted,Elm,,20.00,Yes,-,-
"""
GERMAN = """ID,"Vollständiger Name",E-Mail-Adresse,Status,Bewertung,Bestwertung,\
"Bewertung kann geändert werden","Zuletzt geändert (Abgabe)","Zuletzt geändert (Bewertung)"
Teilnehmer/in51,"Ana Lée",ana@x.edu,Abgegeben,"@","20,00",Ja,-,-
"""
MOODLE_BOOK = """First name,Last name,Email address,Assignment: 02_naive (Real),Course total (Real)
Ana,Lée,ana@x.edu,@,-
"""
BLACKBOARD = """"Last Name"\t"First Name"\t"Username"\t"Total [Total Pts: up to 20 Score] |1"\t\
"02_naive [Total Pts: 20 Score] |2"
"Lée"\t"Ana"\t"alee"\t""\t"@"
"""
BRIGHTSPACE = """OrgDefinedId,Username,Last Name,First Name,\
02_naive Points Grade <Numeric MaxPoints:20 Weight:5>,End-of-Line Indicator
#0071,#alee,Lée,Ana,@,#
#0072,#broy,Roy,Bo,,#
"""
ANA = Student("leeana_11", "leeana", {"canvas": "11"})
IN_MOODLE = Student("k", "Ana Lée", {"moodle": "51"})


@pytest.fixture
def run(tmp_path):
    def run(text, outcomes, encoding="utf-8", **settings):
        before = text.replace("@,", ",").replace('"@"', '""').encode(encoding)
        (tmp_path / "in.csv").write_bytes(before)
        export = read_export(tmp_path / "in.csv")
        course = Settings(**{"gradebook_max": {"02_naive": 20}} | settings)
        columns, reasons = choose_columns(export, {each.assignment for each in outcomes}, course)
        if export.is_worksheet:
            columns = {"02_naive": export.columns[0]}
        cells, lines = {}, list(reasons.values())
        for column in columns.values():
            rows, remarks = marks_for(export, column, outcomes)
            cells |= {(person.row.number, column.index): mark for person, _, mark in rows}
            lines += remarks
        return export.table.edited(cells, export.comment_columns).decode(encoding), "\n".join(lines)

    return run


def filled(text, mark):
    return text.replace("@,", f"{mark},").replace('"@"', f'"{mark}"')


def total(student, score=17.5, assignment="02_naive"):
    return Outcome(student, assignment, (Line(Mark(Finding("all", "passed", ""), score, 20)),))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("text", "student"),
    [
        (CANVAS, ANA),
        (CANVAS, Student("ALee")),
        (CANVAS, Student("ana_lee")),
        (CANVAS, Student("k", "A. Lee", {"sid": "71", "email": "ana@x.edu"})),
        (MOODLE, IN_MOODLE),
        (MOODLE, Student("Oak_52", "Oak", {"moodle": "52"})),
        (MOODLE.replace('"Ana Lée"', ""), Student("k", "Participant", {"moodle": "51"})),
        (GERMAN, IN_MOODLE),
        (MOODLE_BOOK, IN_MOODLE),
        (BLACKBOARD, Student("alee", "", {"username": "alee"})),
        (BLACKBOARD.replace("Username", "Usuario"), Student("alee", "", {"username": "alee"})),
        (BRIGHTSPACE, Student("k", "Ana Lée", {"brightspace": "72"})),
        (BRIGHTSPACE, Student("k", "alee Ana Lée", {"brightspace": "5"})),
    ],
    ids=lambda value: value[:8] if isinstance(value, str) else value.key,
)
def test_only_the_mark_changes(run, text, student, encoding):
    mark = "17,5" if text is GERMAN else "17.5"
    text = text.replace("\n", "\r\n")
    assert run(text, [total(student)], encoding)[0] == filled(text, mark)


@pytest.mark.parametrize(
    ("totals", "words"),
    [
        ([total(Student("bo_roy"))], "could be Roy, Bo (row 5) or Roy, Bo (row 6)"),
        ([total(Student("k", "Ana Lée", {"canvas": "99"}))], "k handed in work, but is not in"),
        ([total(Student("k", "Ana Lée", {"username": "alee2"}))], "k handed in work, but is not"),
        ([total(ANA), total(Student("alee"))], "leeana_11 and alee all fit"),
        ([total(ANA, None)], "pending, so left as it was: Lée, Ana"),
        ([total(ANA, None)], "no submission, so left as it was: Roy, Bo (row 5)."),
        ([total(Student("broy2"))], "left alone: Roy, Bo (row 6): EX"),
        ([total(ANA, assignment="12_naive")], "no column has its name"),
    ],
)
def test_nothing_is_guessed(run, totals, words):
    out, lines = run(CANVAS, totals)
    assert out == filled(CANVAS, "")
    assert words in lines


def test_an_ambiguous_column_can_be_named(run):
    text = CANVAS.replace("Quiz", "Redo 2 naive")
    out, lines = run(text, [total(ANA)])
    assert (out, "several columns fit" in lines) == (filled(text, ""), True)
    assert run(text, [total(ANA)], gradebook={"02_naive": "lab 2: naive"})[0] == filled(
        text, "17.5"
    )
    assert "no column is called “Lab”" in run(text, [total(ANA)], gradebook={"02_naive": "Lab"})[1]


@pytest.mark.parametrize("title", ["Midterm", "Quiz 2: Naive"])
def test_the_only_column_is_not_taken_for_granted(run, title):
    text = BRIGHTSPACE.replace("02_naive", title)
    out, lines = run(text, [total(Student("alee"))])
    assert out == filled(text, "")
    assert 'Under [gradebook] in course.toml, write 02_naive = "TITLE"' in lines


def test_a_column_with_no_maximum_needs_one(run):
    out, lines = run(MOODLE_BOOK, [total(IN_MOODLE)], gradebook_max={})
    assert (out, "[gradebook_max]" in lines) == (filled(MOODLE_BOOK, ""), True)
    out, _ = run(MOODLE_BOOK, [total(IN_MOODLE)], gradebook_max={"02_naive": 100})
    assert out == filled(MOODLE_BOOK, "87.5")


@pytest.mark.parametrize(
    ("listed", "downloaded"),
    [
        ("Tomás O'Brien", "Tomás OBrien"),
        ("Mary_Jo Smith-Okafor", "Mary Jo Smith-Okafor"),
        ("D'Arcy", "DArcy"),
        ("R&D: Sam's", "Ramp;D Sams"),
        ("Mon 9:30", "Mon 930"),
    ],
)
def test_moodle_drops_punctuation_from_names(run, listed, downloaded):
    student = Student("k", downloaded, {"moodle": "51"})
    for text in (
        MOODLE.replace("Ana Lée", listed),
        MOODLE.replace("Oak", listed),
        MOODLE_BOOK.replace("Ana,Lée", f"{listed},"),
    ):
        assert run(text, [total(student)])[0] == filled(text, "17.5")


def test_two_groups_that_moodle_names_alike_are_not_filled_in(run):
    text = MOODLE.replace("Oak", "Team_A").replace("Elm", "Team A")
    out, lines = run(text, [total(Student("k", "Team A", {"moodle": "1"}))])
    assert (out, "could be" in lines) == (filled(text, ""), True)


@pytest.mark.parametrize(
    ("text", "title"),
    [(MOODLE, "Feedback comments"), (GERMAN, "Kommentar")],
    ids=["English", "German"],
)
def test_a_worksheet_loses_its_comments_column_so_that_moodle_keeps_them(run, text, title):
    header, *rows = text.splitlines()
    commented = "".join([f"{header},{title}\n", *(f'{row},"a, <b>\nb"\n' for row in rows)])
    assert run(commented, [total(IN_MOODLE)])[0] == run(text, [total(IN_MOODLE)])[0]


@pytest.mark.parametrize(("score", "mark"), [(20, "100"), (0, "0"), (17.5, "87.5")])
def test_another_maximum(run, score, mark):
    text = CANVAS.replace("20.00", "100.00")
    out, lines = run(text, [total(ANA, score)])
    assert out == filled(text, mark)
    assert "out of 100, not 20" in lines


def test_an_earlier_mark_is_replaced_with_a_word(run):
    out, lines = run(filled(CANVAS, "3.00"), [total(ANA)])
    assert out == filled(CANVAS, "17.5")
    assert "3.00 by 17.5" in lines


def test_another_kind_of_table_is_refused(run):
    with pytest.raises(UserError, match="Canvas, Moodle, Blackboard or Brightspace"):
        run("a,b\n1,2\n", [])

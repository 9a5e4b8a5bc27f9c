"""In each export below, `@` stands where a mark belongs."""

import pytest

from dendrograder.classroom.gradebook import Total, fill
from dendrograder.intake.submissions import Student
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
"HW [Total Pts: 20 Score] |2"
"Lée"\t"Ana"\t"alee"\t""\t"@"
"""
BRIGHTSPACE = """OrgDefinedId,Username,Last Name,First Name,\
HW Points Grade <Numeric MaxPoints:20 Weight:5>,End-of-Line Indicator
#0071,#alee,Lée,Ana,@,#
#0072,#broy,Roy,Bo,,#
"""
ANA = Student("leeana_11", "leeana", {"canvas": "11"})
IN_MOODLE = Student("k", "Ana Lée", {"moodle": "51"})


@pytest.fixture
def run(tmp_path):
    def run(text, totals, encoding="utf-8", **options):
        before = text.replace("@,", ",").replace('"@"', '""').encode(encoding)
        (tmp_path / "in.csv").write_bytes(before)
        after, lines = fill(tmp_path / "in.csv", totals, **options)
        assert (tmp_path / "in.csv").read_bytes() == before
        return after.decode(encoding), "\n".join(lines)

    return run


def filled(text, mark):
    return text.replace("@,", f"{mark},").replace('"@"', f'"{mark}"')


def total(student, score=17.5, assignment="02_naive"):
    return Total(student, assignment, score, 20)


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
    text = CANVAS.replace("Quiz", "Quiz 2 naive")
    out, lines = run(text, [total(ANA)])
    assert (out, "several columns fit" in lines) == (filled(text, ""), True)
    assert run(text, [total(ANA)], columns={"02_naive": "lab 2: naive"})[0] == filled(text, "17.5")
    assert "no column is called “Lab”" in run(text, [total(ANA)], columns={"02_naive": "Lab"})[1]


def test_one_column_does_not_take_two_assignments(run):
    assert run(MOODLE, [total(IN_MOODLE), total(IN_MOODLE, 3, "03_x")])[0] == filled(MOODLE, "")


def test_last_weeks_marks_stay_out_of_this_weeks_only_column(run):
    totals = [total(Student("alee"), 3, "01_x"), total(Student("broy"), 3, "01_x")]
    out, _ = run(BRIGHTSPACE, [*totals, total(Student("alee"))], columns={"01_x": "Week 1"})
    assert out == filled(BRIGHTSPACE, "17.5")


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

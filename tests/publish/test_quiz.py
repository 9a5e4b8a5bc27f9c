import re
from base64 import b64decode
from html import unescape
from pathlib import Path
from shutil import copy
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from pypdf import PdfReader

import own_kind
from dendrograder.commands.cli import main
from dendrograder.publish.quiz import platforms
from dendrograder.publish.quiz.versions import draw_quiz
from dendrolab.questions import Choice, Figure, Number, bank

KINDS = bank.all_kinds([Path(own_kind.__file__)])
FILES = ["papers.pdf", "key.pdf", "moodle.xml", "qti.zip"]


def drawn(*names, length=None, versions=2, title="Quiz", seed=1):
    return draw_quiz(KINDS, names, length, versions, title, seed)


@pytest.fixture(scope="module")
def every_kind():
    quiz = drawn(length=len(KINDS), versions=1)
    figures = [block for p in quiz.papers[0] for block in p.given if isinstance(block, Figure)]
    return quiz, {figure: figure.alt.encode() for figure in figures}


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the command outside any course, with a home folder of its own and no fixed seed."""
    monkeypatch.delenv("DENDROGRADER_SEED")
    monkeypatch.chdir(tmp_path)

    def run(out, *options, home="home"):
        (tmp_path / home).mkdir(exist_ok=True)
        monkeypatch.setattr(Path, "home", lambda: tmp_path / home)
        return main(["quiz", "--versions", "2", "--out", out, *options])

    return run


def pages(file):
    return [" ".join(page.extract_text().split()) for page in PdfReader(file).pages]


def test_questions_are_spread_over_what_was_named():
    assert len({question.kind.lesson for question in drawn().questions}) == 6
    lessons = [question.kind.lesson for question in drawn("04,06_cutting", length=4).questions]
    assert lessons == ["04_ward"] * 2 + ["06_cutting"] * 2
    assert [question.kind.name for question in drawn("silhouette").questions] == ["silhouette"]


def test_no_problem_is_used_twice_and_more_versions_keep_the_first():
    few, many = (drawn("silhouette", length=3, versions=versions) for versions in (2, 40))
    assert len({repr(problem.given) for paper in many.papers for problem in paper}) == 120
    assert (many.papers[:2], many.code) == (few.papers, few.code)


def test_another_seed_or_title_gives_other_problems():
    quizzes = [drawn("cut_tree"), drawn("cut_tree", seed=2), drawn("cut_tree", title="Resit")]
    assert len({repr(quiz.papers) for quiz in quizzes}) == 3


def test_moodle_has_a_gap_for_each_part_and_every_picture(every_kind):
    quiz, pictures = every_kind
    root = ElementTree.fromstring(platforms.moodle_xml(quiz, pictures))
    for problem, question in zip(quiz.papers[0], root.findall("*[@type='cloze']"), strict=True):
        html = question.findtext("questiontext/text")
        gaps = re.findall(r"\{1:\w+:(.*?)\}", html)
        assert html.count("{") == html.count("}") == len(problem.parts)
        for part, gap in zip(problem.parts, gaps, strict=True):
            # As Moodle reads it: a "#" that is not part of an entity starts the feedback.
            split = [re.split("(?<!&amp;)#", answer) for answer in gap.split("~")]
            answers = [[unescape(unescape(text)) for text in answer] for answer in split]
            (right,) = (answer[0][1:] for answer in answers if answer[0].startswith("="))
            if isinstance(part, Choice):
                assert right == part.answer
            else:
                assert float(right.partition(":")[0]) == part.answer
            assert [answer[1] for answer in answers if answer[1:]] == [*part.mistakes.values()]
        files = {file.get("name"): b64decode(file.text) for file in question.iter("file")}
        shown = re.findall(r'src="@@PLUGINFILE@@/(.*?)" alt="(.*?)"', html)
        assert files == {name: unescape(alt).encode() for name, alt in shown}


def test_canvas_accepts_only_right_answers(every_kind):
    quiz, pictures = every_kind
    files = platforms.qti_files(quiz, pictures)
    manifest = ElementTree.fromstring(files.pop("imsmanifest.xml"))
    assert {file.get("href") for file in manifest.findall(".//{*}file")} == set(files)
    root = ElementTree.fromstring(files[f"quiz_{quiz.code}/quiz_{quiz.code}.xml"])
    for problem, item in zip(quiz.papers[0], root.findall(".//{*}item"), strict=True):
        html = item.findtext("{*}presentation/{*}material/{*}mattext")
        assert set(re.findall('src="(.*?)"', html)) <= set(files)
        has_menus = item.findtext(".//{*}fieldentry") == "multiple_dropdowns_question"
        scored = [condition.text for condition in item.findall(".//{*}varequal")]
        for part, blank in zip(problem.parts, item.findall(".//{*}response_lid"), strict=True):
            assert html.count(f"[{blank.get('ident').removeprefix('response_')}]") == 1
            accepted = [
                label.findtext(".//{*}mattext")
                for label in blank.findall(".//{*}response_label")
                if not has_menus or label.get("ident") in scored
            ]
            if has_menus:
                assert accepted == [part.answer]
            elif isinstance(part, Choice):
                assert len(accepted) == 1 and f"{accepted[0]} for {part.answer}" in unescape(html)
            else:
                values = [float(text.replace(",", ".").replace("−", "-")) for text in accepted]
                assert part.key in accepted
                assert values == pytest.approx([part.answer] * len(values), abs=0.00501)


@pytest.mark.parametrize(
    ("answer", "typed"),
    [(7, "7 7.0 7.00"), (0.5, ".5 0.50 0,5"), (-0.125, "-0.125 −0.13 -.12"), (0, "0 0.0")],
)
def test_canvas_is_given_the_usual_spellings(answer, typed):
    assert set(typed.split()) <= set(platforms._spellings(Number("x", answer)))


@pytest.mark.slow
def test_outside_a_course_the_same_command_gives_the_same_private_files(run):
    assert run("first") == run("again") == run("other", home="another home") == 0
    for name in FILES:
        first, again, other = (Path(out, name).read_bytes() for out in ("first", "again", "other"))
        assert first == again != other


@pytest.mark.slow
def test_every_kind_prints_and_each_paper_starts_a_sheet(run):
    assert run("out", "--length", "28", "--paper", "letter") == 0
    papers, key = pages("out/papers.pdf"), " ".join(pages("out/key.pdf"))
    starts = [number for number, text in enumerate(papers) if "Student id" in text]
    assert len(starts) == 2 and starts[1] % 2 == 0 and "Version 2" in papers[starts[1]]
    assert re.search(r"Code \w{6}", papers[0])[0] in key
    assert "Version 2: worked solutions" in key
    with ZipFile("out/qti.zip") as package:
        images = [package.read(name) for name in package.namelist() if name.startswith("images/")]
    assert images and all(image.startswith(b"\x89PNG") for image in images)


@pytest.mark.slow
def test_a_course_adds_a_kind_in_one_file_and_its_text_stays_text(run):
    Path("course.toml").touch()
    Path("questions").mkdir()
    copy(own_kind.__file__, "questions")
    Path("questions/._own_kind.py").write_bytes(b"\0\5\26\7")
    assert run("out", "--kinds", "awkward", "--title", own_kind.AWKWARD) == 0
    assert not any(Path("home").iterdir())
    for name in ("papers.pdf", "key.pdf"):
        assert own_kind.AWKWARD in pages(f"out/{name}")[0]
    category = ElementTree.parse("out/moodle.xml").findtext(".//category/text")
    assert len(re.split("(?<!/)/(?!/)", category)) == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--lessons", "02_naiv"], "Did you mean '02_naive'?"),
        (["--versions", "100000"], "over the limit"),
        (["--title", "a\x07"], "printable"),
        (["--out", __file__], "must name a folder"),
    ],
)
def test_bad_options_are_refused_and_nothing_is_written(run, capsys, options, message):
    assert run("out", *options) == 2
    assert message in capsys.readouterr().err
    assert not Path("out").exists()

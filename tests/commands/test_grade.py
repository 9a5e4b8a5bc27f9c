"""What an instructor meets in an ordinary week."""

import csv
import os
import sys
from dataclasses import replace

import pytest

from builder import solved
from dendrograder.authoring import example_store as drawing
from dendrograder.authoring.settings import LatePolicy, Settings
from dendrograder.commands.grade import grade
from dendrograder.intake.submissions import Student
from fake_course import broken, work


def canvas_export(folder, *names):
    rows = [f'"{name}",{id},A,' for id, name in enumerate(names, 1)]
    path = folder / "export.csv"
    path.write_text("\n".join(["Student,ID,Section,one (7)", "Points Possible,,,6", *rows]))
    return path


def test_a_sheet_saved_as_excels_plain_csv(desk):
    keys = ["okaforchloé_48002", "müllerada_48010", "李_1", "王_1", *(f"s{n}" for n in range(40))]
    submissions = [work(key) for key in keys]
    desk.grade(*submissions)
    desk.type("李_1", "essay", mark="1", comment="café")
    desk.type("王_1", "essay", mark="2")
    desk.type(keys[0], "essay", mark="0.5")
    desk.sheet.write_bytes(desk.text("marking.csv").encode("cp1252", errors="replace"))
    desk.grade(*submissions)
    assert [desk.row(key)["essay"] for key in keys[:4]] == ["0.5", "pending", "1", "2"]
    assert "café" in desk.text("李_1/one.html")


def test_first_marks_are_counted_and_other_moves_are_listed(desk, capsys):
    submissions = [work(key) for key in ("ada", "bob", "cy")]
    desk.grade(*submissions)
    for key in ("ada", "bob", "cy"):
        desk.type(key, "essay", mark="1")
    desk.type("cy", "add", mark="0", comment="Copied.")
    desk.grade(*submissions)
    said = capsys.readouterr().out
    assert "2 written answers: pending -> marked" in said
    assert "cy, one: 4/6 -> 3/6" in said
    assert "ada, one" not in said


def test_a_file_sent_again_reaches_the_gradebook(desk, tmp_path, capsys):
    export = canvas_export(
        tmp_path, "Okafor, Bao", "Lind, Ada", *(f"Park, N{n}" for n in range(20))
    )
    damaged = [
        replace(broken(key), student=Student(key, ids={"canvas": key[-1]}))
        for key in ("okaforbao_1", "lindada_2")
    ]
    desk.grade(*damaged, work("okaforbao", root="/late", essay=None), gradebook=export)
    assert [row["one (7)"] for row in desk.table("gradebook.csv")[1:4]] == ["4", "0", ""]
    said = capsys.readouterr().out
    assert "nothing could be graded: Lind, Ada (row 4): 0." in said
    assert "; and 8 more." in said


def test_late_work_in_a_plain_folder_keeps_the_platforms_id(desk, tmp_path):
    desk.grade(work("okaforada_1", ids={"canvas": "1"}, late=True, sort=0))
    export = canvas_export(tmp_path, "Okafor, Ada")
    for _ in range(2):
        desk.grade(work("okaforada_1", root="/late", essay=None), gradebook=export)
        assert desk.table("gradebook.csv")[1]["one (7)"] == "4"


def test_a_closed_pipe_does_not_stop_the_run(desk, tmp_path, monkeypatch):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "w") as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        desk.grade(work("ada", essay=None), gradebook=canvas_export(tmp_path, "Ada"))
    assert desk.table("gradebook.csv")[1]["one (7)"] == "4"


def test_the_pages_say_each_thing_once(desk):
    desk.course.settings = Settings(late=LatePolicy(10))
    ada = Student("ada_1", "ada")
    late = [replace(work("ada", name, late=True), student=ada) for name in ("one", "two")]
    desk.grade(*late, broken("bob"))
    page = desk.text("index.html")
    assert "ada_1</a> (one), " in page
    assert ">ada<" not in page
    assert "late_percent" in page
    assert "It is a PDF." in desk.text("bob/one.html")
    assert "nothing to grade" not in desk.text("bob/one.html")


@pytest.mark.slow
def test_every_worker_draws_from_the_courses_own_seed_and_only_once(tmp_path, monkeypatch):
    (tmp_path / "course.toml").write_text("seed = 2027")
    for key in "abcd":
        solved("01_by_hand").save(tmp_path / "class" / key)
    log, draw = tmp_path / "log", drawing.private_examples

    def logged(exercise, part, seed, *rest):
        with log.open("a") as file:
            print(seed, os.getpid(), exercise.id, part.title, file=file)
        return draw(exercise, part, seed, *rest)

    monkeypatch.setattr(drawing, "private_examples", logged)
    out = tmp_path / "out"
    grade(tmp_path, [tmp_path / "class"], out, 2, None, None, container=False, unconfined=True)
    assert (out / "grades.csv").read_text().count(",18,20,2,") == 4
    draws = log.read_text().splitlines()
    assert {line.split()[0] for line in draws} == {"2027"}
    assert len(draws) == len(set(draws))


@pytest.mark.slow
def test_a_regrade_of_several_paths_reaches_whatever_counts(tmp_path):
    download, late, other, out = (tmp_path / name for name in ("download", "late", "other", "out"))
    solved("01_by_hand").save(download, "okaforada_48000_991_01_by_hand.ipynb")
    (download / "lindbao_48001_992_essay.pdf").write_bytes(b"%PDF-1.4")
    solved("01_by_hand").untouched("line_merges").save(late / "okaforada_48000")
    (other / "cy").mkdir(parents=True)
    (other / "cy" / "02_naive.ipynb").write_text("")
    for points, paths in ((2, [download]), (2, [late]), (5, [download, late, other])):
        (tmp_path / "course.toml").write_text(f"points.line_distances = {points}")
        grade(tmp_path, paths, out, 1, None, None, container=False, unconfined=True)
    with (out / "grades.csv").open() as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    ada, bao = rows["okaforada_48000"], rows["lindbao_48001"]
    assert (ada["line_distances"], ada["line_merges"], ada["status"]) == ("5", "0", "pending")
    assert (bao["assignment"], bao["status"]) == ("01_by_hand", "unreadable")

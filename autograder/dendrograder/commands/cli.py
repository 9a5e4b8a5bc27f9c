"""The `dendrograder` command. Each subcommand imports what it needs, so that all start quickly."""

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from dendrograder import __version__
from dendrolab.errors import reported


def main(arguments: Sequence[str] | None = None) -> int:
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")  # the matrices are tiny, and the workers many
    arguments = sys.argv[1:] if arguments is None else arguments
    if list(arguments[:1]) == ["pytest"]:  # its options are pytest's, so we do not parse them
        return subprocess.call([sys.executable, "-m", "pytest", *arguments[1:]])
    options = vars(_parser().parse_args(arguments))
    return reported(lambda: _run(**options))


def _run(function: str, **options: Any) -> int | None:
    if "course" in options or "course_root" in options:
        from dendrograder.authoring.catalog import course_root, open_course
        from dendrograder.authoring.manifest import upgrade_advice

        root = options.get("course") or options.get("course_root") or course_root(Path.cwd())
        if advice := upgrade_advice(root):
            print(advice, file=sys.stderr)
        if "course" in options:
            options["course"] = open_course(options["course"])
    status: int | None = resolve_name(f"dendrograder.{function}")(**options)
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("dendrograder", description="Release and grade notebooks.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, function: str, does: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=does, description=f"{does[0].upper()}{does[1:]}.")
        sub.set_defaults(function=function)
        if name != "init":
            words = "the course folder (default: the one that you are in, else the kit's own)"
            # A results folder remembers its course, so `grade` and `mark` open it themselves.
            # An old course may not open before it is upgraded.
            raw = {"grade": "course_root", "mark": "course_root", "upgrade": "folder"}
            dest = raw.get(name, "course")
            sub.add_argument("--course", dest=dest, type=Path, metavar="DIR", help=words)
        return sub

    grade = command("grade", "commands.grade:grade", "grade notebooks, folders or zips")
    add = grade.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH")
    add("--out", required=True, type=Path, metavar="DIR", help="the folder for marks and reports")
    add("--jobs", type=_positive, metavar="N", help="workers (default: one for each core)")
    add("--assignment", metavar="NAME", help="grade every submission as this assignment")
    add("--gradebook", type=Path, metavar="FILE", help="a platform's export, to fill in a copy")
    add = grade.add_mutually_exclusive_group().add_argument
    add("--container", action="store_true", help="run student code in Docker or Podman")
    add("--unconfined", action="store_true", help="let student code use your files and network")

    does = "mark writing, settle appeals and review flags in your browser"
    add = command("mark", "commands.mark:mark", does).add_argument
    add("folder", type=Path, metavar="DIR", help="a results folder that grade wrote")
    add("--as", dest="marker", metavar="NAME", help="who is marking (default: your login)")
    add("--port", type=_positive, default=0, metavar="N", help="default: any that is free")
    add("--no-browser", action="store_true", help="only print the address")
    add("--no-reports", action="store_true", help="save marks, and leave the reports as they are")

    does = "make assignments/ from solutions/"
    add = command("release", "publish.release:release", does).add_argument
    add("names", nargs="*", metavar="NAME", help="default: the notebooks that count")
    add("--check", action="store_true", help="write nothing, and fail if it is out of date")

    for name, file, does in [
        ("handout", "FILE.ipynb|FILE.zip", "pack what a student needs for one assignment"),
        ("gradescope", "FILE.zip", "pack the autograder to upload to Gradescope"),
    ]:
        add = command(name, f"publish.{name}:{name}", does).add_argument
        add("name", metavar="NAME")
        add("--out", required=True, type=Path, metavar=file)

    does = "write versions of a by-hand quiz: papers, a key, and banks for Moodle and Canvas"
    add = command("quiz", "publish.quiz:quiz", does).add_argument
    add("--versions", required=True, type=_positive, metavar="N", help="how many papers")
    add("--out", required=True, type=Path, metavar="DIR", help="the folder for the four files")
    for option, words in [("--lessons", "such as 02_naive"), ("--kinds", "kinds or topics")]:
        add(
            option, dest="names", nargs="+", action="extend", default=[], metavar="NAME", help=words
        )
    add("--length", type=_positive, metavar="N", help="questions on a paper (default: up to 6)")
    add("--title", default="Clustering quiz", help="another title gives other numbers")
    add("--paper", choices=["a4", "letter"], default="a4", help="default: a4")

    does = "prove the tests: right answers pass, blanks score 0, known mistakes are caught"
    add = command("audit", "commands.audit_table:audit", does).add_argument
    add("names", nargs="*", metavar="NAME", help="default: the notebooks that count")
    add("--jobs", type=_positive, metavar="N", help="workers (default: one for each core)")

    add = command("init", "publish.init:init", "make a course folder to edit").add_argument
    add("folder", type=Path, metavar="DIR")

    does = "bring a course folder up to the installed kit, and keep your edits"
    upgrade = command("upgrade", "publish.upgrade:upgrade", does)
    add = upgrade.add_mutually_exclusive_group().add_argument
    add("--check", action="store_true", help="list what would change, and change nothing")
    add("--undo", action="store_true", help="put the folder back as it was before the last upgrade")

    commands.add_parser("pytest", help="run the pytest that came with the kit, with any options")
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1, not {text!r}")
    return int(text)

"""`dendrograder quiz`: numbered versions of one quiz, for paper and for learning platforms."""

from collections.abc import Sequence
from pathlib import Path

from dendrograder.archive import write_zip
from dendrograder.authoring import seeds
from dendrograder.authoring.catalog import Course
from dendrograder.machine import write_file
from dendrograder.publish.quiz import platforms, printing
from dendrograder.publish.quiz.versions import draw_quiz
from dendrograder.terminal import count, say
from dendrolab.errors import UserError
from dendrolab.questions import bank

OWN_KINDS = "questions"  # in a course folder


def quiz(
    course: Course,
    versions: int,
    out: Path,
    names: Sequence[str],
    length: int | None,
    title: str,
    paper: str,
) -> None:
    if out.exists() and not out.is_dir():
        raise UserError(f"--out must name a folder, and {out} is a file.")
    # Names that start with a dot are an editor's or macOS's own files.
    own = sorted((course.root / OWN_KINDS).glob("[!.]*.py")) if course.root else []
    drawn = draw_quiz(bank.all_kinds(own), names, length, versions, title, _seed(course))
    pictures = printing.pictures(drawn)
    files = {
        "papers.pdf": printing.papers(drawn, paper),
        "key.pdf": printing.key(drawn, paper),
        "moodle.xml": platforms.moodle_xml(drawn, pictures),
    }
    # Nothing is written until all is made, so that an error leaves papers and key in step.
    write_zip(out / "qti.zip", platforms.qti_files(drawn, pictures))
    for name, content in files.items():
        write_file(out / name, content)

    say(
        f"{drawn.title} (code {drawn.code}): {count(versions, 'version')}, "
        f"{count(drawn.marks, 'mark')}, about {count(drawn.minutes, 'minute')}."
    )
    for number, question in enumerate(drawn.questions, 1):
        kind, different = question.kind, len(set(map(repr, question.versions)))
        repeats = f" Only {different} of its versions differ." if different < versions else ""
        say(f"  {number}. {kind.title} ({kind.name}, {kind.lesson}).{repeats}")
    say(f"Wrote {', '.join(files)} and qti.zip in {out}. All but papers.pdf hold the answers.")


def _seed(course: Course) -> int:
    """The course's seed if it will be the same next time, else one kept in the home folder."""
    in_folder = course.root and (course.root / seeds.SEED_FILE).is_file()
    if in_folder or course.settings.seed or seeds.environment_seed():
        return course.seed
    if seed := seeds.folder_seed(Path.home()):
        return seed
    raise UserError(
        f"Cannot keep a private seed in {Path.home()}, so these papers could not be made again. "
        "Run the command in a course folder: `dendrograder init DIR` makes one."
    )

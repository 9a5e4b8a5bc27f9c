"""The last words of a run: what to upload, where, and in which order."""

from collections.abc import Sequence
from pathlib import Path

from dendrograder.reports.gradebook_file import FilledGradebook
from dendrograder.reports.returning.zips import ReturnZip
from dendrograder.terminal import count, listed

_UPLOAD_ZIP = {
    "canvas": "In Canvas, on the assignment's page, choose Re-Upload Submissions, and upload {}. "
    "Each upload adds another comment, so do it once.",
    "moodle": "In Moodle, under Submissions, choose Actions, Upload feedback files in a zip, and "
    "upload {}.",
    "brightspace": "In Brightspace, in the assignment's submissions, choose Add Feedback Files, "
    "and upload {}. Do this first, since importing grades may publish the feedback.",
}
_UPLOAD_MARKS = {
    "canvas": "In Canvas, under Grades, choose Import, and upload {}.",
    "worksheet": "In Moodle, under Submissions, choose Actions, Upload grading worksheet, and "
    "upload {}. Do this first. Moodle skips a student whose grade or feedback was touched after "
    "the worksheet was downloaded: if so, download it again, and give that as --gradebook.",
    "moodle": "In Moodle, under Grades, choose Import, and upload {}.",
    "blackboard": "In Blackboard's Grade Center, choose Work Offline, Upload, and upload {}.",
    "brightspace": "In Brightspace, under Grades, choose Import, and upload {}.",
}


def steps(
    out: Path,
    assignment: str,
    zips: Sequence[ReturnZip],
    waiting: int,
    gradebook: FilledGradebook | None,
) -> list[str]:
    """`waiting` is how many students still lack a mark."""
    held = f"Held back until every mark is in: {count(waiting, 'student')}."
    if not zips:
        return [f"{assignment}: nothing to return yet. {held}"]
    uploads = [_upload(out, each, is_alone=len(zips) == 1) for each in zips]
    if gradebook and assignment in gradebook.assignments:
        marks = _UPLOAD_MARKS[gradebook.kind].format(out / gradebook.name)
        if assignment in gradebook.with_feedback:
            uploads = [f"{marks} It holds the feedback too, as text."]
        elif gradebook.kind == "blackboard":
            advice = "For feedback as text, download that column alone, with its comments."
            uploads.append(f"{marks} {advice}")
        else:
            uploads.insert(0 if gradebook.kind == "worksheet" else len(uploads), marks)
    elif zips[0].platform:
        first = "Before that, for" if zips[0].platform == "moodle" else "For"
        uploads[-1] += f" {first} the marks, run again with --gradebook and a fresh export."
    numbered = [f"  {number}. {upload}" for number, upload in enumerate(uploads, 1)]
    return [f"To return {assignment}:", *numbered, *([f"  {held}"] if waiting else [])]


def _upload(out: Path, archive: ReturnZip, is_alone: bool) -> str:
    path = out / archive.name
    if not archive.platform:
        whose = "each student" if is_alone else listed(archive.students)
        return f"Send {whose} their own file from {path}."
    step = _UPLOAD_ZIP[archive.platform].format(f"{path} ({count(len(archive.students), 'file')})")
    if archive.download and not is_alone:
        step += f" Upload it only to the assignment that {Path(archive.download).name} came from."
    return step

"""The app's pages. A form is answered only after its edits are on the disk."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from flask import Blueprint, abort, current_app, redirect, render_template, request, url_for
from flask import send_from_directory as send_file
from flask.typing import ResponseReturnValue as Reply
from werkzeug.exceptions import HTTPException
from werkzeug.local import LocalProxy

from dendrograder.classroom.journal import Change, JournalEdit
from dendrograder.classroom.outcome import Key, ManualMark, number
from dendrograder.classroom.typed_marks import dismissed_flags, rubric_of, typed_mark
from dendrograder.intake.names import words
from dendrograder.reports.app import forms, history
from dendrograder.reports.app.code import highlighted
from dendrograder.reports.app.questions import MarkingQuestion, QuestionState
from dendrograder.reports.app.updater import Updater
from dendrograder.reports.app.workspace import MarkingWorkspace
from dendrograder.reports.pages import TEMPLATES
from dendrograder.reports.writing import formatted_line
from dendrolab.errors import UserError

T = TypeVar("T")
_PAGE = 100  # students or saves


@dataclass
class Session:
    workspace: MarkingWorkspace
    updater: Updater | None  # None: the reports are left to someone else
    message: str = ""  # for the next page


pages = Blueprint("pages", __name__)
session: Session = LocalProxy(lambda: current_app.extensions["marking"])  # type: ignore[assignment]
space: MarkingWorkspace = LocalProxy(lambda: session.workspace)  # type: ignore[assignment]
pages.add_app_template_filter(highlighted)
pages.add_app_template_filter(formatted_line)
pages.add_app_template_filter(history.summary)


@pages.before_request
def catch_up() -> None:
    space.catch_up()


@pages.get("/")
def home() -> Reply:
    return _page(
        "home.html",
        questions=[space.progress(question) for question in space.questions.values()],
        disputed=_disputed_overrides(),
        flags=list(space.flags.values()),
        dismissed=dismissed_flags(space.journal),
        updater=session.updater,
    )


@pages.post("/update")
def update() -> Reply:
    if session.updater:
        session.updater.ask(wait=0)
    return redirect(url_for(".home"), 303)


@pages.get("/question/<assignment>/<exercise>/")
def question(assignment: str, exercise: str) -> Reply:
    progress = _progress(assignment, exercise)
    subjects = [*space.journal.subjects(*progress.question.subject("rubric"))]
    seen = forms.seen_field(space.journal, [*subjects, progress.question.subject("team")])
    if not progress.is_started:
        seen = " ".join([seen, *(edit.id for edit in progress.question.first_rubric)])
    back = progress.rows.get(request.args.get("back", ""))
    return _page("question.html", progress=progress, seen=seen, back=back)


@pages.post("/question/<assignment>/<exercise>/")
def save_question(assignment: str, exercise: str) -> Reply:
    progress = _started(assignment, exercise)
    edits = [*forms.rubric_edits(_form(), progress), *forms.team_edits(_form(), progress)]
    _save(edits, "Saved. Every answer follows the rubric.")
    back = request.args.get("back", "")
    return redirect(_url(progress.question, back if back in progress.rows else ""), 303)


@pages.get("/question/<assignment>/<exercise>/next")
def next_answer(assignment: str, exercise: str) -> Reply:
    progress = _progress(assignment, exercise)
    row = progress.next_to_mark()
    return redirect(_url(progress.question, row.answer.id if row else ""), 303)


@pages.get("/question/<assignment>/<exercise>/<id>")
def answer(assignment: str, exercise: str, id: str) -> Reply:
    progress = _progress(assignment, exercise)
    row = _found(progress.rows.get(id))
    student = row.answer.keys[0][0]
    ids = list(progress.rows)
    place = ids.index(id)
    return _page(
        "answer.html",
        progress=progress,
        row=row,
        whole=space.outcome(student, assignment).by_exercise[exercise],
        code="" if progress.question.item.written else space.code(student, assignment),
        students=[space.attempts[key[:2]].student for key in row.answer.keys],
        place=place + 1,
        before=ids[place - 1],
        after=ids[(place + 1) % len(ids)],
        seen=forms.seen_field(space.journal, row.answer.subjects),
    )


@pages.post("/question/<assignment>/<exercise>/<id>")
def save_answer(assignment: str, exercise: str, id: str) -> Reply:
    progress = _started(assignment, exercise)
    _save(forms.answer_edits(_form(), progress, _found(progress.rows.get(id)).answer), "")
    progress.catch_up()
    row = progress.rows[id]
    if row.state == "conflict":
        session.message = "Saved, but it is in conflict."
        return redirect(_url(progress.question, id), 303)
    following = progress.next_to_mark(after=id)
    session.message = f"Saved {row.line.shown} / {number(row.line.mark.max_score)}."
    if following is None:
        session.message += " That was your last answer."
    return redirect(_url(progress.question, following.answer.id if following else ""), 303)


@pages.get("/students")
def students() -> Reply:
    wanted = words(request.args.get("name", ""))
    everyone = {key[0]: attempt.student for key, attempt in space.attempts.items()}
    found = [
        student
        for student in everyone.values()
        for known in ["".join(words(" ".join([student.key, student.name, *student.ids.values()])))]
        if all(word in known for word in wanted)
    ]
    if len(found) == 1 and len(names := space.assignments_of[found[0].key]) == 1 and wanted:
        return redirect(url_for(".appeal", assignment=names[0], student=found[0].key), 303)
    return _page("students.html", students=found[:_PAGE], more=len(found[_PAGE:]))


@pages.get("/student/<assignment>")
def appeal(assignment: str) -> Reply:
    student = _student(assignment)
    outcome = space.outcome(student, assignment)
    subjects = forms.appeal_subjects(outcome)
    changes = [change for each in subjects for change in space.journal.history.get(each, ())]
    return _page(
        "appeal.html",
        outcome=outcome,
        code=space.code(student, assignment),
        seen=forms.seen_field(space.journal, subjects),
        changes=sorted(changes, key=lambda change: change.at, reverse=True),
        dismissed=dismissed_flags(space.journal),
    )


@pages.post("/student/<assignment>")
def save_appeal(assignment: str) -> Reply:
    student = _student(assignment)
    _save(forms.appeal_edits(_form(), space.outcome(student, assignment)), "Saved.")
    return redirect(url_for(".appeal", assignment=assignment, student=student), 303)


@pages.get("/flag/<id>")
def flag(id: str) -> Reply:
    shown = _found(space.flags.get(id))
    other = request.args.get("with")
    pair = [shown.students[0], other] if other in shown.students[1:] else shown.students[:2]
    assignment = space.results.course.assignments.get(shown.assignment)
    items = assignment.items if assignment else ()
    written = [item for item in items if item.written and item.id in shown.exercises]
    return _page(
        "flag.html",
        flag=shown,
        sides=[
            (space.outcome(student, shown.assignment), space.code(student, shown.assignment))
            for student in map(str, pair)
        ],
        written=written,
        shows_code=not written or len(written) < len(shown.exercises),
        dismissal=next((c for c in space.journal.latest(("flag", id)) if c.value), None),
        seen=forms.seen_field(space.journal, [("flag", id)]),
    )


@pages.post("/flag/<id>")
def save_flag(id: str) -> Reply:
    _found(space.flags.get(id))
    form = _form()
    reason = (form.text("reason") or "No reason given.") if "dismiss" in form.fields else None
    _save(form.edit(("flag", id), reason), "Dismissed." if reason else "The flag stands again.")
    return redirect(url_for(".flag", id=id), 303)


@pages.get("/history")
def saves() -> Reply:
    start = max(request.args.get("start", 0, type=int), 0)
    found = list(islice(history.newest_first(space.journal), start, start + _PAGE + 1))
    return _page(
        "history.html",
        saves=[(save, _url_of(save[0])) for save in found[:_PAGE]],
        older=start + _PAGE if found[_PAGE:] else 0,
    )


@pages.post("/undo")
def undo() -> Reply:
    id = request.form.get("save", "")
    save = _found(space.journal.saves.get(id))
    if save[0].by == history.COURSE:
        abort(404)
    space.journal.undo(id)
    _save((), f"Undid {history.summary(save)}.")
    return redirect(_url_of(save[0]), 303)


@pages.get("/page.css")
def shared_style() -> Reply:
    return send_file(TEMPLATES, "page.css")


@pages.get("/report/<path:name>")
def report(name: str) -> Reply:
    """The reports have inline scripts, so they get an origin of their own."""
    if ".." in name.split("/") or not os.path.isfile(space.folder.path / name):
        abort(404)
    if not space.folder.owns(name):
        abort(404)
    response = send_file(space.folder.path.resolve(), name)
    response.headers["Content-Security-Policy"] = "sandbox allow-scripts allow-downloads"
    return response


@pages.app_errorhandler(UserError)
@pages.app_errorhandler(OSError)
def not_saved(error: Exception) -> Reply:
    session.message = f"Not saved. {error}" if request.method == "POST" else str(error)
    return _page("error.html"), 400 if isinstance(error, UserError) else 500


@pages.app_errorhandler(HTTPException)
def refused(error: HTTPException) -> Reply:
    gone = "That is not in these results. The work may have been handed in again."
    reason = gone if error.code == 404 else f"{error.description}"
    session.message = f"Not saved. {reason}" if request.method == "POST" else reason
    return _page("error.html"), error.code or 500


def _page(template: str, **values: Any) -> str:
    message, session.message = session.message, ""
    last = history.last_to_undo(space.journal)
    return render_template(template, space=space, message=message, last_save=last, **values)


def _form() -> forms.Form:
    return forms.Form(request.form, space.journal)


def _save(edits: Iterable[JournalEdit], message: str) -> None:
    space.journal.save(edits)
    session.message = message
    if session.updater:
        session.updater.ask()


def _found(value: T | None) -> T:
    return abort(404) if value is None else value


def _student(assignment: str) -> str:
    student = request.args.get("student", "")
    _found(space.attempts.get((student, assignment)))
    return student


def _progress(assignment: str, exercise: str) -> QuestionState:
    return space.progress(_found(space.questions.get((assignment, exercise))))


def _started(assignment: str, exercise: str) -> QuestionState:
    """Marks must not move if the course's rubric is edited later, so the journal gets a copy."""
    progress = _progress(assignment, exercise)
    if not progress.is_started:
        space.journal.save(progress.question.first_rubric, by=history.COURSE)
    return progress


def _disputed_overrides() -> dict[Key, ManualMark]:
    """The conflicts that no question shows."""
    journal, found = space.journal, {}
    for subject in journal.subjects("mark"):
        key = subject[1], subject[2], subject[3]
        if journal.history[subject][1:] and key[:2] in space.attempts and not _answer_url(key):
            typed = typed_mark(journal, key, rubric_of(journal, *key[1:]))
            if typed.disputed:
                found[key] = typed
    return found


def _url(question: MarkingQuestion, answer_id: str = "") -> str:
    where: dict[str, Any] = {"assignment": question.assignment, "exercise": question.item.id}
    return url_for(".answer", id=answer_id, **where) if answer_id else url_for(".question", **where)


def _answer_url(key: Key) -> str:
    asked = space.questions.get(key[1:])
    id = asked and asked.answer_ids.get(key[0])
    return _url(asked, id) if asked and id else ""


def _url_of(change: Change) -> str:
    """The page on which a change shows."""
    kind, *where = change.subject
    if kind == "flag":
        return url_for(".flag", id=where[0])
    if kind in ("rubric", "team"):
        return url_for(".question", assignment=where[0], exercise=where[1])
    student, assignment, exercise = where[:3]
    own_page = url_for(".appeal", assignment=assignment, student=student)
    return _answer_url((student, assignment, exercise)) or own_page

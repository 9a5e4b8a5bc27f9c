"""`dendrograder mark`."""

import getpass
import os
import subprocess
import sys
import threading
import webbrowser
from functools import partial
from pathlib import Path

from dendrograder.reports.app.server import Gate, create_app, listen
from dendrograder.reports.app.updater import Updater
from dendrograder.reports.app.workspace import MarkingWorkspace
from dendrograder.reports.refresh import refresh
from dendrograder.terminal import say
from dendrolab.errors import UserError, reported


def mark(
    folder: Path,
    course_root: Path | None,
    marker: str | None,
    port: int,
    no_browser: bool,
    no_reports: bool,
) -> None:
    marker = " ".join((marker or getpass.getuser()).split())
    if not marker or "," in marker:
        raise UserError("Give --as a name with no comma in it.")
    if port > 65535:
        raise UserError(f"There is no port {port}: the last is 65535.")
    workspace = MarkingWorkspace(folder, marker, course_root)
    updater = None if no_reports else Updater(partial(_update_apart, folder, course_root))
    gate = Gate(create_app(workspace, updater))
    server = listen(gate, port)
    address = f"http://127.0.0.1:{server.effective_port}"  # type: ignore[attr-defined]
    say(f"Marking {folder} as {marker}. Press Ctrl+C to stop.")
    say(f"{address}/{gate.token}/")
    if not no_browser:
        launch = f"{address}/{gate.launch_token}/"
        threading.Thread(target=webbrowser.open, args=[launch], daemon=True).start()
    if updater:
        updater.ask()  # the last session may have been cut short
    server.run()  # until Ctrl+C
    say(f"Every mark is saved in {workspace.journal.folder}.")
    if updater:
        updater.cancel()
        _update(folder, course_root)
        say(f"Class report: {folder / 'index.html'}")


def _update(folder: Path, course_root: Path | None = None) -> None:
    for line in refresh(folder, course_root).uploads:
        say(line)


def _update_apart(folder: Path, course_root: Path | None) -> list[str]:
    """In a thread of this process, it would slow the pages down."""
    paths = [str(path) for path in (folder, course_root) if path]
    # Unlike -m, this imports nothing from the working folder, which may hold students' files.
    start = f"import sys, runpy; del sys.path[0]; runpy.run_module({__name__!r}, {{}}, '__main__')"
    done = subprocess.run(
        [sys.executable, "-c", start, *paths],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
    )
    if done.returncode:
        raise UserError(done.stderr.strip().removeprefix("Error: "))
    return done.stdout.splitlines()


if __name__ == "__main__":
    sys.exit(reported(partial(_update, *map(Path, sys.argv[1:]))))

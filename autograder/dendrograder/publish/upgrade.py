"""`dendrograder upgrade`: bring a course folder up to the installed kit, or undo that."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import groupby
from pathlib import Path, PurePosixPath
from textwrap import fill
from zipfile import ZipFile

from packaging.version import Version

from dendrograder import __version__
from dendrograder.archive import write_zip
from dendrograder.authoring.catalog import OWN_TESTS, SETTINGS_FILE, course_root, open_course
from dendrograder.authoring.manifest import MANIFEST_FILE, read_manifest
from dendrograder.authoring.seeds import STATE
from dendrograder.machine import write_all
from dendrograder.publish.init import TOP_FILES
from dendrograder.publish.release import release
from dendrograder.publish.upgrade_plan import UpgradePlan, plan_upgrade, present_files
from dendrolab.errors import UserError

_SMALLEST_SAFE_SEED = 10**6
_ADDED = "added-by-upgrade.txt"  # in a backup


def upgrade(folder: Path | None, check: bool = False, undo: bool = False) -> int:
    root = folder.resolve() if folder else course_root(Path.cwd())
    if not root or not (root / OWN_TESTS).is_dir():
        raise UserError(
            f"There is no {OWN_TESTS} folder in {root or Path.cwd()}, so nothing to upgrade. "
            f"A clone is upgraded with git, and a {SETTINGS_FILE} alone uses the installed kit."
        )
    if undo:
        return _undo(root)
    old = read_manifest(root)
    if old and Version(old.version) > Version(__version__):
        raise UserError(f"This folder is from Dendrolab {old.version}. Install that or later.")
    plan = plan_upgrade(root, old)
    if not plan.writes:
        print(f"{root} is up to date with Dendrolab {__version__}.")
        return 0
    print(_summary(plan))
    if check:
        print("Nothing was changed. Run `dendrograder upgrade` to do this.")
        return 1
    backup = _back_up(root, "upgrade", [name for name in plan.writes if not (root / name).exists()])
    print(f"The folder as it was is in {backup}. `dendrograder upgrade --undo` puts it back.\n")
    _apply(root, plan.writes)
    try:
        course = open_course(root)
        release(course)
    except UserError as refusal:
        raise UserError(
            f"{refusal}\nThe folder is upgraded. Mend that, then run `dendrograder release`."
        ) from None
    if 0 < course.settings.seed < _SMALLEST_SAFE_SEED:
        print(f"The seed in {SETTINGS_FILE} could be guessed. Remove it to get a random one.")
    print(f"Upgraded to Dendrolab {__version__}. Make any handouts and Gradescope zips again.")
    return 0


def _summary(plan: UpgradePlan) -> str:
    lines = []
    removed = [name for name in plan.removed if name not in plan.moves]
    for title, names in [
        ("Replaced, since you never edited them", plan.replaced),
        ("Added", plan.added),
        ("Removed, since the kit no longer has them", removed),
        ("Kept for your tests to use", sorted(plan.moves.values())),
    ]:
        if names:
            lines += [f"{title} ({len(names)}):", *_by_folder(names), ""]
    if plan.kept:
        lines.append(f"Kept ({len(plan.kept)}):")
        for name, why in sorted(plan.kept.items()):
            now = f"; now at {plan.moves[name]}" if name in plan.moves else ""
            mended = "; mended to follow what moved" if not now and name in plan.writes else ""
            lines.append(f"  {name}: {why}{now}{mended}")
        lines += [
            "A kept file lacks this release's changes to it. To see those, `dendrograder init` "
            "another folder.",
            "",
        ]
    return "\n".join(lines)


def _by_folder(names: list[str]) -> Iterator[str]:
    paths = sorted(map(PurePosixPath, names), key=lambda path: (path.parent, path.name))
    for folder, inside in groupby(paths, key=lambda path: path.parent):
        listed = ", ".join(path.name for path in inside)
        yield fill(f"{folder}/  {listed}", 100, initial_indent="  ", subsequent_indent="      ")


def _back_up(root: Path, before: str, added: list[str]) -> Path:
    number = 1 + max(map(_number, (root / STATE).glob("before-*.zip")), default=0)
    backup = root / STATE / f"before-{before}-{number}.zip"
    files = present_files(root, [*TOP_FILES, MANIFEST_FILE])
    write_zip(backup, {**files, _ADDED: "\n".join(added).encode()})
    return backup


def _number(backup: Path) -> int:
    number = backup.stem.rpartition("-")[2]
    return int(number) if number.isdecimal() else 0


def _undo(root: Path) -> int:
    backup = max((root / STATE).glob("before-upgrade-*.zip"), key=_number, default=None)
    if not backup:
        raise UserError(f"There is no upgrade to undo: {root / STATE} holds no backup.")
    with ZipFile(backup) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    added = files.pop(_ADDED).decode().splitlines()
    if outside := [n for n in [*added, *files] if os.path.isabs(n) or ".." in Path(n).parts]:
        raise UserError(f"{backup} is not a backup of this folder: it names {outside[0]}.")
    later = _back_up(root, "undo", [])
    _apply(root, {**dict.fromkeys(added), **files})
    backup.rename(backup.with_name(f"undone-{backup.name}"))
    print(f"The folder is as it was before the upgrade. Any edits since then are in {later}.")
    return 0


def _apply(root: Path, files: Mapping[str, bytes | None]) -> None:
    write_all({root / name: content for name, content in files.items()})
    emptied = {Path(name).parent for name, content in files.items() if content is None}
    folders = {up for folder in emptied for up in [folder, *folder.parents] if len(up.parts) > 1}
    for folder in sorted(folders, reverse=True):
        shutil.rmtree(root / folder / "__pycache__", ignore_errors=True)
        with suppress(OSError):  # it still holds something
            (root / folder).rmdir()

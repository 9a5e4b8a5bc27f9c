"""What an upgrade does with each file of a course folder. Nothing here writes.

A file that the instructor never edited is replaced. One that they edited or wrote is kept. A kept
test must go on working, so the helper modules that it was written against are kept too: those
that this release changes move to a package named after the old release.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path

from dendrograder import __version__
from dendrograder.archive import files_in
from dendrograder.authoring.catalog import OWN_TESTS
from dendrograder.authoring.manifest import MANIFEST_FILE, Manifest, content_digest
from dendrograder.authoring.stamps import with_imports
from dendrograder.publish.init import course_files, is_generated, manifest_of
from dendrograder.publish.mending import mended
from dendrolab.errors import UserError

_FOLDERS = (OWN_TESTS, "solutions", "assignments")
_TEST = f"{OWN_TESTS}/test_*.py"


@dataclass
class UpgradePlan:
    writes: dict[str, bytes | None] = field(default_factory=dict)  # in order. None deletes
    added: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    kept: dict[str, str] = field(default_factory=dict)  # and why
    moves: dict[str, str] = field(default_factory=dict)


def present_files(root: Path, top_files: Collection[str]) -> dict[str, Path]:
    files = {name: path for top in _FOLDERS for name, path in files_in(root / top, top).items()}
    return files | {name: root / name for name in top_files if (root / name).is_file()}


def plan_upgrade(root: Path, old: Manifest | None) -> UpgradePlan:
    """A folder with no manifest was made by hand. It gets nothing of the kit's."""
    kit = course_files() if old else {}
    # Digests by path: what the old kit gave, what the new kit gives, and (`now`) what is there.
    was, new = old.files if old else {}, manifest_of(kit).files
    paths = present_files(root, [*was, *new])
    have = {name: path.read_bytes() for name, path in paths.items()}
    now = {name: content_digest(name, have[name]) for name in have if not is_generated(name)}

    edited = {name for name in now if now[name] not in (was.get(name), new.get(name))}
    # The kit changes these: it has another text, drops the file, or has a package of that name.
    changed = {name for name in now if new.get(name) not in (was.get(name), now[name])}
    changed |= {name for name in now if name in was and name not in new}
    changed |= {name for name in now if f"{name.removesuffix('.py')}/__init__.py" in new}

    plan = UpgradePlan()
    for name in sorted(edited):
        plan.kept[name] = "you edited it" if name in was else "it is your own"
    imports = {name: _imports(root, name) for name in now if _is_module(name)}
    _keep_what_edits_need(plan, imports, edited, changed)
    package = f"{OWN_TESTS}/from_{old.version.replace('.', '_')}" if old else ""
    for name in sorted(_outdated_helpers(imports, plan.kept.keys(), changed)):
        plan.moves[name] = f"{package}/{name.removeprefix(f'{OWN_TESTS}/')}"
        if plan.moves[name] in have:
            raise UserError(f"{root / plan.moves[name]} is in the way. Rename its folder.")

    for name in [*plan.moves, *filter(_is_module, plan.kept.keys() - plan.moves.keys())]:
        plan.writes[plan.moves.get(name, name)] = mended(have[name], name, plan.moves)

    staying = plan.kept.keys() - plan.moves.keys()
    dropped = [lesson for name in was.keys() - have.keys() if (lesson := _notebook_of(name))]
    for name in sorted(new.keys() - staying):
        if now.get(name) != new[name] and (name in have or _lesson_of(name) not in dropped):
            plan.writes[name] = kit[name]
            (plan.replaced if name in have else plan.added).append(name)
    # These are a start for `release`, which then need not draw or record them again.
    fresh = {*plan.replaced, *plan.added}
    plan.writes |= {name: kit[name] for name in kit.keys() - new if _made_from(name) in fresh}
    plan.removed = sorted(now.keys() - kit.keys() - staying)
    plan.writes |= dict.fromkeys(plan.removed)
    if old:
        # A kept file keeps its old digest, so the next upgrade sees that it is still behind.
        files = new | {name: was[name] for name in staying & changed if name in was}
        plan.writes[MANIFEST_FILE] = Manifest(__version__, files).encoded()
    plan.writes = {name: to for name, to in plan.writes.items() if _differs(root / name, to)}
    return plan


def _keep_what_edits_need(
    plan: UpgradePlan, imports: dict[str, set[str]], edited: set[str], changed: set[str]
) -> None:
    for test in sorted(name for name in imports if fnmatch(name, _TEST)):
        # The kit's new test would use the kit's new helper, and the edit would be lost.
        if helpers := sorted(imports[test] & edited & changed):
            plan.kept.setdefault(test, f"it uses {helpers[0]}, which you edited")
        # The kit's new notebook may have steps or exercises that the kept test file lacks.
        notebook = "solutions/{0}/{0}.ipynb".format(_lesson_of(test))
        if test in plan.kept and {test, notebook} <= changed:
            plan.kept.setdefault(notebook, f"it goes with {test}")


def _outdated_helpers(
    imports: dict[str, set[str]], kept: Collection[str], changed: set[str]
) -> set[str]:
    """The helpers of kept files that the kit changes, or that need one which it changes."""
    used = {helper for name in imports if name in kept for helper in imports[name]}
    helpers = {name for name in used if not fnmatch(name, _TEST)}
    outdated = helpers & changed
    return outdated | {name for name in helpers if name not in kept and imports[name] & outdated}


def _imports(root: Path, name: str) -> set[str]:
    """The file itself, and those of the course's that it imports, however indirectly."""
    try:
        files = with_imports([root / name], root / OWN_TESTS)
    except (SyntaxError, ValueError) as error:
        raise UserError(
            f"{root / name}, or a file that it imports, is not Python: {error}"
        ) from None
    tests = (file for file in files if file.is_relative_to(root / OWN_TESTS))
    return {file.relative_to(root).as_posix() for file in tests}


def _is_module(name: str) -> bool:
    return fnmatch(name, f"{OWN_TESTS}/*.py")


def _lesson_of(name: str) -> str | None:
    if fnmatch(name, _TEST) or fnmatch(name, f"{OWN_TESTS}/drawn/*"):
        return Path(name).stem.removeprefix("test_")
    return name.split("/")[1] if name.startswith(("solutions/", "assignments/")) else None


def _notebook_of(name: str) -> str | None:
    """The lesson, if this is its solution notebook."""
    return _lesson_of(name) if fnmatch(name, "solutions/*.ipynb") else None


def _made_from(generated: str) -> str:
    if generated.endswith((".checks", ".jsonl")):
        return f"{OWN_TESTS}/test_{_lesson_of(generated)}.py"
    return generated.replace("assignments/", "solutions/", 1)


def _differs(path: Path, content: bytes | None) -> bool:
    return (path.read_bytes() if path.is_file() else None) != content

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
    # Each of these three gives a digest for each path.
    in_old_kit, in_new_kit = old.files if old else {}, manifest_of(kit).files
    paths = present_files(root, [*in_old_kit, *in_new_kit])
    have = {name: path.read_bytes() for name, path in paths.items()}
    on_disk = {name: content_digest(name, have[name]) for name in have if not is_generated(name)}
    edited, changed = _compare(on_disk, in_old_kit, in_new_kit)

    plan = UpgradePlan()
    for name in sorted(edited):
        plan.kept[name] = "you edited it" if name in in_old_kit else "it is your own"
    imports = {name: _imports(root, name) for name in on_disk if _is_module(name)}
    _keep_what_edits_need(plan, imports, edited, changed)
    package = f"{OWN_TESTS}/from_{old.version.replace('.', '_')}" if old else ""
    for name in sorted(_outdated_helpers(imports, plan.kept.keys(), changed)):
        plan.moves[name] = f"{package}/{name.removeprefix(f'{OWN_TESTS}/')}"
        if plan.moves[name] in have:
            raise UserError(f"{root / plan.moves[name]} is in the way. Rename its folder.")

    for name in [*plan.moves, *filter(_is_module, plan.kept.keys() - plan.moves.keys())]:
        plan.writes[plan.moves.get(name, name)] = mended(have[name], name, plan.moves)

    staying = plan.kept.keys() - plan.moves.keys()
    deleted = in_old_kit.keys() - have.keys()
    dropped = [lesson for name in deleted if (lesson := _notebook_of(name))]
    for name in sorted(in_new_kit.keys() - staying):
        is_wanted = name in have or _lesson_of(name) not in dropped
        if is_wanted and on_disk.get(name) != in_new_kit[name]:
            plan.writes[name] = kit[name]
            (plan.replaced if name in have else plan.added).append(name)
    # These are a start for `release`, which then need not draw or record them again.
    fresh = {*plan.replaced, *plan.added}
    generated = kit.keys() - in_new_kit
    plan.writes |= {name: kit[name] for name in generated if _made_from(name) in fresh}
    plan.removed = sorted(on_disk.keys() - kit.keys() - staying)
    plan.writes |= dict.fromkeys(plan.removed)
    if old:
        # A kept file keeps its old digest, so the next upgrade sees that it is still behind.
        behind = {name: in_old_kit[name] for name in staying & changed if name in in_old_kit}
        plan.writes[MANIFEST_FILE] = Manifest(__version__, in_new_kit | behind).encoded()
    plan.writes = {name: to for name, to in plan.writes.items() if _differs(root / name, to)}
    return plan


def _compare(
    on_disk: dict[str, str], in_old_kit: dict[str, str], in_new_kit: dict[str, str]
) -> tuple[set[str], set[str]]:
    """The files that the instructor edited or wrote, and those that this release changes."""
    edited, changed = set(), set()
    for name, now in on_disk.items():
        old, new = in_old_kit.get(name), in_new_kit.get(name)
        becomes_a_package = f"{name.removesuffix('.py')}/__init__.py" in in_new_kit
        if now not in (old, new):
            edited.add(name)
        if new not in (old, now) or becomes_a_package:  # `new` is None if the kit drops the file
            changed.add(name)
    return edited, changed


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

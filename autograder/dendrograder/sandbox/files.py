"""Which files student code may use: an allow-list, enforced by Landlock."""

import os
import sys
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

import numpy
import py_landlock as landlock
from py_landlock import AccessFs
from py_landlock.abi import get_supported_fs, get_supported_net, get_supported_scope

import dendrolab
from dendrograder.sandbox.renaming import move_by_copying
from dendrolab.paths import shipped

Rule = tuple[Path, AccessFs]

_READ = AccessFs.READ_FILE | AccessFs.READ_DIR
_WRITE = AccessFs.WRITE_FILE | AccessFs.TRUNCATE
_ARRANGE = AccessFs.MAKE_REG | AccessFs.MAKE_DIR | AccessFs.REMOVE_FILE | AccessFs.REMOVE_DIR
_SYSTEM = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache", "/etc/localtime"),
    *("/usr/share/fonts", "/usr/share/matplotlib", "/usr/share/zoneinfo"),
    *("/dev/urandom", "/dev/zero"),
    *("/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu", "/sys/fs/cgroup"),
)
_OWN_PROCESS = ("maps", "stat", "statm", "status")


class AllowList:
    """Made once, in the warm parent. Raises LandlockError if the kernel cannot enforce it.

    Landlock has no way to say "except", so a folder with a secret in it takes a rule for each
    other entry, and there may be thousands. Those go into one set that every process shares. A
    second, short set adds what is each process's own. A file must be allowed by both.
    """

    def __init__(self, secrets: Collection[Path]) -> None:
        self._abi = landlock.get_abi_version()
        roots = {path.resolve() for path in _libraries() if path.exists()}
        # Another copy of the grader may be installed in any of them.
        patterns = ("dendrograder", "python*/*-packages/dendrograder")
        copies = [copy for root in roots for pattern in patterns for copy in root.glob(pattern)]
        ours = Path(__file__).parents[1], shipped("examples")  # those hold right answers
        hidden = {path.resolve() for path in (*ours, *secrets, *copies)}
        null = Path(os.devnull), _READ | _WRITE
        scratches = Path.cwd(), _READ | _WRITE | _ARRANGE | AccessFs.REFER
        readable = [part for root in roots for part in _around(root, hidden)]
        # Python lists a folder before it imports from it. That shows names, and no contents.
        self._rules = [null, *((path, _READ) for path in roots)]
        self._rules.append((Path(numpy.__file__).parents[1], AccessFs.READ_DIR))
        shared = [(path, _READ) for path in (*readable, Path("/proc"))]
        shared += [(Path("/"), AccessFs.READ_DIR), null, scratches]
        self._shared, self._own_access = self._ruleset(shared), scratches[1]

    def enforce(self, scratch: Path) -> None:
        """Shut this process in, for good."""
        own = [(Path("/proc/self", name), _READ) for name in _OWN_PROCESS]
        own.append((scratch, self._own_access))
        for ruleset in (self._shared, self._ruleset([*self._rules, *own])):
            landlock.restrict_self(ruleset, None)
            os.close(ruleset)
        if AccessFs.REFER not in get_supported_fs(self._abi):
            move_by_copying()

    def _ruleset(self, rules: Iterable[Rule]) -> landlock.RulesetFd:
        known = get_supported_fs(self._abi)
        ruleset = landlock.create_ruleset(
            landlock.RulesetAttr(
                known, get_supported_net(self._abi), get_supported_scope(self._abi)
            )
        )
        for path, access in rules:
            try:
                target = os.open(path, os.O_PATH)
            except (FileNotFoundError, PermissionError):
                continue
            access &= known if path.is_dir() else known & ~AccessFs.READ_DIR
            landlock.add_rule(ruleset, landlock.PathBeneathAttr(access, target))
            os.close(target)
        return ruleset


def _libraries() -> list[Path]:
    """Not all of sys.path, which may hold the instructor's own folders."""
    return [
        *map(Path, _SYSTEM),
        *(
            Path(prefix, lib)
            for prefix in (sys.prefix, sys.base_prefix)
            for lib in ("lib", "lib64", "share/zoneinfo")
        ),
        *(Path(entry) for entry in sys.path if entry.endswith("-packages")),
        *_installed_in(Path(numpy.__file__).parents[1]),
        Path(os.__file__).parent,
        Path(dendrolab.__file__).parent,
        shipped("datasets"),
    ]


def _installed_in(folder: Path) -> list[Path]:
    """After `pip install --target`, the instructor's files may lie among the libraries."""
    if folder.name.endswith("-packages"):
        return [folder]
    from importlib.metadata import distributions

    found = distributions(path=[str(folder)])
    tops = {file.parts[0] for each in found for file in each.files or ()}
    return [folder / top for top in tops - {"..", "/"}]


def _around(path: Path, hidden: Collection[Path]) -> Iterator[Path]:
    """All of `path` but what is hidden."""
    if any(map(path.is_relative_to, hidden)):
        return
    if not (inside := [secret for secret in hidden if secret.is_relative_to(path)]):
        yield path
        return
    on_the_way = {secret.relative_to(path).parts[0] for secret in inside}
    for child in path.iterdir():
        if not child.is_symlink():  # a rule would apply to wherever the link leads
            yield from _around(child, inside) if child.name in on_the_way else [child]

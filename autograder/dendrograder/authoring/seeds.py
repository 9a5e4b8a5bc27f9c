"""The seed that chooses a course's private examples."""

import os
from contextlib import suppress
from pathlib import Path
from secrets import randbelow

from dendrolab.errors import UserError

STATE = ".dendrograder"  # in a course folder: what the kit keeps for itself
SEED_FILE = f"{STATE}/seed"
SEED_VARIABLE = "DENDROGRADER_SEED"


def new_seed() -> int:
    return 1 + randbelow(10**15)


def environment_seed() -> int | None:
    """A fixed seed, for tests and benchmarks."""
    text = os.environ.get(SEED_VARIABLE)
    return _parsed(text, SEED_VARIABLE) if text else None


def folder_seed(root: Path) -> int | None:
    """The seed that a course folder keeps, made on first use. None if it cannot keep one."""
    file = root / SEED_FILE
    with suppress(OSError):  # it is there already, or the folder is read-only
        file.parent.mkdir(exist_ok=True)
        with file.open("x") as new:
            print(new_seed(), file=new)
    return _parsed(file.read_text("utf-8-sig", "replace"), file) if file.is_file() else None


def _parsed(text: str, source: str | Path) -> int:
    if not text.strip().isdecimal() or not int(text):
        raise UserError(f"{source} must hold a whole number from 1. Remove it to get a new seed.")
    return int(text)

"""Each student's own points, so that a by-hand answer cannot be copied."""

import hashlib
import unicodedata
from itertools import accumulate
from numbers import Integral

from dendrolab.errors import UserError

GAPS = 5
WIDEST_GAP = 15
HIGHEST_START = 9


def canonical_id(student_id: object) -> str:
    """The id with case and surrounding spaces ignored. Equal ids get equal points."""
    if isinstance(student_id, bool) or not isinstance(student_id, str | Integral):
        raise UserError(
            f"STUDENT_ID must be text or a whole number, not {type(student_id).__name__}. "
            "Type your id between quotes, and run that cell again."
        )
    text = unicodedata.normalize("NFKC", str(student_id)).strip().casefold()
    if not text:
        raise UserError(
            "STUDENT_ID is empty. Type your id between the quotes near the top of the "
            "notebook, and run that cell again."
        )
    return text


def my_points(student_id: str | int) -> list[int]:
    """Six whole numbers for this student, in increasing order, with five different gaps."""
    # A hash, because no random generator promises the same stream in every version.
    digest = hashlib.sha256(canonical_id(student_id).encode(errors="backslashreplace")).digest()
    rest, start = divmod(int.from_bytes(digest, "big"), HIGHEST_START + 1)
    unused = list(range(1, WIDEST_GAP + 1))
    gaps = []
    for _ in range(GAPS):
        rest, choice = divmod(rest, len(unused))
        gaps.append(unused.pop(choice))
    return list(accumulate(gaps, initial=start))

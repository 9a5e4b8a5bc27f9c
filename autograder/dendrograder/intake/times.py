"""Times as platforms write them."""

import warnings
from datetime import datetime, timezone
from functools import cache


@cache
def parse_time(text: str) -> datetime | None:
    """None unless the text gives a whole date, in English or in ISO's order."""
    if not text.strip(" -"):
        return None
    from dateutil import parser

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error")  # an unknown zone must not be dropped silently
            # If other defaults give another time, the text left something open.
            first = parser.parse(text, default=datetime(2000, 1, 1))
            second = parser.parse(text, default=datetime(2004, 3, 3), dayfirst=not _is_iso(text))
            first.utcoffset()  # raises for an impossible zone
    except (ValueError, ArithmeticError, Warning):
        return None
    return first if first == second else None


def sortable(time: datetime | None) -> datetime:
    """A key under which unknown, local and zoned times can be sorted together."""
    time = time or datetime.min
    return time if time.tzinfo else time.replace(tzinfo=timezone.utc)


def _is_iso(text: str) -> bool:
    return text.strip()[:4].isdigit()

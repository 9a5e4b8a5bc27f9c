"""The one error that both commands print without a traceback."""

import io
import sys
from collections.abc import Callable


class UserError(Exception):
    """Bad input, with a message that names the cause."""


def reported(command: Callable[[], int | None]) -> int:
    """Run a command, and return its exit status. A refusal is a message, not a traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # not every terminal has ✓
    try:
        return command() or 0
    except (UserError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 130

"""Where `grade` runs student code: here if it can be confined, and else in a container."""

import sys
from collections.abc import Callable
from functools import partial
from typing import NoReturn

from dendrograder.sandbox.confinement import Unconfinable, unconfinable
from dendrograder.terminal import say
from dendrolab.errors import UserError

_INSTALL = (
    "Install Docker Desktop (https://docs.docker.com/desktop/), start it"
    if sys.platform in ("darwin", "win32")
    else "Install Podman (on Debian or Ubuntu: sudo apt install podman)"
)
_LAST_RESORT = "As a last resort, --unconfined lets student code use your files and the network."


def run_confined(
    run: Callable[..., int], *, container: bool, unconfined: bool, is_trusted: Callable[[], bool]
) -> int:
    """`run` grades the class. `is_trusted` says whether it is the kit's own example class."""
    if unconfined:
        return run(confined=False)
    why = "--container needs Docker or Podman."
    if not container:
        try:
            if sys.platform == "linux":
                return run(confined=True)
            return run(confined=True, prepare=_refuse)  # which succeeds if nothing is new
        except Unconfinable as refusal:
            why = str(refusal)
        if is_trusted():
            say("Nothing can confine code here. The kit's own example class runs unconfined.")
            return run(confined=False)

    from dendrograder.commands.container import ContainerGrader
    from dendrograder.publish.image import built_image
    from dendrograder.sandbox.engines import NoEngine, find_engine

    try:
        engine = find_engine()
    except NoEngine as faults:
        step = f"{faults}\nStart it" if str(faults) else _INSTALL
        raise UserError(f"{why}\n{step}, and run the same command again.\n{_LAST_RESORT}") from None
    if not container:
        say(why)
    say(f"Grading in {engine.name}, with no network.")
    return run(confined=True, open_grader=partial(ContainerGrader, engine, built_image(engine)))


def _refuse(_assignment: str) -> NoReturn:
    """Workers would take seconds to start and find this out."""
    raise unconfinable("that needs Linux")

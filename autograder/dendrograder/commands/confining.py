"""Where `grade` runs student code: here if it can be confined, and else in a container."""

import sys
from collections.abc import Callable
from functools import partial

from dendrograder.terminal import say
from dendrolab.errors import UserError
from dendrolab.execution.processes import Unconfinable

_INSTALL = {
    "darwin": "Install Docker Desktop (https://docs.docker.com/desktop/), start it",
    "win32": "Install Docker Desktop (https://docs.docker.com/desktop/), start it",
}
_INSTALL_ON_LINUX = "Install Podman (on Debian or Ubuntu: sudo apt install podman)"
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
            return run(confined=True)
        except Unconfinable as refusal:
            why = str(refusal)
        if is_trusted():
            say("Nothing can confine code here. The examples are the kit's own, so run unconfined.")
            return run(confined=False)

    from dendrograder.commands.container import ContainerGrader
    from dendrograder.publish.image import built_image
    from dendrograder.sandbox.engines import NoEngine, find_engine

    try:
        engine = find_engine()
    except NoEngine as faults:
        install = _INSTALL.get(sys.platform, _INSTALL_ON_LINUX)
        step = f"{faults}\nStart it" if str(faults) else install
        raise UserError(f"{why}\n{step}, and run the same command again.\n{_LAST_RESORT}") from None
    if not container:
        say(why)
    say(f"Grading in {engine.name}, with no network.")
    return run(confined=True, open_grader=partial(ContainerGrader, engine, built_image(engine)))

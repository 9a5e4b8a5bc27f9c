"""The `dendrolab` command."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name

from dendrolab.errors import reported


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("dendrolab", description="Study hierarchical clustering.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, function: str, does: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=does, description=f"{does[0].upper()}{does[1:]}.")
        sub.set_defaults(function=function)
        return sub

    does = "copy the notebooks, never over your work, and open JupyterLab"
    add = command("start", "starting:start", does).add_argument
    add("folder", nargs="?", type=Path, default=Path("dendrolab-work"), metavar="DIR")
    add("--no-lab", dest="open_lab", action="store_false", help="only copy them")

    does = "run the visible checks on a saved notebook"
    add = command("check", "checking.terminal:check_notebook", does).add_argument
    add("notebook", type=Path, metavar="NOTEBOOK")

    does = "write the player's six demos as one web page"
    add = command("demos", "player.demos:write_page", does).add_argument
    add("--out", dest="path", required=True, type=Path, metavar="FILE.html")

    does = "write problems to work by hand, which mark themselves, as one web page"
    add = command("practice", "questions.widget:write_page", does).add_argument
    add("names", nargs="*", metavar="NAME", help="lessons, topics or kinds (default: all)")
    add("--out", dest="path", required=True, type=Path, metavar="FILE.html")
    add("--add", action="append", default=[], type=Path, metavar="FILE.py", help="more kinds")

    options = vars(parser.parse_args(arguments))
    function = options.pop("function")
    return reported(lambda: resolve_name(f"dendrolab.{function}")(**options))

"""A scene as HTML that needs nothing else: for a notebook's output, or as a whole page."""

import json
from dataclasses import asdict
from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from os import PathLike
from pathlib import Path
from string import Template

from dendrolab.errors import UserError
from dendrolab.player.records import Recording, Scene
from dendrolab.player.still import still

SCRIPTS = (
    "geometry.js",
    "labels.js",
    "panels.js",
    "view.js",
    "lane.js",
    "recording.js",
    "controls.js",
)


def _read(name: str) -> str:
    return files("dendrolab.player").joinpath(name).read_text(encoding="utf-8")


@cache
def _program() -> tuple[str, str]:
    """The element's tag and its code.

    A page can define a tag only once, so the tag names the version of the code: an output saved
    by an older kit then plays beside a new one.
    """
    code = "\n".join([f"const STYLE = {json.dumps(_read('player.css'))};", *map(_read, SCRIPTS)])
    return f"dendrolab-player-{sha256(code.encode()).hexdigest()[:8]}", code


def script() -> str:
    tag, code = _program()
    return (
        f'<script>{{\nconst TAG = "{tag}";\nif (!customElements.get(TAG)) {{\n{code}}}}}</script>'
    )


def element(scene: Scene | Recording) -> str:
    tag, _ = _program()
    data = json.dumps(asdict(scene), separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    # Between single quotes, JSON's many double quotes can stay as they are.
    quoted = escape(data, quote=False).replace("'", "&#39;")
    # Without data-lm-suppress-shortcuts, JupyterLab takes the arrow keys to move between cells.
    return (
        f"<{tag} data-lm-suppress-shortcuts=\"true\" data-scene='{quoted}'>{still(scene)}</{tag}>"
    )


def write(path: str | PathLike[str], title: str, body: str) -> None:
    """Write a standalone page round `body`, which is HTML."""
    file = Path(path)
    if file.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"The page's name must end in .html, and {file} does not.")
    page = Template(_read("page.html")).substitute(title=escape(title), body=body, script=script())
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(page, encoding="utf-8")
    except OSError as error:
        raise UserError(f"Cannot write {file}: {error.strerror}.") from error

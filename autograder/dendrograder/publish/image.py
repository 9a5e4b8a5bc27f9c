"""The image for `grade --container`: this kit, with the versions of its libraries that are here."""

import os
import sys
from hashlib import sha256
from importlib import metadata
from pathlib import Path

from dendrograder.archive import as_bytes
from dendrograder.digests import digest
from dendrograder.publish.bundle import kit_entries
from dendrograder.sandbox.engines import Engine
from dendrograder.terminal import say

BASE_VARIABLE = "DENDROGRADER_BASE_IMAGE"
_TEMPLATES = Path(__file__).parent / "templates"


def built_image(engine: Engine) -> str:
    """Its name, which changes with its contents. It holds no course and no submission."""
    python = "{}.{}".format(*sys.version_info)
    base = os.environ.get(BASE_VARIABLE) or f"docker.io/library/python:{python}-slim"
    files = {
        "Dockerfile": (_TEMPLATES / "Dockerfile").read_text().replace("@BASE@", base).encode(),
        "requirements.txt": _requirements().encode(),
        **as_bytes(kit_entries()),
    }
    contents = (f"{name} {sha256(data).hexdigest()}" for name, data in sorted(files.items()))
    image = f"localhost/dendrograder:{digest(*contents)}"
    if not engine.has(image):
        say(f"Building the image {image} from {base}. This takes a few minutes, once.")
        engine.build(image, files)
    return image


def _requirements() -> str:
    """The packages that Gradescope needs. Those that are Linux's alone keep their pins."""
    lines = []
    for pin in (_TEMPLATES / "gradescope" / "requirements.txt").read_text().splitlines():
        name = pin.partition("==")[0]
        if name.startswith("#"):
            continue
        try:
            lines.append(f"{name}=={metadata.version(name)}")
        except metadata.PackageNotFoundError:
            lines.append(pin)
    return "\n".join(lines)

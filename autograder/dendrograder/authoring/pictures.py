"""Pictures that were pasted into a notebook's text."""

import re
from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import unquote

from dendrograder.digests import digest
from dendrolab.notebook.cells import Cell

# Jupyter keeps a picture beside the cell's text, and Colab inside it.
_REFERENCE = re.compile(r"data:image/[\w+]+;base64,[\w+/=]+|attachment:([^\"')>\n]{1,300})")


def with_named_pictures(cells: Iterable[Cell]) -> tuple[list[Cell], dict[str, str]]:
    """The cells, with each picture named after its contents, and the data URL for each name.

    Two answers then have the same text only if they have the same pictures.
    """
    names: dict[str, str] = {}

    def named(cell: Cell) -> Cell:
        attached = dict(cell.attachments)

        def name(found: re.Match[str]) -> str:
            file = (found[1] or "").rstrip()
            url = attached.get(file) or attached.get(unquote(file)) if file else found[0]
            if url and url not in names:
                names[url] = f"attachment:{digest(url)}"
            return names[url] if url else found[0]

        return replace(cell, source=_REFERENCE.sub(name, cell.source))

    renamed = [cell if cell.kind == "code" else named(cell) for cell in cells]
    return renamed, {name: url for url, name in names.items()}

"""A handout as one notebook, whose first cell holds everything else."""

import base64
import json
import re
from collections.abc import Collection, Mapping
from importlib.metadata import requires
from pathlib import Path
from string import Template

from dendrograder.archive import as_bytes, zipped
from dendrolab.errors import UserError
from dendrolab.notebook import setup_cell
from dendrolab.notebook.cells import read_cells
from dendrolab.notebook.libraries import PERMITTED, imported

CELL_ID = "dendrolab-set-up"
MAX_PACKED_MB = 3  # so that the cell stays within what the grader reads of an exported script
_TEMPLATE = Path(__file__).parent / "templates" / "setup_cell.txt"
_ALWAYS_NEEDED = ("numpy", "scipy", "matplotlib")  # by dendrolab itself
# Folded in JupyterLab and VS Code, and shown as its title in Colab.
_METADATA = {"cellView": "form", "editable": False, "jupyter": {"source_hidden": True}}


def one_file(name: str, entries: Mapping[str, bytes | Path]) -> bytes:
    """`entries` are those of the zip handout."""
    files = as_bytes(entries)
    notebook = files.pop(f"{name}.ipynb")
    # The kit looks for checks here too, so none need lie beside the notebook.
    files[f"dendrolab/assignments/{name}/{name}.checks"] = files.pop(f"{name}.checks")
    packed = zipped(files)
    if len(packed) > MAX_PACKED_MB * 2**20:
        raise UserError(
            f"The data of {name} is too large for one notebook: the limit is {MAX_PACKED_MB} MB. "
            "Make the handout as a .zip."
        )
    used = imported("\n".join(cell.source for cell in read_cells(notebook, name)))
    source = Template(_TEMPLATE.read_text(encoding="utf-8")).substitute(
        begin=setup_cell.BEGIN,
        end=setup_cell.END,
        packed=base64.b64encode(packed).decode(),
        requirements=json.dumps(requirements({*_ALWAYS_NEEDED, *used})),
    )
    cell = {
        "cell_type": "code",
        "execution_count": None,
        "id": CELL_ID,
        "metadata": _METADATA,
        "outputs": [],
        "source": source.strip().splitlines(keepends=True),
    }
    document = json.loads(notebook)
    if document["nbformat_minor"] < 5:  # which forbids ids
        del cell["id"]
    document["cells"].insert(0, cell)
    return f"{json.dumps(document, indent=1, ensure_ascii=False)}\n".encode()


def requirements(modules: Collection[str]) -> dict[str, str]:
    """What pip should be asked for, for each of these that is a permitted library."""
    ours = {re.split(r"[^\w-]", text)[0]: text for text in requires("dendrolab") or ()}
    return {
        module: ours[module.replace("sklearn", "scikit-learn")]
        for module in PERMITTED
        if module in modules
    }

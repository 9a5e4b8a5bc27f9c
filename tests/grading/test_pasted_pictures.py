import json

import pytest

from dendrograder.authoring.catalog import declared_items
from dendrograder.authoring.pictures import with_named_pictures
from dendrolab.notebook.cells import read_cells


def cell(source, data="UE5H\n", **fields):
    attachments = {"my tree.png": {"image/png": data}}
    return {"cell_type": "markdown", "source": source, "attachments": attachments, **fields}


def named(*cells):
    return with_named_pictures(read_cells(json.dumps({"cells": cells}).encode(), "a.ipynb"))


@pytest.mark.parametrize(
    "source",
    [
        "![x](attachment:my tree.png)",
        "![x](attachment:my%20tree.png)",
        '![x](attachment:my%20tree.png "title")',
        '<img src="attachment:my tree.png" width=300>',
        "![x](data:image/png;base64,UE5H)",
    ],
)
def test_a_picture_is_found_however_it_was_pasted(source):
    (only,), pictures = named(cell(source))
    assert [url for name, url in pictures.items() if name in only.source] == [
        "data:image/png;base64,UE5H"
    ]


def test_the_same_words_with_another_picture_are_another_text():
    source = "![](attachment:my%20tree.png)"
    cells, _ = named(cell(source), cell(source), cell(source, "R0lG"))
    assert cells[0].source == cells[1].source != cells[2].source


@pytest.mark.parametrize("attachments", [None, [], {"a": 1}, {"a": {"text/html": "<b>"}}])
def test_odd_attachments_are_no_pictures(attachments):
    (only,), pictures = named(cell("![](attachment:a)", attachments=attachments))
    assert (only.source, pictures) == ("![](attachment:a)", {})


def test_a_model_answer_keeps_its_picture(tmp_path):
    meta = {"nbgrader": {"grade": True, "solution": True, "grade_id": "essay", "points": 2}}
    source = "### BEGIN SOLUTION\n![](attachment:my%20tree.png)\n### END SOLUTION"
    (tmp_path / "a.ipynb").write_text(json.dumps({"cells": [cell(source, metadata=meta)]}))
    (item,) = declared_items(tmp_path / "a.ipynb")
    ((name, url),) = item.attachments
    assert (item.model_answer, url) == (f"![]({name})", "data:image/png;base64,UE5H")

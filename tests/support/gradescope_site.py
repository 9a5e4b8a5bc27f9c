"""A folder laid out as Gradescope lays out /autograder."""

import json
import shutil

DUE = "2027-02-01T23:59:00.000000-08:00"


def submit(top, files, at="2027-02-01T12:00:00.000000-08:00", own_due=DUE):
    """`files` maps a name to a notebook or to bytes."""
    for folder in ("submission", "results"):
        shutil.rmtree(top / folder, ignore_errors=True)
        (top / folder).mkdir()
    for name, content in files.items():
        data = content if isinstance(content, bytes) else content.text().encode()
        (top / "submission" / name).write_bytes(data)
    user = {"name": "Mira Q", "email": "m@example.edu", "assignment": {"due_date": own_due}}
    metadata = {"created_at": at, "assignment": {"due_date": DUE}, "users": [user]}
    (top / "submission_metadata.json").write_text(json.dumps(metadata))


def results(top):
    """results.json, checked against Gradescope's format."""

    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    text = (top / "results" / "results.json").read_text(encoding="utf-8")
    document = json.loads(text, parse_constant=refuse)
    assert isinstance(document["score"], int | float)
    for row in document["tests"]:
        assert "status" in row or 0 <= row["score"] <= row["max_score"]
        assert isinstance(row.get("score", 0), int | float)
        assert len(row["output"]) < 100_000
    return document


def visible(document):
    """All that a student can see before the due date."""
    rows = [row for row in document["tests"] if row["visibility"] == "visible"]
    return "\n".join([document["output"], *(f"{row['name']}\n{row['output']}" for row in rows)])

import os
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dendrograder.classroom.journal import Journal, JournalEdit
from dendrolab.errors import UserError

NOTE = ("comment", "ada", "one", "essay")


def enter(journal, text, subject=NOTE):
    return journal.save([JournalEdit(subject, text, journal.versions(subject))])[0].save


def files(root):
    return sorted(root.glob("marking/*/*"), key=lambda path: "two" in path.read_text())


@settings(derandomize=True, deadline=None, max_examples=25, database=None)
@given(st.lists(st.tuples(st.integers(0, 2), st.booleans()), max_size=8))
def test_a_value_goes_only_when_someone_who_saw_it_replaces_it(tmp_path_factory, steps):
    root = tmp_path_factory.mktemp("journal")
    journals, standing = [Journal(root, name) for name in "abc"], set()
    for number, (who, looks) in enumerate(steps):
        if looks:
            journals[who].reload()
        standing = standing - set(journals[who].values(NOTE)) | {str(number)}
        enter(journals[who], str(number))
    assert set(Journal(root, "reader").values(NOTE)) == standing


def test_a_save_is_synced_before_it_returns(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    enter(Journal(tmp_path, "ada"), "one")
    assert files(tmp_path)[0].stat().st_ino in synced


def test_half_a_save_is_left_out_until_the_rest_arrives(tmp_path):
    journal = Journal(tmp_path, "ada")
    enter(journal, "one")
    journal.save(
        [JournalEdit(NOTE, "two", journal.versions(NOTE)), JournalEdit(("flag", "f"), "fine")]
    )
    path = files(tmp_path)[-1]
    whole = path.read_bytes()
    path.write_bytes(whole[:-9])
    other = Journal(tmp_path, "bo")
    assert (other.values(NOTE), other.damaged) == (["one"], [path])
    path.write_bytes(whole)
    other.reload()
    assert (other.values(NOTE), other.damaged) == (["two"], [])


def test_an_older_copy_of_the_folder_changes_nothing(tmp_path):
    out, copy = tmp_path / "out", tmp_path / "copy"
    journal = Journal(out, "../a:da")
    enter(journal, "one")
    shutil.copytree(out, copy)
    enter(journal, "two")
    shutil.copytree(copy, out, dirs_exist_ok=True)
    shutil.copytree(copy, out / "marking" / "sent back")
    assert Journal(out, "bo").values(NOTE) == ["two"]


def test_undo_goes_back_a_step_at_a_time_and_restores_a_conflict(tmp_path):
    ada, bo = Journal(tmp_path, "ada"), Journal(tmp_path, "bo")
    first, _ = enter(ada, "one"), enter(bo, "two")
    ada.reload()
    settled = enter(ada, "three")
    with pytest.raises(UserError, match="ada has changed this since"):
        ada.undo(first)
    ada.undo(settled)
    assert sorted(ada.values(NOTE)) == ["one", "two"]
    ada.undo(first)
    assert ada.values(NOTE) == ["two"]

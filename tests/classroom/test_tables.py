import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dendrograder.classroom.tables import read_table, to_number
from dendrolab.errors import UserError

COLUMNS = ["student", "mark"]


def table(folder, data):
    (folder / "t.csv").write_bytes(data)
    return read_table(folder / "t.csv", COLUMNS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_saved_table_is_read_and_written_back(tmp_path, encoding, separator, end):
    text = 'Marks\n\n"Mark "|Student|Note\n"1,5"| José Müller|"Sehr ""schön"""\n||\n|Zoë'
    text = text.replace("|", separator).replace("\n", end)
    found = table(tmp_path, text.encode(encoding))
    assert [(r.number, r["student"], to_number(r["mark"]), r["note"]) for r in found.rows] == [
        (4, "José Müller", 1.5, 'Sehr "schön"'),
        (6, "Zoë", None, ""),
    ]
    expected = text.replace("1,5", "2") + separator + "new"
    assert found.edited({(4, 0): "2", (6, 2): "new"}) == expected.encode(encoding)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "is empty"),
        (b"student,score\n", "no header row with the columns student, mark"),
        (b"student,mark,Mark\n", "two columns called mark"),
        (b"student,mark\nana,1,5\n", "row 2 has more cells"),
        (b'student,mark\nana,"1\nbo,2\n', "row 2 has a stray or unclosed quote"),
        (b"PK\x03\x04\x14\0\0\0\x08\0" + bytes(range(256)), "save it as CSV"),
    ],
)
def test_a_refusal_names_the_cause(tmp_path, data, words):
    with pytest.raises(UserError, match=words):
        table(tmp_path, data)


@pytest.mark.parametrize("text", ["", "nan", "inf", "1e999", "1_0", "1.2.3", "2 points", "50%"])
def test_no_number(text):
    assert to_number(text) is None


CELL = st.text('a1 ,;"\n', max_size=5)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(CELL, CELL), min_size=1, max_size=4), CELL, st.sampled_from(",;\t"))
def test_an_edit_changes_one_cell(tmp_path_factory, rows, new, separator):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator).writerows([COLUMNS, *rows])
    edited = table(tmp_path_factory.getbasetemp(), buffer.getvalue().encode()).edited({(2, 1): new})
    result = csv.reader(io.StringIO(edited.decode(), newline=""), delimiter=separator)
    assert list(map(tuple, result))[1:] == [(rows[0][0], new), *rows[1:]]

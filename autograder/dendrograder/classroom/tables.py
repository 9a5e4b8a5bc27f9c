"""The one reader of tables that people saved from Excel, LibreOffice or a learning platform.

    table = read_table(path, ["student", "exercise", "mark"])
    for row in table.rows:
        row.number               # as a spreadsheet numbers it, for messages
        row["mark"]              # "" if the cell or the column is absent
        to_number(row["mark"])   # 1.5 from "1.5" or "1,5"; None if it is no number
    table.edited({(row.number, table.column("mark")): "2"})   # the file, with only that changed

Any encoding, separator and line end is read. The header is the first row that holds all the named
columns, in any order and letter case. Rows above it and empty rows are left out. Cells are
stripped, with accents composed. Whatever cannot be read is a UserError that names the file and row.
"""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from dendrolab.errors import UserError

MAX_TABLE_BYTES = 50 * 2**20
MAX_TITLE_ROWS = 50
SEPARATORS = ",;\t|"


@dataclass(frozen=True)
class Row:
    number: int
    cells: tuple[str, ...]  # as many as the header has
    columns: Mapping[str, int]

    def __getitem__(self, name: str) -> str:
        index = self.columns.get(_fold(name))
        return "" if index is None else self.cells[index]


@dataclass(frozen=True)
class CsvTable:
    header: tuple[str, ...]
    rows: tuple[Row, ...]
    separator: str
    encoding: str
    records: tuple[str, ...]  # the text of every row exactly as it was saved

    def column(self, name: str) -> int | None:
        return _columns(self.header).get(_fold(name))

    def edited(
        self, changes: Mapping[tuple[int, int], str], dropped: Collection[int] = ()
    ) -> bytes:
        """The file with new text at each (row number, column), and every other byte as it was.

        The columns in `dropped` are left out.
        """
        records = list(self.records)
        for (number, column), text in changes.items():
            records[number - 1] = _replace(records[number - 1], column, text, self.separator)
        for at, record in enumerate(records) if dropped else ():
            fields, end = _fields(record, self.separator)
            kept = (cell for column, cell in enumerate(fields) if column not in dropped)
            records[at] = self.separator.join(kept) + end
        return "".join(records).encode(self.encoding)


def read_table(path: Path, columns: Collection[str]) -> CsvTable:
    wanted = {_fold(name) for name in columns}
    table = find_table(
        path, lambda cells: wanted <= set(map(_fold, cells)), f"the columns {', '.join(columns)}"
    )
    for name in columns:
        if list(map(_fold, table.header)).count(_fold(name)) > 1:
            raise UserError(f"{path} has two columns called {name}. Rename or delete one.")
    return table


def find_table(path: Path, is_header: Callable[[Sequence[str]], bool], expected: str) -> CsvTable:
    """Like `read_table`, for a header whose names are not known in advance."""
    text, encoding = _decode(path)
    found = [
        (number, -len(cells), separator)
        for separator in SEPARATORS
        for number, cells, _ in islice(_records(path, text, separator, False), MAX_TITLE_ROWS)
        if is_header(cells)
    ]
    if not found:
        raise UserError(f"{path} has no header row with {expected}.")
    start, _, separator = min(found)
    records = list(_records(path, text, separator, True))
    header = records[start - 1][1]
    columns = _columns(header)
    rows = []
    for number, cells, _ in records[start:]:
        if any(cells[len(header) :]):
            raise UserError(
                f"{path}, row {number} has more cells than the header. "
                f"Put quotes round any value that holds {separator!r}."
            )
        if any(cells):
            rows.append(Row(number, (cells + ("",) * len(header))[: len(header)], columns))
    return CsvTable(header, tuple(rows), separator, encoding, tuple(raw for _, _, raw in records))


def to_number(text: str) -> float | None:
    """A mark, with a decimal point or comma. Marks are small, so neither separates thousands."""
    text = unicodedata.normalize("NFKC", text).strip().replace(",", ".").replace("−", "-")
    return (
        float(text)
        if re.fullmatch(r"[+-]?(\d{1,20}(\.\d*)?|\.\d+)([eE][+-]?\d\d?)?", text)
        else None
    )


def tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", cell).strip()


def _decode(path: Path) -> tuple[str, str]:
    import chardet

    try:
        with path.open("rb") as file:
            data = file.read(MAX_TABLE_BYTES + 1)
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > MAX_TABLE_BYTES:
        raise UserError(f"{path} is too large: the limit is {MAX_TABLE_BYTES // 2**20} MB.")
    if not data.strip():
        raise UserError(f"{path} is empty.")
    # In mostly ASCII text, DOS code pages would tie with Excel's own Windows-1252, and win.
    era = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC
    found = chardet.detect(data, encoding_era=era, max_bytes=len(data), prefer_superset=True)
    encoding = found["encoding"]
    if encoding is None:
        raise UserError(f"{path} is not a text table. If it is a workbook, save it as CSV UTF-8.")
    # These two codecs would write the machine's byte order back, not the file's.
    if encoding.lower() in ("utf-16", "utf-32"):
        encoding += "-le" if data.startswith(codecs.BOM_LE) else "-be"
    try:
        return data.decode(encoding), encoding
    except UnicodeError:
        raise UserError(f"{path} is not valid {encoding} text. Save it as CSV UTF-8.") from None


def _records(
    path: Path, text: str, separator: str, strict: bool
) -> Iterator[tuple[int, tuple[str, ...], str]]:
    """Each row's number, cells and saved text."""
    lines = io.StringIO(text, newline="").readlines()
    csv.field_size_limit(MAX_TABLE_BYTES)
    clean = (line.lstrip("\ufeff").replace("\0", "") for line in lines)
    reader = csv.reader(clean, delimiter=separator, skipinitialspace=True, strict=strict)
    number = start = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, tuple(map(tidy, cells)), "".join(lines[start : reader.line_num])
            start = reader.line_num
    except csv.Error:
        raise UserError(f"{path}, row {number + 1} has a stray or unclosed quote.") from None


def _fields(record: str, separator: str) -> tuple[list[str], str]:
    """The cells exactly as they were saved, and the line end."""
    body = record.rstrip("\r\n")
    mark = re.escape(separator)
    fields = re.findall(rf'( *"(?:[^"]|"")*"|[^{mark}]*){mark}', body + separator)
    return fields, record[len(body) :]


def _replace(record: str, column: int, text: str, separator: str) -> str:
    fields, end = _fields(record, separator)
    fields += [""] * (column + 1 - len(fields))
    if fields[column].startswith('"') or set(text) & {separator, '"', "\r", "\n"}:
        text = '"' + text.replace('"', '""') + '"'
    fields[column] = text
    return separator.join(fields) + end


def _columns(header: Sequence[str]) -> dict[str, int]:
    return {_fold(name): index for index, name in reversed(list(enumerate(header)))}


def _fold(name: str) -> str:
    return " ".join(name.casefold().split())

"""Read a file on disk or inside zips, with bounded memory and without extracting anything."""

import bz2
import io
import os
import struct
import zipfile
import zlib
from dataclasses import dataclass
from functools import lru_cache
from typing import BinaryIO, NamedTuple

from dendrograder.intake import limits
from dendrolab.errors import UserError

_CHUNK = 2**16
_LOCAL_HEADER = struct.Struct("<26xHH")  # ends with the lengths of the name and the extra field


class ZipMember(NamedTuple):
    """Where one entry lies in a zip, so that the zip's index is not read again for each student."""

    offset: int
    method: int
    packed: int
    size: int
    crc: int


@dataclass(frozen=True)
class Place:
    """Where a file's bytes are: on disk at `path`, or in that zip, perhaps within further zips."""

    path: str
    size: int
    members: tuple[ZipMember, ...] = ()  # from the outermost zip inwards

    @property
    def outer(self) -> "Place":
        """The zip that holds this entry."""
        members = self.members[:-1]
        return Place(self.path, members[-1].size if members else 0, members)


class Unreadable(UserError):
    """The message completes a sentence that starts with the file's name."""


def read(place: Place, count: int) -> bytes:
    """Up to `count` bytes from the start."""
    try:
        if not place.members:
            with open_place(place) as file:
                return file.read(count)
        with open_place(place.outer) as file:
            return _unpack(file, place.members[-1], count)
    except OSError as error:
        raise Unreadable(f"cannot be read ({error.strerror or error})") from None
    except (zlib.error, struct.error, EOFError, ValueError, OverflowError):
        raise Unreadable("is damaged inside its zip") from None


def read_whole(place: Place, name: str) -> bytes:
    try:
        return read(place, place.size)
    except Unreadable as error:
        raise UserError(f"{name} {error}.") from None


def read_start(place: Place | None, count: int) -> str:
    """The first few bytes as text, or nothing if they cannot be read."""
    try:
        return read(place, count).decode("utf-8-sig", "replace") if place else ""
    except Unreadable:
        return ""


def list_zip(place: Place) -> list[zipfile.ZipInfo]:
    size = place.size
    if len(place.members) >= limits.MAX_ZIP_DEPTH:
        raise Unreadable(f"is nested too deeply: the limit is {limits.MAX_ZIP_DEPTH} zips")
    if place.members and size > limits.MAX_INNER_ZIP_BYTES:
        limit = limits.MAX_INNER_ZIP_BYTES // limits.MB
        raise Unreadable(f"is too large: the limit for a zip within a zip is {limit} MB")
    try:
        with open_place(place) as file, zipfile.ZipFile(_IndexReader(file)) as archive:
            entries = archive.infolist()
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError, OverflowError):
        raise Unreadable("is a damaged or cut-off zip") from None
    if len(entries) > limits.MAX_ZIP_ENTRIES:
        raise _too_many_entries()
    # A huge entry is never read, so it costs the rest of the class nothing.
    total = sum(e.file_size for e in entries if e.file_size <= limits.MAX_INNER_ZIP_BYTES)
    overlapping = sum(entry.compress_size for entry in entries) > size
    if overlapping or total > max(limits.MAX_UNPACKED_BYTES, limits.MAX_UNPACKED_RATIO * size):
        raise Unreadable("is too large when unpacked: it looks like a zip bomb")
    return entries


def _too_many_entries() -> Unreadable:
    return Unreadable(f"has too many entries: the limit is {limits.MAX_ZIP_ENTRIES:,}")


class _IndexReader:
    """`zipfile` takes the whole index in one read, so an oversized one is stopped there."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self.seek, self.tell = file, file.seek, file.tell

    def read(self, count: int = -1, /) -> bytes:
        if count > limits.MAX_ZIP_INDEX_BYTES:
            raise _too_many_entries()
        return self._file.read(count)


def open_place(place: Place) -> BinaryIO:
    if place.members:
        return io.BytesIO(_unpacked(place))
    # In case a link or a pipe has taken the file's place since it was listed.
    guards = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
    return open(place.path, "rb", opener=lambda path, flags: os.open(path, flags | guards))


@lru_cache(maxsize=limits.MAX_ZIP_DEPTH - 1)
def _unpacked(place: Place) -> bytes:
    return read(place, place.size)


def _unpack(file: BinaryIO, member: ZipMember, count: int) -> bytes:
    count = min(count, member.size)
    file.seek(member.offset)
    file.seek(sum(_LOCAL_HEADER.unpack(file.read(_LOCAL_HEADER.size))), os.SEEK_CUR)
    if member.method == zipfile.ZIP_STORED:
        data = file.read(count)
    elif member.method in (zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2):
        deflated = member.method == zipfile.ZIP_DEFLATED
        unpacker = zlib.decompressobj(-zlib.MAX_WBITS) if deflated else bz2.BZ2Decompressor()
        out = io.BytesIO()
        for done in range(0, member.packed, _CHUNK):
            if out.tell() >= count:
                break
            chunk = file.read(min(_CHUNK, member.packed - done))
            out.write(unpacker.decompress(chunk, count - out.tell()))
        data = out.getvalue()
    else:
        raise Unreadable("is compressed in an unusual way. Make an ordinary zip")
    if count == member.size and zlib.crc32(data) != member.crc:
        raise Unreadable("is damaged inside its zip")
    return data

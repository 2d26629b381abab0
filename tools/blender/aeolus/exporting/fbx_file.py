"""Reads and writes the records of a binary FBX 7.4 file. Values stay packed, so meshes pass through untouched."""

import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .matrices import Array

_START = 27
_HEAD = struct.Struct("<IIIB")
_END_OF_LIST = bytes(_HEAD.size)
_SIZES = {b"B": 1, b"C": 1, b"Z": 1, b"Y": 2, b"I": 4, b"F": 4, b"D": 8, b"L": 8}
_ARRAY_TYPES = {b"i": "<i4", b"l": "<i8", b"f": "<f4"}


@dataclass(slots=True)
class Record:
    name: bytes
    values: Sequence[bytes] = ()
    children: list["Record"] = field(default_factory=list)

    def child(self, name: bytes) -> "Record":
        return next(child for child in self.children if child.name == name)


def text(value: str) -> bytes:
    encoded = value.encode()
    return b"S" + struct.pack("<I", len(encoded)) + encoded


def text_of(value: bytes) -> str:
    return value[5:].decode()


def integer(value: int) -> bytes:
    return b"I" + struct.pack("<i", value)


def long(value: int) -> bytes:
    return b"L" + struct.pack("<q", value)


def double(value: float) -> bytes:
    return b"D" + struct.pack("<d", value)


def array(code: bytes, values: Array) -> bytes:
    packed = zlib.compress(values.astype(_ARRAY_TYPES[code]).tobytes(), 1)
    return code + struct.pack("<III", len(values), 1, len(packed)) + packed


def _value_size(data: bytes, at: int) -> int:
    code = data[at : at + 1]
    if code in _SIZES:
        return 1 + _SIZES[code]
    head = 5 if code in b"SR" else 13
    return head + int.from_bytes(data[at + head - 4 : at + head], "little")


def _read_list(data: bytes, at: int, limit: int) -> tuple[list[Record], int]:
    records = []
    while at < limit:
        end, count, _, name_size = _HEAD.unpack_from(data, at)
        at += _HEAD.size + name_size
        if not end:
            break
        name, values = data[at - name_size : at], []
        for _ in range(count):
            values.append(data[at : at + _value_size(data, at)])
            at += len(values[-1])
        records.append(Record(name, values, _read_list(data, at, end)[0]))
        at = end
    return records, at


def _write_list(out: bytearray, records: list[Record]) -> None:
    for record in records:
        start, values = len(out), b"".join(record.values)
        out += _END_OF_LIST + record.name + values
        if record.children or not values:
            _write_list(out, record.children)
        _HEAD.pack_into(out, start, len(out), len(record.values), len(values), len(record.name))
    out += _END_OF_LIST


class File:
    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        records, end = _read_list(data, _START, len(data))
        self.root = Record(b"", (), records)
        self._head, self._mark, self._tail = data[:_START], data[end : end + 20], data[-140:]

    def save(self, path: Path) -> None:
        out = bytearray(self._head)
        _write_list(out, self.root.children)
        out += self._mark
        path.write_bytes(out + bytes(16 - len(out) % 16) + self._tail)

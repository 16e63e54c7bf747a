"""Bounds what asn1crypto is given: its time grows with the square of a tag's or an OID's length."""

from itertools import count
from typing import Any, NamedTuple

from zecc.errors import InvalidKeyFile

INTEGER, BIT_STRING, OCTET_STRING, OID, SEQUENCE, EXPLICIT_0 = 0x02, 0x03, 0x04, 0x06, 0x30, 0xA0

MAX_ELEMENTS, MAX_DEPTH = 512, 16
MAX_BYTES = {OID: 256, INTEGER: 4096}

_CONSTRUCTED, _LONG_TAG, _INDEFINITE = 0x20, 0x1F, 0x80


class Outline(NamedTuple):
    """An element's place: its contents go from `start`, and it ends at `end`."""

    tag: int
    start: int
    end: int
    children: list[Any]

    @property
    def tags(self) -> list[int]:
        return [child.tag for child in self.children]


def outline(data: bytes, start: int = 0) -> Outline:
    """Walk the element at `start`, in BER or DER. What follows it does not count."""
    elements = count(1)

    def walk(at: int, limit: int, depth: int) -> Outline:
        if next(elements) > MAX_ELEMENTS or depth > MAX_DEPTH:
            raise InvalidKeyFile("its DER has too many parts for a key")
        overrun = "the file is cut short" if limit == len(data) else "its DER has a wrong length"
        if at + 2 > limit:
            raise InvalidKeyFile(overrun)
        tag, length, at = data[at], data[at + 1], at + 2
        indefinite = length == _INDEFINITE
        if tag & _LONG_TAG == _LONG_TAG or (indefinite and not tag & _CONSTRUCTED):
            raise InvalidKeyFile("its DER has a tag that no key has")
        if length > _INDEFINITE:
            size = length - _INDEFINITE
            length, at = int.from_bytes(data[at : at + size], "big"), at + size
        end = limit if indefinite else at + length
        if end > limit:
            raise InvalidKeyFile(overrun)
        if length > MAX_BYTES.get(tag, length):
            raise InvalidKeyFile("its DER has an OID or an integer that is too long for a key")
        contents, children = at, []
        while tag & _CONSTRUCTED and (indefinite or at < end):
            children.append(walk(at, end, depth + 1))
            at = children[-1].end
            if indefinite and children[-1].tag == 0:
                return Outline(tag, contents, at, children[:-1])
        return Outline(tag, contents, end, children)

    return walk(start, len(data), 1)


def load(spec: Any, data: bytes) -> Any:
    """Parse the first element as an asn1crypto type."""
    return spec.load(data[: outline(data).end])

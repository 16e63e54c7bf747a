"""Bounds what asn1crypto is given: its time grows with the square of a tag's or an OID's length."""

import re
from itertools import count
from typing import Any, NamedTuple

from zecc.errors import InvalidKeyFile

INTEGER, BIT_STRING, OCTET_STRING, OID, SEQUENCE, EXPLICIT_0 = 0x02, 0x03, 0x04, 0x06, 0x30, 0xA0

MAX_ELEMENTS, MAX_DEPTH = 512, 16
MAX_BYTES = {OID: 256, INTEGER: 4096}

_CONSTRUCTED, _INDEFINITE = 0x20, 0x80
# A tag, of which the long form has at most four more bytes, and the first byte of a length.
_LONG_TAGS = rb"\x1f\x3f\x5f\x7f\x9f\xbf\xdf\xff"
_HEADER = re.compile(rb"(?s)(?:[^%s]|.[\x80-\xff]{0,3}[\0-\x7f])(.)" % _LONG_TAGS)


class Outline(NamedTuple):
    """An element's place: its contents go from `start`, and it ends at `end`."""

    tag: int
    start: int
    end: int
    children: list[Any]

    @property
    def tags(self) -> list[int]:
        return [child.tag for child in self.children]


def outline(data: bytes, start: int = 0, *, whole: bool = True) -> Outline:
    """Walk the element at `start`, in BER or DER. What follows it does not count.

    `whole` says that the data has come out of something that is not cut short.
    """
    elements = count(1)

    def walk(at: int, limit: int, depth: int) -> Outline:
        if next(elements) > MAX_ELEMENTS or depth > MAX_DEPTH:
            raise InvalidKeyFile("its DER has too many parts for a key")
        overrun = "its DER has a wrong length" if depth > 1 or whole else "the file is cut short"
        if at + 2 > limit:
            raise InvalidKeyFile(overrun)
        tag, header = data[at], _HEADER.match(data, at, limit)
        if not header or (header[1][0] == _INDEFINITE and not tag & _CONSTRUCTED):
            raise InvalidKeyFile("its DER has a tag that no key has")
        length, at = header[1][0], header.end()
        indefinite = length == _INDEFINITE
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

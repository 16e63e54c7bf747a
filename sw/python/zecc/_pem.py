"""Finds the DER in a key file, however an editor or a terminal has treated it."""

import base64
import binascii
import codecs
import re
from typing import NamedTuple

from zecc.errors import InvalidKeyFile

ENCRYPTED = "the key is encrypted; decrypt it first with `openssl pkey -in KEY -out PLAIN`"

_BEGIN = re.compile(r"-----BEGIN ([A-Z0-9 ]{1,40})-----")


class Block(NamedTuple):
    label: str
    der: bytes


def _text(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    return data.replace(b"\0", b"").decode("utf-8", errors="replace")  # UTF-16 with no mark


def blocks(data: bytes) -> list[Block]:
    """Return the PEM blocks, or none if this is not PEM. Text around them does not count."""
    found = []
    _, *pieces = _BEGIN.split(_text(data))
    for label, rest in zip(pieces[::2], pieces[1::2], strict=True):
        body, end, _ = rest.partition(f"-----END {label}-----")
        if not end:
            raise InvalidKeyFile(f"the file is cut short: its {label} block has no END line")
        if "Proc-Type:" in body and "ENCRYPTED" in body:
            raise InvalidKeyFile(ENCRYPTED)
        try:
            found.append(Block(label, base64.b64decode("".join(body.split()), validate=True)))
        except (binascii.Error, ValueError):
            raise InvalidKeyFile(f"the {label} block is cut short or is not base64") from None
    return found

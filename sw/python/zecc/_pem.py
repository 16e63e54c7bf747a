"""Finds the DER in a key file, however an editor or a terminal has treated it."""

import base64
import binascii
import codecs
import re
from typing import NamedTuple

from zecc.errors import InvalidKeyFile

_BEGIN = re.compile(r"-----BEGIN ([A-Z0-9 ]{1,40})-----")
_ENCRYPTION = re.compile(
    r"\s*Proc-Type:\s*4,\s*ENCRYPTED\s+DEK-Info:\s*([\w-]{1,40}),\s*((?:[0-9A-Fa-f]{2})+)\s"
)


class Block(NamedTuple):
    label: str
    der: bytes
    cipher: str = ""  # these two are from the headers of a traditional encrypted key
    iv: bytes = b""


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
        cipher, iv = "", b""
        if headers := _ENCRYPTION.match(body):
            cipher, iv, body = headers[1], bytes.fromhex(headers[2]), body[headers.end() :]
        elif "Proc-Type:" in body:
            raise InvalidKeyFile(f"the encrypted {label} block has damaged headers")
        try:
            der = base64.b64decode("".join(body.split()), validate=True)
        except (binascii.Error, ValueError):
            raise InvalidKeyFile(f"the {label} block is cut short or is not base64") from None
        found.append(Block(label, der, cipher, iv))
    return found

"""Binary values as people keep them in files: as they are, in hex, or in base64."""

import base64
import re
import string

_NOT_PRINTABLE = bytes(set(range(256)) - set(string.printable.encode()))
_HEX_SEPARATORS = str.maketrans("", "", string.whitespace + ":_")
_SHORTEST_LINE = 16


def ascii_of(data: bytes) -> str:
    """Key formats are ASCII, so this reads them from UTF-8 and UTF-16 alike."""
    return data.translate(None, _NOT_PRINTABLE).decode()


def is_text(data: bytes) -> bool:
    """Whether this is printable text. Of random strings of 28 bytes, under one in 10^9 is."""
    characters = data.lstrip(b"\xfe\xff").replace(b"\0", b"")  # UTF-16's mark and high bytes
    words = characters.decode("utf-8-sig", "surrogateescape").split()
    return 0 < len(data) <= 2 * len(characters) + 2 and "".join(words).isprintable()


def hex_digits(text: str) -> str | None:
    """Return the digits of a number in hex, which may be set out as OpenSSL prints it."""
    digits = text.lower().translate(_HEX_SEPARATORS).removeprefix("0x")
    return digits if re.fullmatch("[0-9a-f]+", digits) else None


def from_base64(text: str) -> bytes:
    """Take either alphabet, with or without padding and line breaks, or raise ValueError."""
    letters = "".join(text.split()).rstrip("=")
    return base64.b64decode(letters + "=" * (-len(letters) % 4), b"-_", validate=True)


def from_hex_or_base64(text: str) -> bytes:
    """Raise ValueError if it is neither. What can be hex is never read as base64."""
    text = text.strip().strip("\"'")
    if digits := hex_digits(text):
        return bytes.fromhex(digits)
    if any(len(line) < _SHORTEST_LINE for line in text.split()[:-1]):
        raise ValueError("words, not lines of base64")
    return from_base64(text)

"""Bare keys: a scalar or a point alone, in binary, hex or base64."""

from zecc import _text
from zecc.curves import Curve
from zecc.errors import InvalidKeyFile
from zecc.keyfile.model import StoredKey


def decode(data: bytes) -> bytes | None:
    """Return None for text that is neither hex nor base64."""
    if not _text.is_text(data):
        return data
    text = _text.ascii_of(data)
    try:
        return _text.from_hex_or_base64(text)
    except ValueError:
        if digits := _text.hex_digits(text):
            raise InvalidKeyFile(
                f"its {len(digits)} hex digits are no whole number of bytes; "
                "a bare key has all its leading zeros"
            ) from None
        return None


def _wrong_length(value: bytes, what: str, curve: Curve, lengths: object) -> InvalidKeyFile:
    return InvalidKeyFile(
        f"it holds {len(value)} bytes, but a bare {what} on {curve} has {lengths}"
    )


def read_private(value: bytes, curve: Curve, *, from_text: bool) -> StoredKey:
    length = curve.private_bytes
    if curve.form == "edwards" and len(value) == 2 * length:  # NaCl's: the seed and the public key
        return StoredKey(curve, (value[length:],), value[:length])
    # Java prints a sign byte. In binary, that could not be told from a key and a newline.
    if from_text and not curve.has_string_keys and len(value) == length + 1:
        value = value.removeprefix(b"\0")
    if len(value) != length:
        raise _wrong_length(value, "private key", curve, length)
    return StoredKey(curve, (), value)


def read_public(value: bytes, curve: Curve) -> StoredKey:
    length = curve.field_bytes
    if curve.has_string_keys:
        if len(value) != curve.private_bytes:
            raise _wrong_length(value, "public key", curve, curve.private_bytes)
    elif len(value) == 2 * length:  # x and y, without SEC 1's first byte
        value = b"\x04" + value
    elif len(value) not in (1 + length, 1 + 2 * length):
        raise _wrong_length(
            value, "point", curve, f"{1 + length}, {2 * length} or {1 + 2 * length}"
        )
    return StoredKey(curve, (value,))

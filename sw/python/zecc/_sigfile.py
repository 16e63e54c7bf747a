"""Signature files and digest files, as the command line reads them."""

import json
import re
from contextlib import suppress

from asn1crypto import algos

from zecc import _files, _text
from zecc._options import SignatureEncoding
from zecc.curves import Curve
from zecc.errors import InputError
from zecc.keyfile import der

MAX_SIGNATURE_FILE_BYTES = 64 << 10
DIGEST_BYTES = (20, 28, 32, 48, 64)  # SHA-1's, and those of SHA-2 and SHA-3

_DGST_LABEL = re.compile(r"\A[\w-]+\(.*\)= ")  # `openssl dgst -hex` writes it


def read_digest(name: str) -> bytes:
    digest = _files.read(name, 4 * max(DIGEST_BYTES))
    make = "write a binary one with `openssl dgst -sha256 -binary`"
    # ECDSA takes only as many bits as n has, so texts that start alike would share a signature.
    if _text.is_text(digest):
        raise InputError(f"this is text, not a digest; drop --digest to hash it, or {make}")
    if len(digest) not in DIGEST_BYTES:
        lengths = ", ".join(map(str, DIGEST_BYTES[:-1]))
        raise InputError(f"not a digest, which has {lengths} or {DIGEST_BYTES[-1]} bytes; {make}")
    return digest


def read_signature(name: str) -> bytes:
    """Return the bytes that a file gives in binary, hex or base64, or else the file as it is."""
    data = _files.read(name, MAX_SIGNATURE_FILE_BYTES + 1)
    if len(data) > MAX_SIGNATURE_FILE_BYTES:
        limit = MAX_SIGNATURE_FILE_BYTES >> 10
        raise InputError(f"the file is too large for a signature: over {limit} KiB")
    if _text.is_text(data):
        text = _DGST_LABEL.sub("", _text.ascii_of(data).strip())
        with suppress(ValueError, KeyError, AttributeError, RecursionError):
            is_json = text.startswith("{")  # from `zecc sign --json`
            return _text.from_hex_or_base64(json.loads(text)["signature"] if is_json else text)
    return data


def _der_length(signature: bytes) -> int:
    """The length of the two integers in DER that this starts with, or 0."""
    with suppress(ValueError):
        outline = der.outline(signature)
        if (outline.tag, outline.tags) == (der.SEQUENCE, [der.INTEGER] * 2):
            return outline.end
    return 0


def wrong_form(signature: bytes, curve: Curve, encoding: SignatureEncoding) -> str:
    """Say why a signature that has failed could not be valid for any message, if that is so."""
    is_edwards, length, der_length = curve.form == "edwards", len(signature), _der_length(signature)
    raw_length = 2 * (curve.private_bytes if is_edwards else curve.order_bytes)
    if not signature:
        return "the file is empty"
    if _text.is_text(signature):
        return "this is text, but not a signature in hex or base64"
    if is_edwards or encoding == "raw":
        if length == raw_length:
            return ""
        if der_length == length:
            way = f"the key is on {curve}" if is_edwards else "drop --format raw"
            return f"this is an ECDSA signature in DER; {way}"
        return f"it has {length} bytes, but a raw signature on {curve} has {raw_length}"
    if der_length == length:
        values = algos.DSASignature.load(signature).native
        if algos.DSASignature(values).dump() != signature or min(values.values()) < 0:
            return "this is not strict DER: an integer or a length is padded, or lacks its sign"
        return ""
    if length == raw_length:
        return "this is not DER, but it has the length of r and s alone; pass --format raw"
    if der_length:
        return "other bytes follow the signature's DER"
    return f"this is neither DER nor the {raw_length} bytes of a raw signature on {curve}"

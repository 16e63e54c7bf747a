"""Finds the keys and certificates in a file. Their contents say what they are, not their labels."""

import re
from collections.abc import Iterator
from itertools import islice

from zecc import _text
from zecc.errors import InvalidKeyFile
from zecc.keyfile import der, jwk, openssh
from zecc.keyfile.model import Item, Kind

MAX_ITEMS = 256

_BEGIN, _END = (re.compile(rf"-----{word} ([\w #.]{{1,40}})-----") for word in ("BEGIN", "END"))
_ENCRYPTION = re.compile(
    r"\s*Proc-Type:\s*4,\s*ENCRYPTED\s+DEK-Info:\s*([\w-]{1,40},\s*(?:[0-9A-Fa-f]{2}){1,32})\s"
)
_PADDING = re.compile(rb"[\s\0\xff]*")
# `openssl ecparam -genkey -outform DER` writes the curve's OID, and then the key.
_CURVE_OID = re.compile(rb"\x06(\x05.{5}|\x08.{8}|\x09.{9})(?=\x30|\Z)", re.DOTALL)
# How a key or a certificate starts, and random bytes or text do not.
_SEQUENCE = rb"\x30(?:[\0-\x80]|\x81.|\x82..|\x83...)"
_KEY_START = re.compile(
    rb"%s(?:\x02\x01[\0\1\3][\x02\x04\x30]|%s(?:\x06.[\x2a\x2b\x60]|\xa0\x03\x02))"
    % (_SEQUENCE, _SEQUENCE),
    re.DOTALL,
)
_OTHER_TEXTS = {
    "---- BEGIN SSH2 PUBLIC KEY": "an SSH key in the form of RFC 4716; "
    "convert it with `ssh-keygen -i -f KEY > NEW`",
    "PuTTY-User-Key-File": "a PuTTY key; PuTTYgen exports it as an OpenSSH key",
    "-----BEGIN PGP": "OpenPGP data, which zecc does not read",
}


def _other(what: str) -> Item:
    return Item(Kind.OTHER, note=what)


def _signed_object(data: bytes, body: der.Outline, form: str) -> Item:
    if body.tags[-1:] == [der.EXPLICIT_0] and len(body.tags) == 4:
        command = f"openssl req -inform {form} -pubkey -noout -in KEY -out NEW"
        return _other(f"a certificate request; take its public key with `{command}`")
    if body.tags.count(der.SEQUENCE) == 5:
        return Item(Kind.CERTIFICATE, data)
    return _other("a revocation list or another signed object, not a key")


def _classify(data: bytes, outline: der.Outline, form: str) -> Item | None:
    match outline.tags:
        case [der.INTEGER, der.SEQUENCE, der.OCTET_STRING, *_]:
            return Item(Kind.PKCS8, data)
        case [der.INTEGER, der.OCTET_STRING, *_]:
            return Item(Kind.SEC1, data)
        # A TRUSTED CERTIFICATE's trailer may differ only in having nothing but OIDs there.
        case [der.SEQUENCE, der.OCTET_STRING] if der.SEQUENCE in outline.children[0].tags:
            return Item(Kind.ENCRYPTED_PKCS8, data)
        case [der.INTEGER, der.SEQUENCE] | [der.INTEGER, der.SEQUENCE, der.SEQUENCE]:
            return Item(Kind.PKCS12, data)
        case [der.SEQUENCE, der.BIT_STRING]:
            return Item(Kind.SPKI, data)
        case [der.SEQUENCE, der.SEQUENCE, der.BIT_STRING]:
            return _signed_object(data, outline.children[0], form)
        case [der.INTEGER, der.SEQUENCE, der.SEQUENCE, der.OCTET_STRING, *_]:
            return _other("a curve's parameters, not a key")
        case [der.INTEGER, der.INTEGER, *rest] if len(rest) >= 4:
            return Item(Kind.RSA_PRIVATE, data)
        case [der.INTEGER, der.INTEGER, *_]:
            return _other("a signature, an RSA public key or a group's parameters, not an EC key")
        case [der.OID, der.EXPLICIT_0]:
            command = f"openssl pkcs7 -inform {form} -print_certs -in KEY -out NEW"
            return _other(f"PKCS#7; take its certificates with `{command}`")
    return None


def der_items(data: bytes, form: str = "DER") -> Iterator[tuple[Item, int]]:
    """Yield the objects that follow each other from the start, each with where it ends."""
    at = 0
    if oid := _CURVE_OID.match(data):
        yield _other("a curve's parameters, not a key"), (at := oid.end())
    while data[at : at + 1] == bytes([der.SEQUENCE]):
        try:
            outline = der.outline(data, at, whole=False)
        except InvalidKeyFile:
            if _KEY_START.match(data, at):
                raise
            return
        item = _classify(data[at : outline.end], outline, form)
        if not item and at == 0 and outline.end < len(data):
            return  # text or a bare key, which happens to start as DER does
        yield item or _other("DER, but neither a key nor a certificate"), outline.end
        padding = _PADDING.match(data, outline.end)
        at = padding.end() if padding else outline.end


def _block_items(label: str, body: str) -> Iterator[Item]:
    headers = _ENCRYPTION.match(body)
    if "Proc-Type:" in body and not headers:
        raise InvalidKeyFile(f"the encrypted {label} block lacks a valid DEK-Info header")
    lines = body[headers.end() if headers else 0 :].splitlines()
    try:
        data = _text.from_base64("".join(line for line in lines if ":" not in line))
    except ValueError:
        data = b""
    if headers:
        kind = Kind.RSA_PRIVATE if label.startswith(("RSA", "DSA")) else Kind.ENCRYPTED_PEM
        yield Item(kind, data, headers[1])
    elif data.startswith(openssh.MAGIC):
        yield Item(Kind.OPENSSH_PRIVATE, data)
    elif found := [item for item, _ in islice(der_items(data, "PEM"), MAX_ITEMS + 1)]:
        is_rsa = label == "RSA PUBLIC KEY" and found[0].kind is Kind.OTHER
        yield from [Item(Kind.RSA_PUBLIC, data)] if is_rsa else found
    elif label.endswith(("KEY", "CERTIFICATE")):  # passing over it might give another key
        raise InvalidKeyFile(f"the {label} block is not {'DER' if data else 'base64'}")
    else:
        yield _other(f"a PEM block of {label}, not a key")


def _pem_items(text: str) -> Iterator[Item]:
    # JSON and environment files write the line breaks as escapes.
    _, *pieces = _BEGIN.split(text.replace("\\n", "\n").replace("\\r", ""))
    for label, rest in zip(pieces[::2], pieces[1::2], strict=True):
        if not (end := _END.search(rest)):
            raise InvalidKeyFile(f"the file is cut short: its {label} block has no END line")
        try:
            yield from () if "PGP" in label else _block_items(label, rest[: end.start()])
        except InvalidKeyFile as error:  # it matters only to who wants that kind of key
            kind = Kind.BROKEN_PRIVATE if "PRIVATE" in label else Kind.BROKEN_PUBLIC
            yield Item(kind, note=str(error))


def _all_items(data: bytes) -> Iterator[Item]:
    end = 0
    for item, end in der_items(data):  # noqa: B007 (the last end is where the text starts)
        yield item
    text = _text.ascii_of(data[end:])
    yield from _pem_items(text)
    yield from openssh.public_items(text)
    yield from jwk.items(text)
    yield from (_other(what) for mark, what in _OTHER_TEXTS.items() if mark in text)


def items(data: bytes) -> list[Item]:
    """Return each distinct item. Text and padding around them do not count."""
    found = list(islice(_all_items(data), MAX_ITEMS + 1))
    if not found and _text.is_text(data):  # DER with no armour, as Java and WebCrypto print it?
        try:
            decoded = _text.from_hex_or_base64(_text.ascii_of(data))
        except ValueError:
            decoded = b""
        found = [item for item, _ in islice(der_items(decoded), MAX_ITEMS + 1)]
    if len(found) > MAX_ITEMS:
        raise InvalidKeyFile(f"the file holds too many keys and certificates: over {MAX_ITEMS}")
    return list(dict.fromkeys(found))

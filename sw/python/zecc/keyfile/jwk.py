"""JSON Web Keys and key sets: RFC 7517, RFC 7518, RFC 8037 and RFC 8812."""

import json
from collections.abc import Collection, Iterator

from zecc import _text
from zecc.curves import Curve
from zecc.errors import InvalidKeyFile
from zecc.keyfile.model import ForeignKey, Item, Kind, StoredKey, curve_named

_MEMBERS = ("kty", "crv", "x", "y", "d", "n", "k")  # those that tell one key from another
_OLD_NAMES = {"P-256K": "secp256k1"}


def items(text: str) -> Iterator[Item]:
    if not text.lstrip().startswith(("{", "[")) or '"kty"' not in text:
        return
    try:
        document = json.loads(text, parse_int=str)
    except (ValueError, RecursionError):
        raise InvalidKeyFile("the JWK is not valid JSON") from None
    keys = document.get("keys", [document]) if isinstance(document, dict) else document
    for key in keys if isinstance(keys, list) else ():
        if not isinstance(key, dict) or "kty" not in key:
            raise InvalidKeyFile("this JSON is neither a JWK nor a set of them")
        members = {name: key[name] for name in _MEMBERS if isinstance(key.get(name), str)}
        kind = Kind.JWK_PRIVATE if "d" in key or "k" in key else Kind.JWK_PUBLIC
        yield Item(kind, json.dumps(members).encode())


def read(data: bytes, defined: Collection[Curve]) -> StoredKey:
    key = json.loads(data)

    def member(name: str) -> bytes:
        try:
            return _text.from_base64(key[name])
        except (KeyError, ValueError):
            raise InvalidKeyFile(f'the JWK has no "{name}" in base64url') from None

    if key["kty"] not in ("EC", "OKP"):
        raise ForeignKey(key["kty"])
    if "crv" not in key:
        raise InvalidKeyFile('the JWK has no "crv" to say which curve it is on')
    name = _OLD_NAMES.get(key["crv"], key["crv"])
    curve = next((own for own in defined if own.name == name), None) or curve_named(name)
    if curve.has_string_keys != (key["kty"] == "OKP"):
        raise InvalidKeyFile(f'a JWK on {curve} cannot have "kty": "{key["kty"]}"')
    scalar = member("d") if "d" in key else b""
    if scalar and "x" not in key:
        return StoredKey(curve, (), scalar)
    if curve.has_string_keys:
        return StoredKey(curve, (member("x"),), scalar)
    # Some libraries drop leading zeros.
    x, y = (member(name).lstrip(b"\0").rjust(curve.field_bytes, b"\0") for name in "xy")
    return StoredKey(curve, (b"\x04" + x + y,), scalar)

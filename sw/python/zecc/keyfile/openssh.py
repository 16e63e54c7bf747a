"""OpenSSH's keys: its PROTOCOL.key, RFC 5656 and RFC 8709."""

import io
import re
from collections.abc import Iterator

from zecc import _text
from zecc.curves import Curve, find_curve
from zecc.errors import InvalidKeyFile
from zecc.keyfile.model import ForeignKey, Item, Kind, StoredKey

MAGIC = b"openssh-key-v1\0"

_CURVES = {"ssh-ed25519": "Ed25519", **{f"ecdsa-sha2-nistp{n}": f"P-{n}" for n in (256, 384, 521)}}
_CERTIFICATE = "-cert-v01@openssh.com"
# In authorized_keys and known_hosts, options or hosts come first.
_PUBLIC = re.compile(r"(?<![\w-])(?:ssh|ecdsa|sk)-[\w@.-]{1,60}[ \t]+(AAAA[A-Za-z0-9+/]+)")


class _Wire(io.BytesIO):
    """The types of RFC 4251, section 5."""

    def _take(self, length: int) -> bytes:
        if len(data := self.read(length)) < length:
            raise InvalidKeyFile("the OpenSSH key is cut short")
        return data

    def uint32(self) -> int:
        return int.from_bytes(self._take(4), "big")

    def string(self) -> bytes:
        return self._take(self.uint32())

    def public_key(self) -> tuple[Curve, bytes]:
        algorithm = self.string().decode(errors="replace")
        if not (name := _CURVES.get(algorithm.removesuffix(_CERTIFICATE))):
            raise ForeignKey(algorithm)
        if algorithm.endswith(_CERTIFICATE):
            self.string()  # the nonce
        if name != "Ed25519" and self.string() != f"nistp{name[2:]}".encode():
            raise InvalidKeyFile("the OpenSSH key names two curves")
        return find_curve(name), self.string()


def public_items(text: str) -> Iterator[Item]:
    for line in text.splitlines():
        for key in () if "AAAA" not in line or line.lstrip()[0] == "#" else _PUBLIC.findall(line):
            try:
                yield Item(Kind.OPENSSH_PUBLIC, _text.from_base64(key))
            except ValueError:
                raise InvalidKeyFile("the OpenSSH key is cut short") from None


def read_public(data: bytes) -> StoredKey:
    """A certificate's signature is not checked."""
    curve, point = _Wire(data).public_key()
    return StoredKey(curve, (point,))


def read_private(data: bytes) -> StoredKey:
    file = _Wire(data.removeprefix(MAGIC))
    cipher, _kdf, _kdf_options = file.string(), file.string(), file.string()
    if (keys := file.uint32()) != 1:
        raise InvalidKeyFile(f"the OpenSSH file holds {keys} keys; zecc needs one")
    curve, outer = _Wire(file.string()).public_key()
    if cipher != b"none":
        raise InvalidKeyFile(
            "this is an encrypted OpenSSH key, which zecc cannot decrypt; "
            "convert it with `install -m 600 KEY NEW && ssh-keygen -p -N '' -f NEW`"
        )
    section = _Wire(file.string())
    _check_words = section.uint32(), section.uint32()  # they only show a wrong passphrase
    (_, inner), secret = section.public_key(), section.string()
    if curve.has_string_keys:  # the seed, and then the public key once more
        length = curve.private_bytes
        return StoredKey(curve, (outer, inner, secret[length:]), secret[:length])
    return StoredKey(curve, (outer, inner), secret)

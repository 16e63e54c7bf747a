"""The private key of a PKCS#12 file (RFC 7292). The certificates stay encrypted and unread."""

import hashlib
import hmac
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle, islice
from typing import Any, ClassVar

from asn1crypto import algos, core

from zecc.errors import InvalidKeyFile, PassphraseNeeded, WrongPassphrase
from zecc.keyfile import der, encrypted
from zecc.keyfile.model import quote

MAX_SAFES = 8
_QUICK_ITERATIONS = 20_000  # up to here, trying the empty passphrase costs next to nothing

_DATA = "1.2.840.113549.1.7.1"
_KEY_BAG, _SHROUDED_KEY_BAG = "1.2.840.113549.1.12.10.1.1", "1.2.840.113549.1.12.10.1.2"
_MAC_KEY_ID = b"\x03"
_MAC_HASHES = ("sha1", "sha224", "sha256", "sha384", "sha512")


class _Tagged(core.Sequence):  # type: ignore[misc]
    """A ContentInfo or a SafeBag. asn1crypto's own types would parse what they wrap, unbounded."""

    _fields: ClassVar[Any] = [("type", core.ObjectIdentifier), ("value", core.Any, {"explicit": 0})]

    def wrapped(self) -> bytes:
        return bytes(self["value"].parsed.untag().dump())


class _List(core.SequenceOf):  # type: ignore[misc]
    _child_spec = _Tagged


class _MacData(core.Sequence):  # type: ignore[misc]
    _fields: ClassVar[Any] = [
        ("mac", algos.DigestInfo),
        ("mac_salt", core.OctetString),
        ("iterations", core.Integer, {"default": 1}),
    ]


class _Pfx(core.Sequence):  # type: ignore[misc]
    _fields: ClassVar[Any] = [
        ("version", core.Integer),
        ("auth_safe", _Tagged),
        ("mac_data", _MacData, {"optional": True}),
    ]


def _octets(content_info: Any) -> bytes:
    return bytes(der.load(core.OctetString, content_info.wrapped()).native)


def _key_bags(content: bytes) -> Iterator[tuple[str, bytes]]:
    safes = der.load(_List, content)
    if len(safes) > MAX_SAFES:
        raise InvalidKeyFile(f"the PKCS#12 file has too many parts: over {MAX_SAFES}")
    for safe in safes:
        for bag in der.load(_List, _octets(safe)) if safe["type"].dotted == _DATA else ():
            if bag["type"].dotted in (_KEY_BAG, _SHROUDED_KEY_BAG):
                yield bag["type"].dotted, bag.wrapped()


class _Mac:
    def __init__(self, fields: Any) -> None:
        self._hash = fields["mac"]["digest_algorithm"]["algorithm"].native
        self._expected = fields["mac"]["digest"].native
        self._salt, self.iterations = fields["mac_salt"].native, fields["iterations"].native
        if self._hash not in _MAC_HASHES:
            raise encrypted.LegacyCipher(f"its MAC uses {quote(self._hash)}, which zecc lacks")
        encrypted.check_iterations(self._salt, self.iterations)

    def _key(self, password: bytes) -> bytes:
        """Appendix B.2, for a key as long as the hash."""
        new = getattr(hashlib, self._hash)
        block = new().block_size
        key: bytes = _MAC_KEY_ID * block
        for part in (self._salt, password):
            key += bytes(islice(cycle(part), len(part) + -len(part) % block))
        for _ in range(self.iterations):
            key = new(key).digest()
        return key

    def matches(self, content: bytes, passphrase: bytes) -> bool:
        try:
            text = passphrase.decode()
        except UnicodeDecodeError:  # as OpenSSL reads it then
            text = passphrase.decode("latin-1")
        # Writers differ on whether the empty passphrase has its terminator.
        passwords = [(text + "\0").encode("utf-16-be")] + [b""] * (not passphrase)
        macs = (hmac.digest(self._key(password), content, self._hash) for password in passwords)
        return any(hmac.compare_digest(mac, self._expected) for mac in macs)


def private_key(data: bytes, passphrase: bytes | None) -> bytes:
    """Return the PrivateKeyInfo. A file whose passphrase is empty needs none."""
    pfx = der.load(_Pfx, data)
    content = _octets(pfx["auth_safe"])
    bags = set(_key_bags(content))
    if len(bags) != 1:
        count = f"{len(bags)} private keys; zecc needs one" if bags else "no private key"
        raise InvalidKeyFile(f"the PKCS#12 file holds {count}")
    ((kind, key),) = bags
    if kind == _SHROUDED_KEY_BAG:
        with suppress(PassphraseNeeded):  # refuse a legacy cipher before asking
            encrypted.decrypt_pkcs8(key, None)
    if not isinstance(pfx["mac_data"], core.Void):
        mac = _Mac(pfx["mac_data"])
        if passphrase is None:
            if mac.iterations > _QUICK_ITERATIONS or not mac.matches(content, b""):
                raise PassphraseNeeded("the key is encrypted, and no passphrase was given")
            passphrase = b""
        elif not mac.matches(content, passphrase):
            raise WrongPassphrase("the passphrase is wrong, or the file has been changed")
    return encrypted.decrypt_pkcs8(key, passphrase) if kind == _SHROUDED_KEY_BAG else key

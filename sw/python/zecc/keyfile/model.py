"""What a key file is made of, and the key that it gives."""

from enum import Enum
from typing import NamedTuple

from zecc.curves import Curve, find_curve
from zecc.errors import InvalidKeyFile, UnsupportedCurve

_LONGEST_QUOTE = 48


class Kind(Enum):
    PKCS8 = "a PKCS#8 key"
    SEC1 = "a SEC 1 key"
    ENCRYPTED_PKCS8 = "an encrypted PKCS#8 key"
    ENCRYPTED_PEM = "an encrypted PEM key"
    PKCS12 = "a PKCS#12 file"
    OPENSSH_PRIVATE = "an OpenSSH private key"
    JWK_PRIVATE = "a private JWK"
    RSA_PRIVATE = "an RSA or DSA private key"
    SPKI = "a public key"
    CERTIFICATE = "a certificate"
    OPENSSH_PUBLIC = "an OpenSSH public key"
    JWK_PUBLIC = "a public JWK"
    RSA_PUBLIC = "an RSA public key"
    BROKEN_PRIVATE = "a broken private key"
    BROKEN_PUBLIC = "a broken public key"
    OTHER = "no key"


class Item(NamedTuple):
    """One key, certificate or other object in a file, not parsed yet."""

    kind: Kind
    data: bytes = b""
    note: str = ""  # what OTHER is, what is BROKEN, or ENCRYPTED_PEM's DEK-Info header


class StoredKey(NamedTuple):
    curve: Curve
    points: tuple[bytes, ...]  # the public key in each encoding that the file has, unchecked
    scalar: bytes = b""


class ForeignKey(InvalidKeyFile):
    """A sound key of an algorithm that zecc lacks."""

    def __init__(self, algorithm: str) -> None:
        super().__init__(
            f"the key's type is {quote(algorithm)}; "
            "zecc needs an EC, Ed25519, Ed448, X25519 or X448 key"
        )


def quote(text: str) -> str:
    """Make text from a file fit for a message of one short line."""
    return ascii(text[:_LONGEST_QUOTE])[1:-1] + "..." * (len(text) > _LONGEST_QUOTE)


def curve_named(name: str) -> Curve:
    try:
        return find_curve(name)
    except UnsupportedCurve:
        raise UnsupportedCurve(f"the key is on {quote(name)}, a curve that zecc lacks") from None

"""Key objects. A `Device` makes them, and they use it for all arithmetic."""

import ctypes
from typing import TYPE_CHECKING, NoReturn

from zecc import _native, keyfile
from zecc._native import Memory, check, lib
from zecc.curves import Curve
from zecc.errors import InputError

if TYPE_CHECKING:
    from zecc.device import Device


class PublicKey:
    """A point. The core validates it each time it is used."""

    def __init__(self, device: "Device", curve: Curve, memory: Memory) -> None:
        self.curve = curve
        self._device = device
        self._memory = memory

    def __repr__(self) -> str:
        return f"<zecc.PublicKey on {self.curve}, x={self.x:#x}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PublicKey):
            return NotImplemented
        return (self.curve, self.point()) == (other.curve, other.point())

    def __hash__(self) -> int:
        return hash((self.curve, self.point()))

    @property
    def x(self) -> int:
        if self.curve.form == "montgomery":
            return int.from_bytes(self.point(), "little")
        return int.from_bytes(self.point()[1 : 1 + self.curve.field_bytes], "big")

    @property
    def y(self) -> int:
        if self.curve.form == "montgomery":
            raise AttributeError(f"a key on {self.curve} has no y")
        return int.from_bytes(self.point()[1 + self.curve.field_bytes :], "big")

    def point(self, *, compressed: bool = False) -> bytes:
        """Return the SEC 1 encoding, or that of RFC 7748. Compressing takes one command."""
        out, length = Memory(_native.MAX_POINT_BYTES), ctypes.c_size_t()
        arguments = (out, out.size, ctypes.byref(length), self._memory, int(compressed))
        if compressed:
            check(self._device._call(lib.zecc_public_key_export, *arguments))
        else:
            check(lib.zecc_public_key_export(None, *arguments))
        return out.read(length.value)

    def public_bytes(
        self, encoding: keyfile.Encoding = "pem", *, compressed: bool = False
    ) -> bytes:
        """Return the contents of a SubjectPublicKeyInfo file."""
        return keyfile.write_public(self.curve, self.point(compressed=compressed), encoding)

    def validate(self) -> None:
        """Raise InvalidPoint, with the cause, unless this is a point of order n.

        On X25519 and X448, only points of small order are refused.
        """
        check(self._device._call(lib.zecc_public_key_validate, self._memory))


class PrivateKey:
    """A scalar, kept in memory that is wiped when the key is dropped."""

    def __init__(
        self, device: "Device", curve: Curve, memory: Memory, public: PublicKey | None = None
    ) -> None:
        self.curve = curve
        self._device = device
        self._memory = memory
        self._public = public

    def __repr__(self) -> str:
        return f"<zecc.PrivateKey on {self.curve}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a private key cannot be pickled or copied; use private_bytes()")

    def public_key(self) -> PublicKey:
        """Return the public key as the core computes it, whatever a key file said."""
        if self._public is None:
            point = _native.key_memory()
            check(self._device._call(lib.zecc_derive_public_key, point, self._memory))
            self._public = PublicKey(self._device, self.curve, point)
        return self._public

    def exchange(self, peer: PublicKey) -> bytes:
        """Return the ECDH secret. Pass it through a key derivation function before use."""
        if not isinstance(peer, PublicKey):
            raise TypeError(f"the peer must be a zecc.PublicKey, not {type(peer).__name__}")
        if peer.curve != self.curve:
            raise InputError(
                f"the peer's key is on {peer.curve}, but the private key is on {self.curve}; "
                "both keys must be on one curve"
            )
        secret = Memory(self.curve.field_bytes)
        check(self._device._call(lib.zecc_ecdh, secret, secret.size, self._memory, peer._memory))
        return secret.read()

    def private_bytes(
        self, encoding: keyfile.Encoding = "pem", *, layout: keyfile.Layout = "pkcs8"
    ) -> bytes:
        """Return the contents of an unencrypted key file."""
        scalar = Memory(self.curve.order_bytes)
        check(lib.zecc_private_key_export(scalar, scalar.size, self._memory))
        point = self.public_key().point()
        return keyfile.write_private(self.curve, scalar.read(), point, encoding, layout)

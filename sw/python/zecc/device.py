"""Finding a core, and making keys on it."""

import ctypes
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from zecc import _native, custom, keyfile
from zecc._native import check, lib
from zecc._tables import DEFAULT_PROFILE, PROFILE_CURVES
from zecc.curves import Curve, find_curve, known_curves
from zecc.errors import DeviceError, InputError, InvalidCurve, InvalidScalar, UnsupportedCurve
from zecc.keys import PrivateKey, PublicKey
from zecc.simulator import Simulator

_DEVICE_TREE_COMPATIBLE = Path("/proc/device-tree/compatible")
_LOCK_TIMEOUT_SECONDS = 600


class Transport(Protocol):
    """What carries a core: `bus` is the address of a zecc_bus, valid until `close`."""

    bus: int

    def close(self) -> None: ...


@dataclass(frozen=True)
class Engine:
    name: str
    curves: tuple[Curve, ...]


def _fill_random(_context: int, buffer: int, length: int) -> int:
    try:
        view = (ctypes.c_char * length).from_address(buffer)
        with Path("/dev/urandom").open("rb", buffering=0) as source:
            os.getrandom(1)  # waits until the kernel's generator is seeded
            return int(source.readinto(view) != length)
    except BaseException:  # an exception cannot pass through C, and must not look like success
        return 1


_RANDOM = _native.RandomFunction(_fill_random)


def _scalar_bytes(scalar: int | bytes, curve: Curve) -> bytes:
    if not isinstance(scalar, int):
        return bytes(memoryview(scalar))
    if curve.has_string_keys:
        if not 0 <= scalar < 1 << 8 * curve.private_bytes:
            raise InvalidScalar(f"a key on {curve} must fit {curve.private_bytes} unsigned bytes")
        return scalar.to_bytes(curve.private_bytes, "little")
    if scalar < 0:
        raise InvalidScalar("the scalar is negative; it must be from 1 to n-1")
    return scalar.to_bytes(max(curve.order_bytes, -(-scalar.bit_length() // 8)), "big")


class Device:
    """One core. Get it from `zecc.open`. Threads may share it."""

    def __init__(self, transport: Transport, name: str) -> None:
        self.name = name
        self._transport = transport
        self._lock = threading.Lock()
        self._memory = _native.Memory(lib.zecc_device_size())
        self._closed = False
        try:
            check(lib.zecc_open(self._memory, transport.bus))
        except DeviceError:
            transport.close()
            raise
        info = lib.zecc_device_info(self._memory).contents
        self.profile: str = info.profile.decode(errors="replace")
        self.version: tuple[int, int] = (info.version_major, info.version_minor)
        self.clock_mhz: float = info.clock_khz / 1000
        self.engines = tuple(
            Engine(e.name.decode(), tuple(c for c in known_curves() if e.curves >> c.id & 1))
            for e in info.engines[: info.engine_count]
        )
        self.curves = tuple(c for c in known_curves() if any(c in e.curves for e in self.engines))
        self._field_bits: int = info.field_bits
        self._takes_custom = any(e.curves >> _native.CUSTOM_CURVE_ID & 1 for e in info.engines)
        self._defined: dict[str, Curve] = {}
        self.cycles = 0  # the core's own counts, summed over every command so far

    def __repr__(self) -> str:
        return f"<zecc.Device {self.name}, profile {self.profile}>"

    def __enter__(self) -> "Device":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            lib.zecc_close(self._memory)
            self._transport.close()

    def _call(self, function: Callable[..., int], *arguments: object) -> int:
        """Call a library function that takes the device first, and return its status."""
        if not self._lock.acquire(timeout=_LOCK_TIMEOUT_SECONDS):
            raise DeviceError("another thread has held the device for too long")
        try:
            if self._closed:
                raise DeviceError("the device is closed")
            status = function(self._memory, *arguments)
            self.cycles = lib.zecc_cycles(self._memory)
            return status
        finally:
            self._lock.release()

    def curve(self, name: str | Curve) -> Curve:
        """Find a curve that this core has."""
        curve = self._defined.get(name.lower()) if isinstance(name, str) else None
        curve = curve or find_curve(name)
        if curve.id == _native.CUSTOM_CURVE_ID:
            self._require_prime_engine(curve.name, curve.field_bits)
        elif curve not in self.curves:
            others = ", ".join(p for p, names in PROFILE_CURVES.items() if curve.name in names)
            raise UnsupportedCurve(
                f"profile {self.profile} has no engine for {curve}; profiles that do: {others}"
            )
        return curve

    def _require_prime_engine(self, name: str, bits: int) -> None:
        if not self._takes_custom or bits > self._field_bits:
            others = ", ".join(p for p, names in PROFILE_CURVES.items() if "P-521" in names)
            raise UnsupportedCurve(
                f"profile {self.profile} has no engine for {name}; profiles that do: {others}"
            )

    def define_curve(
        self, name: str, *, p: int, a: int, b: int, gx: int, gy: int, n: int, oid: str = ""
    ) -> Curve:
        """Add y^2 = x^3 + ax + b over GF(p), with a prime number n of points, to this device.

        Raise InvalidCurve, with the cause, unless the parameters are sound. Key files name the
        curve by `oid` if it has one, and else spell its parameters out.
        """
        self._require_prime_engine(name, 0)
        for word in filter(None, (name, oid)):
            with suppress(UnsupportedCurve):
                raise InvalidCurve(f"{word} already stands for the curve {find_curve(word)}")
        curve = custom.define(
            lambda *arguments: self._call(lib.zecc_curve_define, *arguments, _RANDOM, None),
            name,
            oid,
            {"p": p, "a": a, "b": b, "gx": gx, "gy": gy, "n": n},
        )
        # Running a notebook's cell again must not orphan the keys that it made before.
        known = self._defined.setdefault(name.lower(), curve)
        if any(getattr(known, k) != getattr(curve, k) for k in ("_parameters", "generator", "oid")):
            raise InvalidCurve(f"{name} already stands for a curve with other parameters")
        return known

    def generate_key(self, curve: str | Curve) -> PrivateKey:
        """Make a key pair from the operating system's random source."""
        curve, key, point = self.curve(curve), _native.key_memory(), _native.key_memory()
        check(self._call(lib.zecc_generate_key, key, point, curve, _RANDOM, None))
        return PrivateKey(self, curve, key, PublicKey(self, curve, point))

    def private_key(self, curve: str | Curve, scalar: int | bytes) -> PrivateKey:
        """Make a key from a scalar, given as an integer or as big-endian bytes.

        On X25519, X448, Ed25519 and Ed448, the bytes are the private key of RFC 7748 or RFC 8032,
        and an integer stands for its little-endian bytes.
        """
        curve, key = self.curve(curve), _native.key_memory()
        data = _scalar_bytes(scalar, curve)
        check(lib.zecc_private_key_import(key, curve, data, len(data)))
        return PrivateKey(self, curve, key)

    def public_key(self, curve: str | Curve, point: bytes) -> PublicKey:
        """Make a key from a SEC 1, RFC 7748 or RFC 8032 point, which each use validates."""
        curve, key, data = self.curve(curve), _native.key_memory(), bytes(memoryview(point))
        check(self._call(lib.zecc_public_key_import, key, curve, data, len(data)))
        return PublicKey(self, curve, key)

    def load_private_key(self, data: bytes, passphrase: bytes | str | None = None) -> PrivateKey:
        """Read the contents of a PKCS#8 or SEC 1 file, PEM or DER.

        An encrypted key may raise PassphraseNeeded or WrongPassphrase. Others ignore `passphrase`.
        """
        if isinstance(passphrase, str):
            passphrase = passphrase.encode(errors="surrogateescape")
        elif passphrase is not None:
            passphrase = bytes(memoryview(passphrase))
        return self.private_key(*keyfile.read_private(data, self._defined.values(), passphrase))

    def load_public_key(self, data: bytes) -> PublicKey:
        """Read the contents of a SubjectPublicKeyInfo file or a certificate, PEM or DER."""
        return self.public_key(*keyfile.read_public(data, self._defined.values()))

    def mul(
        self, curve: str | Curve, scalar: int | bytes, point: bytes | PublicKey | None = None
    ) -> PublicKey:
        """Return scalar * point. The point is the generator if left out."""
        curve, product = self.curve(curve), _native.key_memory()
        if curve.has_string_keys:
            use = "signatures" if curve.form == "edwards" else "key agreement"
            raise UnsupportedCurve(f"{curve} has only {use}; mul needs a Weierstrass curve")
        if not isinstance(point, PublicKey):
            point = self.public_key(curve, curve.generator if point is None else point)
        if point.curve != curve:
            raise InputError(f"the point is on {point.curve}, not on {curve}")
        data = _scalar_bytes(scalar, curve)
        check(self._call(lib.zecc_mul, product, data, len(data), point._memory))
        return PublicKey(self, curve, product)

    def selftest(self, curve: str | Curve) -> bool:
        """Return whether the core gives the known answers on a curve. A fault raises."""
        status = self._call(lib.zecc_selftest, self.curve(curve))
        if status != _native.SELFTEST_FAILED:
            check(status)
        return status == 0


def _is_zynq() -> bool:
    try:
        return b"xlnx,zynq-7000" in _DEVICE_TREE_COMPATIBLE.read_bytes()
    except OSError:
        return False


def open(device: str | os.PathLike[str] = "auto", *, profile: str | None = None) -> Device:
    """Open a core: "sim", a device's path, or "auto", which simulates except on a Zynq.

    `profile` says which core to simulate.
    """
    device = os.fspath(device)
    if device == "sim" or (device == "auto" and not _is_zynq()):
        return Device(Simulator(DEFAULT_PROFILE if profile is None else profile), "sim")
    if device != "auto" and not Path(device).exists():
        raise DeviceError(f"{device}: no such device")
    what = "this is a Zynq" if device == "auto" else f"{device} is not the simulator"
    raise DeviceError(f"{what}, and zecc has no Linux driver yet; name the device sim to simulate")

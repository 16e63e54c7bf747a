"""Finding a core, and making keys on it."""

import os
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from zecc import _link, _native, custom, keyfile
from zecc._link import Link, Wait
from zecc._native import RANDOM, KeyMemory, SecretKeyMemory, check, lib
from zecc._tables import DEFAULT_PROFILE, HARDENED_PROFILES, PROFILE_CURVES
from zecc.curves import Curve, find_curve, known_curves
from zecc.errors import (
    DeviceError,
    Error,
    InputError,
    InvalidCurve,
    InvalidScalar,
    UnsupportedCurve,
)
from zecc.jobs import Job, Refused, T, run_jobs
from zecc.keys import PrivateKey, PublicKey
from zecc.simulator import Simulator

_LOCK_TIMEOUT_SECONDS = 600
_MAX_SPELLINGS = 256  # of curves' names that a device remembers


class Transport(Protocol):
    """What carries a core: `bus` is the address of a zecc_bus, valid until `close`."""

    bus: int

    def close(self) -> None: ...


@dataclass(frozen=True)
class Engine:
    name: str
    curves: tuple[Curve, ...]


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


def lacks_hardened_mode(profile: str, driver: str = "") -> Error:
    if profile in HARDENED_PROFILES:
        parts = "the bitstream or the kernel module" if driver == "module" else "the bitstream"
        message = f"{parts} is too old for hardened mode; install that of this package's release"
    else:
        others = ", ".join(HARDENED_PROFILES)
        message = f"profile {profile} has no hardened mode; profiles that do: {others}"
    return _native.error(_native.NOT_HARDENED, message)


class Device:
    """One core. Get it from `zecc.open`. Threads may share it, and a forked child may use it."""

    def __init__(self, transport: Transport | Link, name: str) -> None:
        self.name = name
        self._transport = transport
        self._lock = threading.Lock()
        self._final_cycles: int | None = None  # set by `close`
        self._cycles_offset = 0
        self.wait: Wait = "auto"
        if isinstance(transport, Link):
            self.driver = transport.driver
            self._memory: object = transport.device
        else:
            self.driver = "simulator" if isinstance(transport, Simulator) else "bus"
            self._memory = _native.aligned(lib.zecc_device_size())
            if status := lib.zecc_open(self._memory, transport.bus):
                transport.close()
                raise _native.error(status)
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
        self.has_hardened_mode = any(e.opcodes >> _native.HARDENED_OPCODE & 1 for e in info.engines)
        self._hardened = False
        self._defined: dict[str, Curve] = {}
        self._by_name = {curve.name: curve for curve in self.curves}
        _DEVICES.add(self)

    def __repr__(self) -> str:
        return f"<zecc.Device {self.name}, profile {self.profile}{', hardened' * self._hardened}>"

    def __enter__(self) -> "Device":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def cycles(self) -> int:
        """The core's own counts, summed over every command so far. It may be set."""
        count: int = lib.zecc_cycles(self._memory)
        return self._cycles_offset + (count if self._final_cycles is None else self._final_cycles)

    @cycles.setter
    def cycles(self, value: int) -> None:
        self._cycles_offset += value - self.cycles

    @property
    def hardened(self) -> bool:
        """Whether `harden` has been called, so that no secret runs in plain mode."""
        return self._hardened

    def harden(self) -> None:
        """Turn hardened mode on for good, also for the keys that this device has made already.

        Each use of a secret is then blinded with bytes from the operating system, and checked. If
        the core has no such mode, this raises InputError, and so does each later use of a secret.
        """
        # This touches no register, so nothing that a subclass guards its calls with may stop it.
        status = Device._call(self, lib.zecc_harden, RANDOM, None)
        self._hardened = True
        if status == _native.NOT_HARDENED:
            raise lacks_hardened_mode(self.profile, self.driver)
        check(status)

    def close(self) -> None:
        self._acquire()
        try:
            self._final_cycles = self.cycles - self._cycles_offset
            if not isinstance(self._transport, Link):
                lib.zecc_close(self._memory)
            self._transport.close()
        finally:
            self._lock.release()

    def set_wait(self, wait: Wait) -> None:
        """Choose how to wait for the core: "poll", "interrupt", or "auto" for the driver's choice.

        With "interrupt", this or a later call raises DeviceError if the interrupt does not come.
        """
        number, link = _link.wait_number(wait), self._transport
        if isinstance(link, Link):
            check(self._call(lambda _: link.set_wait(number)))
        elif wait == "interrupt":
            raise _native.error(_native.NO_INTERRUPT, f"{self.name} has no interrupt; poll instead")
        self.wait = wait

    def _acquire(self) -> None:
        if not self._lock.acquire(True, _LOCK_TIMEOUT_SECONDS):
            raise DeviceError("another thread has held the device for too long")

    def _call(self, function: Callable[..., int], *arguments: object) -> int:
        """Call a library function that takes the device first, and return its status."""
        lock = self._lock
        if not lock.acquire(False):
            self._acquire()
        try:
            if self._final_cycles is not None:
                raise DeviceError("the device is closed")
            return function(self._memory, *arguments)
        finally:
            lock.release()

    def _after_fork(self) -> None:
        """A thread that was in the middle of a call does not exist in the child."""
        if self._lock.locked():
            self._lock = threading.Lock()
            if isinstance(self._transport, Simulator):
                with suppress(DeviceError):  # it is closed
                    self._transport.reset()

    def curve(self, name: str | Curve) -> Curve:
        """Find a curve that this core has."""
        known = self._by_name.get(name.name if isinstance(name, Curve) else name)
        if known and (known is name or isinstance(name, str)):
            return known
        curve = self._defined.get(name.lower()) if isinstance(name, str) else None
        curve = curve or find_curve(name)
        if curve.id == _native.CUSTOM_CURVE_ID:
            self._require_prime_engine(curve.name, curve.field_bits)
        elif curve not in self.curves:
            others = ", ".join(p for p, names in PROFILE_CURVES.items() if curve.name in names)
            raise UnsupportedCurve(
                f"profile {self.profile} has no engine for {curve}; profiles that do: {others}"
            )
        elif isinstance(name, str) and len(self._by_name) < _MAX_SPELLINGS:
            self._by_name[name] = curve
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
            lambda *arguments: self._call(lib.zecc_curve_define, *arguments, RANDOM, None),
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
        curve, key, point = self.curve(curve), SecretKeyMemory(), KeyMemory()
        check(self._call(lib.zecc_generate_key, key, point, curve._as_parameter_, RANDOM, None))
        return PrivateKey(self, curve, key, PublicKey(self, curve, point))

    def private_key(self, curve: str | Curve, scalar: int | bytes) -> PrivateKey:
        """Make a key from a scalar, given as an integer or as big-endian bytes.

        On X25519, X448, Ed25519 and Ed448, the bytes are the private key of RFC 7748 or RFC 8032,
        and an integer stands for its little-endian bytes.
        """
        curve, key = self.curve(curve), SecretKeyMemory()
        data = _scalar_bytes(scalar, curve)
        check(lib.zecc_private_key_import(key, curve, data, len(data)))
        return PrivateKey(self, curve, key)

    def public_key(self, curve: str | Curve, point: bytes) -> PublicKey:
        """Make a key from a SEC 1, RFC 7748 or RFC 8032 point, which each use validates."""
        curve, key, data = self.curve(curve), KeyMemory(), bytes(memoryview(point))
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
        curve, product = self.curve(curve), SecretKeyMemory()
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

    def batch(self, jobs: Iterable[Job[T]]) -> Iterator[T | Refused]:
        """Yield the result of each job in order, or a `Refused` in its place.

        Jobs are taken and run a few at a time, as the results are asked for, so there may be any
        number. A fault raises DeviceError, after the results before it.
        """
        return run_jobs(self, iter(jobs))

    def selftest(self, curve: str | Curve) -> bool:
        """Return whether the core gives the known answers on a curve. A fault raises."""
        status = self._call(lib.zecc_selftest, self.curve(curve))
        if status != _native.SELFTEST_FAILED:
            check(status)
        return status == 0


_DEVICES: "weakref.WeakSet[Device]" = weakref.WeakSet()


def _after_fork() -> None:
    for device in _DEVICES:
        device._after_fork()


os.register_at_fork(after_in_child=_after_fork)


def open(
    device: str | os.PathLike[str] | None = None,
    *,
    profile: str | None = None,
    wait: Wait = "auto",
    hardened: bool = False,
) -> Device:
    """Open a core. `device` is one of these, by default what ZECC_DEVICE says, or else "auto":

    "auto"        on a Zynq, the kernel module or else UIO; anywhere else, the simulator
    "sim"         the RTL under Verilator; `profile` says which core to simulate
    "0x40000000"  the core at that address, through the module or else UIO
    a path        a node of the module, or of UIO

    For `wait`, see `Device.set_wait`; for `hardened`, `Device.harden`.
    """
    _link.wait_number(wait)
    name = _link.resolve(device)
    if name == "sim":
        opened = Device(Simulator(DEFAULT_PROFILE if profile is None else profile), name)
    else:
        link = Link(name)
        opened = Device(link, link.path)
    try:
        if wait != "auto":
            opened.set_wait(wait)
        if hardened:
            opened.harden()
    except Error:
        opened.close()
        raise
    return opened

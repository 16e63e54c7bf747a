"""Each call of libzecc with its inputs, the errors that it must give, and OpenSSL's verdict."""

import ctypes
import hashlib
from collections.abc import Callable
from ctypes import byref, c_size_t, c_void_p
from random import Random
from typing import Any, NamedTuple

from zecc import _native
from zecc_hw.curves import AnyCurve, has_string_keys, is_edwards, is_montgomery
from zecc_tools.security.soak import oracle
from zecc_tools.security.soak.plans import Plan
from zecc_tools.security.soak.stimulus import Stimulus
from zecc_tools.testkit import groups, openssl

_RAW = _native.OptionsStruct(format=1)
_PUBLIC_KEY_BYTES = ctypes.sizeof(c_void_p) + _native.MAX_POINT_BYTES - 1
_ROOM = _native.MAX_SIGNATURE_BYTES


class Case(NamedTuple):
    """A call whose inputs are ready."""

    run: Callable[[], int]
    errors: list[str]  # that it must end with, if any
    is_right: Callable[[], bool] = lambda: True
    outputs: tuple[Any, ...] = ()


def _encode(curve: AnyCurve, x: int, y: int) -> bytes:
    """A point as the core takes it, in the form that the library does."""
    if has_string_keys(curve):
        length = curve.field_bytes if is_montgomery(curve) else curve.private_bytes
        return (x | (y & 1) << 8 * length - 1).to_bytes(length, "little")
    return groups.encode(curve, x, y)


class Cases:
    """Makes the case for each of CALLS."""

    def __init__(self, lib: Any, device: object, plan: Plan, source: Stimulus, rng: Random) -> None:
        self._lib, self._device, self._flaw, self._source = lib, device, plan.flaw, source
        self._rng, self._curve = rng, source.curve
        self._handle = lib.zecc_curve_find(source.curve.name.encode())
        self._key = _native.aligned(lib.zecc_key_size())
        self._pub, self._result = (_native.aligned(_PUBLIC_KEY_BYTES) for _ in range(2))
        self._output, self._length = ctypes.create_string_buffer(b"\xa5" * _ROOM, _ROOM), c_size_t()
        ctypes.memset(self._result, 0xA5, ctypes.sizeof(self._result))

    def _secret(self) -> tuple[bytes, list[str]]:
        curve = self._curve
        if has_string_keys(curve):
            return self._rng.randbytes(len(_encode(curve, 0, 0))), []
        flaw = self._flaw if self._flaw in ("zero_scalar", "scalar_range") else ""
        scalar = self._source.operands("PUBKEY", flaw)["SCALAR"]
        length = max(curve.order_bytes, -(-scalar.bit_length() // 8))
        return scalar.to_bytes(length, "big"), oracle.scalar_errors(curve, scalar)

    def _operands(self, opcode: str) -> dict[str, int]:
        """The point alone, cut to the bytes that an encoding has."""
        of_point = self._flaw not in ("zero_scalar", "scalar_range", "signature_range", "forgery")
        operands = self._source.operands(opcode, self._flaw * of_point)
        bits = self._curve.field_bits if is_edwards(self._curve) else 8 * self._curve.field_bytes
        return {slot: operands.get(slot, 0) % (1 << bits) for slot in ("POINT_X", "POINT_Y")}

    def _peer(self) -> tuple[bytes, list[str]]:
        operands = self._operands("VALIDATE")
        errors = oracle.expect(self._curve, "VALIDATE", operands).errors
        if is_edwards(self._curve):  # the library refuses any encoding of a point of small order
            group = groups.edwards(self._curve)
            point = group.decode(operands["POINT_X"] % groups.field_size(self._curve), 0)
            if point and group.mul(self._curve.cofactor, point) == groups.NEUTRAL:
                errors |= {"SMALL_ORDER"}
        return _encode(self._curve, *operands.values()), sorted(errors)

    def _message(self) -> bytes:
        return self._rng.randbytes(self._rng.randrange(200))

    def _import_point(self, point: bytes, into: object = None) -> int:
        arguments = self._device, into or self._pub, self._handle, point, len(point)
        return int(self._lib.zecc_public_key_import(*arguments))

    def _exported(self) -> bytes:
        arguments = self._output, _ROOM, byref(self._length), self._result, 0
        self._lib.zecc_public_key_export(None, *arguments)
        return self._written()

    def _written(self) -> bytes:
        return self._output.raw[: self._length.value]

    def generate_key(self) -> Case:
        lib, random = self._lib, seeded_source(self._rng)

        def is_right() -> bool:
            lib.zecc_private_key_export(self._output, _ROOM, self._key)
            length = _native.CurveStruct.from_address(self._handle).private_bytes
            return openssl.bare_public(self._curve, self._output.raw[:length]) == self._exported()

        arguments = self._device, self._key, self._result, self._handle, random, None
        return Case(
            lambda: lib.zecc_generate_key(*arguments), [], is_right, (self._key, self._result)
        )

    def _with_key(self, secret: bytes, case: Case) -> Case:
        """If the key is refused, that is the call's end."""
        status = self._lib.zecc_private_key_import(self._key, self._handle, secret, len(secret))
        return Case(lambda: status, case.errors) if status else case

    def _with_point(self, point: bytes, case: Case) -> Case:
        status = self._import_point(point)
        return Case(lambda: status, case.errors) if status else case

    def derive_public_key(self) -> Case:
        secret, errors = self._secret()
        case = Case(
            lambda: self._lib.zecc_derive_public_key(self._device, self._result, self._key),
            errors,
            lambda: self._exported() == openssl.bare_public(self._curve, secret),
            (self._result,),
        )
        return self._with_key(secret, case)

    def mul(self) -> Case:
        (secret, errors), (peer, more) = self._secret(), self._peer()
        case = Case(
            lambda: self._lib.zecc_mul(self._device, self._result, secret, len(secret), self._pub),
            errors + more,
            lambda: self._exported() == openssl.bare_product(self._curve, secret, peer),
            (self._result,),
        )
        return self._with_point(peer, case)

    def ecdh(self) -> Case:
        (secret, errors), (peer, more), curve = self._secret(), self._peer(), self._curve

        def is_right() -> bool:
            return self._output.raw[: curve.field_bytes] == openssl.bare_derive(curve, secret, peer)

        arguments = self._device, self._output, _ROOM, self._key, self._pub
        case = Case(
            lambda: self._lib.zecc_ecdh(*arguments), errors + more, is_right, (self._output,)
        )
        return self._with_key(secret, self._with_point(peer, case))

    def sign(self) -> Case:
        (secret, errors), message = self._secret(), self._message()
        outputs = self._output, _ROOM, byref(self._length)
        arguments = self._device, *outputs, self._key, message, len(message), byref(_RAW)
        case = Case(
            lambda: self._lib.zecc_sign(*arguments),
            errors,
            lambda: openssl.bare_is_signature(self._curve, secret, self._written(), message),
            (self._output,),
        )
        return self._with_key(secret, case)

    def _signature(self, secret: bytes, message: bytes) -> bytes:
        curve = self._curve
        if is_edwards(curve):
            return openssl.bare_eddsa(curve, secret, message)
        numbers = int.from_bytes(secret, "big"), self._source.scalar()
        digest = curve.truncated(hashlib.sha256(message).digest())
        made = openssl.ecdsa_sign(curve, *numbers, digest) or (0, 0)
        return b"".join(value.to_bytes(curve.order_bytes, "big") for value in made)

    def verify(self) -> Case:
        rng, curve, secret = self._rng, self._curve, self._secret()[0]
        message = self._message()
        public, errors = openssl.bare_public(curve, secret), list[str]()
        signature = bytearray(self._signature(secret, message))
        half = len(signature) // 2
        if self._flaw == "forgery":
            signature[rng.randrange(2 * half)] ^= 1 << rng.randrange(8)
        elif self._flaw == "signature_range":
            start = rng.choice((0, half))
            signature[start : start + half] = rng.choice((b"\0", b"\xff")) * half
        elif self._flaw:
            public, errors = self._peer()
        signed = bytes(signature), len(signature), message, len(message), byref(_RAW)
        if not errors and not openssl.bare_verifies(curve, public, bytes(signature), message):
            errors = ["BAD_SIGNATURE"]
        case = Case(lambda: self._lib.zecc_verify(self._device, self._pub, *signed), errors)
        return self._with_point(public, case)

    def import_compressed(self) -> Case:
        curve, (x, sign) = self._curve, self._operands("DECOMPRESS").values()
        expected = oracle.decompressed(curve, x, sign)
        point = bytes([2 + sign]) + x.to_bytes(curve.field_bytes, "big")
        return Case(
            lambda: self._import_point(point, self._result),
            sorted(expected.errors),
            lambda: self._exported() == _encode(curve, x, expected.y),
            (self._result,),
        )

    def validate(self) -> Case:
        peer, errors = self._peer()
        case = Case(lambda: self._lib.zecc_public_key_validate(self._device, self._pub), errors)
        return self._with_point(peer, case)


def seeded_source(rng: Random) -> object:
    """A zecc_random_fn."""

    def fill(_: int, buffer: int, length: int) -> int:
        ctypes.memmove(buffer, rng.randbytes(length), length)
        return 0

    return _native.RandomFunction(fill)

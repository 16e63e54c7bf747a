"""OpenSSL 3's arithmetic on points, and signatures that the openssl command refuses."""

import ctypes
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from ctypes import byref, c_int, c_size_t
from ctypes import c_void_p as pointer
from pathlib import Path
from typing import Any

from zecc import _native

Affine = tuple[int, int]
Point = Affine | None  # none is infinity

# The result's type, then the arguments'.
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "BN_bin2bn": (pointer, pointer, c_int, pointer),
    "BN_bn2binpad": (c_int, pointer, pointer, c_int),
    "BN_free": (None, pointer),
    "ECDSA_verify": (c_int, c_int, pointer, c_int, pointer, c_int, pointer),
    "EC_GROUP_get0_cofactor": (pointer, pointer),
    "EC_GROUP_get0_generator": (pointer, pointer),
    "EC_GROUP_get0_order": (pointer, pointer),
    "EC_GROUP_get_curve": (c_int, *[pointer] * 5),
    "EC_GROUP_get_degree": (c_int, pointer),
    "EC_GROUP_get_field_type": (c_int, pointer),
    "EC_GROUP_new_by_curve_name": (pointer, c_int),
    "EC_GROUP_new_curve_GFp": (pointer, *[pointer] * 4),
    "EC_KEY_free": (None, pointer),
    "EC_KEY_new": (pointer,),
    "EC_KEY_set_group": (c_int, pointer, pointer),
    "EC_KEY_set_public_key": (c_int, pointer, pointer),
    "EC_POINT_add": (c_int, *[pointer] * 5),
    "EC_POINT_free": (None, pointer),
    "EC_POINT_mul": (c_int, *[pointer] * 6),
    "EC_POINT_new": (pointer, pointer),
    "EC_POINT_oct2point": (c_int, pointer, pointer, pointer, c_size_t, pointer),
    "EC_POINT_point2oct": (c_size_t, pointer, pointer, c_int, pointer, c_size_t, pointer),
    "ERR_clear_error": (None,),
    "EVP_DigestSign": (c_int, *[pointer] * 4, c_size_t),
    "EVP_DigestSignInit": (c_int, *[pointer] * 5),
    "EVP_DigestVerify": (c_int, pointer, pointer, c_size_t, pointer, c_size_t),
    "EVP_DigestVerifyInit": (c_int, *[pointer] * 5),
    "EVP_MD_CTX_free": (None, pointer),
    "EVP_MD_CTX_new": (pointer,),
    "EVP_PKEY_free": (None, pointer),
    "EVP_PKEY_new_raw_private_key": (pointer, c_int, pointer, pointer, c_size_t),
    "EVP_PKEY_new_raw_public_key": (pointer, c_int, pointer, pointer, c_size_t),
    "OBJ_txt2nid": (c_int, pointer),
}
_lib = _native.load(Path("libcrypto.so.3"), _SIGNATURES)
_FORMS = {"compressed": 2, "uncompressed": 4, "hybrid": 6}
_PRIME_FIELD = _lib.OBJ_txt2nid(b"prime-field")
_ROOM = 160  # bytes, for any number, point or signature


def halves(data: bytes) -> tuple[int, int]:
    """Two big-endian integers of equal length."""
    return divmod(int.from_bytes(data, "big"), 1 << 4 * len(data))


def finite(point: Point) -> Affine:
    if point is None:
        raise ValueError("the point is infinity")
    return point


def _need(result: int | None) -> int:
    if not result:
        raise RuntimeError("a call to libcrypto failed")
    return result


@contextmanager
def _scope() -> Iterator[ExitStack]:
    """Frees what libcrypto allocates during one call of ours."""
    with ExitStack() as scope:
        scope.callback(_lib.ERR_clear_error)
        yield scope


def _number(scope: ExitStack, value: int = 0) -> int:
    data = value.to_bytes(-(-value.bit_length() // 8), "big")
    scope.callback(_lib.BN_free, number := _lib.BN_bin2bn(data, len(data), None))
    return _need(number)


def _integer(number: int) -> int:
    data = ctypes.create_string_buffer(_ROOM)
    _lib.BN_bn2binpad(number, data, _ROOM)
    return int.from_bytes(data.raw, "big")


def _eddsa_context(scope: ExitStack, oid: str, key: bytes, load: Any, start: Any) -> int:
    handle = _need(load(_lib.OBJ_txt2nid(oid.encode()), None, key, len(key)))
    scope.callback(_lib.EVP_PKEY_free, handle)
    scope.callback(_lib.EVP_MD_CTX_free, context := _need(_lib.EVP_MD_CTX_new()))
    _need(start(context, None, None, None, handle) == 1)
    return context


def eddsa_sign(oid: str, key: bytes, message: bytes) -> bytes:
    """Unlike the command, this and `eddsa_verify` take the empty message."""
    with _scope() as scope:
        steps = _lib.EVP_PKEY_new_raw_private_key, _lib.EVP_DigestSignInit
        context = _eddsa_context(scope, oid, key, *steps)
        data, length = ctypes.create_string_buffer(_ROOM), c_size_t(_ROOM)
        _need(_lib.EVP_DigestSign(context, data, byref(length), message, len(message)) == 1)
        return data.raw[: length.value]


def eddsa_verify(oid: str, public: bytes, signature: bytes, message: bytes) -> bool:
    with _scope() as scope:
        steps = _lib.EVP_PKEY_new_raw_public_key, _lib.EVP_DigestVerifyInit
        context = _eddsa_context(scope, oid, public, *steps)
        signed = signature, len(signature), message, len(message)
        return bool(_lib.EVP_DigestVerify(context, *signed) == 1)


class Group:
    """An EC_GROUP, which lasts as long as the process. Coordinates must be reduced."""

    def __init__(self, handle: int | None) -> None:
        self._group = _need(handle)
        self._length = -(-_lib.EC_GROUP_get_degree(handle) // 8)

    @classmethod
    def over(cls, p: int, a: int, b: int) -> "Group":
        """y^2 = x^3 + ax + b modulo p, of any order."""
        with _scope() as scope:
            return cls(_lib.EC_GROUP_new_curve_GFp(*(_number(scope, n) for n in (p, a, b)), None))

    def _parse(self, scope: ExitStack, form: int, *coordinates: int) -> int | None:
        """The EC_POINT of a SEC 1 encoding, if it has one."""
        data = bytes([form]) + b"".join(c.to_bytes(self._length, "big") for c in coordinates)
        scope.callback(_lib.EC_POINT_free, handle := _need(_lib.EC_POINT_new(self._group)))
        is_point = _lib.EC_POINT_oct2point(self._group, handle, data, len(data), None)
        return handle if is_point else None

    def _handle(self, scope: ExitStack, point: Point) -> int:
        return _need(self._parse(scope, 4, *point) if point else self._parse(scope, 0))

    def _encode(self, handle: int, form: str = "uncompressed") -> bytes:
        data = ctypes.create_string_buffer(_ROOM)
        length = _lib.EC_POINT_point2oct(self._group, handle, _FORMS[form], data, _ROOM, None)
        return data.raw[: _need(length)]

    def _point(self, handle: int) -> Point:
        return halves(coordinates) if (coordinates := self._encode(handle)[1:]) else None

    def encode(self, point: Affine, form: str = "uncompressed") -> bytes:
        with _scope() as scope:
            return self._encode(self._handle(scope, point), form)

    def decompress(self, x: int, sign: int) -> Affine | None:
        """None if no point has this x and SEC 1 sign."""
        with _scope() as scope:
            return self._point(handle) if (handle := self._parse(scope, 2 + sign, x)) else None

    def contains(self, point: Affine) -> bool:
        with _scope() as scope:
            return bool(self._parse(scope, 4, *point))

    def mul(self, scalar: int, point: Point) -> Point:
        with _scope() as scope:
            product, base = self._handle(scope, None), self._handle(scope, point)
            _need(_lib.EC_POINT_mul(self._group, product, None, base, _number(scope, scalar), None))
            return self._point(product)

    def add(self, one: Point, other: Point) -> Point:
        with _scope() as scope:
            total, *terms = (self._handle(scope, point) for point in (None, one, other))
            _need(_lib.EC_POINT_add(self._group, total, *terms, None))
            return self._point(total)


class NamedGroup(Group):
    """A curve with OpenSSL's own parameters."""

    def __init__(self, oid: str) -> None:
        super().__init__(_lib.EC_GROUP_new_by_curve_name(_lib.OBJ_txt2nid(oid.encode())))
        self.is_prime = _lib.EC_GROUP_get_field_type(self._group) == _PRIME_FIELD
        self.order = _integer(_lib.EC_GROUP_get0_order(self._group))
        self.cofactor = _integer(_lib.EC_GROUP_get0_cofactor(self._group))
        self.generator = finite(self._point(_lib.EC_GROUP_get0_generator(self._group)))
        with _scope() as scope:
            numbers = [_number(scope) for _ in range(3)]
            _need(_lib.EC_GROUP_get_curve(self._group, *numbers, None))
            self.modulus, self.a, self.b = map(_integer, numbers)

    def verify(self, public: Affine, digest: bytes, der: bytes) -> bool:
        """ECDSA. Unlike the command, it takes a digest that is as long as P-521's order."""
        with _scope() as scope:
            scope.callback(_lib.EC_KEY_free, key := _need(_lib.EC_KEY_new()))
            _need(_lib.EC_KEY_set_group(key, self._group))
            _need(_lib.EC_KEY_set_public_key(key, self._handle(scope, public)))
            return bool(_lib.ECDSA_verify(0, digest, len(digest), der, len(der), key) == 1)

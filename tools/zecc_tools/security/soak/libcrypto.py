"""The parts of OpenSSL 3's libcrypto that judge the soak, on integers and bytes."""

import ctypes
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

Affine = tuple[int, int]
Point = Affine | None  # none is infinity

_TYPES: dict[str, Any] = {
    "p": ctypes.c_void_p,
    "i": ctypes.c_int,
    "z": ctypes.c_size_t,
    "v": None,
}
# The result's type, then the arguments'.
_SIGNATURES = {
    "BN_bin2bn": "ppip",
    "BN_bn2binpad": "ippi",
    "BN_free": "vp",
    "ECDSA_SIG_free": "vp",
    "ECDSA_SIG_get0_s": "pp",
    "ECDSA_SIG_new": "p",
    "ECDSA_SIG_set0": "ippp",
    "ECDSA_do_sign_ex": "ppippp",
    "ECDSA_do_verify": "ipipp",
    "EC_GROUP_get0_cofactor": "pp",
    "EC_GROUP_get0_generator": "pp",
    "EC_GROUP_get0_order": "pp",
    "EC_GROUP_get_curve": "ippppp",
    "EC_GROUP_new_by_curve_name": "pi",
    "EC_GROUP_new_curve_GFp": "ppppp",
    "EC_KEY_free": "vp",
    "EC_KEY_new": "p",
    "EC_KEY_set_group": "ipp",
    "EC_KEY_set_private_key": "ipp",
    "EC_KEY_set_public_key": "ipp",
    "EC_POINT_add": "ippppp",
    "EC_POINT_free": "vp",
    "EC_POINT_get_affine_coordinates": "ippppp",
    "EC_POINT_is_at_infinity": "ipp",
    "EC_POINT_mul": "ipppppp",
    "EC_POINT_new": "pp",
    "EC_POINT_point2oct": "zppipzp",
    "EC_POINT_set_affine_coordinates": "ippppp",
    "EC_POINT_set_compressed_coordinates": "ipppip",
    "ERR_clear_error": "v",
    "EVP_DigestSign": "ippppz",
    "EVP_DigestSignInit": "ippppp",
    "EVP_DigestVerify": "ippzpz",
    "EVP_DigestVerifyInit": "ippppp",
    "EVP_MD_CTX_free": "vp",
    "EVP_MD_CTX_new": "p",
    "EVP_PKEY_CTX_free": "vp",
    "EVP_PKEY_CTX_new": "ppp",
    "EVP_PKEY_derive": "ippp",
    "EVP_PKEY_derive_init": "ip",
    "EVP_PKEY_derive_set_peer": "ipp",
    "EVP_PKEY_free": "vp",
    "EVP_PKEY_get_raw_public_key": "ippp",
    "EVP_PKEY_new_raw_private_key_ex": "pppppz",
    "EVP_PKEY_new_raw_public_key_ex": "pppppz",
    "OBJ_txt2nid": "ip",
}
_ROOM = 160  # bytes, for any number, point or signature
_COMPRESSED = 2


@cache
def _lib() -> ctypes.CDLL:
    library = ctypes.CDLL("libcrypto.so.3")
    for name, (result, *arguments) in ((name, list(text)) for name, text in _SIGNATURES.items()):
        function = getattr(library, name)
        function.restype, function.argtypes = _TYPES[result], [_TYPES[a] for a in arguments]
    return library


def _need(result: int | None) -> int:
    if not result:
        raise RuntimeError("a call to libcrypto failed")
    return result


def _new_number(value: int) -> int:
    data = value.to_bytes(-(-value.bit_length() // 8), "big")
    return _need(_lib().BN_bin2bn(data, len(data), None))


def _integer(number: int) -> int:
    data = ctypes.create_string_buffer(_ROOM)
    _lib().BN_bn2binpad(number, data, _ROOM)
    return int.from_bytes(data.raw, "big")


class _Scope:
    """Owns what libcrypto allocates during one call of ours."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack

    def own(self, kind: str, pointer: int | None) -> int:
        self._stack.callback(getattr(_lib(), f"{kind}_free"), pointer)
        return _need(pointer)

    def number(self, value: int = 0) -> int:
        return self.own("BN", _new_number(value))

    def raw_key(self, curve: str, half: str, data: bytes) -> int:
        make = getattr(_lib(), f"EVP_PKEY_new_raw_{half}_key_ex")
        return self.own("EVP_PKEY", make(None, curve.encode(), None, data, len(data)))


@contextmanager
def _scope() -> Iterator[_Scope]:
    with ExitStack() as stack:
        stack.callback(_lib().ERR_clear_error)
        yield _Scope(stack)


class Group:
    """An EC_GROUP, which lasts as long as the process."""

    def __init__(self, pointer: int | None) -> None:
        self._group = _need(pointer)

    @classmethod
    def over(cls, p: int, a: int, b: int) -> "Group":
        """y^2 = x^3 + ax + b modulo p, of any order."""
        with _scope() as scope:
            return cls(_lib().EC_GROUP_new_curve_GFp(*map(scope.number, (p, a, b)), None))

    def _blank(self, scope: _Scope) -> int:
        return scope.own("EC_POINT", _lib().EC_POINT_new(self._group))

    def _set(self, scope: _Scope, handle: int, point: Affine) -> int:
        place = _lib().EC_POINT_set_affine_coordinates
        return int(place(self._group, handle, *map(scope.number, point), None))

    def _handle(self, scope: _Scope, point: Point) -> int:
        handle = self._blank(scope)
        if point:
            _need(self._set(scope, handle, point))
        return handle

    def _point(self, scope: _Scope, handle: int) -> Point:
        if _lib().EC_POINT_is_at_infinity(self._group, handle):
            return None
        x, y = scope.number(), scope.number()
        _need(_lib().EC_POINT_get_affine_coordinates(self._group, handle, x, y, None))
        return _integer(x), _integer(y)

    def contains(self, point: Affine) -> bool:
        with _scope() as scope:
            return bool(self._set(scope, self._blank(scope), point))

    def mul(self, scalar: int, point: Point) -> Point:
        with _scope() as scope:
            product, base = self._blank(scope), self._handle(scope, point)
            _need(_lib().EC_POINT_mul(self._group, product, None, base, scope.number(scalar), None))
            return self._point(scope, product)

    def add(self, one: Point, other: Point) -> Point:
        with _scope() as scope:
            total, *terms = (self._handle(scope, point) for point in (None, one, other))
            _need(_lib().EC_POINT_add(self._group, total, *terms, None))
            return self._point(scope, total)

    def decompress(self, x: int, sign: int) -> Affine | None:
        """None if no point has this x and SEC 1 sign."""
        with _scope() as scope:
            handle, solve = self._blank(scope), _lib().EC_POINT_set_compressed_coordinates
            found = solve(self._group, handle, scope.number(x), sign, None)
            return self._point(scope, handle) if found else None

    def sign_of(self, point: Affine) -> int:
        with _scope() as scope:
            data, handle = ctypes.create_string_buffer(_ROOM), self._handle(scope, point)
            _need(_lib().EC_POINT_point2oct(self._group, handle, _COMPRESSED, data, _ROOM, None))
            return data.raw[0] & 1


class NamedGroup(Group):
    """A curve with OpenSSL's own parameters. A digest is an integer, cut to the length of n."""

    def __init__(self, oid: str) -> None:
        lib = _lib()
        super().__init__(lib.EC_GROUP_new_by_curve_name(lib.OBJ_txt2nid(oid.encode())))
        self.order = _integer(lib.EC_GROUP_get0_order(self._group))
        self.cofactor = _integer(lib.EC_GROUP_get0_cofactor(self._group))
        with _scope() as scope:
            numbers = [scope.number() for _ in range(3)]
            _need(lib.EC_GROUP_get_curve(self._group, *numbers, None))
            self.modulus, self.a, self.b = map(_integer, numbers)
            self.generator = finite(self._point(scope, lib.EC_GROUP_get0_generator(self._group)))

    def _key(self, scope: _Scope) -> int:
        key = scope.own("EC_KEY", _lib().EC_KEY_new())
        _need(_lib().EC_KEY_set_group(key, self._group))
        return key

    def _digest(self, digest: int) -> tuple[bytes, int]:
        bits = self.order.bit_length()
        length = -(-bits // 8)
        return (digest << -bits % 8).to_bytes(length, "big"), length

    def sign(self, secret: int, nonce: int, digest: int) -> tuple[int, int] | None:
        """ECDSA with a given nonce. None if r or s is zero."""
        lib, r = _lib(), finite(self.mul(nonce, self.generator))[0] % self.order
        with _scope() as scope:
            key, inverse = self._key(scope), scope.number(pow(nonce, -1, self.order))
            _need(lib.EC_KEY_set_private_key(key, scope.number(secret)))
            made = lib.ECDSA_do_sign_ex(*self._digest(digest), inverse, scope.number(r), key)
            if not made:
                return None
            return r, _integer(lib.ECDSA_SIG_get0_s(scope.own("ECDSA_SIG", made)))

    def verify(self, public: Affine, digest: int, r: int, s: int) -> bool:
        lib = _lib()
        with _scope() as scope:
            key, signature = self._key(scope), scope.own("ECDSA_SIG", lib.ECDSA_SIG_new())
            _need(lib.EC_KEY_set_public_key(key, self._handle(scope, public)))
            _need(lib.ECDSA_SIG_set0(signature, _new_number(r), _new_number(s)))
            return bool(lib.ECDSA_do_verify(*self._digest(digest), signature, key) == 1)


def finite(point: Point) -> Affine:
    if point is None:
        raise ValueError("the point is infinity")
    return point


def _output() -> tuple["ctypes.Array[ctypes.c_char]", ctypes.c_size_t]:
    return ctypes.create_string_buffer(_ROOM), ctypes.c_size_t(_ROOM)


def public_string(curve: str, secret: bytes) -> bytes:
    """The public key of RFC 7748 or RFC 8032."""
    data, length = _output()
    with _scope() as scope:
        key = scope.raw_key(curve, "private", secret)
        _need(_lib().EVP_PKEY_get_raw_public_key(key, data, ctypes.byref(length)))
    return data.raw[: length.value]


def exchange(curve: str, secret: bytes, peer: bytes) -> bytes | None:
    """X25519 or X448. None if the peer has small order."""
    lib, (data, length) = _lib(), _output()
    with _scope() as scope:
        key = scope.raw_key(curve, "private", secret)
        context = scope.own("EVP_PKEY_CTX", lib.EVP_PKEY_CTX_new(key, None))
        _need(lib.EVP_PKEY_derive_init(context))
        _need(lib.EVP_PKEY_derive_set_peer(context, scope.raw_key(curve, "public", peer)))
        derived = lib.EVP_PKEY_derive(context, data, ctypes.byref(length))
    return data.raw[: length.value] if derived == 1 else None


def eddsa_sign(curve: str, secret: bytes, message: bytes) -> bytes:
    lib, (data, length) = _lib(), _output()
    with _scope() as scope:
        context = scope.own("EVP_MD_CTX", lib.EVP_MD_CTX_new())
        key = scope.raw_key(curve, "private", secret)
        _need(lib.EVP_DigestSignInit(context, None, None, None, key))
        _need(lib.EVP_DigestSign(context, data, ctypes.byref(length), message, len(message)))
    return data.raw[: length.value]


def eddsa_verify(curve: str, public: bytes, signature: bytes, message: bytes) -> bool:
    lib = _lib()
    with _scope() as scope:
        context = scope.own("EVP_MD_CTX", lib.EVP_MD_CTX_new())
        key = scope.raw_key(curve, "public", public)
        _need(lib.EVP_DigestVerifyInit(context, None, None, None, key))
        verdict = lib.EVP_DigestVerify(context, signature, len(signature), message, len(message))
        return bool(verdict == 1)

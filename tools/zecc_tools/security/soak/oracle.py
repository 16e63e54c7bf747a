"""How a command must end, by docs/registers.md and OpenSSL. It knows nothing of the formulas."""

from collections.abc import Mapping
from typing import NamedTuple

from zecc_hw import regmap
from zecc_hw.curves import AnyCurve, PrimeCurve, is_edwards, is_montgomery
from zecc_tools.testkit import groups, openssl
from zecc_tools.testkit.libcrypto import Affine, Point, finite

# By the name of a slot, or BLINDED. SCALAR holds all of a blinded scalar.
Operands = Mapping[str, int]

_SEC1 = ("MUL", "ECDH", "PUBKEY", "VALIDATE", "DECOMPRESS", "COMPRESS")


class Outcome(NamedTuple):
    """Either errors or results. The page sets no order among errors, so any of them will do."""

    errors: frozenset[str] = frozenset()
    x: int = 0
    y: int = 0
    total: int = 0


def refusal(*errors: str) -> Outcome:
    return Outcome(frozenset(errors))


def opcodes(curve: AnyCurve, hardened: bool) -> tuple[str, ...]:
    extra = ("HARDENED_MUL",) * hardened
    if is_montgomery(curve):
        return "ECDH", "PUBKEY", "VALIDATE", *extra
    if is_edwards(curve):
        return "COMMIT", "SIGN", "VERIFY", "VALIDATE", *extra
    return *_SEC1, *(("SIGN", "VERIFY") if isinstance(curve, PrimeCurve) else ("ADD",)), *extra


def ladder_bits(curve: AnyCurve) -> int:
    return curve.scalar_bits if isinstance(curve, PrimeCurve) else curve.order_bits


def checksum(scalar: int) -> int:
    value = scalar ^ scalar << 1
    while (excess := value.bit_length() - 33) >= 0:
        value ^= (1 << 32 | regmap.SCALAR_CHECK_TAIL) << excess
    return value


def scalar_errors(curve: AnyCurve, scalar: int) -> list[str]:
    return ["SCALAR_ZERO"] * (scalar == 0) + ["SCALAR_RANGE"] * (scalar >= curve.order)


def _summand_errors(curve: AnyCurve, point: Affine) -> list[str]:
    if max(point) >= groups.field_size(curve):
        return ["COORDINATE_RANGE"]
    return [] if groups.weierstrass(curve).contains(point) else ["NOT_ON_CURVE"]


def point_errors(curve: AnyCurve, point: Affine) -> list[str]:
    group = groups.weierstrass(curve)
    if point == (0, 0):
        return ["POINT_INFINITY"]
    if (errors := _summand_errors(curve, point)) or group.cofactor == 1:
        return errors
    # OpenSSL's ladder divides by x, and the point with x = 0 has order 2.
    return ["NOT_IN_SUBGROUP"] if point[0] == 0 or group.mul(group.order, point) else []


def _blinding_errors(curve: AnyCurve, operands: Operands) -> list[str]:
    bits = operands["BLINDED"]
    if operands["MASK"] == 0 or bits < ladder_bits(curve) + regmap.MIN_BLINDING_BITS:
        return ["NOT_BLINDED"]
    scalar = operands["SCALAR"]
    sound = scalar.bit_length() == bits and operands["SCALAR_CHECK"] == checksum(scalar)
    return [] if sound else ["RESULT_CHECK"]


def _hardened(curve: AnyCurve, base: Affine, product: Point) -> Outcome:
    x, y = finite(product)
    total = x + y + base[0] + 1 if isinstance(curve, PrimeCurve) else x ^ y ^ base[0] ^ 1
    return Outcome(x=x, y=y, total=total)


def decompressed(curve: AnyCurve, x: int, sign: int) -> Outcome:
    if x >= groups.field_size(curve):
        return refusal("COORDINATE_RANGE")
    if x == 0 and not isinstance(curve, PrimeCurve):
        return refusal("NOT_IN_SUBGROUP")
    if not (point := groups.weierstrass(curve).decompress(x, sign)):
        return refusal("NOT_ON_CURVE")
    errors = point_errors(curve, point)
    return refusal(*errors) if errors else Outcome(x=x, y=point[1])


def _sum(curve: AnyCurve, one: Affine, other: Affine) -> Outcome:
    if errors := _summand_errors(curve, one) + _summand_errors(curve, other):
        return refusal(*errors)
    total = groups.weierstrass(curve).add(one, other)
    return Outcome(x=total[0], y=total[1]) if total else refusal("POINT_INFINITY")


def _weierstrass(curve: AnyCurve, opcode: str, operands: Operands) -> Outcome:
    group = groups.weierstrass(curve)
    takes_point = "POINT_X" in operands
    point = (operands["POINT_X"], operands["POINT_Y"]) if takes_point else group.generator
    if opcode == "DECOMPRESS":
        return decompressed(curve, *point)
    if opcode == "ADD":
        return _sum(curve, point, (operands["SECOND_X"], operands["SECOND_Y"]))

    errors = point_errors(curve, point) if takes_point else []
    if opcode == "HARDENED_MUL":
        errors += _blinding_errors(curve, operands)
    else:
        for slot in {"SCALAR", "NONCE"} & operands.keys():
            errors += scalar_errors(curve, operands[slot])
    if errors:
        return refusal(*errors)

    if opcode == "VALIDATE":
        return Outcome()
    if opcode == "COMPRESS":
        return Outcome(y=group.encode(point, "compressed")[0] & 1)
    if opcode == "SIGN":
        made = openssl.ecdsa_sign(curve, operands["SCALAR"], operands["NONCE"], operands["DIGEST"])
        return Outcome(x=made[0], y=made[1]) if made else refusal("SIGNATURE_ZERO")
    if opcode == "VERIFY":
        signed = (operands[slot] for slot in ("DIGEST", "SIGNATURE_R", "SIGNATURE_S"))
        valid = openssl.ecdsa_verifies(curve, point, *signed)
        return Outcome() if valid else refusal("BAD_SIGNATURE")
    product = group.mul(operands["SCALAR"], point)
    if opcode == "HARDENED_MUL":
        return _hardened(curve, point, product)
    x, y = finite(product)
    return Outcome(x=x, y=0 if opcode == "ECDH" else y)


def has_small_order(curve: AnyCurve, u: int) -> bool:
    return groups.abscissas(curve).mul(8, u % (1 << curve.field_bits)) is None


def _montgomery(curve: AnyCurve, opcode: str, operands: Operands) -> Outcome:
    u = operands.get("POINT_X", curve.gx)
    errors = ["SMALL_ORDER"] * has_small_order(curve, u)
    if opcode == "VALIDATE":
        return refusal(*errors)
    if opcode == "HARDENED_MUL":
        u %= 1 << curve.field_bits
        # The core checks that twice the point is not infinity.
        errors += ["RESULT_CHECK"] * (u % groups.field_size(curve) == 0)
        if errors := errors + _blinding_errors(curve, operands):
            return refusal(*errors)
        x = groups.abscissas(curve).mul(operands["SCALAR"], u)
        return refusal("SMALL_ORDER") if x is None else Outcome(x=x, total=x + u + curve.a)
    strings = (value.to_bytes(curve.field_bytes, "little") for value in (operands["SCALAR"], u))
    secret = openssl.bare_derive(curve, *strings)
    return Outcome(x=int.from_bytes(secret, "little")) if secret else refusal("SMALL_ORDER")


def encoding_errors(curve: AnyCurve, y: int, sign: int) -> list[str]:
    """Of an Edwards point."""
    if y >= groups.field_size(curve):
        return ["COORDINATE_RANGE"]
    return [] if groups.edwards(curve).decode(y, sign) else ["NOT_ON_CURVE"]


def _edwards(curve: AnyCurve, opcode: str, operands: Operands) -> Outcome:
    group, n = groups.edwards(curve), curve.order

    def hashed(slot: str) -> int:
        return (operands[slot] + (operands[f"{slot}_HIGH"] << 8 * curve.private_bytes)) % n

    if opcode == "SIGN":
        return Outcome(y=(hashed("NONCE") + hashed("DIGEST") * operands["SCALAR"]) % n)
    if opcode == "COMMIT":
        x, y = group.mul(hashed("NONCE"), group.generator)
        return Outcome(x=x, y=y)

    first, second = operands["POINT_X"], operands["POINT_Y"]
    if opcode == "HARDENED_MUL":
        errors = _blinding_errors(curve, operands)
        if max(first, second) >= groups.field_size(curve):
            errors.append("COORDINATE_RANGE")
        elif not group.contains((first, second)):
            errors.append("NOT_ON_CURVE")
        if errors:
            return refusal(*errors)
        return _hardened(curve, (first, second), group.mul(operands["SCALAR"], (first, second)))

    errors = encoding_errors(curve, first, second & 1)
    if errors or opcode == "VALIDATE":
        return refusal(*errors)
    public, s = finite(group.decode(first, second & 1)), operands["SIGNATURE_S"]
    minus_h = n * curve.cofactor - hashed("DIGEST")
    x, y = group.add(group.mul(s, group.generator), group.mul(minus_h, public))
    valid = s < n and (y, x & 1) == (operands["SIGNATURE_R"], second >> 1 & 1)
    return Outcome() if valid else refusal("BAD_SIGNATURE")


def expect(curve: AnyCurve, opcode: str, operands: Operands) -> Outcome:
    """For an opcode that the curve has, on an engine that holds the curve."""
    if is_montgomery(curve):
        return _montgomery(curve, opcode, operands)
    return (_edwards if is_edwards(curve) else _weierstrass)(curve, opcode, operands)

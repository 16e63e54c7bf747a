"""Operands, sound or spoilt. Only the oracle says what must come of them."""

from collections.abc import Callable
from random import Random

from zecc_hw import regmap
from zecc_hw.curves import AnyCurve, PrimeCurve, is_edwards, is_montgomery
from zecc_tools.security.soak import oracle
from zecc_tools.testkit import groups, openssl
from zecc_tools.testkit.libcrypto import Affine, finite

Operands = dict[str, int]

SLOT_BITS = 32 * 18
LONGEST_BLINDED = 1023

_OF_BLINDING = ("zero_randomiser", "short_length", "leading_zero", "bad_checksum")


def flaws(curve: AnyCurve, opcode: str) -> list[str]:
    """What can be wrong with a command's operands. `Stimulus` has a method for each."""
    found = list(_OF_BLINDING) if opcode == "HARDENED_MUL" else []
    if is_montgomery(curve):
        return found + ["small_order"] * (opcode != "PUBKEY")
    if opcode == "VERIFY":
        found += ["signature_range", "forgery"]
    if opcode not in ("PUBKEY", "SIGN", "COMMIT"):
        found += ["coordinate_range", "off_curve"]
    if is_edwards(curve):
        return found
    if opcode in ("MUL", "ECDH", "PUBKEY", "SIGN"):
        found += ["zero_scalar", "scalar_range"]
    if opcode in ("PUBKEY", "SIGN"):
        return found + ["zero_signature"] * (opcode == "SIGN")
    return found + ["infinity"] + ["outside_subgroup"] * (curve.cofactor > 1)


class Stimulus:
    """For one curve."""

    def __init__(self, curve: AnyCurve, rng: Random) -> None:
        self.curve, self._rng = curve, rng
        self._size, self._n = groups.field_size(curve), curve.order
        self._pairs: list[tuple[int, Affine]] = []

    def number(self, limit: int) -> int:
        """Below the limit; one in five has a shape that arithmetic tends to get wrong."""
        rng, bits = self._rng, (limit - 1).bit_length()
        if rng.random() < 0.8:
            return rng.randrange(limit)
        power, near = 1 << rng.randrange(bits), rng.randrange(4)
        sparse = rng.getrandbits(bits) & rng.getrandbits(bits) & rng.getrandbits(bits)
        return rng.choice((near, limit - 1 - near, power, power - 1, limit // 2, sparse)) % limit

    def scalar(self) -> int:
        return self.number(self._n) or 1

    def _times_generator(self, scalar: int) -> Affine:
        if is_edwards(self.curve):
            return groups.edwards(self.curve).mul(scalar, (self.curve.gx, self.curve.gy))
        return openssl.multiple(self.curve, scalar)

    def key_pair(self) -> tuple[int, Affine]:
        """Often the last one again, since the core keeps a point; else the sum of the last two."""
        luck = self._rng.random()
        if not self._pairs or luck < 0.1:
            secrets = self._rng.randrange(1, self._n), self.scalar()
            self._pairs = [(secret, self._times_generator(secret)) for secret in secrets]
        elif luck < 0.7:
            (first, one), (second, other) = self._pairs
            law = groups.edwards if is_edwards(self.curve) else groups.weierstrass
            total = (first + second) % self._n, finite(law(self.curve).add(one, other))
            self._pairs = [self._pairs[1], total]
        return self._pairs[1]

    def _any_point(self) -> Affine:
        """Of any order."""
        while True:
            first, sign = self.number(self._size), self._rng.getrandbits(1)
            if is_edwards(self.curve):
                point = groups.edwards(self.curve).decode(first, sign)
            else:
                point = groups.weierstrass(self.curve).decompress(first, sign)
            if point:
                return point

    def _point(self) -> Affine:
        if isinstance(self.curve, PrimeCurve) and self._rng.random() < 0.3:
            return self._any_point()
        return self.key_pair()[1]

    def _blinded(self, scalar: int, multiple: int) -> Operands:
        """`multiple` is one of the point's order."""
        rng, ladder = self._rng, oracle.ladder_bits(self.curve)
        least = ladder + regmap.MIN_BLINDING_BITS
        lengths = least, least + 1, ladder * 3 // 2 + 32, LONGEST_BLINDED
        bits = rng.choices(lengths, (30, 10, 10, 1))[0]
        first, last = (((1 << length) - scalar) // multiple for length in (bits - 1, bits))
        blinded = scalar + (first + 1 + self.number(last - first - 1)) * multiple
        randomiser = self.number(1 << self.curve.field_bits - 1) or 1
        check = oracle.checksum(blinded)
        return {"SCALAR": blinded, "BLINDED": bits, "SCALAR_CHECK": check, "MASK": randomiser}

    def _ecdsa(self) -> Operands:
        """Now and then, verification must double a point, or add infinity."""
        (secret, (x, y)), nonce, n = self.key_pair(), self.scalar(), self._n
        doubling = self._times_generator(nonce)[0] * secret % n
        digest = self.number(1 << self.curve.order_bits)
        digest = self._rng.choices((digest, doubling, 0, n), (17, 1, 1, 1))[0]
        r, s = openssl.ecdsa_sign(self.curve, secret, nonce, digest) or (0, 0)
        return {"POINT_X": x, "POINT_Y": y, "DIGEST": digest, "SIGNATURE_R": r, "SIGNATURE_S": s}

    def _weierstrass(self, opcode: str) -> Operands:
        if opcode == "PUBKEY":
            return {"SCALAR": self.scalar()}
        if opcode == "SIGN":
            digest = self.number(1 << self.curve.order_bits)
            return {"SCALAR": self.scalar(), "NONCE": self.scalar(), "DIGEST": digest}
        if opcode == "VERIFY":
            return self._ecdsa()
        x, y = self._point()
        operands = {
            "POINT_X": x,
            "POINT_Y": self._rng.getrandbits(1) if opcode == "DECOMPRESS" else y,
        }
        if opcode == "ADD":
            other = self._rng.choice(((x, y), self._any_point(), self._any_point()))
            operands["SECOND_X"], operands["SECOND_Y"] = other
        elif opcode == "HARDENED_MUL":
            operands |= self._blinded(self.scalar(), self._n)
        elif opcode in ("MUL", "ECDH"):
            operands["SCALAR"] = self.scalar()
        return operands

    def _montgomery(self, opcode: str) -> Operands:
        curve, limit = self.curve, 1 << 8 * self.curve.field_bytes
        scalar, u = self.number(limit), self.number(limit)
        if opcode == "HARDENED_MUL":
            top = 1 << curve.field_bits - 1
            clamped = (scalar % top | top) & -curve.cofactor
            points = groups.abscissas(curve).points(u % (2 * top))
            return {"POINT_X": u} | self._blinded(clamped, points)
        operands = {"SCALAR": scalar, "POINT_X": u}
        operands.pop({"PUBKEY": "POINT_X", "VALIDATE": "SCALAR"}.get(opcode, ""), 0)
        return operands

    def _hash(self, slot: str, value: int) -> Operands:
        high, low = divmod(value, 1 << 8 * self.curve.private_bytes)
        return {slot: low, f"{slot}_HIGH": high}

    def _edwards(self, opcode: str) -> Operands:
        curve, group, n = self.curve, groups.edwards(self.curve), self._n
        half = 1 << 8 * curve.private_bytes
        nonce, digest = self.number(half * half), self.number(half * half)
        if opcode == "COMMIT":
            return self._hash("NONCE", nonce)
        if opcode == "SIGN":
            key = {"SCALAR": self.number(half)}
            return key | self._hash("NONCE", nonce) | self._hash("DIGEST", digest)
        if opcode == "HARDENED_MUL":
            x, y = self.key_pair()[1]
            ratio = curve.b * pow(curve.a - curve.b, -1, self._size) % self._size
            point = {"POINT_X": x, "POINT_Y": y, "SECOND_X": group.abscissa(y), "SECOND_Y": ratio}
            return point | self._blinded(self.scalar(), n)
        x, y = self._point()
        if opcode == "VALIDATE":
            return {"POINT_X": y, "POINT_Y": x & 1}
        # The core takes the hash as given, so R can come last, and the key may have any order.
        s, minus_h = self.number(n), n * curve.cofactor - digest % n
        r_x, r_y = group.add(self._times_generator(s), group.mul(minus_h, (x, y)))
        signed = {"POINT_X": y, "POINT_Y": x & 1 | (r_x & 1) << 1}
        return signed | {"SIGNATURE_R": r_y, "SIGNATURE_S": s} | self._hash("DIGEST", digest)

    def operands(self, opcode: str, flaw: str = "") -> Operands:
        if is_montgomery(self.curve):
            operands = self._montgomery(opcode)
        else:
            operands = (self._edwards if is_edwards(self.curve) else self._weierstrass)(opcode)
        if flaw:
            spoil: Callable[[str, Operands], None] = getattr(self, f"_{flaw}")
            spoil(opcode, operands)
        return operands

    def _one_of(self, operands: Operands, *slots: str) -> str:
        return self._rng.choice([slot for slot in slots if slot in operands])

    def _at_least(self, least: int, bits: int) -> int:
        """Or a little less, which still has the bits."""
        high_bit = 1 << self._rng.randrange(min(least.bit_length(), bits - 1), bits)
        choices = least, least + self.number((1 << bits) - least), high_bit | self.number(least)
        return self._rng.choice(choices)

    def _coordinate(self, opcode: str, operands: Operands) -> str:
        if is_edwards(self.curve):
            return self._rng.choice(("POINT_X", "POINT_Y")[: 1 + (opcode == "HARDENED_MUL")])
        if opcode == "DECOMPRESS":
            return "POINT_X"
        return self._one_of(operands, "POINT_X", "POINT_Y", "SECOND_X", "SECOND_Y")

    def _zero_scalar(self, _: str, operands: Operands) -> None:
        operands[self._one_of(operands, "SCALAR", "NONCE")] = 0

    def _scalar_range(self, _: str, operands: Operands) -> None:
        slot = self._one_of(operands, "SCALAR", "NONCE")
        operands[slot] = self._at_least(self._n, 32 * words(self.curve, slot))

    def _coordinate_range(self, opcode: str, operands: Operands) -> None:
        bits = 32 * self.curve.field_words
        operands[self._coordinate(opcode, operands)] = self._at_least(self._size, bits)

    def _off_curve(self, opcode: str, operands: Operands) -> None:
        bit = 1 << self._rng.randrange(self.curve.field_bits - 1)
        operands[self._coordinate(opcode, operands)] ^= bit

    def _infinity(self, opcode: str, operands: Operands) -> None:
        if opcode == "ADD" and self._rng.random() < 0.8:
            x, y = operands["SECOND_X"], operands["SECOND_Y"]
            operands["POINT_X"], operands["POINT_Y"] = x, x ^ y  # only binary curves have ADD
        else:
            operands["POINT_X"] = operands["POINT_Y"] = 0

    def _outside_subgroup(self, opcode: str, operands: Operands) -> None:
        while not oracle.point_errors(self.curve, point := self._any_point()):
            pass
        operands["POINT_X"] = point[0]
        if opcode != "DECOMPRESS":
            operands["POINT_Y"] = point[1]

    def _small_order(self, _: str, operands: Operands) -> None:
        group, p = groups.abscissas(self.curve), self._size
        u = self._rng.randrange(p)
        points = group.points(u)
        torsion = group.mul(points // (points & -points), u) or 0
        operands["POINT_X"] = self._rng.choice((torsion, torsion, 0, 1, p - 1, p, p + 1))
        if "BLINDED" in operands:
            clamped = self.number(p) & -self.curve.cofactor
            operands |= self._blinded(clamped, group.points(operands["POINT_X"]))

    def _zero_signature(self, _: str, operands: Operands) -> None:
        r = self._times_generator(operands["NONCE"])[0]
        operands["DIGEST"] = -r * operands["SCALAR"] % self._n

    def _signature_range(self, _: str, operands: Operands) -> None:
        slot = self._one_of(operands, "SIGNATURE_R", "SIGNATURE_S")
        bits = 32 * words(self.curve, slot)
        aliased = min(operands[slot] + self._n, (1 << bits) - 1)
        operands[slot] = self._rng.choice((0, aliased, self._at_least(self._n, bits)))

    def _forgery(self, _: str, operands: Operands) -> None:
        if self._rng.random() < 0.8:
            slot = self._one_of(operands, "SIGNATURE_R", "SIGNATURE_S", "DIGEST", "DIGEST_HIGH")
            operands[slot] ^= 1 << self._rng.randrange(self.curve.order_bits - 1)
        elif is_edwards(self.curve):
            operands["POINT_Y"] ^= 2
        else:  # The two products cancel.
            operands["DIGEST"] = -operands["SIGNATURE_R"] * self._pairs[1][0] % self._n

    def _zero_randomiser(self, _: str, operands: Operands) -> None:
        operands["MASK"] = 0

    def _short_length(self, _: str, operands: Operands) -> None:
        least = oracle.ladder_bits(self.curve) + regmap.MIN_BLINDING_BITS
        operands["BLINDED"] = self._rng.choice((least - 1, 0, self._rng.randrange(least)))

    def _leading_zero(self, _: str, operands: Operands) -> None:
        operands["SCALAR"] ^= 1 << operands["BLINDED"] - 1
        operands["SCALAR_CHECK"] = oracle.checksum(operands["SCALAR"])

    def _bad_checksum(self, _: str, operands: Operands) -> None:
        slot, bits = self._rng.choice((("SCALAR_CHECK", 32), ("SCALAR", operands["BLINDED"])))
        operands[slot] ^= 1 << self._rng.randrange(bits)


def words(curve: AnyCurve, slot: str) -> int:
    """How many of a slot's words count."""
    if slot.startswith("SCALAR"):
        return 1 if slot == "SCALAR_CHECK" else SLOT_BITS // 32
    if slot.startswith(("POINT", "SECOND", "MASK")):
        return curve.field_words
    return -(-curve.private_bytes // 4)

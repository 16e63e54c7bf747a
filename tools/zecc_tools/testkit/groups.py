"""Each curve's group law, by OpenSSL.

OpenSSL multiplies on the curves of RFC 7748 and RFC 8032 only inside whole protocols. For any
other scalar or point, these curves are mapped to Weierstrass form, where EC_POINT_mul serves.
"""

from functools import cache

from zecc_hw.curves import AnyCurve, PrimeCurve
from zecc_tools.testkit.libcrypto import Affine, Group, NamedGroup, Point, halves

NEUTRAL = (0, 1)  # of an Edwards curve


def encode(curve: AnyCurve, x: int, y: int) -> bytes:
    """In SEC 1's uncompressed form, whether or not it is a point."""
    return b"\4" + x.to_bytes(curve.field_bytes, "big") + y.to_bytes(curve.field_bytes, "big")


def decode(point: bytes) -> Affine:
    return halves(point[1:])


def field_size(curve: AnyCurve) -> int:
    """The least integer that is not a reduced element."""
    return curve.p if isinstance(curve, PrimeCurve) else 1 << curve.field_bits


class _Montgomery:
    """bv^2 = u^3 + au^2 + u."""

    def __init__(self, p: int, a: int, b: int) -> None:
        self._p, self._b, self._shift = p, b, a * pow(3, -1, p) % p
        self._scale = scale = pow(b, -1, p)
        linear, constant = 1 - a * self._shift, 2 * self._shift**3 - self._shift
        self.group = Group.over(p, linear * scale**2 % p, constant * scale**3 % p)

    def enter(self, u: int, v: int) -> Affine:
        return (u + self._shift) * self._scale % self._p, v * self._scale % self._p

    def leave(self, x: int, y: int) -> Affine:
        return (x * self._b - self._shift) % self._p, y * self._b % self._p


class Abscissas:
    """A Montgomery curve and its twist, on x alone."""

    def __init__(self, curve: AnyCurve) -> None:
        p, points = field_size(curve), curve.order * curve.cofactor
        twist = next(b for b in range(2, p) if pow(b, p // 2, p) != 1)
        self._sides = [
            (_Montgomery(p, curve.a, 1), points),
            (_Montgomery(p, curve.a, twist), 2 * p + 2 - points),
        ]

    def _lift(self, u: int) -> tuple[_Montgomery, Affine, int]:
        for side, points in self._sides:
            if point := side.group.decompress(side.enter(u, 0)[0], 0):
                return side, point, points
        raise ValueError("every x is on the curve or on its twist")

    def points(self, u: int) -> int:
        """How many there are on u's side."""
        return self._lift(u)[2]

    def mul(self, scalar: int, u: int) -> int | None:
        side, point, _ = self._lift(u)
        product = side.group.mul(scalar, point)
        return side.leave(*product)[0] if product else None


class Edwards:
    """ax^2 + y^2 = 1 + bx^2y^2."""

    def __init__(self, curve: AnyCurve) -> None:
        self._p, self._a, self._b = p, a, b = field_size(curve), curve.a, curve.b
        inverse = pow(a - b, -1, p)
        self._model = _Montgomery(p, 2 * (a + b) * inverse % p, 4 * inverse % p)
        self.generator = curve.gx, curve.gy

    def abscissa(self, y: int) -> int:
        """Of the point on the Montgomery curve; zero for the neutral point, which has none."""
        return 0 if y == 1 else (1 + y) * pow(1 - y, -1, self._p) % self._p

    def _enter(self, point: Affine) -> Point:
        if point == NEUTRAL:
            return None
        u = self.abscissa(point[1])
        return self._model.enter(u, u and u * pow(point[0], -1, self._p))

    def _leave(self, point: Point) -> Affine:
        if point is None:
            return NEUTRAL
        p, (u, v) = self._p, self._model.leave(*point)
        return v and u * pow(v, -1, p) % p, (u - 1) * pow(u + 1, -1, p) % p

    def contains(self, point: Affine) -> bool:
        xx, yy = (coordinate**2 for coordinate in point)
        return (self._a * xx + yy - 1 - self._b * xx * yy) % self._p == 0

    def mul(self, scalar: int, point: Affine) -> Affine:
        return self._leave(self._model.group.mul(scalar, self._enter(point)))

    def add(self, one: Affine, other: Affine) -> Affine:
        return self._leave(self._model.group.add(self._enter(one), self._enter(other)))

    def decode(self, y: int, sign: int) -> Affine | None:
        """As in RFC 8032, for a reduced y."""
        if y in (1, self._p - 1):
            return None if sign else (0, y)
        found = self._model.group.decompress(self._model.enter(self.abscissa(y), 0)[0], 0)
        if not found:
            return None
        x = self._leave(found)[0]
        return x if x & 1 == sign else self._p - x, y


@cache
def weierstrass(curve: AnyCurve) -> NamedGroup:
    """Of a binary curve too."""
    return NamedGroup(curve.oid)


abscissas = cache(Abscissas)
edwards = cache(Edwards)

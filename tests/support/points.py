"""Points that must be refused, made with the affine group law and not with our formulas."""

from functools import cache

from zecc_hw.curves import Form, PrimeCurve


def is_montgomery(curve):
    return isinstance(curve, PrimeCurve) and curve.form is Form.MONTGOMERY


def is_edwards(curve):
    return isinstance(curve, PrimeCurve) and curve.form is Form.EDWARDS


def has_string_keys(curve):
    """Whether keys are the strings of RFC 7748 or RFC 8032, and not scalars and SEC 1 points."""
    return is_montgomery(curve) or is_edwards(curve)


def encode(curve, x, y):
    length = curve.field_bytes
    return b"\x04" + x.to_bytes(length, "big") + y.to_bytes(length, "big")


def decode(point):
    length = len(point) // 2
    return int.from_bytes(point[1 : 1 + length], "big"), int.from_bytes(point[1 + length :], "big")


def on_curve(curve, x, y):
    if isinstance(curve, PrimeCurve):
        return (x**3 + curve.a * x + curve.b - y * y) % curve.p == 0
    f = curve.field
    return f.multiply(y, x ^ y) == f.multiply(f.square(x), x ^ curve.a) ^ curve.b


def add(curve, p, q):
    """p + q, for points with different x."""
    f = curve.field
    slope = f.multiply(p[1] ^ q[1], f.invert(p[0] ^ q[0]))
    x = f.square(slope) ^ slope ^ p[0] ^ q[0] ^ curve.a
    y = f.multiply(slope, p[0] ^ x) ^ x ^ p[1]
    assert on_curve(curve, x, y)
    return x, y


def prime_multiple(curve, k, point):
    """k * point on a Weierstrass curve, for points whose logarithm nobody knows."""
    p, total = curve.p, None

    def plus(u, v):
        rise, run = (3 * u[0] ** 2 + curve.a, 2 * u[1]) if u == v else (v[1] - u[1], v[0] - u[0])
        slope = rise * pow(run, -1, p)
        x = (slope**2 - u[0] - v[0]) % p
        return x, (slope * (u[0] - x) - u[1]) % p

    for bit in f"{k:b}":
        total = total and plus(total, total)
        if bit == "1":
            total = plus(total, point) if total else point
    return total


def _has_root(value, p):
    return pow(value, p // 2, p) == 1


def smallest_point(curve):
    """For p = 3 mod 4. It has x = 0 if the curve has such a point."""
    cubics = ((x, (x**3 + curve.a * x + curve.b) % curve.p) for x in range(200))
    x, cubic = next((x, cubic) for x, cubic in cubics if _has_root(cubic, curve.p))
    return x, pow(cubic, (curve.p + 1) // 4, curve.p)


def _bad_prime_points(curve):
    p, (x, y) = curve.p, smallest_point(curve)
    return {
        "y off by one": ((curve.gx, curve.gy ^ 1), "NOT_ON_CURVE"),
        "x off by one": ((curve.gx - 1, curve.gy), "NOT_ON_CURVE"),
        "x = 0, off the curve": ((0, 2), "NOT_ON_CURVE"),
        "y = 0": ((curve.gx, 0), "NOT_ON_CURVE"),
        "the largest coordinates": ((p - 1, p - 1), "NOT_ON_CURVE"),
        "x unreduced": ((x + p, y), "COORDINATE_RANGE"),
        "x = p": ((p, y), "COORDINATE_RANGE"),
        "y = p": ((curve.gx, p), "COORDINATE_RANGE"),
        "y all ones": ((curve.gx, 256**curve.field_bytes - 1), "COORDINATE_RANGE"),
        "infinity as (0, 0)": ((0, 0), "POINT_INFINITY"),
    }


@cache
def bad_points(curve):
    """From a description to the point, and to the STATUS.ERROR that it must give."""
    if isinstance(curve, PrimeCurve):
        return _bad_prime_points(curve)
    f, g = curve.field, (curve.gx, curve.gy)
    modulus = 1 << f.degree | f.tail
    order_2 = (0, f.square(curve.b, -1))
    cases = {
        "y off by one": ((curve.gx, curve.gy ^ 1), "NOT_ON_CURVE"),
        "x off in its top bit": ((curve.gx ^ 1 << f.degree - 1, curve.gy), "NOT_ON_CURVE"),
        "x = 0, off the curve": ((0, 2), "NOT_ON_CURVE"),
        "order 2": (order_2, "NOT_IN_SUBGROUP"),
        "order 2n": (add(curve, g, order_2), "NOT_IN_SUBGROUP"),
        "x unreduced": ((curve.gx ^ modulus, curve.gy), "COORDINATE_RANGE"),
        "y unreduced": ((curve.gx, curve.gy ^ modulus), "COORDINATE_RANGE"),
        "infinity as (0, 0)": ((0, 0), "POINT_INFINITY"),
    }
    if curve.cofactor == 4:
        cases["order 4"] = ((1, 0), "NOT_IN_SUBGROUP")
        cases["order 4n"] = (add(curve, g, (1, 0)), "NOT_IN_SUBGROUP")
    return cases


def x_with_no_point(curve):
    if isinstance(curve, PrimeCurve):
        return next(x for x in range(200) if not _has_root(x**3 + curve.a * x + curve.b, curve.p))
    f = curve.field
    return next(
        x
        for x in range(2, 200)
        if f.trace(x ^ curve.a ^ f.multiply(curve.b, f.square(f.invert(x))))
    )


# What a user reads for each STATUS.ERROR.
CAUSES = {
    "NOT_ON_CURVE": "not on the curve",
    "NOT_IN_SUBGROUP": "subgroup",
    "COORDINATE_RANGE": "not reduced",
    "POINT_INFINITY": "infinity",
}


def small_order_points(curve):
    """Every x of order 2, 4 or 8 on the curve or its twist."""
    p, found = curve.p, [0, 1, curve.p - 1]
    if curve.cofactor == 8:
        # Doubling gives 1 where x + 1/x = 2 +- 2 sqrt(a + 2); here p = 5 mod 8.
        def roots(square):
            candidates = (pow(square, (p + 3) // 8, p) * pow(2, p // 4 * i, p) for i in range(4))
            return [root % p for root in candidates if (root * root - square) % p == 0]

        sums = [2 + 2 * root for root in roots(curve.a + 2)]
        found += [(s + root) * pow(2, -1, p) % p for s in sums for root in roots(s * s - 4)]
        assert len(found) == 5
    return found

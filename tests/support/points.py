"""Points that must be refused, made with the affine group law and not with our formulas."""

from functools import cache


def encode(curve, x, y):
    length = curve.field_bytes
    return b"\x04" + x.to_bytes(length, "big") + y.to_bytes(length, "big")


def decode(point):
    length = len(point) // 2
    return int.from_bytes(point[1 : 1 + length], "big"), int.from_bytes(point[1 + length :], "big")


def on_curve(curve, x, y):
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


@cache
def bad_points(curve):
    """From a description to the point, and to the STATUS.ERROR that it must give."""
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

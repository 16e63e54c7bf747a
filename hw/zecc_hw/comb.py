"""The fixed-base tables: which curves have one, where it lies, and what it holds.

An odd k is a sum of plus or minus each power of two below TEETH * TABLES * stride. Taking TEETH of
those signs, `stride` apart, picks one of 8 points or its negative, so no digit is zero and no step
is idle. A multiplication is `stride` rounds of one doubling and TABLES additions.
"""

from functools import cache

from zecc_hw.curves import PRIME_CURVES, Form, PrimeCurve
from zecc_hw.curves.prime import Point
from zecc_hw.gfp import Modulus

TEETH = 4
TABLES = 4
POINTS = 1 << TEETH - 1  # in each of them
# The tables share a memory with the registers, and go by pages. Each of its two copies has its own.
PAGE = TABLES * POINTS
FIRST_PAGE = 2
PAGES = 16


def stride(scalar_bits: int) -> int:
    return -(-scalar_bits // (TEETH * TABLES))


@cache
def _pages() -> dict[PrimeCurve, int]:
    pages, free = {}, FIRST_PAGE
    for curve in PRIME_CURVES.values():
        if curve.form is not Form.MONTGOMERY:
            size = 2 if curve.form is Form.EDWARDS else 1
            pages[curve] = free = free + free % size
            free += size
    if free > PAGES:
        raise ValueError(f"the tables need {free} pages, but the memory has {PAGES}")
    return pages


def page(curve: PrimeCurve) -> int:
    """PRIME_SHAPE.TABLE: zero if the curve has no table."""
    return _pages().get(curve, 0)


def points(curve: PrimeCurve) -> list[Point]:
    """Table by table. Bit j of an index is the sign of tooth j; the top tooth's is plus."""
    teeth = [(curve.gx, curve.gy)]
    while len(teeth) < TEETH * TABLES:
        teeth.append(curve.multiply(1 << stride(curve.scalar_bits), teeth[-1]))

    found = []
    for table in range(TABLES):
        *low, top = teeth[TEETH * table : TEETH * (table + 1)]
        for index in range(POINTS):
            point = top
            for j, tooth in enumerate(low):
                point = curve.add(point, tooth if index >> j & 1 else curve.negative(tooth))
            found.append(point)
    return found


@cache
def coordinates(curve: PrimeCurve) -> list[list[int]]:
    """Every x, then every y, times R. An Edwards curve has a third, which its addition wants."""
    xs, ys = map(list, zip(*points(curve), strict=True))
    columns = [xs, ys]
    if curve.form is Form.EDWARDS:
        factor = curve.b if curve.a == 1 else 2 * curve.b
        columns.append([factor * x * y for x, y in zip(xs, ys, strict=True)])
    return [[value * Modulus(curve.p).radix % curve.p for value in column] for column in columns]

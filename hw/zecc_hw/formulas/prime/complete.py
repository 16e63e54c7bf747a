"""Renes, Costello and Batina's complete formulas for y^2 = x^3 + ax + b, and the comb on them.

The point is (x_out : y_out : t), in homogeneous coordinates. No input is a special case.
"""

from dataclasses import replace

from zecc_hw.formulas.prime import fixed_base
from zecc_hw.formulas.prime.machine import Condition, Element, Machine, Stage, State, Test

Triple = tuple[Element, Element, Element]


def prepare(_: Machine, s: State) -> State:
    return replace(s, a_squared=s.a.square(), three_b=(s.b.double() + s.b) * s.one)


def _combine(s: State, straight: Triple, crossed: Triple) -> State:
    """With a^2 at hand, the six products by constants need not wait for each other."""
    (xx, yy, zz), (xy, yz, xz) = straight, crossed
    f = s.a * xz + s.three_b * zz
    g = s.a * xx - s.a_squared * zz + s.three_b * xz
    h = xx.double() + xx + s.a * zz
    less, more = yy - f, yy + f
    return replace(s, x_out=xy * less - yz * g, y_out=more * less + h * g, t=yz * more + xy * h)


def double(_: Machine, s: State) -> State:
    x, y, z = s.x_out, s.y_out, s.t
    twice_x = x.double()
    crossed = twice_x * y, y.double() * z, twice_x * z
    return _combine(s, (x.square(), y.square(), z.square()), crossed)


def add_kept(_: Machine, s: State) -> State:
    x, y, z = s.x_out, s.y_out, s.t
    xx, yy, zz = x * s.x_kept, y * s.y_kept, z * s.z_kept
    xy = (x + y) * (s.x_kept + s.y_kept) - xx - yy
    yz = (y + z) * (s.y_kept + s.z_kept) - yy - zz
    xz = (x + z) * (s.x_kept + s.z_kept) - xx - zz
    return _combine(s, (xx, yy, zz), (xy, yz, xz))


def _fetch(m: Machine, s: State) -> State:
    x, y = m.scan(0), m.negate_if_key(m.scan(1))
    m.take_key_bit()
    return replace(s, x_in=x, y_in=y)


def start_comb(m: Machine, s: State) -> State:
    return _fetch(m, replace(s, x_out=m.zero(s.one), y_out=s.one, t=m.zero(s.one)))


def add_from_table(m: Machine, s: State) -> State:
    x, y, z = s.x_out, s.y_out, s.t
    xx, yy = x * s.x_in, y * s.y_in
    crossed = (x + y) * (s.x_in + s.y_in) - xx - yy, s.y_in * z + y, s.x_in * z + x
    return _fetch(m, _combine(s, (xx, yy, z), crossed))


def finish_comb(m: Machine, s: State) -> State:
    m.test(s.k, Test.ODD)
    return replace(s, y_out=m.select(Condition.FLAG, s.y_out, -s.y_out))


# k times the generator.
COMB = [
    Stage(prepare),
    *fixed_base.multiply(start_comb, double, add_from_table),
    Stage(finish_comb),
]

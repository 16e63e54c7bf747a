"""The commands on binary curves y^2 + xy = x^3 + ax^2 + b.

The ladder runs on the Kummer line, where the abscissa is scaled by 1/c with c = b^(1/4). That
takes the six products a bit of the López-Dahab ladder, but ends the loop-carried dependency
with one product instead of two, so a pipelined multiplier finishes a bit one cycle sooner.
"""

from dataclasses import replace

from zecc_hw.curves import Curve
from zecc_hw.formulas.machine import Coordinate, E, Machine, Predicate, Stage, State


def curve_equation(m: Machine[E], x: E, y: E) -> E:
    """Return zero if (x, y) is on the curve."""
    return y * (x + y) + x.square() * (x + m.constant(m.curve.a)) + m.constant(m.curve.b)


def inverse_of_c(m: Machine[E]) -> E:
    field = m.curve.field
    return m.constant(field.invert(field.square(m.curve.b, -2)))


def load_point(m: Machine[E], s: State[E]) -> State[E]:
    return replace(s, x=m.load(Coordinate.X), y=m.load(Coordinate.Y))


def load_generator(m: Machine[E], s: State[E]) -> State[E]:
    return replace(s, x=m.constant(m.curve.gx), y=m.constant(m.curve.gy))


def check_point(m: Machine[E], s: State[E]) -> State[E]:
    """Refuse anything but a point of order n.

    With cofactor 2, those are the points that can be halved: Tr(x) = Tr(a). With cofactor 4,
    the half must pass that test too.
    """
    if_x_is_zero = m.when(s.x, Predicate.ZERO)
    m.require(if_x_is_zero(s.y, m.constant(1)), Predicate.NONZERO, "POINT_INFINITY")
    m.require(curve_equation(m, s.x, s.y), Predicate.ZERO, "NOT_ON_CURVE")
    m.require(s.x + m.constant(m.curve.a), Predicate.TRACE_ZERO, "NOT_IN_SUBGROUP")
    if m.curve.cofactor == 4:
        m.require(s.x * s.x.half_trace() + s.y, Predicate.TRACE_ZERO, "NOT_IN_SUBGROUP")
    return s


def start_ladder(m: Machine[E], s: State[E]) -> State[E]:
    """Start from (O, P), so that leading zeros of the key need no special case."""
    u, one = s.x * inverse_of_c(m), m.constant(1)
    return replace(s, u=u, x_sum=u, z_sum=one, x_double=one, z_double=m.constant(0))


def ladder_step(m: Machine[E], s: State[E]) -> State[E]:
    """Add the two points, and double the one that the key bit names.

    The sum is symmetric, so the key only chooses what to double: the last sum if this bit
    differs from the one before, else the last double.
    """
    cross = s.x_sum * s.z_double + s.z_sum * s.x_double
    cross_squared = cross.square()
    x_sum = (cross + (s.x_sum + s.z_sum) * (s.x_double + s.z_double)).square()

    choose = m.when_key_bit_changes()
    x, z = choose(s.x_sum, s.x_double), choose(s.z_sum, s.z_double)
    fourth_root_of_c = m.constant(m.curve.field.square(m.curve.b, -4))
    z_double = (x * z).square()
    x_double = (fourth_root_of_c * (x + z)).square(2)
    return replace(s, x_sum=x_sum, z_sum=s.u * cross_squared, x_double=x_double, z_double=z_double)


def start_recovery(m: Machine[E], s: State[E]) -> State[E]:
    """From kP = (x0 : z0) and (k+1)P = (x1 : z1), put x and y of kP over one denominator.

    For k = n-1, z1 is zero and kP = (x, x+y). Replacing z1 by 1 keeps the abscissa right, which
    cancels the first term of y in `finish_recovery`; what is missing is then x.
    """
    zero, one, scale = m.constant(0), m.constant(1), inverse_of_c(m)
    if_k_is_odd = m.when_key_bit_changes()
    x0, x1 = if_k_is_odd(s.x_sum, s.x_double), if_k_is_odd(s.x_double, s.x_sum)
    z0 = scale * if_k_is_odd(s.z_sum, s.z_double)
    z1 = scale * if_k_is_odd(s.z_double, s.z_sum)
    if_last = m.when(z1, Predicate.ZERO)
    z1 = z1 + if_last(one, zero)

    xz0, xz1 = s.x * z0, s.x * z1
    denominator = z0 * xz1
    m.require(denominator, Predicate.NONZERO, "RESULT_CHECK")
    y_out = (x0 + xz0) * (x1 + xz1) + (s.x.square() + s.y) * (z0 * z1)
    return replace(s, t=denominator, x_out=x0 * xz1, y_out=y_out, y=s.y + if_last(s.x, zero))


def invert(m: Machine[E], s: State[E]) -> State[E]:
    """Itoh-Tsujii: build t^(2^(m-1) - 1) along the bits of m-1, then square it."""
    power, ones = s.t, 1
    for bit in f"{m.curve.field.degree - 1:b}"[1:]:
        power, ones = power.square(ones) * power, 2 * ones
        if bit == "1":
            power, ones = power.square() * s.t, ones + 1
    return replace(s, t=power.square())


def finish_recovery(m: Machine[E], s: State[E]) -> State[E]:
    """Divide, and check the result: a fault in the ladder leaves it off the curve."""
    x = s.x_out * s.t
    y = (s.x + x) * (s.y_out * s.t) + s.y
    m.require(curve_equation(m, x, y), Predicate.ZERO, "RESULT_CHECK")
    return replace(s, x_out=x, y_out=y)


def load_compressed(m: Machine[E], s: State[E]) -> State[E]:
    """Load x and the word with the sign. The one point with x = 0 has order 2."""
    x, sign = m.load(Coordinate.X), m.load(Coordinate.Y, words=1)
    m.require(x, Predicate.NONZERO, "NOT_IN_SUBGROUP")
    return replace(s, x=x, y=sign, t=x)


def solve_for_y(m: Machine[E], s: State[E]) -> State[E]:
    """Solve z^2 + z = x + a + b/x^2 for z = y/x. With no root, y comes out off the curve."""
    z = (m.constant(m.curve.b) * s.t.square() + s.x + m.constant(m.curve.a)).half_trace()
    if_sign_differs = m.when(z + s.y, Predicate.ODD)
    y = s.x * (z + if_sign_differs(m.constant(1), m.constant(0)))
    return replace(s, y=y, x_out=s.x, y_out=y)


def start_sign(m: Machine[E], s: State[E]) -> State[E]:
    return replace(s, t=s.x)


def finish_sign(m: Machine[E], s: State[E]) -> State[E]:
    """SEC 1 takes the sign from the lowest bit of y/x."""
    return replace(s, y_out=s.y * s.t)


def store_x(m: Machine[E], s: State[E]) -> State[E]:
    m.store(Coordinate.X, s.x_out)
    return s


def store_y(m: Machine[E], s: State[E]) -> State[E]:
    m.store(Coordinate.Y, s.y_out)
    return s


def commands(curve: Curve) -> dict[str, list[Stage]]:
    """The stages of each opcode in the register map."""
    validate = [Stage(load_point), Stage(check_point)]
    multiply = [
        Stage(start_ladder),
        Stage(ladder_step, times=curve.order_bits),
        Stage(start_recovery),
        Stage(invert),
        Stage(finish_recovery),
    ]
    decompress = [Stage(load_compressed), Stage(invert), Stage(solve_for_y), Stage(check_point)]
    compress = [Stage(start_sign), Stage(invert), Stage(finish_sign)]
    store_point = [Stage(store_x), Stage(store_y)]
    return {
        "MUL": [*validate, *multiply, *store_point],
        "ECDH": [*validate, *multiply, Stage(store_x)],
        "PUBKEY": [Stage(load_generator), *multiply, *store_point],
        "VALIDATE": validate,
        "DECOMPRESS": [*decompress, *store_point],
        "COMPRESS": [*validate, *compress, Stage(store_y)],
    }
